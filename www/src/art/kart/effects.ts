// What a kart casts and throws up. Each sheet is a column of square frames, from new to spent.
import type { Bitmap } from 'retroraster';
import { WHITE } from '../colors';
import { Painter } from '../painter';
import { step } from '../ramp';

/** The rows of the dust's sheet and of the sparks'. */
export const PARTICLE_FRAMES = 5;

/** A kart's shadow from above, nose up, to multiply the ground by. */
export function drawKartShadow(): Bitmap {
  return new Painter(24, 20)
    .fill((x, y) => {
      const reach = Math.abs((x - 11.5) / 12) ** 3 + Math.abs((y - 9.5) / 10) ** 3;
      if (reach > 1) return undefined;
      return reach > 0.6 ? 0xb4b0d0 : 0x78729f;
    })
    .bitmap();
}

/** For each frame, the x, y and radius of its billows. A puff swells, and then breaks up. */
// biome-ignore format: a frame a line
const BILLOWS = [
  [[6, 9, 2.3]],
  [[7.5, 7.5, 2.6], [4.5, 8.5, 3]],
  [[6, 4.5, 3.2], [8.5, 8, 3], [3.5, 8, 3.2]],
  [[6.5, 3, 2.7], [9.5, 7.5, 2.2], [2.5, 7, 2.4]],
  [[7, 2, 1.6], [10.5, 6.5, 1.2], [1.5, 5.5, 1.3]],
];

/** A white puff, lit from the upper left. The game tints it as dust, smoke or spray. */
export function drawDust(): Bitmap {
  const CELL = 12;
  const sheet = new Painter(CELL, CELL * PARTICLE_FRAMES);
  for (const [frame, billows] of BILLOWS.entries()) {
    for (const [centerX, down, radius] of billows) {
      const centerY = frame * CELL + down;
      sheet.ellipse(centerX, centerY, radius, radius, (x, y) =>
        step(WHITE, Math.max(1.4, 2.9 - ((x + 0.5 - centerX) * 0.9 + (y + 0.5 - centerY) * 1.4) / radius)),
      );
    }
  }
  return sheet.bitmap();
}

/** A white-hot star that cools to an ember. */
export function drawSparks(): Bitmap {
  const frames = [
    ['  o  ', ' oyo ', 'oywyo', ' oyo ', '  o  '],
    ['     ', '  y  ', ' ywy ', '  y  ', '     '],
    ['     ', '  o  ', ' owo ', '  o  ', '     '],
    ['     ', '     ', '  y  ', '  r  ', '     '],
    ['     ', '     ', '  o  ', '     ', '     '],
  ];
  const heat = { w: 0xfffbd0, y: 0xffd23d, o: 0xf0701c, r: 0xb52a1a };
  return new Painter(5, 5 * PARTICLE_FRAMES).stamp(0, 0, frames.flat(), heat).bitmap();
}
