// What marks a course: the gantry, the start line, the arrows along it, and the coins.
import type { Bitmap } from 'retroraster';
import { GOLD, RED, WHITE } from '../colors';
import { Painter } from '../painter';
import { INK, shadowed, step } from '../ramp';

const [LIGHT, DARK] = [0xfffbf0, 0x2b2742];

/** A striped post with a golden ball, 7 by 58. */
export function drawPost(): Bitmap {
  return new Painter(7, 58)
    .rect(2, 5, 3, 52, (x, y) => step(Math.floor(y / 7) % 2 ? RED : WHITE, 4.6 - x * 0.8))
    .rect(1, 54, 5, 3, WHITE[1])
    .ellipse(3.5, 3.5, 2.5, 2.5, (x, y) => step(GOLD, 5.5 - (x + y) * 0.5))
    .outline((inside) => shadowed(inside, 0.7))
    .bitmap();
}

/** The two upright strips, 4 by 14, that take turns along the gantry's chequered banner. */
export const drawBannerStrips = (): Bitmap[] =>
  [0, 1].map((odd) =>
    new Painter(4, 14)
      .fill((_, y) => (y < 3 || y > 10 ? RED[y % 13 ? 2 : 0] : ((y + 1) >> 2) % 2 === odd ? DARK : LIGHT))
      .bitmap(),
  );

/** The chequered line across a road, from above. */
export const drawStartLine = (): Bitmap => new Painter(10, 3).fill((x, y) => ((x + y) % 2 ? DARK : LIGHT)).bitmap();

/** An arrow from above that points up, and reads on any ground. */
export const drawArrow = (): Bitmap =>
  new Painter(11, 8)
    .stamp(1, 1, ['    #    ', '   ###   ', '  #####  ', ' ### ### ', '###   ###', '##     ##'], { '#': LIGHT })
    .outline(() => INK)
    .bitmap();

/** A coin's frames, and its side beside a kart at detail 1. */
export const [COIN_FRAMES, COIN_TEXELS] = [6, 13];

/** A coin that spins, `side` pixels across, as a column of square frames. */
export function drawCoin(side: number): Bitmap {
  const sheet = new Painter(side, side * COIN_FRAMES);
  const radius = side / 2 - 1;
  for (let frame = 0; frame < COIN_FRAMES; frame++) {
    const half = Math.max(0.9, radius * Math.abs(Math.cos((frame * Math.PI) / COIN_FRAMES)));
    const coin = new Painter(side, side).ellipse(side / 2, side / 2, half, radius, (x, y) => {
      const [across, down] = [(x + 0.5 - side / 2) / half, (y + 0.5 - side / 2) / radius];
      if (side > 6 && Math.abs(across) < 0.24 && Math.abs(down) < 0.55) return GOLD[1];
      return step(GOLD, 2.9 - across * 0.7 - down * 0.7);
    });
    sheet.draw(
      coin.outline(() => GOLD[0]),
      0,
      frame * side,
    );
  }
  return sheet.bitmap();
}
