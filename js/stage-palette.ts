import * as check from './check.js';
import { keptColor, pixelOf } from './color.js';
import type { Color } from './data.js';
import { PALETTE_COLORS } from './generated/constants.js';

/** The colours of a list, or of an `IndexedBitmap`'s palette, as a frozen copy. */
export function keptPalette(given: readonly Color[] | Uint8Array | Uint8ClampedArray): readonly Color[] {
  const colors = ArrayBuffer.isView(given) ? colorsIn(given) : check.list(given, 'palette', PALETTE_COLORS);
  for (const [at, color] of colors.entries()) pixelOf(color, `palette[${at}]`);
  return Object.freeze(colors.map(keptColor));
}

function colorsIn(given: Uint8Array | Uint8ClampedArray): Color[] {
  const bytes = check.bytes(given, 'palette');
  if (bytes.length % 4 !== 0 || bytes.length > PALETTE_COLORS * 4) {
    check.outOfRange('palette.length', `four bytes for each of at most ${PALETTE_COLORS} colours`, bytes.length);
  }
  const colorAt = (at: number): Color => [bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]];
  return Array.from({ length: bytes.length / 4 }, (_, place) => colorAt(place * 4));
}
