// The maze's surfaces, 64 by 64, which tile. To use your own: `await loadBitmap('wall.png')`, of any size.
import type { IndexedBitmap } from 'retroraster';
import { modulo } from '../../math';
import { BLUE, GOLD, LEAF, RED, STEEL, WOOD } from '../colors';
import { hash, noise, seededRandom, stoneAt } from '../noise';
import { Painter } from '../painter';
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

/** Large blocks with no dirt at the top or the foot, so that they stack into a tall wall. */
function ashlar(ramp: Ramp, seed: number): Painter {
  return tile().fill((x, y) => dithered(ramp, masonry(x, y, 32, 16, seed), x, y, 0.3));
}

/** The hall's blocks. */
export const drawAshlar = (): Painter => ashlar(STONE, 19);

/** The courtyard's blocks. */
export const drawSandstone = (): Painter => ashlar(SANDSTONE, 4);

/** A wall that has been moved before: it is cracked, and its edges are worn. */
export function drawLooseStone(): Painter {
  const stone = drawStone();
  let x = 38;
  for (let y = 0; y < SIDE; y++) {
    x += Math.round(grain(0, y, SIDE, 2, 20) * 3);
    stone.set(x, y, STONE[0]).set(x + 1, y, STONE[5]);
  }
  return stone.rect(0, 0, 2, SIDE, STONE[0]).rect(SIDE - 2, 0, 2, SIDE, STONE[0]);
}

/** Sandstone with ivy hanging from its top. */
export function drawIvy(): Painter {
  const ivy = drawSandstone();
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

/** Crags with moss on their ledges. */
export function drawRock(): Painter {
  return tile().fill((x, y) => {
    const crag = stoneAt((x * 2) / SIDE, (y * 2) / SIDE, 21, 2);
    if (crag.joint < 0.05) return STONE[1];
    if (crag.y < -0.2 && grain(x, y, 8, 4, 22) > 0.3 + crag.y * 0.9) return step(LEAF, 1.2 - crag.y * 3);
    return dithered(STONE, 2.8 + crag.tone * 0.8 - (crag.x + crag.y) * 1.5 + grain(x, y, 4, 16, 23), x, y, 0.3);
  });
}

/** The moat's bank: earth under a lip of turf. */
export function drawBank(): Painter {
  return tile().fill((x, y) => {
    const turf = 4 + grain(x, 0, 2, SIDE, 24) * 5 - y;
    return turf > 0 ? step(LEAF, Math.min(3, turf)) : step(SANDSTONE, paving(x, y, 6, 25) - 0.6 - y / 20);
  });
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

/** A long red banner on a pole, to hang on a wall. */
export function drawBanner(): Painter {
  const inset = (x: number, y: number) => Math.min(14.5 - Math.abs(x - 19), 84 - y - Math.abs(x - 19) * 0.75);
  const banner = new Painter(40, 88).fill((x, y) => {
    if (y < 3) return undefined;
    if (inset(x, y) <= 0) return inset(x - 2, y - 2) > 0 ? shadowed(STONE[1], 0.3) : undefined;
    const fold = Math.sin(x * 0.75 + y * 0.04) * (0.25 + y / 130);
    return inset(x, y) > 1 && inset(x, y) < 2.6 ? step(GOLD, 2 + fold) : dithered(RED, 1.15 + fold, x, y, 0.4);
  });
  banner.stamp(13, 30, CREST, { y: GOLD[3], o: GOLD[1], w: RED[2] });
  banner.rect(2, 1, 35, 3, (_, y) => WOOD[5 - y]);
  for (const x of [2, 37]) banner.ellipse(x, 2.5, 2, 2.4, (_, y) => step(GOLD, 4.5 - y));
  return banner;
}

/** A pointed window of coloured glass, to set in a wall. */
export function drawWindow(): Painter {
  return new Painter(30, 56).fill((x, y) => {
    const across = Math.abs(x - 14.5);
    const outside = Math.max(Math.hypot(across + 12, Math.max(0, 25 - y)) - 23.5, y - 52);
    if (outside > 3) return undefined;
    if (outside > 0) return STONE[outside < 1 ? 0 : outside < 2 ? 4 : 2];
    const rose = Math.hypot(across, y - 19);
    if (Math.abs(rose - 6) < 0.6 || (rose > 6 && ((x + y) % 8 === 0 || (x - y + 59) % 8 === 0))) return IRON[0];
    if (rose < 6) return GOLD[rose < 3 ? 4 : 3];
    const pane = hash((x + y) >> 3, (x - y + 59) >> 3, 26);
    return pane < 0.2 ? RED[2] : BLUE[pane < 0.6 ? 2 : 3];
  });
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

/** What a door's frame shows toward it: a groove between two plates. */
export function drawJamb(): Painter {
  return drawStone().rect(22, 0, 20, SIDE, (x, y) => {
    if (Math.abs(x - 31.5) < 2) return INK;
    return IRON[x === 22 || x === 34 || (y % 12 === 5 && (x === 26 || x === 37)) ? 3 : x === 29 || x === 41 ? 1 : 2];
  });
}

/** Bars that end in spikes, for a gate a little over two cells high. */
export function drawPortcullis(): Painter {
  return new Painter(SIDE, 144).fill((x, y) => {
    const across = (x + 10) % 16;
    if (y > 138) return across === 1 || (across < 3 && y < 142) ? IRON[4 - across] : undefined;
    if (y % 16 < 3 && y > 8) return IRON[across === 1 && y % 16 === 1 ? 4 : 3 - (y % 16)];
    return across < 3 ? IRON[3 - across] : undefined;
  });
}

/** A rail on turned posts, less than half a cell high. */
export function drawRailing(): Painter {
  return new Painter(SIDE, 24).fill((x, y) => {
    if (y < 4 || y > 20) return SANDSTONE[[6, 5, 4, 2][y] ?? 26 - y];
    const across = (x % 16) - 7.5;
    return Math.abs(across) < 2.4 + Math.sin((y - 10) / 2.6) * 1.3 ? step(SANDSTONE, 3.6 - across * 0.6) : undefined;
  });
}

/** Boards that lie from west to east. */
export const drawPlanks = (): Painter => tile().fill((x, y) => step(WOOD, boards(y, x, 16, 27) + 0.3));

/** Squared timbers, one on another, with iron straps. */
export function drawTimber(): Painter {
  return tile().fill((x, y) => {
    if (Math.abs(x - 31.5) < 2.5) return IRON[y % 8 === 4 && x === 31 ? 4 : x === 29 ? 3 : 2];
    return step(WOOD, boards(y, x, 16, 28) - (y % 16) / 16);
  });
}

/** The lift's platform: boards in a brass frame, with arrows. */
export function drawLiftTop(): Painter {
  return drawPlanks().fill((x, y) => {
    const [edge, lozenge] = [Math.min(x, y, 63 - x, 63 - y), Math.abs(x - 31.5) + Math.abs(y - 31.5)];
    return edge < 4 ? GOLD[[0, 3, 2, 1][edge]] : lozenge > 12 && lozenge < 16 ? GOLD[2] : undefined;
  });
}

/** What holds the lift up: crossed struts under a brass rim. */
export function drawLiftSide(): Painter {
  return tile().fill((x, y) => {
    if (y < 5) return GOLD[[3, 2, 2, 1, 0][y]];
    const strut = Math.min(Math.abs(x - y), Math.abs(63 - x - y), Math.min(x, 63 - x) - 2);
    return strut < 4 ? step(WOOD, 4.2 - Math.abs(strut) * 0.6) : IRON[0];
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

/** Boards on joists, dark enough that smoke and flames stand out against them in their own light. */
export function drawCeiling(): Painter {
  return tile().fill((x, y) => {
    const down = y % 32;
    const joist = (down === 0 ? 1 : down === 7 ? 3.2 : 2.2) + grain(x, y, 16, 1, 9);
    const board = Math.min(1, boards(x, y, 8, 10) - 1.2) - (down < 11 || down > 29 ? 1 : 0);
    return mix(step(WOOD, down < 8 ? joist : board), IRON[0], 0.25);
  });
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

const WATER = [
  0x2a6fc4, 0x2459ad, 0x2a6fc4, 0x3a8fdb, 0x55b4ea, 0x8fdcf2, 0xe8fdff, 0x6fc8ee, 0x3380d1, 0x2a6fc4, 0x3380d1,
  0x48a3e3, 0x74cdf0, 0xb4eef7, 0xffffff, 0x55b4ea,
];
const flowing = (distance: number) => modulo(Math.floor(distance), WATER.length);

/** A sheet of falling water. It tiles downward too, so it may fall from any height. */
export function drawWaterfall(): IndexedBitmap {
  const falls = tile().fill((x, y) => flowing(y / 4 + hash(x >> 1, 0, 17) * 6 + grain(x, y, 8, 32, 18) * 12));
  return falls.indexed(WATER, [{ low: 0, high: WATER.length - 1, rate: 20 }]);
}

/** The moat's ripples. */
export function drawWater(): IndexedBitmap {
  const calm = WATER.map((color) => mix(color, WATER[1], 0.55));
  const ripples = tile().fill((x, y) => flowing(y / 2 + grain(x, y, 16, 8, 29) * 14));
  return ripples.indexed(calm, [{ low: 0, high: WATER.length - 1, rate: 5 }]);
}
