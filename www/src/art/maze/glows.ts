// Fire, smoke and shadows. They are see-through in a few flat steps, so that they stay pixel art when they are near.
import type { Bitmap } from 'retroraster';
import { clamp } from '../../math';
import { noise } from '../noise';
import { CLEAR, Painter } from '../painter';
import { dither, step } from '../ramp';

/** The rows of the flame's sheet, and of the smoke's. */
export const [FLAME_FRAMES, SMOKE_FRAMES] = [16, 4];

/** What a flame adds to the picture, from its rim to its heart. */
const FIRE = [0x38060a, 0x781408, 0xb83008, 0xe8600c, 0xff9420, 0xffc448, 0xffeaa0];

/** A white picture, to be tinted. `cover` gives each pixel's alpha from 0 to 1, which is dithered into `steps`. */
function veil(width: number, height: number, steps: number, cover: (x: number, y: number) => number): Bitmap {
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const level = Math.round(clamp(cover(x, y), 0, 1) * steps + (dither(x, y) - 0.5) * 0.6);
      data[(y * width + x) * 4 + 3] = (level * 255) / steps;
    }
  }
  return { width, height, data };
}

/** How far a pixel is from the middle of a square, where the middle of an edge is 1. */
const fromMiddle = (x: number, y: number, side: number) =>
  Math.hypot(x + 0.5 - side / 2, y + 0.5 - side / 2) / (side / 2);

/** Tongues of fire that rise through a loop of frames, for the `'add'` blend. */
export function drawFlame(): Bitmap {
  const [WIDTH, HEIGHT] = [22, 30];
  const sheet = new Painter(WIDTH, HEIGHT * FLAME_FRAMES).fill((x, row) => {
    const [phase, up] = [Math.floor(row / HEIGHT) / FLAME_FRAMES, HEIGHT - 1 - (row % HEIGHT)];
    const rise = up / HEIGHT;
    const sway = (noise(0, up / 11 - phase * 4, 1, 1, 4) - 0.5) * 6 * rise;
    const across = Math.abs(x - 10.5 + sway) / (7.4 - rise * 1.2);
    const tongues = noise((x + sway) / 2.1, up / 7 - phase * 6, 2, 64, 6) - 0.5;
    const heat =
      1.05 -
      across ** 2 -
      rise * 1.3 -
      Math.max(0, 2 - up) * 0.12 +
      tongues * (0.35 + rise * 1.3) -
      Math.max(0, rise - 0.8) * 2;
    return heat > 0.02 ? step(FIRE, heat * 6.4 - 0.3) : CLEAR;
  });
  return sheet.bitmap();
}

/** The bright air round a light. */
export const drawHalo = (): Bitmap => veil(48, 48, 20, (x, y) => Math.max(0, 1 - fromMiddle(x, y, 48)) ** 2);

/** An ember or a firefly. */
export const drawSpark = (): Bitmap => veil(3, 3, 4, (x, y) => [1, 0.25, 0][Math.abs(x - 1) + Math.abs(y - 1)]);

/** Puffs of smoke, a different one in each row. */
export function drawSmoke(): Bitmap {
  const SIDE = 18;
  return veil(SIDE, SIDE * SMOKE_FRAMES, 4, (x, y) => {
    return (1 - fromMiddle(x, y % SIDE, SIDE)) * 2.1 - noise(x / 3.5, y / 3.5, 3) * 0.9;
  });
}

/** The dark patch right under a thing. */
export const drawPatch = (): Bitmap => veil(32, 32, 4, (x, y) => (1 - fromMiddle(x, y, 32)) * 2.4);

/** The outline of each row of a sheet's first column, fainter toward the head, to be laid on the floor. */
export function drawSilhouette({ width, height, data }: Bitmap, { directions = 1, frames = 1 } = {}): Bitmap {
  const tall = height / frames;
  return veil(width / directions, height, 8, (x, y) => {
    return (data[(y * width + x) * 4 + 3] / 255) * (0.65 + (0.35 * (y % tall)) / tall);
  });
}

/** The soot that an ember leaves. */
export function drawScorch(): Bitmap {
  return veil(22, 22, 3, (x, y) => (1 - fromMiddle(x, y, 22)) * 2.6 - noise(x / 1.6, y / 2.4, 5) * 1.5);
}
