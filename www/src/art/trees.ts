// Trees, each one picture that stands on its bottom centre. To use your own: `await loadBitmap('tree.png')`.
import type { Bitmap } from 'retroraster';
import { LEAF, WOOD } from './colors';
import { hash, stoneAt } from './noise';
import { Painter } from './painter';
import { type Ramp, shadowed, step } from './ramp';

/** The leaves of a cherry tree in flower. */
export const BLOSSOM = [0x5c2f6b, 0x96457f, 0xcf6597, 0xf293b0, 0xffc2cc, 0xfff0e8];
const NEEDLES = [0x152c45, 0x17464f, 0x1d6654, 0x318a56, 0x62b25c, 0x9fd46a];

/** Boughs from back to front: x, y and radius. */
const BOUGHS = [
  [20, 11, 10],
  [10, 18, 8],
  [30, 17, 8],
  [31, 26, 7],
  [8, 27, 6.5],
  [19, 23, 9],
];

function paintBough(tree: Painter, [centerX, centerY, radius]: number[], leaves: Ramp): void {
  tree.ellipse(centerX, centerY, radius + 2, radius + 2, (x, y) => {
    // Each tuft is lit as a whole, by where it sits on the bough, which keeps the clusters crisp.
    const tuft = stoneAt(x / 4.2, y / 3.4, centerX);
    const across = (x - tuft.x * 3 - centerX) / radius;
    const down = (y - tuft.y * 2.5 - centerY) / radius;
    if (across ** 2 + down ** 2 > 0.92) return undefined;
    return step(leaves, 2.9 - across * 0.9 - down * 1.5 - tuft.y * 1.3 - (centerY - 16) / 16 - (centerX - 20) / 24);
  });
}

const finish = (tree: Painter) => tree.outline((inside) => shadowed(inside, 0.6)).bitmap();

/** A round tree, 40 by 48. */
export function drawTree(leaves: Ramp = LEAF): Bitmap {
  const tree = new Painter(40, 48);
  tree.rect(12, 28, 16, 19, (x, y) => {
    const half = 2.2 + Math.max(0, y - 42) ** 2 / 6 + Math.max(0, 36 - y) / 2.5;
    const across = (x + 0.5 - 20 - Math.sin(y / 4)) / half;
    if (Math.abs(across) > 1) return undefined;
    return step(WOOD, y < 36 ? 1 : 2.6 - across * 1.4 - (hash(x, y >> 2) < 0.2 ? 1 : 0));
  });
  for (const bough of BOUGHS) paintBough(tree, bough, leaves);
  return finish(tree);
}

/** A fir, 32 by 56. */
export function drawFir(): Bitmap {
  const tree = new Painter(32, 56).rect(14, 44, 4, 11, (x, y) => step(WOOD, y < 50 ? 1 : 17.4 - x));
  for (let tier = 4; tier >= 0; tier--) {
    const [top, height, half] = [1 + tier * 7.5, 12 + tier * 1.3, 5.5 + tier * 2.3];
    tree.rect(0, top, 32, height + 2, (x, y) => {
      const across = (x + 0.5 - 16) / half;
      const hem = height - across ** 2 * 2.5 + Math.abs(((x + tier) % 4) - 2) - 1;
      const down = (y - top) / hem;
      if (down < 0 || down > 1 || Math.abs(across) > 0.08 + down ** 1.25) return undefined;
      const shade = tier > 0 && down < 0.52 ? 1.6 : 0;
      return step(NEEDLES, 1.7 + down * 1.3 - (across / Math.max(0.3, down)) * 1.6 - shade + hash(x, y >> 1) * 0.6);
    });
  }
  return finish(tree);
}

/** A tree from above, 26 by 26. */
export function drawTreeTop(leaves: Ramp = LEAF): Bitmap {
  const tree = new Painter(26, 26);
  for (let bough = 0; bough <= 7; bough++) {
    const [reach, radius] = bough < 7 ? [7, 5] : [1, 6.5];
    const [centerX, centerY] = [13 + Math.cos(bough * 0.9) * reach, 13 + Math.sin(bough * 0.9) * reach];
    tree.ellipse(centerX, centerY, radius, radius, (x, y) => {
      const towardShade = (x - centerX + y - centerY) / radius + (x + y - 26) / 22;
      return step(leaves, (bough < 7 ? 2.2 : 3) - towardShade * 1.1 + hash(x >> 1, y) * 0.7 - 0.35);
    });
  }
  return finish(tree);
}
