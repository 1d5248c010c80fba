// Walls for checking a renderer: each has its letter, and an arrow that shows whether it is mirrored.
import type { Bitmap } from 'retroraster';
import { BLUE, GOLD, LEAF, RED } from '../colors';
import { Painter } from '../painter';
import { INK } from '../ramp';

const FACES = {
  north: [RED, '##...## ###..## ####.## ##.#### ##..### ##...## ##...##'],
  south: [GOLD, '.###### ##..... ##..... .#####. .....## .....## ######.'],
  east: [LEAF.slice(1), '####### ##..... ##..... ######. ##..... ##..... #######'],
  west: [BLUE, '##...## ##...## ##...## ##.#.## ####### ###.### ##...##'],
} as const;
const ARROW = ['.........#..', '.........##.', '############', '.........##.', '.........#..'];

/** 64 by 64. The arrow points right, and a white square marks the top left corner. */
export function drawLettered(face: keyof typeof FACES): Bitmap {
  const [ramp, rows] = FACES[face];
  return new Painter(64, 64)
    .fill(ramp[0])
    .rect(2, 2, 60, 60, (x, y) => ramp[(x >> 3) % 2 === (y >> 3) % 2 ? 1 : 2])
    .rect(4, 4, 6, 6, 0xffffff)
    .stamp(20, 14, rows.split(' '), { '#': INK }, 4)
    .stamp(18, 12, rows.split(' '), { '#': 0xffffff }, 4)
    .stamp(20, 48, ARROW, { '#': INK }, 2)
    .bitmap();
}
