// Sets of pixels. They are kept as runs, so that a hundred steps of undo on a large painting take little room.
import type { IndexedBitmap } from 'retroraster';
import type { Point } from '../../math';
import type { Size } from '../../pixel-shape';

/** The lengths of the stretches of pixels that are out and in by turns, row by row, from one that is out. */
export type Runs = number[];

export function runsOf(mask: Uint8Array): Runs {
  const runs = [0];
  for (let at = 0, isIn = false; at < mask.length; at++) {
    if (mask[at] > 0 !== isIn) {
      runs.push(0);
      isIn = !isIn;
    }
    runs[runs.length - 1]++;
  }
  return runs;
}

/** Sets the pixels that are in to `value`. */
export function fillRuns<Pixels extends Uint8Array | Uint32Array>(pixels: Pixels, runs: Runs, value: number): Pixels {
  let at = 0;
  for (const [turn, length] of runs.entries()) {
    if (turn % 2 === 1) pixels.fill(value, at, at + length);
    at += length;
  }
  return pixels;
}

export const maskOf = (runs: Runs, { width, height }: Size) => fillRuns(new Uint8Array(width * height), runs, 1);

export const isEmpty = (runs: Runs): boolean => runs.length < 2;

/** Adds `other` to `runs`, or takes it away. */
export const combined = (runs: Runs, other: Runs, size: Size, isAdded: boolean): Runs =>
  runsOf(fillRuns(maskOf(runs, size), other, Number(isAdded)));

export function scaledRuns(runs: Runs, from: Size, to: Size): Runs {
  const [old, mask] = [maskOf(runs, from), new Uint8Array(to.width * to.height)];
  for (let y = 0; y < to.height; y++) {
    const row = Math.floor(((y + 0.5) * from.height) / to.height) * from.width;
    for (let x = 0; x < to.width; x++)
      mask[y * to.width + x] = old[row + Math.floor(((x + 0.5) * from.width) / to.width)];
  }
  return runsOf(mask);
}

/** The mean place of the pixels. */
export function middleOf(runs: Runs, { width, height }: Size): Point {
  let [at, x, y, count] = [0, 0, 0, 0];
  for (const [turn, length] of runs.entries()) {
    for (let pixel = at; turn % 2 === 1 && pixel < at + length; pixel++, count++) {
      x += pixel % width;
      y += Math.floor(pixel / width);
    }
    at += length;
  }
  return count > 0 ? { x: x / count + 0.5, y: y / count + 0.5 } : { x: width / 2, y: height / 2 };
}

/** The pixels that `draw` covers on a sheet of this size. */
export function drawnRuns({ width, height }: Size, draw: (pen: OffscreenCanvasRenderingContext2D) => void): Runs {
  const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!pen) return [];
  draw(pen);
  const [{ data }, mask] = [pen.getImageData(0, 0, width, height), new Uint8Array(width * height)];
  for (let at = 0; at < mask.length; at++) mask[at] = data[at * 4 + 3] >> 7;
  return runsOf(mask);
}

/** The pixels that join up with one, through colours within `reach` of its own. */
export function wandRuns({ width, indices, palette }: IndexedBitmap, start: number, reach: number): Runs {
  const gap = (entry: number, channel: number) => palette[entry * 4 + channel] - palette[indices[start] * 4 + channel];
  const isNear = Array.from(
    { length: palette.length / 4 },
    (_, entry) => Math.hypot(...[0, 1, 2, 3].map((channel) => gap(entry, channel))) <= reach,
  );
  const [mask, waiting] = [new Uint8Array(indices.length), [] as number[]];
  const visit = (at: number) => {
    if (mask[at] !== 0 || !isNear[indices[at]]) return;
    mask[at] = 1;
    waiting.push(at);
  };
  visit(start);
  for (let at = waiting.pop(); at !== undefined; at = waiting.pop()) {
    if (at % width > 0) visit(at - 1);
    if (at % width < width - 1) visit(at + 1);
    if (at >= width) visit(at - width);
    if (at + width < mask.length) visit(at + width);
  }
  return runsOf(mask);
}
