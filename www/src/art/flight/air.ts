// What is in the air over the island: the sky, a layer of clouds, the rings and the aeroplane.
import type { Bitmap } from 'retroraster';
import { GOLD, RED, RUBBER, SKIN, STEEL, WHITE, WOOD } from '../colors';
import { drawView, type Part, pair } from '../model';
import { noise } from '../noise';
import { Painter } from '../painter';
import { dithered, INK, shadowed, step } from '../ramp';

/** The colour of the fog, which is also the foot of the sky. */
export const HAZE = 0xd4ecf4;
export const SKY_GRADIENT = [0x2f62d8, 0x4a94ee, 0x86c8f8, HAZE];

/** Heaps of cloud with gaps between them, 256 by 256. It repeats. */
export function drawCloudLayer(): Bitmap {
  const tones = [0xb4c4f0, 0xd4e0fa, 0xf0f5ff, 0xffffff];
  const octave = (x: number, y: number, size: number) => noise(x / size, y / size, size, 256 / size);
  const thickness = (x: number, y: number) =>
    octave(x, y, 32) * 0.62 + octave(x, y, 16) * 0.2 + octave(x, y, 8) * 0.12 + octave(x, y, 4) * 0.06;
  return new Painter(256, 256)
    .fill((x, y) => {
      const here = thickness(x, y);
      if (here < 0.63) return undefined;
      return dithered(tones, 1.7 + (here - 0.63) * 9 + (thickness(x + 2, y + 2) - here) * 22, x, y);
    })
    .bitmap();
}

/** The side of a ring's picture, and the frames in which a glint runs round it. */
export const [RING_CELL, RING_FRAMES] = [48, 8];

/** A golden ring, with one frame a row. */
export function drawRing(): Bitmap {
  const middle = RING_CELL / 2;
  return new Painter(RING_CELL, RING_CELL * RING_FRAMES)
    .fill((column, row) => {
      const [x, y] = [column + 0.5 - middle, (row % RING_CELL) + 0.5 - middle];
      const [radius, angle] = [Math.sqrt(x * x + y * y), Math.atan2(y, x)];
      const across = (radius - 19.6) / 2.9;
      if (Math.abs(across) > 1) return undefined;
      const glint = Math.cos(2 * angle - (Math.floor(row / RING_CELL) / RING_FRAMES) * 2 * Math.PI) > 0.9 ? 1.2 : 0;
      return step(GOLD, 2.5 - across * across * 0.9 - (across * (x + y)) / radius + glint);
    })
    .outline((inside) => shadowed(inside, 0.55))
    .bitmap();
}

/** The size of a cell of the aeroplane's sheet, and the radians between one column's bank and the next. */
export const PLANE_CELL = { width: 64, height: 48 };
export const [BANKS, BANK_STEP] = [9, 0.1];
/** How far the viewer looks down on it, in each row: as it dives, flies level and climbs. */
const TILTS = [0.06, 0.3, 0.58];

function aeroplane(): Part[] {
  const wing = (_: number, side: number) => (Math.abs(Math.abs(side) - 0.72) < 0.1 ? WHITE : RED);
  const helmet = (_: number, __: number, up: number) => (up < -0.5 ? SKIN : WOOD);
  return [
    { shape: 'ball', at: [1, 0, 0], size: [19, 4.6, 4.8], skin: RED },
    { shape: 'pipe', at: [15, 0, 0], size: [3, 4.8, 4.8], skin: STEEL },
    { shape: 'ball', at: [6, 0, -1.6], size: [7, 28, 1.7], skin: wing },
    { shape: 'ball', at: [-15, 0, 1], size: [4, 11, 1.2], skin: WHITE },
    { shape: 'ball', at: [-16, 0, 5], size: [4, 1.2, 6], skin: (_, __, up) => (up > 0.3 ? GOLD : RED) },
    { shape: 'ball', at: [3, 0, 5.6], size: [2.8, 2.8, 3], skin: helmet },
    ...pair({ shape: 'box', at: [8, 7, -5], size: [0.6, 0.6, 2.6], skin: RUBBER }),
    ...pair({ shape: 'ball', at: [6, 7.5, -8.6], size: [11, 2.3, 1.9], skin: WHITE }),
  ];
}

/** A seaplane from behind. Its columns bank from left to right, and its rows dive, fly level and climb. */
export function drawPlane(detail: number): Bitmap {
  const [width, height] = [PLANE_CELL.width * detail, PLANE_CELL.height * detail];
  const [sheet, parts] = [new Painter(width * BANKS, height * TILTS.length), aeroplane()];
  for (const [row, tilt] of TILTS.entries()) {
    for (let column = 0; column < BANKS; column++) {
      const layout = {
        ...PLANE_CELL,
        ground: PLANE_CELL.height / 2,
        tilt,
        detail,
        bank: (column - (BANKS - 1) / 2) * BANK_STEP,
      };
      sheet.draw(drawView(parts, Math.PI, layout), column * width, row * height);
    }
  }
  return sheet.bitmap();
}

/** The aeroplane's shadow, nose up. It is drawn by multiplying. */
export function drawPlaneShadow(): Bitmap {
  const shade = 0x8088b8;
  return new Painter(28, 20)
    .ellipse(14, 7, 14, 3, shade)
    .ellipse(14, 10, 2.5, 10, shade)
    .ellipse(14, 17.5, 6, 2, shade)
    .bitmap();
}

/** An arrow that points right, toward a ring that is out of sight. */
export const drawPointer = (): Bitmap =>
  new Painter(9, 13)
    .fill((x, y) => (x > 0 && x < 8 && Math.abs(y - 6) < 6.5 - x * 0.86 ? step(GOLD, y < 6 ? 3 : 2) : undefined))
    .outline(() => INK)
    .bitmap();
