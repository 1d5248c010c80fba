// The circuit after dark: its sky, and the lamps beside the road.
import type { Bitmap } from 'retroraster';
import { GOLD, STEEL } from '../colors';
import { hash } from '../noise';
import { CLEAR, Painter } from '../painter';
import { dithered, mix } from '../ramp';
import { HAZE, PANORAMA } from './sky';

/** The colour that a daylit one takes under the moon. Only the brightest, such as snow, keep much light. */
function moonlit(color: number): number {
  const brightness = ((color >> 16) * 0.45 + ((color >> 8) & 255) * 0.3 + (color & 255) * 0.25) / 255;
  if (brightness > 0.88) return mix(0x2c3468, 0x8494d4, (brightness - 0.88) / 0.12);
  return mix(0x0c0e28, 0x2c3468, Math.max(0, brightness - 0.3) / 0.58);
}

/** The fog's colour, which the moonlit hills fade into. */
export const NIGHT_HAZE = moonlit(HAZE);
/** The sky from the top of the frame to the horizon. */
export const NIGHT_GRADIENT = [0x0b0a26, 0x171850, 0x34307a, 0x6a4690, 0x9a5a90];

/** A layer of the day's sky, under the moon. */
export function byMoonlight({ width, height, data }: Bitmap): Bitmap {
  return new Painter(width, height)
    .fill((x, y) => {
      const at = (y * width + x) * 4;
      return data[at + 3] ? moonlit((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) : CLEAR;
    })
    .bitmap();
}

/** The stars and a crescent moon. */
export function drawStars(detail = 1): Bitmap {
  const HEIGHT = 60;
  const sky = new Painter(PANORAMA * detail, HEIGHT * detail);
  for (let star = 0; star < 260; star++) {
    const [x, y] = [hash(star, 1, 7) * sky.width, hash(star, 2, 7) * sky.height * 0.8];
    if (star % 20 === 0) sky.stamp(x, y, [' b ', 'bwb', ' b '], { b: 0x5a62b0, w: 0xffffff });
    else sky.set(x, y, [0x5a62b0, 0x8f9be0, 0x5a62b0, 0xfff0d0][star % 4]);
  }
  const [moonX, moonY, radius] = [PANORAMA - 6, 31, 4.6].map((length) => length * detail);
  sky.ellipse(moonX, moonY, radius, radius, (x, y) => {
    const lit = Math.hypot(x + 0.5 - moonX - radius * 0.55, y + 0.5 - moonY + radius * 0.25) / radius;
    if (lit < 0.85) return CLEAR;
    return lit < 1.05 ? 0xe8d8a8 : 0xfffbe0;
  });
  return sky.bitmap();
}

/** The height of a lamp in texels, and of the middle of its lantern. */
export const [LAMP_TEXELS, LANTERN_TEXELS] = [52, 44];

/** A lit lantern on an iron post. It is drawn in its own light, so the night must not dim it. */
export function drawLamp(): Bitmap {
  const rows = [
    '     d     ',
    '    dmd    ',
    '  ddmmddd  ',
    ' dmmmddddd ',
    'ddddddddddd',
    ' dyywwwyyd ',
    ' dywwwwwyd ',
    ' dywwwwwyd ',
    ' doywwwyod ',
    '  dywwwyd  ',
    '  doyyyod  ',
    '  ddddddd  ',
    '   dbbbd   ',
    ...Array<string>(5).fill('    bbd    '),
    '   oobbd   ',
    ...Array<string>(21).fill('    lmd    '),
    '   llmmd   ',
    ...Array<string>(8).fill('   lmmdd   '),
    '  bbbbmmd  ',
    '  lmmmddd  ',
    ' ddddddddd ',
  ];
  const colors = { d: 0x15122c, m: STEEL[0], l: STEEL[1], b: GOLD[0], o: GOLD[2], y: GOLD[3], w: GOLD[4] };
  return new Painter(11, LAMP_TEXELS).stamp(0, 0, rows, colors).bitmap();
}

/** Rings of light with dithered seams, to tint and add round a lamp. */
export function drawHalo(side: number): Bitmap {
  const rings = [CLEAR, 0x1c1c1c, 0x404040, 0x808080, 0xd0d0d0];
  return new Painter(side, side)
    .fill((x, y) => {
      const away = Math.hypot(x + 0.5 - side / 2, y + 0.5 - side / 2) / (side / 2);
      return dithered(rings, Math.max(0, 1.15 - away) ** 1.4 * 4.2, x, y);
    })
    .bitmap();
}
