// The heights under a race. To use your own: `await loadBitmap('heights.png')`, in which white is highest.
import type { Bitmap } from 'retroraster';
import { clamp } from '../../math';
import { noise } from '../noise';
import { Painter } from '../painter';

/** About how many texels of the map lie between one hilltop and the next. */
const SPACING = 64;

/** A grey for a height from 0 to 1. */
export const greyOf = (height: number): number => Math.round(clamp(height, 0, 1) * 255) * 0x010101;

/** Rolling land that repeats with a map of this size. `rise` says, from 0 to 1, how much of it a place of the map gets. */
export function drawRollingLand(map: { width: number; height: number }, rise = (_x: number, _y: number) => 1): Bitmap {
  const [across, down] = [map.width, map.height].map((side) => clamp(Math.round(side / SPACING), 2, 64));
  const land = new Painter(Math.min(across * 16, 512), Math.min(down * 16, 512));
  return land
    .fill((column, row) => {
      const [u, v] = [(column + 0.5) / land.width, (row + 0.5) / land.height];
      return greyOf(noise(u * across, v * down, 11, across, down) * rise(u * map.width, v * map.height));
    })
    .bitmap();
}
