import * as raw from '../../build/formats/raw.js';
import * as check from '../check.js';
import type { Bitmap, CycleRange, IndexedBitmap } from '../data.js';
import { bitmapParts, withPicture } from '../hand-over.js';
import { type ProgressOptions, turnTaker } from '../turns.js';
import type { WarningOptions } from './errors.js';
import { load, reporter } from './module.js';

/** How to close a loop. */
export interface LoopOptions extends WarningOptions {
  /** The longest loop, from 0.1 to 120. Rates are nudged to fit it, each with a warning. Default 10. */
  maxSeconds?: number;
}

/** A loop that closes without a seam. */
export interface LoopPlan {
  /** Its length. */
  seconds: number;
  /** The ranges that show, each at a rate that gives it whole turns in the loop. */
  ranges: CycleRange[];
}

/** How to write a GIF. */
export interface GifOptions extends LoopOptions, ProgressOptions {
  /** How many times larger to draw the picture. The GIF may be 8192 pixels a side. Default 1. */
  scale?: number;
  /** Whether colours fade from step to step, at 25 frames a second. Default `false`. */
  blend?: boolean;
}

const longestOf = ({ maxSeconds = 10 }: LoopOptions) => check.within(maxSeconds, 'maxSeconds', 0.1, 120);

/**
 * A PNG file of a bitmap, a renderer's frame or an indexed picture. An indexed picture keeps all that it has: its
 * indices, ranges, hours and attachment. The ranges that GrafX2 can play are in its `crNg` chunk too.
 */
export async function encodePng(
  picture: Bitmap | IndexedBitmap,
  options: WarningOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  const report = reporter(check.options(options, 'options', ['onWarning']));
  check.object(picture, 'picture');
  if ('data' in picture || !('indices' in picture)) return encodeBitmap(picture, false);
  return report(await withPicture(load, raw.Picture, picture, (copy) => copy.png()));
}

/** A BMP file of a bitmap or a renderer's frame: 24 bits a pixel if it is opaque, and otherwise 32 with its alpha. */
export async function encodeBmp(bitmap: Bitmap): Promise<Uint8Array<ArrayBuffer>> {
  return encodeBitmap(check.object(bitmap, 'bitmap'), true);
}

/** A GIF of a cycling picture that loops without a seam. It works in short turns, so a page stays responsive. */
export async function encodeGif(picture: IndexedBitmap, options: GifOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
  check.options(options, 'options', ['scale', 'maxSeconds', 'blend', 'onProgress', 'onWarning', 'signal']);
  const { scale = 1, blend = false } = options;
  const settings = [check.side(scale, 'scale'), longestOf(options), check.boolean(blend, 'blend')] as const;
  const [inTurns, report] = [turnTaker(options), reporter(options)];
  return report(await inTurns(await withPicture(load, raw.Picture, picture, (copy) => copy.gif(...settings))));
}

/** The loop that `encodeGif` would play, for a video or a sheet of frames of your own. */
export async function planLoop(picture: IndexedBitmap, options: LoopOptions = {}): Promise<LoopPlan> {
  const longest = longestOf(check.options(options, 'options', ['maxSeconds', 'onWarning']));
  const report = reporter(options);
  return report(await withPicture(load, raw.Picture, picture, (copy) => copy.planLoop(longest)));
}

async function encodeBitmap(bitmap: Bitmap, asBmp: boolean): Promise<Uint8Array<ArrayBuffer>> {
  const parts = bitmapParts(bitmap);
  await load();
  return raw.encodeBitmap(...parts, asBmp);
}
