// The circuit's sky. To use your own: `await loadBitmap('hills.png')` for a layer, a strip whose ends meet.
import type { Bitmap } from 'retroraster';
import { modulo } from '../../math';
import { hash, noise } from '../noise';
import { Painter } from '../painter';
import { dithered, step } from '../ramp';

/** The colour of the fog: that of the farthest meadows, at the foot of the woods. */
export const HAZE = 0x7fc878;
/** The sky from the top of the frame to the horizon. */
export const SKY_GRADIENT = [0x3a6fe0, 0x55a0f2, 0x8fd0f7, 0xd9f2ec, 0xfff3d0];

/** A full turn at one texel a pixel, when the frame is 160 wide. */
export const PANORAMA = 440;

/** How far x lies to the right of `from`, the short way round the panorama. */
const rightOf = (from: number, x: number) => modulo(x - from + PANORAMA / 2, PANORAMA) - PANORAMA / 2;

/** The far range: snowy peaks, lit from the left. */
export function drawMountains(detail = 1): Bitmap {
  const HEIGHT = 28;
  const rock = [0x6f7fcf, 0x8394dc, 0xa3b0e8, 0xb9c6ee];
  const snow = [0xb4c4f5, 0xfffdf5];
  const range = new Painter(PANORAMA * detail, HEIGHT * detail);
  const peaks = Array.from({ length: 17 }, (_, index) => ({
    x: (index + hash(index, 1) * 0.7) * (PANORAMA / 17),
    height: 14 + hash(index, 2, 4) ** 1.2 * 13,
  })).sort((a, b) => b.height - a.height);
  for (const peak of peaks) {
    for (const lap of [-PANORAMA, 0, PANORAMA]) {
      range.rect((peak.x + lap - 50) * detail, 0, 100 * detail, range.height, (column, row) => {
        const [x, up] = [column / detail, HEIGHT - row / detail];
        const across = rightOf(peak.x, x);
        const below = peak.height - up;
        const crags = (noise(x / 4, 0, peak.x, PANORAMA / 4) - 0.5) * Math.min(4, Math.abs(across) / 2);
        if (below < Math.abs(across) ** 0.85 * 0.95 + crags) return undefined;
        // Ridges fan out from the summit.
        const ridges = noise((across / (below + 2)) * 3.2, below / 9, peak.x) - 0.5;
        const isLit = across / (below + 2) + Math.sin(below * 0.9) * 0.15 + ridges * Math.min(1.5, below / 9) < 0;
        if (up > 16.5 + ridges * 9 + Math.sin(x * 1.3)) return snow[Number(isLit)];
        return dithered(rock, (isLit ? 2 : 0.2) + Math.max(0, 13 - up) / (isLit ? 9 : 5), column, row);
      });
    }
  }
  return range.bitmap();
}

/** The near range: wooded hills, with fields that run down to the lawn. */
export function drawHills(detail = 1): Bitmap {
  const HEIGHT = 16;
  const woods = [0x35808a, 0x46988c, 0x5fb08c];
  const fields = [0x5fb08c, 0x6cbc80, HAZE, 0x9cd680];
  const crest = (x: number) => 4 + noise(x / 22, 0, 3, PANORAMA / 22) * 6 + noise(x / 8, 0, 5, PANORAMA / 8) * 1.5;
  const meadow = (x: number) => noise(x / 20, 0, 6, PANORAMA / 20) * 7 - 0.5;
  const hills = new Painter(PANORAMA * detail, HEIGHT * detail).fill((column, row) => {
    const [x, up] = [column / detail, HEIGHT - row / detail];
    const bush = noise(x / 4, 0, 9, PANORAMA / 4) * 5 + noise(x / 20, 0, 2, PANORAMA / 20) * 4 - 3.4;
    if (up <= bush) return step(woods, up > bush - 1 ? 2 : 0.6 + up / 4);
    if (up <= meadow(x)) return step(fields, up < 1.5 ? 2 : 2.2 + (meadow(x + 2) - meadow(x - 2)) * 1.2);
    const below = crest(x) - up;
    if (below >= 0) return step(woods, below < 1 ? 2 : 1.4 + (crest(x + 2) - crest(x - 2)) * 0.6);
    const fir = Math.floor(x / 4);
    const height = noise(fir / 5, 0, 8, PANORAMA / 20) > 0.45 ? 2.5 + hash(fir) * 2 : 0;
    const across = x - fir * 4 - 2;
    return -below < height - Math.abs(across) * 2 ? step(woods, across < 0 ? 1 : 0) : undefined;
  });
  return hills.bitmap();
}

/** Fair-weather clouds with flat bases. */
export function drawClouds(detail = 1): Bitmap {
  const HEIGHT = 44;
  const tones = [0xa9c8f5, 0xcfe0fa, 0xf0f5ff, 0xffffff];
  const sky = new Painter(PANORAMA * detail, HEIGHT * detail);
  for (let cloud = 0; cloud < 10; cloud++) {
    const [middle, base] = [26 + cloud * 43, [27, 31, 23, 29, 24, 33, 22, 27, 30, 24][cloud]];
    const half = 9 + hash(cloud, 1, 2) * 11;
    for (const [puff, place] of [0.1, -0.35, 0.5, -0.75, 0.85, -0.05].entries()) {
      const radius = (puff === 5 ? 0.22 : 0.37 - Math.abs(place) * 0.25) * half + hash(cloud, puff) * 1.2;
      const [x, y] = [middle + place * half, base - radius * (puff === 0 ? 0.85 : 0.45)];
      sky.ellipse(x * detail, y * detail, radius * 1.35 * detail, radius * detail, (column, row) => {
        const above = base - row / detail;
        if (above <= 0) return undefined;
        const away = Math.hypot((column / detail - x) / 1.35 + radius * 0.3, row / detail - y + radius * 0.4) / radius;
        return step(tones, Math.min(above * 0.8 - 0.4, 4.4 - away * 2.4));
      });
    }
  }
  return sky.bitmap();
}
