// The karts. Each view is drawn at the size that it shows at, since a shrunk sprite of this size falls apart.
import type { Bitmap } from 'retroraster';
import { STEEL, WHITE } from '../colors';
import { drawSheet, drawView, type Part, pair } from '../model';
import type { Ramp } from '../ramp';
import { DRIVERS, type Driver } from './drivers';

/** How many sides a kart is seen from. */
export const KART_DIRECTIONS = 24;
/** A view's width and height, at detail 1. */
export const KART_CELL = { width: 36, height: 40 };

/** Far darker than any road. */
const TYRE = [0x120d22, 0x1b1530, 0x272040, 0x3a3358, 0x3a3358];
const VIEW = { ...KART_CELL, ground: 6, tilt: 0.36 };
const HEAD_HEIGHT = 18.2;

const tyre = (forward: number, side: number, up: number): Ramp =>
  Math.abs(side) > 0.98 && forward ** 2 + up ** 2 < 0.34 ? WHITE : TYRE;

function kart({ paint, head, tail }: Driver, glance: number): Part[] {
  const [sin, cos] = [Math.sin(glance), Math.cos(glance)];
  const striped = (_: number, side: number) => (Math.abs(side) < 0.24 ? WHITE : paint);
  const exhaust = (_: number, side: number, up: number) => (side ** 2 + up ** 2 < 0.3 ? [0xffc23d] : STEEL);
  // The camera looks down, so a driver who looks back at it must look up.
  const rise = Math.abs(glance) > 2 ? 0.45 : 0.1;
  const turned = ({ at: [ahead, side, above], ...part }: Part): Part => {
    const [forward, up] = [
      ahead * Math.cos(rise) - above * Math.sin(rise),
      above * Math.cos(rise) + ahead * Math.sin(rise),
    ];
    return { ...part, at: [forward * cos + side * sin - 1.2, side * cos - forward * sin, HEAD_HEIGHT + up] };
  };
  return [
    ...pair({ shape: 'wheel', at: [-6.5, 9.8, 4.3], size: [4.3, 2.8, 4.3], skin: tyre }),
    ...pair({ shape: 'wheel', at: [8, 8.5, 3.3], size: [3.3, 2, 3.3], skin: tyre }),
    { shape: 'box', at: [0, 0, 4], size: [7, 5.5, 1.4], skin: paint },
    { shape: 'ball', at: [-6.5, 0, 5.8], size: [5, 7.4, 3.8], skin: striped },
    { shape: 'ball', at: [7, 0, 5.2], size: [7.5, 5, 3.2], lean: 0.18, skin: striped },
    ...pair({ shape: 'ball', at: [1, 7, 4.6], size: [4.5, 2.6, 2.6], skin: paint }),
    { shape: 'wheel', at: [12.6, 0, 2.6], size: [1.4, 7, 1.1], skin: WHITE },
    ...pair({ shape: 'pipe', at: [-10.6, 3.8, 3.6], size: [1.8, 1.9, 1.9], skin: exhaust }),
    { shape: 'ball', at: [-2, 0, 10.6], size: [3.6, 4.8, 4.2], skin: paint },
    ...pair({ shape: 'ball', at: [1.4, 4.8, 11.2], size: [4, 1.7, 1.7], lean: 0.2, skin: paint }),
    ...pair({ shape: 'ball', at: [4.8, 3.4, 10.4], size: [1.6, 1.6, 1.6], skin: WHITE }),
    ...tail,
    ...head.map(turned),
  ];
}

/** Below this detail, shading and trim would be single pixels, which only look like noise. */
const SMALL = 0.72;

/** The same in one colour and two tones a part, without the exhausts. */
function simplified(parts: Part[]): Part[] {
  const flat = (ramp: Ramp) => (ramp.length < 4 ? ramp : [ramp[2], ramp[2], ramp[3], ramp[3]]);
  return parts
    .filter(({ shape }) => shape !== 'pipe')
    .map(({ skin, ...part }) => ({
      ...part,
      skin: skin === tyre ? [TYRE[1]] : flat(typeof skin === 'function' ? skin(0, 1, 0) : skin),
    }));
}

/** A kart from one side, whose driver looks `glance` radians to the right. At `turn` 0 it faces the viewer. */
export function drawKart(driver: number, turn: number, glance: number, detail: number): Bitmap {
  const parts = kart(DRIVERS[driver], glance);
  return drawView(detail < SMALL ? simplified(parts) : parts, turn, { ...VIEW, detail }).bitmap();
}

/** A kart from every side, as a row of `KART_DIRECTIONS` cells. */
export const drawKartSheet = (driver: number): Bitmap =>
  drawSheet([kart(DRIVERS[driver], 0)], { ...VIEW, directions: KART_DIRECTIONS }).bitmap();

/** Each kart from above, in 18 by 18 cells. The first cell faces down the picture. */
export function drawKartsFromAbove(): Bitmap[] {
  const layout = { width: 36, height: 36, ground: 18, directions: KART_DIRECTIONS, tilt: Math.PI / 2, detail: 0.5 };
  return DRIVERS.map((driver) => drawSheet([simplified(kart(driver, 0))], layout).bitmap());
}
