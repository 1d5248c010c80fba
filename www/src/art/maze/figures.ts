// What stands in the maze. To use your own: `await loadBitmap('guard.png')`, a column a direction and a row a frame.
import type { Bitmap, IndexedBitmap } from 'retroraster';
import { modulo, TURN } from '../../math';
import { BLUE, GOLD, RED, RUBBER, SKIN, STEEL, WOOD } from '../colors';
import { drawSheet, type Part, pair, type Vector } from '../model';
import { noise } from '../noise';
import { CLEAR, Painter } from '../painter';
import { INK, type Ramp, step } from '../ramp';

/** The columns and rows of the guard's sheet. */
export const GUARD = { directions: 8, frames: 4 };
/** How far his legs are swung in each row. */
export const STRIDES = [0, 1, 0, -1];
/** The side of one of his pixels, in cells. */
export const GUARD_TEXEL = 0.92 / 64;
/** The columns of the key's sheet. */
export const KEY_DIRECTIONS = 16;

const STILL = { width: 64, height: 64, ground: 3, directions: 1, tilt: 0.22 };
const OAK = WOOD.slice(1);

/** The point `length` below a joint, on a limb that is swung forward by `swing`. */
const below = ([forward, side, up]: Vector, length: number, swing: number): Vector => [
  forward + Math.sin(swing) * length,
  side,
  up - Math.cos(swing) * length,
];

function leg(side: number, swing: number): Part[] {
  const hip: Vector = [0, side * 3.6, 19];
  const ankle = below(hip, 16.5, swing);
  return [
    { shape: 'drum', at: below(hip, 6, swing), size: [2.8, 2.7, 6], lean: -swing, skin: RUBBER },
    { shape: 'drum', at: below(hip, 12.5, swing), size: [2.9, 2.8, 4], lean: -swing, skin: STEEL },
    { shape: 'ball', at: [ankle[0] + 1.6, ankle[1], ankle[2] - 0.3], size: [4.6, 2.9, 2.4], skin: OAK },
  ];
}

/** Where the guard holds his lantern. */
export const lanternAt = (stride: number): Vector => [7 - stride * 1.5, 12.5, 20];

/** A lantern with bars over its glass, and a ring to hang it by. */
function lantern([forward, side, up]: Vector): Part[] {
  const glass = (ahead: number, across: number) =>
    Math.abs(Math.abs(ahead) - Math.abs(across)) < 0.2 ? GOLD.slice(1, 3) : [0xffff70, 0xffffb0, 0xffffb0];
  return [
    { shape: 'drum', at: [forward, side, up], size: [3, 3, 3.4], skin: glass },
    { shape: 'drum', at: [forward, side, up - 4], size: [3.6, 3.6, 0.7], skin: OAK },
    { shape: 'ball', at: [forward, side, up + 4], size: [3.9, 3.9, 1.7], skin: OAK },
    { shape: 'drum', at: [forward, side, up + 6.5], size: [0.7, 0.7, 2], skin: OAK },
  ];
}

function guard(stride: number, hasLantern: boolean): Part[] {
  const tabard = (forward: number, side: number, up: number): Ramp => {
    if (Math.abs(side) > 0.72) return STEEL;
    return forward > 0 && Math.abs(side) * 1.3 + Math.abs(up - 0.1) < 0.42 ? GOLD : BLUE;
  };
  const head = (forward: number, side: number, up: number): Ramp => {
    if (forward < 0.4 || up > 0.3) return STEEL;
    if (Math.abs(Math.abs(side) - 0.34) < 0.13 && up > -0.22 && up < 0.1) return [INK];
    return up < -0.36 && up > -0.62 && Math.abs(side) < 0.55 ? OAK.slice(0, 3) : SKIN;
  };
  const shield = (forward: number, _: number, up: number) => {
    const away = forward ** 2 + up ** 2;
    return away > 0.68 || away < 0.08 ? GOLD : RED;
  };
  const arm = stride * 2;
  const [forward, side, up] = lanternAt(stride);
  const leftHand: Part[] = hasLantern
    ? [
        ...lantern([forward, side, up]),
        { shape: 'ball', at: [forward - 3.5, side - 1.3, up + 8], size: [4, 2.2, 2.2], skin: RUBBER },
        { shape: 'ball', at: [forward, side, up + 9], size: [2.3, 2.3, 2.3], skin: SKIN },
      ]
    : [{ shape: 'wheel', at: [2 - arm, 12.4, 25], size: [6.6, 0.9, 7.4], skin: shield }];
  return [
    ...leg(1, stride * 0.42),
    ...leg(-1, -stride * 0.42),
    { shape: 'drum', at: [0, 0, 19.5], size: [5.6, 7.2, 4], skin: (_, __, up) => (up < -0.6 ? GOLD : BLUE) },
    { shape: 'drum', at: [0, 0, 24], size: [5.9, 7.4, 1.2], skin: (forward) => (forward > 0.93 ? GOLD : OAK) },
    { shape: 'ball', at: [0.3, 0, 29.5], size: [6.2, 8, 8], skin: tabard },
    { shape: 'ball', at: [-5, 0, 24], size: [2.4, 7.6, 12.5], lean: 0.2, skin: RED },
    ...pair({ shape: 'ball', at: [0, 8.6, 34], size: [4, 3.8, 3.3], skin: STEEL }),
    ...pair({ shape: 'ball', at: [0.8, 9.6, 28.5], size: [2.7, 2.4, 5], lean: -0.3, skin: RUBBER }),
    { shape: 'ball', at: [0.6, 0, 41.5], size: [5.6, 5.6, 5.8], skin: head },
    { shape: 'ball', at: [0.6, 0, 44.4], size: [7.4, 7.4, 1.2], skin: STEEL },
    { shape: 'ball', at: [0.6, 0, 45], size: [5.4, 5.4, 4.4], skin: STEEL },
    { shape: 'ball', at: [-2.4, 0, 50.5], size: [5.4, 1.8, 2.8], lean: -0.4, skin: RED },
    ...leftHand,
    { shape: 'ball', at: [4.6 + arm, -10.4, 26], size: [2.3, 2.3, 2.3], skin: SKIN },
    { shape: 'drum', at: [5.4 + arm, -11, 28], size: [0.9, 0.9, 23], skin: OAK },
    { shape: 'ball', at: [5.4 + arm, -11, 54], size: [1.9, 1.9, 5], skin: STEEL },
  ];
}

/** The guard from eight sides, through four frames of his walk, with a shield or a lantern. */
export function drawGuard(hasLantern = false): Bitmap {
  const poses = STRIDES.map((stride) => guard(stride, hasLantern));
  return drawSheet(poses, {
    ...STILL,
    width: 40,
    tilt: 0.12,
    directions: GUARD.directions,
  }).bitmap();
}

/** A golden key from every side, so that turning its angle spins it. */
export function drawKey(): Bitmap {
  const bow = Array.from({ length: 14 }, (_, index): Part => {
    const angle = (index * TURN) / 14;
    return {
      shape: 'ball',
      at: [0, Math.sin(angle) * 4.6, 23 + Math.cos(angle) * 4.6],
      size: [1.8, 1.8, 1.8],
      skin: GOLD,
    };
  });
  const parts: Part[] = [
    ...bow,
    { shape: 'drum', at: [0, 0, 10], size: [1.5, 1.5, 9], skin: GOLD },
    { shape: 'ball', at: [0, 0, 15.5], size: [2.6, 2.6, 1.2], skin: GOLD },
    ...[2.5, 7].map((up): Part => ({ shape: 'box', at: [0, 3.4, up], size: [1, 2.8, 1.2], skin: GOLD })),
  ];
  return drawSheet([parts], { width: 18, height: 32, ground: 1, directions: KEY_DIRECTIONS, tilt: 0 }).bitmap();
}

/** A treasure chest from eight sides: shut in the first row, open in the second. */
export function drawChest(): Bitmap {
  const banded = (forward: number, side: number, up: number) => {
    const isEndPanel = Math.abs(side) > 0.99 && forward ** 4 + up ** 4 < 0.3;
    const isBand = Math.abs(side) > 0.86 || Math.abs(Math.abs(side) - 0.4) < 0.07;
    return isBand && !isEndPanel ? GOLD : OAK;
  };
  const box: Part[] = [
    { shape: 'box', at: [0, 0, 6], size: [8, 13, 6], skin: banded },
    { shape: 'box', at: [8.4, 0, 10], size: [0.8, 2.2, 2.8], skin: STEEL },
  ];
  const lid = (at: Vector, lean: number): Part => ({ shape: 'wheel', at, size: [8, 13, 6], lean, skin: banded });
  const coins = [-8, -3, 3, 8].map(
    (side): Part => ({ shape: 'ball', at: [1, side, 12], size: [6, 4.4, 6 - Math.abs(side) / 3], skin: GOLD }),
  );
  const poses = [
    [...box, lid([0, 0, 12], 0)],
    [...box, ...coins, lid([-9, 0, 20], -1.4)],
  ];
  return drawSheet(poses, { width: 40, height: 40, ground: 5, directions: 8, tilt: 0.25 }).bitmap();
}

/** A barrel, in a cell as high as a wall. */
export function drawBarrel(): Bitmap {
  const stave = (forward: number, side: number) =>
    modulo(Math.atan2(side, forward) * 2.4, 1) < 0.2 ? WOOD.slice(0, 4) : OAK;
  const slices = Array.from({ length: 13 }, (_, slice): Part => {
    const radius = 10.5 - (slice - 6) ** 2 / 15;
    const isHoop = [1, 4, 8, 11].includes(slice);
    return {
      shape: 'drum',
      at: [0, 0, 1 + slice * 2],
      size: [radius, radius, 1],
      skin: isHoop ? STEEL.slice(0, 4) : stave,
    };
  });
  return drawSheet([slices], { ...STILL, width: 26 }).bitmap();
}

const LAMP = [
  '.....ii.....',
  '.....dd.....',
  '.....ii.....',
  '....d..d....',
  '.....ii.....',
  '....diid....',
  '..ddibbidd..',
  '.dibbbbbbid.',
  '..doiooiod..',
  '..dybyybyd..',
  '..dybwwbyd..',
  '..dyowwoyd..',
  '..dyowwoyd..',
  '..dobwwbod..',
  '..doiyyiod..',
  '..dibbbbid..',
  '...ddiidd...',
  '.....dd.....',
];

/** A lamp on a chain, whose top touches the ceiling. */
export function drawHangingLamp(): Bitmap {
  const colors = { d: WOOD[0], i: WOOD[2], b: GOLD[1], o: GOLD[2], y: GOLD[3], w: GOLD[4] };
  return new Painter(LAMP[0].length, LAMP.length).stamp(0, 0, LAMP, colors).bitmap();
}

function drawStand(): Painter {
  const parts: Part[] = [
    { shape: 'drum', at: [0, 0, 1], size: [6, 6, 1], skin: STEEL },
    { shape: 'ball', at: [0, 0, 2.5], size: [4, 4, 2.5], skin: STEEL },
    { shape: 'drum', at: [0, 0, 12], size: [1.4, 1.4, 10], skin: STEEL },
    { shape: 'ball', at: [0, 0, 12], size: [2.6, 2.6, 1.8], skin: GOLD },
    { shape: 'ball', at: [0, 0, 25], size: [6.6, 6.6, 4.4], skin: STEEL },
    { shape: 'drum', at: [0, 0, 26.5], size: [7.4, 7.4, 1], skin: GOLD },
  ];
  return drawSheet([parts], { ...STILL, width: 20 });
}

/** A brazier that holds only hot coals, for a flame that is a sprite of its own. */
export function drawCoals(): Bitmap {
  const coals = [0x4a1420, 0x9c2a1c, 0xe8601c, 0xffb040];
  return drawStand()
    .ellipse(10, 34, 6, 2.4, (x, y) => step(coals, noise(x / 1.5, y / 1.5, 4) * 4 - 0.5))
    .bitmap();
}

/** A brazier in a cell as high as a wall. Its flames lick upward by cycling, through clear entries at their tips. */
export function drawBrazier(): IndexedBitmap {
  const stand = drawStand();
  const [white, yellow, orange, red] = [0xfffbd0, 0xffdf5e, 0xff9a3d, 0xe8503f];
  const zones = [
    [white, white, yellow, white, white, white, yellow, yellow],
    [orange, yellow, yellow, white, yellow, yellow, orange, orange],
    [red, orange, orange, yellow, orange, red, red, CLEAR],
    [CLEAR, CLEAR, red, orange, red, CLEAR, CLEAR, CLEAR],
  ];
  const palette = [CLEAR, ...zones.flat()];
  const brazier = new Painter(stand.width, stand.height).fill((x, y) => {
    const [across, up] = [Math.abs(x - 9.5), 34 - y];
    const zone = Math.floor(Math.hypot(across / (6.6 - up * 0.16), (up - 2) / 19) * 4.2);
    if (up >= 0 && up < 24 && zone < zones.length) {
      return 1 + zone * 8 + modulo(Math.floor(up * 0.55 + noise(x / 2, y / 9) * 6), 8);
    }
    const color = stand.get(x, y);
    if (!palette.includes(color, 33) && color !== CLEAR) palette.push(color);
    return color === CLEAR ? 0 : palette.lastIndexOf(color);
  });
  return brazier.indexed(
    palette,
    zones.map((_, zone) => ({ low: 1 + zone * 8, high: 8 + zone * 8, rate: 14 })),
  );
}
