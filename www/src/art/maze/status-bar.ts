import type { Bitmap } from 'retroraster';
import { GOLD, WOOD } from '../colors';
import { noise } from '../noise';
import { Painter } from '../painter';
import { INK, step } from '../ramp';

/** The bar's height, and the width of a slot for one thing. */
export const [STATUS_HEIGHT, SLOT] = [18, 16];

/** A board with a brass edge. It has sunken slots of these widths from its right end on, and a last for the rest. */
export function drawStatusBar(width: number, slots: readonly number[]): Bitmap {
  const bar = new Painter(width, STATUS_HEIGHT).fill((x, y) => {
    return [INK, GOLD[2], GOLD[0]][y] ?? step(WOOD, 1.6 + noise(x / 14, y, 3) * 1.6);
  });
  let right = width - 2;
  for (const slot of [...slots, width]) {
    const left = Math.max(2, right - slot);
    bar.rect(left, 3, right - left, STATUS_HEIGHT - 4, (_, y) =>
      y === STATUS_HEIGHT - 2 ? WOOD[3] : y > 3 ? WOOD[0] : INK,
    );
    right = left - 2;
  }
  return bar.bitmap();
}
