import { RawOutside } from '../build/renderers/raw.js';
import * as check from './check.js';
import { isColor, keptColor, pixelOf } from './color.js';
import type { Color } from './data.js';
import { OUTSIDES } from './generated/constants.js';
import { withSource } from './source.js';
import type { Source } from './texture.js';
import type { RefuseOwn } from './view.js';
import { freeAfter } from './wasm.js';

/** What lies beyond the map's edges: the map again, its edge, nothing, a colour, squares, or another image. */
export type Outside =
  'wrap' | 'clamp' | 'transparent' | Color | { checker: readonly [Color, Color]; size: number } | { tile: Source };

/** @internal Calls `use` with the module's form of `outside`, and returns a frozen copy of it. */
export function withOutside(
  outside: Outside,
  field: string,
  refuseOwn: RefuseOwn,
  use: (raw: RawOutside) => void,
): Outside {
  if (typeof outside === 'string' && !outside.startsWith('#')) {
    freeAfter(RawOutside.named(check.choice(outside, field, OUTSIDES)), use);
    return outside;
  }
  if (isColor(outside)) {
    freeAfter(RawOutside.color(pixelOf(outside, field)), use);
    return keptColor(outside);
  }
  if ('tile' in check.object(outside, field)) {
    const { tile } = check.options(outside, field, ['tile']) as { tile: Source };
    refuseOwn(tile, `${field}.tile`);
    freeAfter(withSource(tile, `${field}.tile`, RawOutside.tile), use);
    return Object.freeze({ tile });
  }
  const { checker, size } = check.options(outside, field, ['checker', 'size', 'tile']) as Extract<
    Outside,
    { size: number }
  >;
  const [even, odd] = check.list(checker, `${field}.checker`, 2);
  const [first, second] = [pixelOf(even, `${field}.checker[0]`), pixelOf(odd, `${field}.checker[1]`)];
  freeAfter(RawOutside.checker(first, second, check.number(size, `${field}.size`)), use);
  return Object.freeze({ checker: Object.freeze([keptColor(even), keptColor(odd)] as const), size });
}
