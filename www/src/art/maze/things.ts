// What lies about in the keep, and what the player holds.
import type { Bitmap } from 'retroraster';
import { BLUE, GOLD, RUBBER, SKIN, STEEL, VIOLET, WHITE, WOOD } from '../colors';
import { drawView, type Part, pair } from '../model';
import { Painter } from '../painter';
import { INK } from '../ramp';

const OAK = WOOD.slice(1);

/** The side of a pixel of the things on the floor, in cells. */
export const THING_TEXEL = 1 / 64;

function still(parts: Part[], width: number, height: number, turn = 0): Bitmap {
  return drawView(parts, turn, { width, height, ground: 4, tilt: 0.22 }).bitmap();
}

/** Two crates, one on the other. */
export function drawCrates(): Bitmap {
  const boarded = (...place: number[]) =>
    place.filter((at) => Math.abs(at) > 0.72).length > 1 ? OAK : WOOD.slice(0, 5);
  const parts: Part[] = [
    { shape: 'box', at: [0, 0, 9], size: [9, 9, 9], skin: boarded },
    { shape: 'box', at: [0, 2, 24], size: [6, 6, 6], skin: boarded },
  ];
  return still(parts, 30, 38, 0.6);
}

/** A suit of armour on a stand, with a halberd. */
export function drawArmour(): Bitmap {
  const visor = (forward: number, _: number, up: number) => (forward > 0.4 && Math.abs(up) < 0.14 ? [INK] : STEEL);
  const parts: Part[] = [
    { shape: 'drum', at: [0, 0, 1.5], size: [8, 8, 1.5], skin: OAK },
    ...pair({ shape: 'drum', at: [0, 3, 12], size: [2.3, 2.3, 9], skin: STEEL }),
    { shape: 'drum', at: [0, 0, 22], size: [4.6, 6, 2.6], skin: RUBBER },
    { shape: 'ball', at: [0, 0, 30], size: [5.4, 6.6, 7.4], skin: STEEL },
    ...pair({ shape: 'ball', at: [0, 7.6, 34], size: [3.4, 3.4, 3], skin: GOLD }),
    ...pair({ shape: 'ball', at: [0, 8.4, 27], size: [2.2, 2.2, 6], skin: STEEL }),
    { shape: 'ball', at: [0, 0, 41.5], size: [4.4, 4.4, 5], skin: visor },
    { shape: 'ball', at: [-1, 0, 48], size: [3.6, 1.8, 3], skin: BLUE },
    { shape: 'drum', at: [2, 11, 26], size: [0.8, 0.8, 25], skin: OAK },
    { shape: 'ball', at: [2, 12.5, 47], size: [0.8, 3, 4], skin: STEEL },
  ];
  return still(parts, 34, 58);
}

/** A skull and a few bones. */
export function drawBones(): Bitmap {
  const sockets = (forward: number, side: number, up: number) =>
    forward > 0.4 && Math.hypot(Math.abs(side) - 0.4, up) < 0.26 ? [INK] : WHITE;
  const parts: Part[] = [
    { shape: 'ball', at: [0, -4, 5], size: [4, 4, 3.8], skin: sockets },
    { shape: 'box', at: [1.5, -4, 1.2], size: [2, 2.2, 1.2], skin: WHITE },
    { shape: 'wheel', at: [3, 5, 1], size: [1, 5.5, 1], skin: WHITE },
    ...[0, 10].map((side): Part => ({ shape: 'ball', at: [3, side, 1.4], size: [1.8, 1.6, 1.8], skin: WHITE })),
  ];
  return still(parts, 26, 15);
}

const GEM = ['..wwlll..', '.wllllmm.', 'wlllmmmdd', '.mmlllmd.', '..mllmd..', '...mld...', '....m....'];

/** What the secret room holds. */
export function drawGem(): Bitmap {
  const colors = { w: VIOLET[4], l: VIOLET[3], m: VIOLET[2], d: VIOLET[1] };
  return new Painter(11, 9)
    .stamp(1, 1, GEM, colors)
    .outline(() => INK)
    .bitmap();
}

const KEY = ['.yyy........', 'yo.oywwyyyyy', 'y...yoooyoyo', 'yo.oy...y.y.', '.ooo....o.o.'];

/** The key, for the status bar. */
export function drawKeyIcon(): Bitmap {
  const colors = { w: GOLD[4], y: GOLD[3], o: GOLD[1] };
  return new Painter(14, 7)
    .stamp(1, 1, KEY, colors)
    .outline(() => INK)
    .bitmap();
}

/** Where the torch's flame stands on the picture of the hand. */
export const TORCH_HEAD = { x: 12.5, y: 6 };

/** A right hand round a torch, as its owner sees it. */
export function drawHand(): Bitmap {
  const caged = (forward: number, side: number) =>
    Math.abs(Math.atan2(side, forward) % 0.9) < 0.35 ? RUBBER : [0x9c2a1c, 0xe8601c, 0xffb040, 0xffdf5e];
  const finger = (up: number): Part => ({ shape: 'ball', at: [1.2, -0.6, up], size: [3.4, 4.2, 1.5], skin: SKIN });
  const parts: Part[] = [
    { shape: 'drum', at: [0, 0, 17], size: [1.9, 1.9, 15], skin: OAK },
    { shape: 'drum', at: [0, 0, 28.5], size: [2.8, 2.8, 0.9], skin: GOLD },
    { shape: 'drum', at: [0, 0, 32.5], size: [4, 4, 3], skin: caged },
    { shape: 'drum', at: [0, 0, 35.5], size: [4.6, 4.6, 0.7], skin: STEEL },
    ...[10.4, 12.9, 15.4, 17.9].map(finger),
    { shape: 'ball', at: [2.6, 3.8, 13], size: [4, 4, 5.6], skin: SKIN },
    { shape: 'ball', at: [5, 1.4, 19], size: [2, 3.2, 1.9], skin: SKIN },
    { shape: 'ball', at: [4, 6.6, 7.6], size: [4.6, 4.8, 3.6], skin: GOLD },
    { shape: 'ball', at: [5, 9.6, 0], size: [6, 6.6, 9], skin: BLUE },
  ];
  return drawView(parts, 0, { width: 38, height: 41, ground: 0, tilt: 0.15, bank: -0.18 }).bitmap();
}
