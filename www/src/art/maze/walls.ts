// The maze's surfaces, 64 by 64, which tile. To use your own: `await loadBitmap('wall.png')`, of any size.
import type { IndexedBitmap } from 'retroraster';
import { modulo } from '../../math';
import { GOLD, LEAF, RED, STEEL, WOOD } from '../colors';
import { hash, noise, seededRandom, stoneAt } from '../noise';
import { CLEAR, Painter } from '../painter';
import { dithered, INK, mix, type Ramp, shadowed, step } from '../ramp';

const SIDE = 64;
const STONE = [0x2a2442, 0x433c5e, 0x5c5677, 0x76718f, 0x928ea6, 0xb4b0bd, 0xd9d2cc];
const BRICK = [0x2e1c33, 0x592a3f, 0x803a44, 0xa34f48, 0xc06a50, 0xd98c60, 0xedb57d];
const SANDSTONE = [0x47304a, 0x75505a, 0x9c7068, 0xbd9078, 0xd6ae8a, 0xe8c9a0, 0xf7e6bf];
const IRON = [0x1d1830, 0x2f2c4a, 0x474869, 0x6a7094, 0x9ca6c2];

const tile = () => new Painter(SIDE, SIDE);
/** Noise that tiles, with bumps of about `width` by `height` pixels. */
const grain = (x: number, y: number, width: number, height: number, seed: number) =>
  noise(x / width, y / height, seed, SIDE / width, SIDE / height) - 0.5;

/** The shade, from 0 to 6, of a pixel of bevelled blocks in running bond. */
function masonry(x: number, y: number, width: number, height: number, seed: number): number {
  const course = Math.floor(y / height);
  const shifted = (x + (course % 2) * (width / 2) + Math.floor(hash(course, 0, seed) * 5)) % SIDE;
  const [across, down] = [shifted % width, y % height];
  const tone = hash(Math.floor(shifted / width), course, seed);
  const [fromSide, fromEnd] = [Math.min(across, width - 2 - across), Math.min(down, height - 2 - down)];
  const chipped = grain(x, y, 4, 4, seed + 1) > 0.27 ? 1 : 0;
  if (fromSide < 0 || fromEnd < 0 || fromSide + fromEnd < (height > 8 ? 1 : 0) + chipped) return 0.4;
  const face = 2.7 + tone * 1.2 + grain(x, y, 8, 4, seed) * 1.1;
  if (down === 0 || across === 0) return face + 1.3;
  if (down === height - 2 || across === width - 2) return face - 1.2;
  return face - (hash(x >> 1, y, seed) < 0.04 ? 1.1 : 0) - down / height / 2;
}

/** Walls darken where they meet the floor and the ceiling. */
const grime = (y: number) => Math.max(0, (y - 50) / 11, (6 - y) / 7);

function wall(ramp: Ramp, width: number, height: number, seed: number): Painter {
  return tile().fill((x, y) => dithered(ramp, masonry(x, y, width, height, seed) - grime(y), x, y, 0.3));
}

/** Grey blocks. */
export const drawStone = (): Painter => wall(STONE, 32, 13, 1);

/** Red brick on a stone plinth. */
export function drawBrick(): Painter {
  return wall(BRICK, 16, 7, 2).rect(0, 49, SIDE, 15, (x, y) =>
    step(STONE, masonry(x, y - 49, 32, 15, 3) - grime(y) / 2),
  );
}

/** The courtyard's sandstone, with ivy hanging from its top. */
export function drawIvy(): Painter {
  const ivy = wall(SANDSTONE, 32, 11, 4);
  const random = seededRandom(3);
  for (let count = 0; count < 330; count++) {
    const x = Math.floor(random() * SIDE);
    const length = 6 + (grain(x, 0, 8, SIDE, 5) + 0.5) ** 2 * 52;
    const y = Math.floor(random() ** 1.5 * length) - 2;
    const tone = 1 + Math.floor((count / 330) * 2.2 + random() * 0.9);
    const values = { l: LEAF[tone + 1], m: LEAF[tone], d: LEAF[0] };
    for (const lap of [0, -SIDE]) ivy.stamp(x + lap, y, ['.ll.', 'lmmd', '.md.', '.d..'], values);
  }
  return ivy;
}

const CREST = [
  'y.....y.....y',
  'yy...yyy...yy',
  'yyy.yyyyy.yyy',
  'yyyyyyyyyyyyo',
  'yywyyywyyywyo',
  '.yyyyyyyyyyo.',
  '.ooooooooooo.',
  '.............',
  '.yyyyyyyyyyo.',
];

/** Grey blocks behind a red banner. */
export function drawBanner(): Painter {
  const stone = drawStone();
  const inset = (x: number, y: number) => Math.min(12.5 - Math.abs(x - 31), 53 - y - Math.abs(x - 31) * 0.75);
  stone.rect(20, 9, 28, 48, (x, y) => (inset(x - 2, y - 2) > 0 ? shadowed(stone.get(x, y), 0.5) : undefined));
  stone.rect(18, 7, 28, 48, (x, y) => {
    if (inset(x, y) <= 0) return undefined;
    const fold = Math.sin(x * 0.75 + y * 0.04) * (0.25 + y / 90);
    return inset(x, y) > 1 && inset(x, y) < 2.6 ? step(GOLD, 2 + fold) : dithered(RED, 1.15 + fold, x, y, 0.4);
  });
  stone.stamp(25, 22, CREST, { y: GOLD[3], o: GOLD[1], w: RED[2] });
  stone.rect(15, 5, 33, 3, (_, y) => WOOD[9 - y]);
  for (const x of [15, 48]) stone.ellipse(x, 6.5, 2, 2.4, (_, y) => step(GOLD, 8.5 - y));
  return stone;
}

function boards(x: number, y: number, width: number, seed: number): number {
  const [board, across] = [Math.floor(x / width), x % width];
  if (across === width - 1) return 0.2;
  return 2.3 + hash(board, 0, seed) * 0.8 + grain(x, y + board * 23, 1, 16, seed) * 1.2 + (across === 0 ? 0.9 : 0);
}

/** A door of boards and metal bands. The locked one is gilded and has a keyhole. */
export function drawDoor(isLocked: boolean): Painter {
  const metal = isLocked ? GOLD : IRON;
  const door = tile().fill((x, y) => step(WOOD, boards(x, y, 8, 6) - grime(y) - (isLocked ? 0.8 : 0)));
  for (const top of [9, 47]) {
    door
      .rect(0, top, SIDE, 6, (_, y) => metal[y === top ? 3 : y === top + 5 ? 1 : 2])
      .rect(0, top + 6, SIDE, 1, WOOD[0]);
    for (let x = 6; x < SIDE; x += 10) door.stamp(x, top + 2, ['lm', 'md'], { l: metal[4], m: metal[3], d: metal[0] });
  }
  for (const x of [0, SIDE - 3]) door.rect(x, 0, 3, SIDE, (at) => metal[3 - (at - x)]);
  door.ellipse(33, 33, 8, 8, WOOD[0]).ellipse(32, 32, 8, 8, (x, y) => {
    const away = Math.hypot(x - 31.5, y - 31.5);
    if (!isLocked && away < 5.5) return step(WOOD, boards(x, y, 8, 6) - (x + y < 59 ? 1.5 : 0));
    return step(metal, 2.4 - (away > 6 ? (x + y - 63) / 7 : 0));
  });
  if (isLocked) return door.ellipse(32, 30, 2.4, 2.4, INK).rect(31, 31, 2, 6, INK);
  return door.rect(29, 22, 6, 5, (_, y) => step(STEEL, 14 - y / 2));
}

/** An arch with iron bars, clear between them. */
export function drawGrate(): Painter {
  const grate = wall(SANDSTONE, 16, 11, 7);
  return grate.fill((x, y) => {
    const outside = Math.max(Math.hypot(x - 31.5, Math.max(0, 30 - y)) - 25, y - 55);
    if (outside > 3) return undefined;
    if (outside > 0) return SANDSTONE[outside < 1 ? 1 : outside < 2 ? 5 : 4];
    if (y % 22 === 0 || y % 22 === 1) return IRON[3 - (y % 22) * 2];
    return (x + 1) % 8 < 2 ? IRON[3 - ((x + 1) % 8) * 2] : CLEAR;
  });
}

function paving(x: number, y: number, count: number, seed: number): number {
  const stone = stoneAt((x * count) / SIDE, (y * count) / SIDE, seed, count);
  if (stone.joint < count * 0.025) return 0.6;
  const bevel = stone.joint < count * 0.065 ? -Math.sign(stone.x + stone.y) * 0.7 : 0;
  return 2.3 + stone.tone + bevel + grain(x, y, 8, 8, seed) * 0.7;
}

/** Flagstones. */
export const drawFlagstones = (): Painter =>
  tile().fill((x, y) => dithered(STONE, paving(x, y, 3, 8) - 0.2, x, y, 0.3));

/** A red runner with gold borders, lying north to south over the flagstones. */
export function drawCarpet(): Painter {
  return drawFlagstones().rect(9, 0, 46, SIDE, (x, y) => {
    const across = Math.abs(x - 31.5);
    if (across > 22) return INK;
    if (across > 17 && across < 20) return GOLD[y % 4 < 2 && across < 19 ? 1 : 2];
    const lozenge = across + Math.abs((y % 32) - 15.5);
    if (lozenge < 3.5 || (lozenge > 10 && lozenge < 12.5)) return GOLD[1];
    return dithered(RED, lozenge < 10.5 || across > 17 ? 0.3 : 1, x, y);
  });
}

/** Boards on heavy beams. */
export function drawCeiling(): Painter {
  return tile().fill((x, y) => {
    const down = y % 32;
    if (down < 8) return step(WOOD, (down === 0 ? 1 : down === 7 ? 3.2 : 2.2) + grain(x, y, 16, 1, 9));
    return step(WOOD, Math.min(1, boards(x, y, 8, 10) - 1.2) - (down < 11 || down > 29 ? 1 : 0));
  });
}

/** The same boards, dark enough that smoke and flames stand out against them in their own light. */
export function drawSootyCeiling(): Painter {
  const ceiling = drawCeiling();
  return ceiling.fill((x, y) => mix(ceiling.get(x, y), IRON[0], 0.38));
}

/** Rough grass with daisies. */
export function drawLawn(): Painter {
  const lawn = tile().fill((x, y) => step(LEAF, 2.6 + grain(x, y, 16, 16, 11) * 1.1 + grain(x, y, 2, 2, 12) * 1.2));
  for (let count = 0; count < 6; count++) {
    lawn.stamp(hash(count, 1) * 60, hash(count, 2) * 60, ['.w.', 'wyw', '.w.'], { w: 0xfff6e0, y: GOLD[2] });
  }
  return lawn;
}

/** Pale cobbles. */
export function drawCobbles(): Painter {
  return tile().fill((x, y) => (paving(x, y, 5, 13) < 1 ? SANDSTONE[2] : step(SANDSTONE, paving(x, y, 5, 13) + 1.2)));
}

/** A sheet of water that falls over a stone lip into foam. */
export function drawWaterfall(): IndexedBitmap {
  const water = [
    0x2a6fc4, 0x2459ad, 0x2a6fc4, 0x3a8fdb, 0x55b4ea, 0x8fdcf2, 0xe8fdff, 0x6fc8ee, 0x3380d1, 0x2a6fc4, 0x3380d1,
    0x48a3e3, 0x74cdf0, 0xb4eef7, 0xffffff, 0x55b4ea,
  ];
  const flowing = (distance: number) => modulo(Math.floor(distance), water.length);
  const falls = tile().fill((x, y) => {
    if (y < 7) return water.length + Math.round(masonry(x, y, 16, 7, 14));
    const foam = y - 54 + grain(x, y, 4, 4, 15) * 9;
    if (foam > 0) return flowing(-y * 0.9 + grain(x, y, 4, 2, 16) * 12);
    return flowing(Math.sqrt(y - 6) * 2.6 + hash(x >> 1, 0, 17) * 7 + grain(x, 0, 8, SIDE, 18) * 10);
  });
  return falls.indexed([...water, ...SANDSTONE], [{ low: 0, high: water.length - 1, rate: 12 }]);
}
