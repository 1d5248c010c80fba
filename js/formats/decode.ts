import * as raw from '../../build/formats/raw.js';
import * as check from '../check.js';
import type { Bitmap, IndexedBitmap } from '../data.js';
import { type Bytes, FILE_BYTES, takeFile, viewOf } from './arguments.js';
import type { WarningOptions } from './errors.js';
import { attempt, load, reporter } from './module.js';

/** A kind of file. XPM42 is `'xpm'`. JPEG and WebP are recognised but not read: `loadBitmap` opens them in a browser. */
export type Format =
  | 'png'
  | 'gif'
  | 'bmp'
  | 'iff'
  | 'xpm'
  | 'aseprite'
  | 'canvas-cycle'
  | 'cub'
  | 'tiled'
  | 'tiled-tileset'
  | 'atlas'
  | 'bmfont'
  | 'bdf'
  | 'jpeg'
  | 'webp';

/** What a decoded picture says of its pixels. */
export interface PixelShape {
  /** A pixel's width divided by its height, from 1/8 to 8. It is absent if pixels are square. */
  pixelAspect?: number;
}

/** What kind of file this is, by its content, or `null`. The file may still turn out to be damaged. */
export async function detectFormat(bytes: Bytes): Promise<Format | null> {
  const file = viewOf(bytes, 'bytes').slice(0, FILE_BYTES);
  await load();
  return raw.detectFormat(file);
}

/** The first frame of a PNG, GIF, BMP, IFF, XPM, Aseprite or CanvasCycle file, as colours. */
export async function decodeBitmap(bytes: Bytes): Promise<Bitmap & PixelShape> {
  const file = takeFile(bytes);
  await load();
  return attempt(() => raw.decodeBitmap(file));
}

/**
 * The first frame of a picture with the file's own indices, palette order and cycle ranges.
 * A true-colour picture of at most 256 colours gets a palette in the order that its colours first appear.
 */
export async function decodeIndexed(bytes: Bytes, options: WarningOptions = {}): Promise<IndexedBitmap & PixelShape> {
  const report = reporter(check.options(options, 'options', ['onWarning']));
  const file = takeFile(bytes);
  await load();
  return report(attempt(() => raw.decodeIndexed(file)));
}

/** The pixels of one layer. */
export interface LayerMask {
  /** The layer's name. */
  name: string;
  /** One byte for each pixel of the picture: 1 where the layer is, and otherwise 0. */
  mask: Uint8Array;
}

/**
 * The layers of an Aseprite file's first frame, from the top, hidden ones too. Any other picture has none.
 * A visible layer's mask leaves out what opaque layers above it cover.
 */
export async function decodeLayers(bytes: Bytes): Promise<LayerMask[]> {
  const file = takeFile(bytes);
  await load();
  return attempt(() => raw.decodeLayers(file));
}
