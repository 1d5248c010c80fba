// Hands a body to the module, and takes back where it has come to.
import type { RawRaycaster } from '../build/renderers/raw.js';
import * as check from './check.js';
import { BODY_FIELDS } from './generated/constants.js';
import { readFooting, writeBody } from './generated/records.js';
import { mailbox } from './mailbox.js';
import type { CellHeights } from './raycaster.js';
import type { Point } from './view.js';
import { heapDoubles } from './wasm.js';

/** The upright box that `move` moves. */
export interface MoveOptions {
  /** How far its square reaches from its centre, from 0 to 16. Default 0.25. */
  radius?: number;
  /** The height of its feet above z = 0. If this is left out, or the floor is higher, it stands on the floor. */
  feet?: number;
  /** From its feet to its head. Default 0.75. */
  height?: number;
  /** The highest step that it climbs. Default 0.3. */
  step?: number;
}

/** @internal */
export function moveBody(raw: RawRaycaster, body: Point, dx: number, dy: number, options: MoveOptions): CellHeights {
  const { x, y } = check.object(body, 'body');
  const { finite } = check;
  writeBody(heapDoubles(), mailbox(), check.options(options, 'options', BODY_FIELDS));
  raw.move_body(finite(x, 'body.x'), finite(y, 'body.y'), finite(dx, 'dx'), finite(dy, 'dy'));
  const end = readFooting(heapDoubles(), mailbox());
  body.x = end.x;
  body.y = end.y;
  return { floor: end.floor, ceiling: end.ceiling };
}
