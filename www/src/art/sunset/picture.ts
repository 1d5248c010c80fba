// The sunset, 192 by 120. To use your own: `await decodeIndexed(bytes)` of any indexed picture.
import type { IndexedBitmap } from 'retroraster';
import { clamp, modulo } from '../../math';
import { hash, noise, stoneAt } from '../noise';
import { Painter, rgbaOf } from '../painter';
import { dither, dithered, step } from '../ramp';
import { flowing } from '../swatchbook';
import { BEHIND, ENTRIES, PALETTES, RANGE_NAMES, RANGES } from './palette';

const [WIDTH, HEIGHT, HORIZON] = [192, 120, 72];
const SUN = { x: 124, y: 56, radius: 11.5 };
const NOON_SUN = { x: 124, y: 9, radius: 6.5 };
const FALL = { x: 41, source: 19, top: 33, ledge: 58, bottom: 92 };
const { sky, lowSun, highSun, body, wings, stars, cloud, hills, rock, leaf, mirror, fall, lake, glitter } = ENTRIES;

/** The entry at a point of the 192 by 120 design, if the layer covers it. `column` and `row` place the dither. */
type Layer = (x: number, y: number, column: number, row: number) => number | undefined;

const skyLayer: Layer = (x, y, column, row) => {
  const glow = 2.4 * Math.exp(-Math.hypot((x - SUN.x) / 1.7, y - SUN.y) / 22);
  const entry = dithered(sky, (y / HORIZON) ** 1.1 * 7.6 + glow - 0.2, column, row, 0.75);
  // Each sun has a rim and a middle for each step of the sky that it hides in.
  for (const [{ radius, ...sun }, disc, [first]] of [
    [SUN, lowSun, BEHIND.lowSun],
    [NOON_SUN, highSun, BEHIND.highSun],
  ] as const) {
    const inward = radius - Math.hypot(x - sun.x, y - sun.y);
    if (inward > 0) return disc[clamp(entry - sky[first], 0, disc.length / 2 - 1) * 2 + Number(inward > 1.3)];
  }
  return entry - sky[0] < stars.length && hash(column, row, 6) < 0.014 ? stars[entry - sky[0]] : entry;
};

/** Banks of cloud: their middle, half width and thickness. */
const CLOUDS = [
  [104, 24, 36, 12],
  [156, 36, 30, 9],
  [86, 41, 20, 3.5],
  [142, 52, 20, 2.4],
  [106, 61, 17, 1.8],
  [44, 11, 28, 4.5],
  [150, 11, 17, 3],
];

const cloudLayer: Layer = (x, y, column, row) => {
  for (const [middle, base, half, thickness] of CLOUDS) {
    if (Math.abs(x - middle) > half || y > base + 3 || y < base - thickness * 1.5) continue;
    const taper = 1 - ((x - middle) / half) ** 2;
    const puffs = Math.abs(Math.sin(x / 3.6 + noise(x / 9, base) * 4));
    const top = base - thickness * taper * (0.35 + 0.55 * noise(x / 11, base, 1) + 0.3 * puffs);
    const bottom = base + taper * (noise(x / 12, base, 2) * 3.2 - 0.6);
    if (y < top || y > bottom) continue;
    // The low sun lights them from beneath.
    const lit = 3.3 - (bottom - y) * 0.48 + (noise(x / 9, y / 1.3, 3) - 0.5) * 1.5;
    return dithered(cloud, Math.max(base / 30 - 0.3, lit + base / 60 - Math.abs(x - SUN.x) / 75), column, row, 0.3);
  }
  return undefined;
};

const hillLayer: Layer = (x, y, column, row) => {
  // Both ranges part to let the sun through.
  const gap = (reach: number) => clamp(Math.abs(x - SUN.x - 2) / reach, 0.12, 1);
  const peaks = (size: number, seed: number) => 1 - Math.abs(noise(x / size, 0, seed) * 2 - 1);
  const near = HORIZON - (gap(60) - 0.25) * (6 + peaks(17, 5) * 7) - hash(x) * 0.9;
  if (y >= near) return dithered(hills, (y - near) / 9, column, row);
  const far = HORIZON - gap(38) * (9 + peaks(14, 2) * 10 + peaks(4, 3) * 2);
  return y >= far ? dithered(hills, 1.7 + (y - far) / 9 + (1 - gap(50)), column, row) : undefined;
};

/** How far right the cliff reaches at each height: it steps out in ledges toward its foot. */
const cliffEdge = (y: number) =>
  61 + (y > 52 ? 6 : 0) + (y > 69 ? 7 : 0) + (y > 83 ? 7 : 0) + noise(y / 5, 0, 4) * 4 + (y - 30) * 0.04;
const cliffTop = (x: number) => (x < FALL.x ? 25 + x * 0.13 : 29 + (x - FALL.x) * 0.1) + noise(x / 5, 0, 6) * 2;
const cliffFoot = (x: number) => 95 - x * 0.07 + noise(x / 5, 0, 7) * 2;
/** The fall is narrow at its lip, and fans out below the ledge that it strikes. */
const fallHalf = (y: number) =>
  4.5 + Math.sqrt(Math.max(0, y - FALL.top)) * 0.4 + Math.sqrt(Math.max(0, y - FALL.ledge)) * 0.95;
const fallMiddle = (y: number) =>
  FALL.x + clamp((y - FALL.ledge) / 5, 0, 1) * 1.5 - Math.sin((y - FALL.top) / 11) * 1.2;

function isCliff(x: number, y: number): boolean {
  const top = Math.abs(x - FALL.x) < 4.5 ? FALL.top : cliffTop(x);
  return y >= top && x < cliffEdge(y) && y < cliffFoot(x);
}

const cliffLayer: Layer = (x, y, column, row) => {
  if (!isCliff(x, y)) return undefined;
  const moss = 1.5 + noise(x / 2.2, y / 30, 8) * 4.5;
  if (!isCliff(x, y - moss)) return step(leaf, isCliff(x, y - 1) ? (isCliff(x, y - 2.4) ? 2 : 3) : 3.6 + x / 60);
  if (!isCliff(x + 1, y)) return rock[6];
  const slab = stoneAt(x / 7.5 + y / 70, y / 17, 11);
  const sunward = clamp(1 - (cliffEdge(y) - x) / 24, 0, 1);
  const wet = clamp(1 - (Math.abs(x - FALL.x) - fallHalf(y)) / 5, 0, 1);
  const base = 1.5 + sunward * 1.9 + slab.tone * 0.9 - wet * 1.3 - (y - 40) / 70 + Math.min(0, x - 14) / 20;
  if (slab.joint < 0.09) return step(rock, base - 1.5);
  const isLedge = slab.y < -0.2 && slab.joint < 0.25;
  if (isLedge && slab.tone > 0.5) return step(leaf, base + 0.6);
  const facet = slab.x > 0.14 ? 1.1 : slab.x < -0.25 ? -0.4 : 0;
  const strata = noise(x / 6, y / 1.4, 9) < 0.2 ? -0.7 : 0;
  return dithered(rock, base + facet + strata + (isLedge ? 1 : -slab.y * 0.7), column, row, 0.3);
};

const lakeLayer: Layer = (x, y, column, row) => {
  const near = (y - HORIZON) / (HEIGHT - HORIZON);
  // Ripples shrink with distance, and each line of them breaks into dashes.
  const line = Math.floor(y);
  const dashes = (x - SUN.x) / (5 + near * 12);
  const ripple = noise(dashes, line, 12);
  const path = Math.abs(x - SUN.x + (hash(line, 1) - 0.5) * 7) / (7 + near * 15);
  if (path < 1 && noise(dashes * 2.2, line, 13) > 0.12 + path * 0.45 + near * 0.3) {
    return flowing(glitter, hash(line, 2) * 8 + Math.abs(x - SUN.x) / (2 + near * 2));
  }
  const swayed = x + (ripple - 0.5) * 9;
  const foot = cliffFoot(x);
  if (y > foot - 2 && isCliff(swayed, Math.min(foot - 3, foot - (y - foot) * 1.6)) && ripple < 1.05 - (y - foot) / 34) {
    const isUnderFall = Math.abs(swayed - FALL.x) < 9 && line % 2 === 0;
    return isUnderFall ? flowing(lake, y + x / 5) : mirror[y - foot < 9 + ripple * 8 ? 0 : 1];
  }
  const glow = 6.2 - near * 7.5 - Math.abs(x - SUN.x) / 42 + (ripple - 0.5) * 2.2 + Math.max(0, 1.6 - path) * 1.2;
  if (glow > 2.6) return dithered(mirror, glow, column, row, 0.2);
  return flowing(lake, Math.sqrt(near) * 62 + noise(dashes / 1.5, line / 1.6, 14) * 9);
};

const fallLayer: Layer = (x, y, column, row) => {
  const across = (x - fallMiddle(y)) / fallHalf(y);
  const [spreadX, spreadY] = [(x - FALL.x) / 19, (y - FALL.bottom) / (y < FALL.bottom ? 9 : 4)];
  const spray = Math.hypot(spreadX, spreadY) + (noise(x / 2.5, y / 2.5, 15) - 0.5) * 0.5;
  if (spray < 0.55 + dither(column, row) * 0.5) return flowing(fall, spray * 11 + noise(x / 3, y / 2, 16) * 7);
  const rings = Math.hypot((x - FALL.x) / 31, (y - FALL.bottom - 1) / 8);
  if (y > cliffFoot(x) && rings < 1 && noise(x / 4, Math.floor(y), 17) > 0.3 + rings * 0.45)
    return flowing(fall, rings * 24);
  if (y < FALL.top || y > FALL.bottom || Math.abs(across) > 1 + (noise(y / 4, Math.sign(across), 18) - 0.5) * 0.16) {
    return undefined;
  }
  // A boulder on the ledge parts the water, which foams round it.
  const boulder = Math.hypot((x - FALL.x - 1.5) / 4.2, (y - FALL.ledge - 6) / 4.6) + noise(x / 2, y / 2, 28) * 0.2;
  if (boulder < 1) return step(rock, 2.4 + (x - FALL.x) / 3 - (y - FALL.ledge - 6) / 2.5);
  if (Math.abs(y - FALL.ledge - noise(x / 2, 0, 25) * 3) < 1.6) return flowing(fall, 5 + hash(x, y) * 10);
  // Falling water speeds up, so its streaks lengthen toward the foot.
  const strand = Math.floor(across * 6.5 + 20);
  return flowing(fall, Math.sqrt(y - FALL.top + 1) * 4.2 + hash(strand, 0, 3) * 6 + noise(strand / 2.5, 0, 19) * 14);
};

/** The hill behind the cliff, and the stream that winds down it to the lip. */
const uplandLayer: Layer = (x, y, column, row) => {
  const crest = FALL.source - 5 + ((x - 30) / 9) ** 2 + noise(x / 4, 0, 26) * 2;
  if (y < crest) return undefined;
  const near = (y - FALL.source + 2) / (FALL.top - FALL.source + 2);
  const across = (x - FALL.x + (1 - near) * (7 + Math.sin(near * 8) * 5)) / (0.7 + near * near * 4);
  if (near > 0 && Math.abs(across) < 1) return flowing(fall, y * 1.5 + hash(across * 2 + 2) * 5);
  return dithered(leaf, (y - crest < 1.2 ? 3.6 : 2.3) + (noise(x / 3, y / 1.5, 27) - 0.5) * 1.6, column, row);
};

const bankTop = (x: number) => 121 - Math.sqrt(Math.max(0, x - 138)) * 2.9 + noise(x / 5, 0, 20) * 3;

const bankLayer: Layer = (x, y) => {
  const below = y - bankTop(x);
  if (below < 0) {
    const reed = Math.floor(x - below * 0.22 * Math.sin(x / 4));
    return hash(reed, 0, 21) > 0.55 && -below < hash(reed, 1) ** 2 * 9 && x > 139 ? leaf[1] : undefined;
  }
  const boulder = stoneAt(x / 9, y / 5, 22);
  if (below < 1.2) return leaf[hash(x / 2) < 0.5 ? 4 : 3];
  if (below < 3 + noise(x / 2, 0, 23) * 3) return leaf[below < 2.4 ? 2 : 1];
  return boulder.joint < 0.14 ? leaf[0] : step(rock, 0.7 - boulder.x * 1.2 - boulder.y * 1.8);
};

/** Firs: the foot of each, and its height. */
const FIRS = [
  [3, 28, 23],
  [19, 30, 17],
  [11, 29, 27],
  [26, 31, 9],
  [52, 32, 14],
  [59, 33, 19],
  [68, 54, 9],
  [75, 71, 8],
  [171, 108, 37],
  [186, 106, 74],
];

function firLayer([footX, footY, height]: number[]): Layer {
  const tier = 2.6 + height / 14;
  const covers = (x: number, y: number) => {
    const down = y - footY + height;
    const across = Math.abs(x - footX - 0.5);
    if (down < 0 || y > footY) return false;
    // Boughs droop outward, and each reaches a different length.
    const bough = (down - across * 0.3 + noise(x / 1.3, 0, footX) * tier * 0.35) / tier;
    const reach =
      down * 0.27 * (0.3 + modulo(bough, 1) * 0.75) * (0.8 + hash(bough, Math.sign(x - footX), footX) * 0.4);
    return across < 0.5 + down / 70 || (down < height * 0.9 && across < reach + 0.4);
  };
  const sunward = Math.sign(SUN.x - footX);
  return (x, y) => {
    if (!covers(x, y)) return undefined;
    const isSunnySide = (x - footX - 0.5) * sunward > 0.6;
    if (isSunnySide && !covers(x, y - 1)) return leaf[covers(x + sunward, y) ? 3 : hash(x, y) < 0.45 ? 4 : 3];
    return leaf[isSunnySide ? (noise(x / 2.5, y / 1.2, 24) > 0.62 ? 2 : 1) : 0];
  };
}

const BOAT = [
  '....k....',
  '...lk....',
  '...lks...',
  '..llkss..',
  '..llkss..',
  '.lllksss.',
  'llllksss.',
  '....k....',
  'kkkkkkkkk',
  '.kkkkkkk.',
  '..mm.mm..',
];
/** Wings that are up and down take turns to show. */
const BIRD = ['u...u', '.bbb.', 'd.b.d'];
const BIRDS = [
  [70, 35],
  [104, 32],
  [112, 29],
];

/** Draws the sunset at `detail` times 192 by 120. */
export function drawSunset(detail = 1): IndexedBitmap & { rangeNames: typeof RANGE_NAMES } {
  const picture = new Painter(WIDTH * detail, HEIGHT * detail);
  const paint = (layer: Layer, left: number, top: number, right: number, bottom: number) =>
    picture.rect(left * detail, top * detail, (right - left) * detail, (bottom - top) * detail, (column, row) =>
      layer((column + 0.5) / detail, (row + 0.5) / detail, column, row),
    );
  paint(skyLayer, 0, 0, WIDTH, HORIZON);
  paint(cloudLayer, 0, 0, WIDTH, HORIZON);
  paint(hillLayer, 60, 48, WIDTH, HORIZON);
  paint(lakeLayer, 0, HORIZON, WIDTH, HEIGHT);
  paint(uplandLayer, 0, 10, 66, FALL.top + 1);
  paint(cliffLayer, 0, 22, 92, 98);
  paint(fallLayer, 8, FALL.top, 74, 104);
  paint(bankLayer, 136, 88, WIDTH, HEIGHT);
  for (const fir of FIRS) {
    const [x, y, height] = fir;
    paint(firLayer(fir), x - height * 0.36, y - height, x + height * 0.36, y + 1);
  }
  picture.stamp(97 * detail, 71 * detail, BOAT, { k: rock[1], l: rock[3], s: cloud[4], m: mirror[2] }, detail);
  for (const [number, [x, y]] of BIRDS.entries()) {
    picture.stamp(
      x * detail,
      y * detail,
      BIRD,
      { b: body[0], u: wings[number % 2], d: wings[1 - (number % 2)] },
      detail,
    );
  }
  const hours = Object.values(PALETTES).map((colors, at) => ({ hour: 12 + 6 * at, palette: rgbaOf(colors) }));
  return { ...picture.indexed(PALETTES.sunset, RANGES), hours, rangeNames: RANGE_NAMES };
}
