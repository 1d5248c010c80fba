import * as raw from '../../build/formats/raw.js';
import type { Bitmap, CycleMode, CycleRange, IndexedBitmap } from '../data.js';
import { checkOptions, integer, viewOf } from './arguments.js';
import type { WarningOptions } from './errors.js';
import { load, report } from './module.js';

/** How to write a GIF. */
export interface GifOptions extends WarningOptions {
  /** How many times larger to draw the picture. The GIF may be 8192 pixels a side. Default 1. */
  scale?: number;
  /** The longest loop, from 0.1 to 120. Rates are nudged to fit it, each with a warning. Default 10. */
  maxSeconds?: number;
  /** Whether colours fade from step to step, at 25 frames a second. Default `false`. */
  blend?: boolean;
  /** Called now and then with how much is done, and last with 1. */
  onProgress?: (fraction: number) => void;
  /** Stops the work, and rejects the call with the signal's reason. */
  signal?: AbortSignal;
}

// In the order of the bindings' own list.
const MODES: readonly CycleMode[] = ['forward', 'reverse', 'pingpong', 'sine', 'half-sine'];
const MILLISECONDS_A_TURN = 8;

/**
 * A PNG file of a bitmap, a renderer's frame or an indexed picture. An indexed picture keeps its indices, and its
 * ranges in a `crNg` chunk as GrafX2 does, with a warning for each range that does not fit one.
 */
export async function encodePng(
  picture: Bitmap | IndexedBitmap,
  options: WarningOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  checkOptions(options, { onWarning: 'function' });
  checkObject(picture, 'picture');
  if ('data' in picture || !('indices' in picture)) return encodeBitmap(picture, false);
  return report(await withPicture(picture, (copy) => copy.png()), options);
}

/** A BMP file of a bitmap or a renderer's frame: 24 bits a pixel if it is opaque, and otherwise 32 with its alpha. */
export async function encodeBmp(bitmap: Bitmap): Promise<Uint8Array<ArrayBuffer>> {
  checkObject(bitmap, 'bitmap');
  return encodeBitmap(bitmap, true);
}

/** A GIF of a cycling picture that loops without a seam. It works in short turns, so a page stays responsive. */
export async function encodeGif(picture: IndexedBitmap, options: GifOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
  checkOptions(options, {
    scale: 'number',
    maxSeconds: 'number',
    blend: 'boolean',
    onProgress: 'function',
    onWarning: 'function',
    signal: 'object',
  });
  const { scale = 1, maxSeconds = 10, blend = false, onProgress, signal } = options;
  integer(scale, 'scale', 1, 8192);
  if (!(maxSeconds >= 0.1 && maxSeconds <= 120)) throw new RangeError('maxSeconds must be from 0.1 to 120');
  checkObject(picture, 'picture');
  const gif = await withPicture(picture, (copy) => copy.gif(scale, maxSeconds, blend));
  try {
    for (let done = 0; done < 1; ) {
      await nextTask();
      signal?.throwIfAborted();
      const deadline = performance.now() + MILLISECONDS_A_TURN;
      do done = gif.step();
      while (done < 1 && performance.now() < deadline);
      onProgress?.(done);
    }
  } catch (error) {
    gif.free();
    throw error;
  }
  return report(gif.finish(), options);
}

/** Lets input and painting through. A timer would do so too, but a hidden tab runs only one a second. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

function checkObject(value: unknown, field: string): void {
  if (typeof value !== 'object' || value === null) throw new TypeError(`${field} must be an object`);
}

const sizeOf = ({ width, height }: Bitmap | IndexedBitmap) =>
  [integer(width, 'width', 1, 8192), integer(height, 'height', 1, 8192)] as const;

// Pictures are copied before the first `await`, because a renderer's frame will have moved on by then.
async function encodeBitmap(bitmap: Bitmap, asBmp: boolean): Promise<Uint8Array<ArrayBuffer>> {
  const [size, data] = [sizeOf(bitmap), viewOf(bitmap.data, 'data').slice()];
  await load();
  return raw.encodeBitmap(...size, data, asBmp);
}

async function withPicture<T>(picture: IndexedBitmap, use: (copy: raw.Picture) => T): Promise<T> {
  const size = sizeOf(picture);
  const [indices, palette] = [viewOf(picture.indices, 'indices').slice(), viewOf(picture.palette, 'palette').slice()];
  if (palette.length % 4 !== 0 || palette.length > 1024) {
    throw new RangeError('palette must be 1 to 256 colours of 4 bytes each');
  }
  if (!Array.isArray(picture.ranges)) throw new TypeError('ranges must be an array');
  const ranges = Array.from(picture.ranges, (range, index) => flatten(range, `ranges[${index}]`));
  await load();
  const copy = new raw.Picture(...size, indices, palette);
  try {
    for (const range of ranges) copy.addRange(...range);
    return use(copy);
  } finally {
    copy.free();
  }
}

function flatten(range: CycleRange, field: string): [entries: Uint8Array, rate: number, mode: number] {
  checkObject(range, field);
  if (typeof range.rate !== 'number') throw new TypeError(`${field}.rate must be a number`);
  const mode = MODES.indexOf(range.mode ?? 'forward');
  if (mode < 0) throw new RangeError(`${field}.mode must be one of ${MODES.join(', ')}`);
  if ('entries' in range) {
    if (!Array.isArray(range.entries)) throw new TypeError(`${field}.entries must be an array`);
    return [Uint8Array.from(range.entries, (entry) => integer(entry, `${field}.entries`, 0, 255)), range.rate, mode];
  }
  const low = integer(range.low, `${field}.low`, 0, 255);
  const length = integer(range.high, `${field}.high`, low, 255) - low + 1;
  return [Uint8Array.from({ length }, (_, place) => low + place), range.rate, mode];
}
