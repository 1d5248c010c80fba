// A fire in a cave, with a pool and crystals, 320 by 200.
import { clamp } from '../math';
import { hash, noise, stoneAt } from './noise';
import { Painter } from './painter';
import { dither, dithered, mix, step } from './ramp';
import { flowing, Swatchbook } from './swatchbook';

const [WIDTH, HEIGHT] = [320, 200];
const FIRE = { x: 112, y: 164 };
const POOL = { x: 246, y: 172 };
const FLAME = [0x8f1f2e, 0xd43a26, 0xf7752a, 0xffb238, 0xffe27a, 0xfffbe0];
const WARM = [0x1c1226, 0x2e1a2e, 0x472433, 0x683334, 0x8f4834, 0xba6636, 0xe3923f];
/** Each crystal's foot, height and lean. */
const CRYSTALS = [
  [293, 156, 26, -0.25],
  [303, 160, 38, 0.05],
  [312, 162, 22, 0.3],
  [284, 158, 13, -0.5],
  [196, 150, 14, -0.2],
  [202, 151, 20, 0.15],
];

const NAMES = {
  flame: { en: 'Flames', ko: '불꽃' },
  flicker: { en: 'Firelight', ko: '불빛' },
  embers: { en: 'Embers', ko: '불티' },
  pool: { en: 'Pool', ko: '샘' },
  spring: { en: 'Spring', ko: '물줄기' },
  crystal: { en: 'Crystals', ko: '수정' },
};

const SITTER = [
  '......kkkk........',
  '.....kkkkkl.......',
  '....kkkkkkll......',
  '....kkkkkklf......',
  '....kkkkkklff.....',
  '....kkkkkklf......',
  '...kkkkkkkl.......',
  '..kkkkkkkkll......',
  '.kkkkkkkkkkll.....',
  '.kkkkkkkkkkkllllff',
  'kkkkkkkkkkkkkkkkf.',
  'kkkkkkkkkkkl......',
  'kkkkkkkkkkkklll...',
  'kkkkkkkkkkkkkkkl..',
  'kkkkkkkkkkkkkkkl..',
  'kkkkkkkkkkkk.kkl..',
  '.kkkkkkkkkk..kkll.',
  '..kkkkkkkk...kkkkl',
];

const floorAt = (x: number) => 146 + noise(x / 30, 0, 1) * 9 - (Math.abs(x - 160) / 160) ** 3 * 6;
const spikes = (x: number, size: number, seed: number) =>
  Math.max(0, 1 - Math.abs(((x / size) % 1) - 0.5) * 2.2) ** 1.4 * hash(x / size, seed) ** 2;

export function drawCave(): ReturnType<Swatchbook['finish']> {
  const [book, sheet] = [new Swatchbook(), new Painter(WIDTH, HEIGHT)];
  const cool = book.ramp([0x0a0917, 0x11132b, 0x182242, 0x21385c, 0x2f5a7d, 0x4a8aa3]);
  const warm = book.ramp(WARM, true);
  // Each tone of the rock brightens toward the next and back, and the wave runs outward from the fire.
  const flickers = WARM.slice(1, -1).map((color, tone) =>
    book.cycle(
      NAMES.flicker,
      [0, 0.25, 0.1, 0.45, 0.3, 0, 0.35, 0.15].map((amount) => mix(color, WARM[tone + 2], amount)),
      8,
      true,
    ),
  );
  const flames = [-1, 0, 1, 2, 3, 4].map((heat) => {
    const colors = [-1.4, -0.6, 0.3, 1, 1.4, 0.8, 0, -0.8].map((lift) =>
      heat + lift < -0.5 ? WARM[4] : step(FLAME, heat + lift),
    );
    return book.cycle(NAMES.flame, colors, 16, true);
  });
  const pool = book.cycle(
    NAMES.pool,
    [0x14294a, 0x14294a, 0x11223f, 0x14294a, 0x1a3a5c, 0x24577a, 0x4a9ab5, 0x1f4a6b],
    6,
  );
  const spring = book.cycle(
    NAMES.spring,
    [0x2f6a94, 0x2a5a85, 0x2f6a94, 0x4a9ab5, 0x7fd0dc, 0xe0fbff, 0x4a9ab5, 0x3a7fa3],
    16,
  );
  const facets = [0x2f5aa8, 0x3fa3d6].map((color) =>
    book.cycle(
      NAMES.crystal,
      [0, 0, 0, 0, 0, 0, 0, 0, 0.1, 0.3, 0.75, 0.3].map((amount) => mix(color, 0xe0ffff, amount)),
      6,
      true,
    ),
  );

  /** Rock that is lit by the fire on one side of the cave, and by the pool on the other. */
  function rock(x: number, y: number, relief: number, reach = 1): number {
    const fire = Math.exp(-Math.hypot(x - FIRE.x, (y - FIRE.y + 14) * reach) / 62) * 6.6;
    const water = Math.exp(-Math.hypot(x - POOL.x - 8, (y - 130) * 0.7) / 58) * 4.2;
    const isWarm = fire - water * 1.1 > (dither(x, y) - 0.5) * 0.7;
    const level = Math.max(fire, water) * (1 + relief * 0.3) + relief * 0.35 - 0.3;
    return isWarm && level > 0.2 ? dithered(warm, level, x, y, 0.45) : dithered(cool, level, x, y, 0.45);
  }
  function stones(x: number, y: number, across: number, down: number, seed: number): number {
    const stone = stoneAt(x / across + noise(x / 14, y / 9, seed) * 0.4, y / down, seed);
    const toward = Math.atan2(FIRE.y - y, (x < 200 ? FIRE.x : POOL.x) - x);
    const facing = (stone.x * Math.cos(toward) + stone.y * Math.sin(toward)) * 1.6;
    return stone.joint < 0.07 ? -1.3 : facing + (stone.tone - 0.5) * 0.7 - (stone.joint < 0.16 ? 0.3 : 0);
  }

  sheet.fill((x, y) => {
    const below = y - floorAt(x);
    if (below > 0)
      return rock(x, y, stones(x, y, 26 + below / 3, 6, 2) * 0.55 + 0.5 - Math.max(0, 3 - below) * 0.5, 2.3);
    if (y > floorAt(x) - spikes(x + 3, 19, 3) * 44)
      return rock(x, y, ((x + 3) % 19 < 9.5 === x > FIRE.x ? 0.7 : -1) - 0.1);
    return rock(x, y, stones(x, y, 21, 30, 4) - 0.45);
  });
  const roof = (x: number) =>
    16 + (Math.abs(x - 160) / 160) ** 3 * 50 + noise(x / 16, 0, 5) * 12 + spikes(x, 13, 6) * 46;
  sheet.fill((x, y) => {
    if (y > roof(x)) return undefined;
    const toward = x < FIRE.x || (x > 190 && x < POOL.x) ? 1 : -1;
    if (y > roof(x + toward * 2)) return x < 190 ? warm[y > 34 ? 3 : 2] : cool[3];
    return dithered(cool, 0.9 - (roof(x) - y) / 22 + noise(x / 3, y / 14, 7) * 0.7, x, y);
  });

  sheet.rect(170, 150, 150, 50, (x, y) => {
    const reach = Math.hypot((x - POOL.x) / 60, (y - POOL.y) / 17) + (noise(x / 9, y / 4, 8) - 0.5) * 0.25;
    if (reach > 1) return reach < 1.07 ? cool[y < POOL.y ? 0 : 3] : undefined;
    const ring = Math.hypot(x - POOL.x - 6, (y - 164) * 3.6);
    const churn = noise(x / 5, y, 9);
    return ring < 9 + churn * 9 ? flowing(spring, ring / 2 + churn * 6) : flowing(pool, ring / 2.6 + churn * 3);
  });
  sheet.ellipse(POOL.x + 6, 76, 9, 5, cool[0]);
  sheet.rect(POOL.x - 6, 76, 24, 88, (x, y) => {
    const across =
      (x - POOL.x - 5.5) / (3.4 + Math.sqrt(y - 76) * 0.36 + noise(y / 7, x > POOL.x + 5 ? 1 : 9, 10) * 1.2);
    return Math.abs(across) < 1 ? flowing(spring, Math.sqrt(y - 75) * 3.2 + hash(across * 4 + 9) * 8) : undefined;
  });
  for (const [footX, footY, height, lean] of CRYSTALS) {
    sheet.rect(footX - 20, footY - height, 40, height, (x, y) => {
      const up = footY - y;
      const across = x - footX - up * lean;
      const half = Math.min(2 + height / 12, (height - up) * 0.7);
      return Math.abs(across) < half ? flowing(facets[Number(across < 0)], up / 4 + footX) : undefined;
    });
  }

  sheet
    .ellipse(FIRE.x - 50, FIRE.y + 3, 26, 3, warm[1])
    .stamp(FIRE.x - 62, FIRE.y - 31, SITTER, { k: warm[0], l: warm[4], f: warm[6] }, 2);
  sheet.fill((x, y) => {
    const [under, away] = [warm.indexOf(sheet.get(x, y)), Math.hypot(x - FIRE.x, y - FIRE.y)];
    const lane = x + Math.sin(y / 11 + Math.floor(x / 9) * 2) * 2.5;
    const isSpark =
      y % 3 === 0 &&
      Math.floor(lane) % 9 === 4 &&
      Math.abs(x - FIRE.x) < 28 &&
      y < FIRE.y - 24 &&
      y > 62 + hash(lane / 9) * 40;
    if (isSpark && under >= 0) {
      const spark = book.over(warm[under], NAMES.embers, 0xffd060, [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.3, 1], 12);
      return flowing(spark, -y / 3 + hash(lane / 9, 1) * 12);
    }
    return flickers[under - 1] && flowing(flickers[under - 1], away / 60 + dither(x, y) * 0.9);
  });
  sheet.rect(FIRE.x - 24, FIRE.y - 60, 48, 62, (x, y) => {
    const [up, across] = [FIRE.y + 1 - y, x - FIRE.x + Math.sin(y / 7) * (FIRE.y - y) * 0.05];
    const tongue = noise(across / 3.2, up / 30, 11);
    const heat = 5 - (Math.abs(across) / 7.6) ** 1.9 - up / (6.5 + tongue * 6) - Math.max(0, 5 - up) * 0.15;
    return heat < -0.3
      ? undefined
      : flowing(flames[clamp(Math.floor(heat + 0.9), 0, 5)], up / 2.6 + tongue * 9 + noise(x / 2, y / 6, 12) * 2);
  });
  for (const side of [-1, 1]) {
    for (let thick = 0; thick < 4; thick++)
      sheet.line(
        FIRE.x + side * 20,
        FIRE.y + 1 + thick,
        FIRE.x + side * 2,
        FIRE.y - 6 + thick,
        warm[thick === 0 ? 3 : 0],
      );
  }
  for (let stone = -3; stone <= 3; stone++) {
    const [x, y] = [FIRE.x + stone * 8, FIRE.y + 8 - stone * stone * 0.5];
    sheet.ellipse(x, y - 1, 4.6, 3.2, warm[6]).ellipse(x + stone * 0.3, y + 0.4, 4.8, 3.2, warm[1]);
  }
  sheet.fill((x, y) =>
    y > 199 - (Math.abs(x - 165) / 160) ** 4 * 26 - spikes(x, 17, 13) * Math.abs(x - 165) * 0.16 ? cool[0] : undefined,
  );
  return book.finish(sheet, [0x7fa8c9, 0.22], [0x04030c, 0.5]);
}
