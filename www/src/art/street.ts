// A street in the rain, 320 by 200.
import { modulo } from '../math';
import { hash, noise } from './noise';
import { Painter } from './painter';
import { dither, dithered, step } from './ramp';
import { flowing, Swatchbook } from './swatchbook';

const [WIDTH, HEIGHT, PAVEMENT, KERB] = [320, 200, 140, 149];
const LAMPS = [74, 238];
const LAMP_HEIGHT = 72;
/** Each house's left, width and top. */
const HOUSES = [
  [-6, 58, 30],
  [52, 50, 52],
  [102, 40, 68],
  [184, 62, 56],
  [246, 80, 22],
];
/** Each puddle's middle and half sizes. */
const PUDDLES = [
  [70, 178, 52, 13],
  [166, 164, 30, 6],
  [246, 183, 58, 12],
];

const NAMES = {
  rain: { en: 'Rain', ko: '비' },
  rings: { en: 'Puddles', ko: '물웅덩이' },
  shimmer: { en: 'Reflections', ko: '물에 비친 빛' },
  sign: { en: 'Sign', ko: '간판' },
};

const WALKER = [
  '......kk.......',
  '...rrrrRRrr....',
  '.rrrrrrRRRRrr..',
  'rrrrrrrrRRRRRr.',
  'r..r...k..r..r.',
  '.....kkk.......',
  '.....kkk.......',
  '....kkkkk......',
  '...kkkkkl......',
  '...kkkkkl......',
  '...kkkkkl......',
  '...kkkkkl......',
  '..kkkkkkl......',
  '..kkkkkkkl.....',
  '...kk.kk.......',
  '...kk..kk......',
  '..kk...kk......',
  '..kk....kk.....',
];
const CUP = [
  '..#..#....',
  '.#..#.....',
  '..#..#....',
  '..........',
  '########..',
  '#......###',
  '#......#.#',
  '#......###',
  '.######...',
];

export function drawStreet(): ReturnType<Swatchbook['finish']> {
  const [book, sheet] = [new Swatchbook(), new Painter(WIDTH, HEIGHT)];
  // One ramp does for sky, walls and road, because rain needs a cycle for every colour that it falls across.
  const dusk = book.ramp([0x0d0c1f, 0x161733, 0x20244a, 0x2d3561, 0x3f4a7a, 0x5a6494]);
  const glow = book.ramp([0x3d3050, 0x634257, 0x96605a, 0xcf8f5e]);
  const light = book.ramp([0xe89a4f, 0xffc870, 0xfff3c9], true);
  const [red, pink, pane] = book.ramp([0xa82a4a, 0xf0606a, 0x4f8fa8], true);
  const sign = book.cycle(NAMES.sign, [0xff5c9e, 0xff5c9e, 0xc93f85, 0x7a2a66, 0xc93f85, 0xffd6ec], 8, true);
  const shimmer = book.cycle(NAMES.shimmer, [0x634257, 0x96605a, 0xcf8f5e, 0xffc870, 0xe89a4f, 0x96605a], 6, true);
  const lit = [dusk[0], dusk[1], dusk[2], ...glow];

  /** How much lamplight falls on a place, with `spread` for how far it reaches. */
  const lamplight = (x: number, y: number, spread: number) =>
    LAMPS.reduce((sum, lamp) => sum + Math.exp(-Math.hypot(x - lamp, (y - LAMP_HEIGHT - 4) * 0.85) / spread), 0);
  const cone = (x: number, y: number) =>
    LAMPS.reduce(
      (sum, lamp) =>
        sum + (y > LAMP_HEIGHT ? Math.max(0, 1 - (Math.abs(x - lamp) / (6 + (y - LAMP_HEIGHT) * 0.5)) ** 2) : 0),
      0,
    );
  const wall = (x: number, y: number, level: number) =>
    dithered(lit, level + lamplight(x, y, 17) * 6 + cone(x, y) * 1.3, x, y, 0.8);

  sheet.fill((x, y) => dithered(dusk, 1.3 + y / 30 + (noise(x / 46, y / 9, 1) - 0.5) * 1.9, x, y, 0.7));
  for (const [level, size, top] of [
    [4, 11, 78],
    [3, 17, 100],
  ]) {
    sheet.rect(120, 0, 90, PAVEMENT, (x, y) => {
      if (y < top - hash(x / size, level) ** 2 * 38) return undefined;
      return x % 3 === 1 && y % 4 === 1 && hash(x, y, 2) < 0.1 ? glow[level === 3 ? 3 : 2] : dusk[level];
    });
  }

  for (const [number, [left, width, top]] of HOUSES.entries()) {
    const base = 1.2 + (number % 2) * 0.7;
    sheet.rect(left + width * 0.62, top - 19, 7, 19, dusk[0]).rect(left + width * 0.62 - 1, top - 20, 9, 2, dusk[1]);
    sheet.rect(left - 2, top - 12, width + 4, 12, (x, y) => {
      if (Math.min(x - left + 2, left + width + 1 - x) < (top - y) * 0.6) return undefined;
      return y === top - 12 ? dusk[4] : dusk[(top - y) % 3 === 0 && (x + y) % 5 > 0 ? 1 : 0];
    });
    sheet.rect(left, top, width, PAVEMENT - top, (x, y) => {
      const isMortar = y % 4 === 0 || (x + (y >> 2) * 4) % 8 === 0;
      const isEdge = x < left + 2 || y < top + 2;
      return wall(x, y, base - (isEdge ? 1.2 : 0) - (isMortar && noise(x / 7, y / 5, 3) > 0.45 ? 0.8 : 0));
    });
    const columns = Math.floor(width / 19);
    for (let y = top + 7; y < 92; y += 24) {
      for (let column = 0; column < columns; column++) {
        const x = Math.round(left + ((column + 0.5) * width) / columns - 5);
        const isLit = hash(x, y, 9) < 0.42;
        sheet.rect(x - 1, y - 1, 12, 17, dusk[0]).rect(x - 2, y + 15, 14, 1, dusk[4]);
        sheet.rect(x, y, 10, 14, (column, row) => {
          if (column === x + 4 || row === y + 5) return isLit ? glow[1] : dusk[0];
          if (!isLit) return dusk[(column + row) % 11 < 2 ? 3 : 2];
          return Math.abs(column - x - 4.5) > 2 + (row - y) / 5
            ? glow[3]
            : dithered(light, (row - y) / 10, column, row);
        });
      }
    }
    sheet.rect(left + width - 17, 114, 12, 26, dusk[0]).rect(left + width - 15, 116, 8, 5, number % 2 ? glow[3] : pane);
  }

  // The café: its window, a guest, its awning and its sign.
  sheet.rect(253, 108, 52, 28, dusk[0]);
  sheet.rect(255, 110, 48, 24, (x, y) =>
    (x - 255) % 16 === 15 ? glow[0] : dithered(light, 1.9 - (y - 110) / 13, x, y),
  );
  sheet
    .ellipse(278, 121, 2.5, 3, glow[0])
    .rect(274, 124, 8, 10, glow[0])
    .rect(284, 128, 14, 1, glow[0])
    .rect(290, 128, 2, 6, glow[0]);
  sheet.rect(249, 99, 60, 12, (x, y) =>
    y > 108 && ((x - 249) % 6) % 5 === 0
      ? undefined
      : [red, y < 106 ? glow[2] : glow[3]][Math.floor((x - 249) / 6) % 2],
  );
  sheet
    .rect(8, 110, 22, 24, dusk[0])
    .rect(10, 112, 18, 20, (x, y) => (y % 3 === 0 ? dusk[3] : dither(x, y) < 0.8 ? pane : dusk[4]));
  sheet.rect(182, 82, 3, 1, dusk[0]).rect(162, 78, 20, 19, dusk[0]).stamp(167, 83, CUP, { '#': light[1] });
  sheet.rect(163, 79, 18, 17, (x, y) => {
    const isRim = x === 163 || x === 180 || y === 79 || y === 95;
    return isRim ? flowing(sign, (Math.atan2(y - 87, x - 171.5) / Math.PI) * 12) : undefined;
  });

  sheet.rect(0, PAVEMENT, WIDTH, KERB - PAVEMENT, (x, y) => {
    const pool = [...LAMPS, 280].reduce((sum, lamp) => sum + Math.exp(-(((x - lamp) / 30) ** 2)), 0);
    const isJoint = modulo(Math.round(160 + (x - 160) * (1 - (y - PAVEMENT) / 40)), 15) === 0;
    return dithered(lit, (y >= KERB - 2 ? 0.3 : y === KERB - 3 ? 2.6 : 1.7) + pool * 2.6 - Number(isJoint), x, y);
  });
  for (const lamp of LAMPS) {
    sheet
      .rect(lamp - 1, LAMP_HEIGHT, 2, 72, dusk[0])
      .rect(lamp - 2, 130, 4, 14, dusk[0])
      .rect(lamp - 3, 142, 6, 2, dusk[0]);
    sheet.rect(lamp - 7, LAMP_HEIGHT - 9, 14, 20, (x, y) => {
      const [across, down] = [Math.abs(x + 0.5 - lamp), y - LAMP_HEIGHT];
      if (down < -2 || down > 8) return across < (down < 0 ? (down + 9.5) * 0.95 : 3.2) ? dusk[0] : undefined;
      const half = 5.2 - down * 0.22;
      return across < half ? step(light, 3 - across * 0.5) : across < half + 1 ? dusk[0] : undefined;
    });
  }
  sheet.stamp(92, 127, WALKER, { k: dusk[0], r: red, R: pink, l: glow[1] });

  const town = new Painter(WIDTH, HEIGHT).draw(sheet, 0, 0);
  sheet.rect(0, KERB, WIDTH, HEIGHT - KERB, (x, y) => {
    const near = y - KERB;
    const ripple = noise(x / (5 + near / 5), y, 4) - 0.5;
    const streak = [...LAMPS, 279].reduce(
      (sum, lamp) => sum + Math.exp(-(((x - lamp + ripple * 14) / (7 + near / 6)) ** 2)),
      0,
    );
    const puddle = PUDDLES.find(
      ([left, top, across, down]) =>
        Math.hypot((x - left) / across, (y - top) / down) < 0.75 + noise(x / 12, y / 3, 5) * 0.4,
    );
    if (streak > (puddle ? 0.45 : 0.75) && (puddle || y % 2 === 0)) return flowing(shimmer, hash(y) * 6 + ripple * 5);
    if (!puddle) {
      const row = Math.floor(Math.sqrt(near + 6) * 3.4);
      const isJoint =
        row !== Math.floor(Math.sqrt(near + 7) * 3.4) || modulo((x - 160) / (7 + near / 6) + row / 2, 1) < 0.12;
      return dithered(lit, (isJoint ? 0.2 : 1.1) + ripple * 0.8 + streak * 3, x, y);
    }
    const mirrored = town.get(x + ripple * 5, PAVEMENT - near * 1.7);
    const water = streak > 0.12 || !dusk.includes(mirrored) ? glow[0] : dusk[mirrored > dusk[2] ? 4 : 3];
    // Rings spread from one drop in each patch of the puddle.
    const patch = [Math.floor(x / 22), Math.floor((y + (Math.floor(x / 22) % 2) * 4) / 8)];
    const ring = Math.hypot((x % 22) - 10.5, (((y + (patch[0] % 2) * 4) % 8) - 3.5) * 2.8);
    if (ring > 10.5) return water;
    return flowing(
      book.over(water, NAMES.rings, 0xb4c4f0, [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.12, 0.4], 12),
      ring / 1.6 + hash(patch[0], patch[1]) * 12,
    );
  });

  const wet = [...dusk, ...glow];
  sheet.fill((x, y) => {
    const [under, lane] = [sheet.get(x, y), Math.floor(x + y / 4)];
    if (!wet.includes(under) || hash(lane, 0, 6) > 0.3 || y > KERB + hash(lane, 1, 6) * 70) return undefined;
    const isLit = glow.includes(under);
    const drop = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.1, 0.3].map((amount) => amount * (isLit ? 1.7 : 1));
    return flowing(
      book.over(under, NAMES.rain, isLit ? 0xffe9c4 : 0xa9bdf0, drop, 30),
      y / (4.5 + hash(lane, 2) * 3) + hash(lane, 3) * 12,
    );
  });
  return book.finish(sheet, [0xa9b8d6, 0.33], [0x05040f, 0.45]);
}
