/// <reference lib="dom" preserve="true" />
import * as raw from '../../build/formats/raw.js';
import * as check from '../check.js';
import type { Bitmap, CycleMode, CycleRange, IndexedBitmap } from '../data.js';
import { callback } from './arguments.js';
import type { WarningOptions } from './errors.js';
import { load, reporter } from './module.js';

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
  const report = reporter(check.options(options, 'options', ['onWarning']));
  check.object(picture, 'picture');
  if ('data' in picture || !('indices' in picture)) return encodeBitmap(picture, false);
  return report(await withPicture(picture, (copy) => copy.png()));
}

/** A BMP file of a bitmap or a renderer's frame: 24 bits a pixel if it is opaque, and otherwise 32 with its alpha. */
export async function encodeBmp(bitmap: Bitmap): Promise<Uint8Array<ArrayBuffer>> {
  return encodeBitmap(check.object(bitmap, 'bitmap'), true);
}

/** A GIF of a cycling picture that loops without a seam. It works in short turns, so a page stays responsive. */
export async function encodeGif(picture: IndexedBitmap, options: GifOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
  check.options(options, 'options', ['scale', 'maxSeconds', 'blend', 'onProgress', 'onWarning', 'signal']);
  const { scale = 1, maxSeconds = 10, blend = false, onProgress = () => {}, signal } = options;
  check.side(scale, 'scale');
  check.within(maxSeconds, 'maxSeconds', 0.1, 120);
  check.boolean(blend, 'blend');
  callback(onProgress, 'onProgress');
  if (signal !== undefined) callback(signal?.throwIfAborted, 'signal.throwIfAborted');
  const report = reporter(options);
  const gif = await withPicture(check.object(picture, 'picture'), (copy) => copy.gif(scale, maxSeconds, blend));
  try {
    for (let done = 0; done < 1; ) {
      await nextTask();
      signal?.throwIfAborted();
      const deadline = performance.now() + MILLISECONDS_A_TURN;
      do done = gif.step();
      while (done < 1 && performance.now() < deadline);
      onProgress(done);
    }
  } catch (error) {
    gif.free();
    throw error;
  }
  return report(gif.finish());
}

/** Lets input and painting through. A timer would do so too, but a hidden tab runs only one a second. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

const sizeOf = ({ width, height }: Bitmap | IndexedBitmap) =>
  [check.side(width, 'width'), check.side(height, 'height')] as const;
const copyOf = (bytes: unknown, field: string) => new Uint8Array(check.bytes(bytes, field));

// Pictures are copied before the first `await`, because a renderer's frame will have moved on by then.
async function encodeBitmap(bitmap: Bitmap, asBmp: boolean): Promise<Uint8Array<ArrayBuffer>> {
  const [size, data] = [sizeOf(bitmap), copyOf(bitmap.data, 'data')];
  await load();
  return raw.encodeBitmap(...size, data, asBmp);
}

async function withPicture<T>(picture: IndexedBitmap, use: (copy: raw.Picture) => T): Promise<T> {
  const size = sizeOf(picture);
  const [indices, palette] = [copyOf(picture.indices, 'indices'), copyOf(picture.palette, 'palette')];
  if (palette.length % 4 !== 0 || palette.length > 1024) {
    check.outOfRange('palette.length', 'from 4 to 1024, 4 bytes a colour', palette.length);
  }
  const ranges = check.list(picture.ranges, 'ranges', 256).map((range, index) => flatten(range, `ranges[${index}]`));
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
  const entry = (value: number, name: string, least = 0) => check.integer(value, `${field}.${name}`, least, 255);
  const rate = check.finite(check.object(range, field).rate, `${field}.rate`);
  const mode = check.choice(range.mode ?? 'forward', `${field}.mode`, MODES);
  if ('entries' in range) {
    const entries = check.list(range.entries, `${field}.entries`, 256);
    return [Uint8Array.from(entries, (value) => entry(value, 'entries')), rate, mode];
  }
  const length = entry(range.high, 'high', entry(range.low, 'low')) - range.low + 1;
  return [Uint8Array.from({ length }, (_, place) => range.low + place), rate, mode];
}
