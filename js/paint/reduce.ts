import * as raw from '../../build/paint/raw.js';
import * as check from '../check.js';
import type { Bitmap, IndexedBitmap } from '../data.js';
import { bitmapParts, withPicture } from '../hand-over.js';
import { type ProgressOptions, turnTaker } from '../turns.js';
import { load } from './module.js';

/** How to reduce a picture. */
export interface QuantizeOptions extends ProgressOptions {
  /** The most colours, from 2 to 256. The rest of the 256 entries stay free for flows. Default 256. */
  colors?: number;
  /** Whether to mix neighbouring colours in an ordered pattern. Default `false`. */
  dither?: boolean;
}

/** The picture in a palette of its own, from dark to light. One that has few enough colours keeps them exactly. */
export async function quantize(bitmap: Bitmap, options: QuantizeOptions = {}): Promise<IndexedBitmap> {
  const known = ['colors', 'dither', 'onProgress', 'signal'];
  const { colors = 256, dither = false } = check.options(options, 'options', known);
  const settings = [check.integer(colors, 'colors', 2, 256), check.boolean(dither, 'dither')] as const;
  const [inTurns, parts] = [turnTaker(options), bitmapParts(check.object(bitmap, 'bitmap'))];
  await load();
  return inTurns(new raw.Reducing(...parts, ...settings));
}

/**
 * The picture with its closest colours merged until `free` entries are free, all at the palette's end.
 * Entries that cycle are never merged, and colours count as close only if they are so at every hour.
 */
export async function mergeColors(picture: IndexedBitmap, options: { free: number }): Promise<IndexedBitmap> {
  const free = check.integer(check.options(options, 'options', ['free']).free, 'free', 0, 255);
  return withPicture(load, raw.Picture, picture, (copy) => copy.merge(free));
}
