import { clamp } from '../math';

/** Colours or palette indices from dark to light. */
export type Ramp = readonly number[];

const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/** The ordered-dither threshold of a pixel, between 0 and 1. */
export const dither = (x: number, y: number): number => (BAYER[(y & 3) * 4 + (x & 3)] + 0.5) / 16;

/** The step of a ramp nearest to `level`. */
export const step = (ramp: Ramp, level: number): number => ramp[clamp(Math.round(level), 0, ramp.length - 1)];

/** Like `step`, but dithered where two steps meet. A `spread` of 1 leaves no flat band between the seams. */
export const dithered = (ramp: Ramp, level: number, x: number, y: number, spread = 0.5): number =>
  step(ramp, level + (dither(x, y) - 0.5) * spread);

/** The colour `amount` of the way from one `0xRRGGBB` to another. */
export function mix(from: number, to: number, amount: number): number {
  const channel = (shift: number) =>
    Math.round(((from >> shift) & 255) * (1 - amount) + ((to >> shift) & 255) * amount) << shift;
  return channel(16) | channel(8) | channel(0);
}

/** Shadows lean toward this violet, never toward black. */
export const INK = 0x1b1230;

/** A colour in shadow. */
export const shadowed = (color: number, amount = 0.35): number => mix(color, INK, amount);
