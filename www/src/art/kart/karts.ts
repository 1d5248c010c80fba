// The karts. To use your own: `await loadBitmap('kart.png')`, a row of KART_DIRECTIONS square cells, front view first.
import type { Bitmap } from 'retroraster';
import { BLUE, GOLD, RED, RUBBER, SKIN, STEEL, VIOLET, WHITE } from '../colors';
import { drawSheet, type Part, pair, repaint } from '../model';
import type { Painter } from '../painter';
import { INK, type Ramp } from '../ramp';

/** The columns of a kart's sheet. */
export const KART_DIRECTIONS = 24;
/** The side of a cell, at detail 1. */
export const KART_CELL = 34;
/** The paint of each kart. The first is the player's. */
const LIVERIES = [RED, BLUE, GOLD, VIOLET];

const TREAD = [0x2a2542, 0x3a3656, 0x56547a, 0x77769c, 0x9a9abb];

function tyre(forward: number, side: number, up: number): Ramp {
  if (Math.abs(side) > 0.98) return forward ** 2 + up ** 2 < 0.3 ? WHITE : RUBBER;
  return Math.abs(side) < 0.62 ? TREAD : RUBBER;
}

function kart(paint: Ramp): Part[] {
  const striped = (_: number, side: number) => (Math.abs(side) < 0.24 ? WHITE : paint);
  const helmet = (forward: number, side: number, up: number): Ramp => {
    if (forward < 0.42 || up > 0.32 || up < -0.62) return striped(forward, side * 1.15);
    return Math.abs(Math.abs(side) - 0.32) < 0.12 && up > -0.3 && up < 0.12 ? [INK] : SKIN;
  };
  const exhaust = (_: number, side: number, up: number) => (side ** 2 + up ** 2 < 0.36 ? [0xffc23d] : STEEL);
  return [
    ...pair({ shape: 'wheel', at: [-6.5, 9.5, 4.3], size: [4.3, 3, 4.3], skin: tyre }),
    ...pair({ shape: 'wheel', at: [8, 8.5, 3.3], size: [3.3, 2, 3.3], skin: tyre }),
    { shape: 'box', at: [0, 0, 4], size: [7, 5.5, 1.4], skin: paint },
    { shape: 'ball', at: [-6.5, 0, 6], size: [5, 6.4, 3.4], skin: paint },
    { shape: 'box', at: [-11, 0, 10.6], size: [1.8, 9, 0.8], lean: 0.45, skin: paint.with(4, paint[3]) },
    ...pair({ shape: 'box', at: [-11, 9.4, 10.6], size: [2.2, 0.6, 1.7], skin: WHITE }),
    { shape: 'ball', at: [7, 0, 5.2], size: [7.5, 5, 3.2], lean: 0.18, skin: striped },
    ...pair({ shape: 'ball', at: [1, 7, 4.2], size: [4.5, 2.4, 2.2], skin: paint }),
    { shape: 'wheel', at: [12.6, 0, 2.6], size: [1.4, 7, 1.1], skin: WHITE },
    ...pair({ shape: 'pipe', at: [-10.6, 3.4, 4.6], size: [2, 2.3, 2.3], skin: exhaust }),
    { shape: 'ball', at: [-2, 0, 11], size: [3.8, 5.6, 4.6], skin: WHITE },
    ...pair({ shape: 'ball', at: [1, 5.2, 11.6], size: [4, 1.9, 1.9], lean: 0.2, skin: WHITE }),
    ...pair({ shape: 'ball', at: [4.6, 3.4, 10.6], size: [1.6, 1.6, 1.6], skin: paint }),
    { shape: 'pipe', at: [5.4, 0, 10], size: [0.5, 3, 2.6], lean: -0.4, skin: RUBBER },
    { shape: 'ball', at: [-1.2, 0, 19.6], size: [6, 6.2, 6], skin: helmet },
  ];
}

const inEachLivery = (sheet: Painter) => LIVERIES.map((paint) => repaint(sheet, RED, paint).bitmap());

/** Each kart from every side. */
export function drawKarts(detail = 1): Bitmap[] {
  const layout = { width: KART_CELL, height: KART_CELL, ground: 6, directions: KART_DIRECTIONS, tilt: 0.36, detail };
  return inEachLivery(drawSheet([kart(RED)], layout));
}

/** Each kart from above, in 18 by 18 cells. The first cell faces down the picture. */
export function drawKartsFromAbove(): Bitmap[] {
  const layout = { width: 36, height: 36, ground: 18, directions: KART_DIRECTIONS, tilt: Math.PI / 2, detail: 0.5 };
  return inEachLivery(drawSheet([kart(RED)], layout));
}
