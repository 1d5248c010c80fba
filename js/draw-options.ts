import type { Region } from './atlas.js';
import * as check from './check.js';
import { checkCrop } from './crop.js';
import type { Color } from './data.js';
import { DRAW_OPTIONS } from './generated/constants.js';
import type { Source } from './texture.js';

/** How `Stage.draw` and `Texture.draw` draw. */
export interface DrawOptions {
  /** On a stage, the higher is drawn on top, and ties go by the order of the calls. Default 0. */
  order?: number;
  /** The part of the source to draw, in whole texels within it. Default: all of it. */
  crop?: { x: number; y: number; width: number; height: number };
  /** In place of `crop`, a part such as an atlas's frame. Its pivot, if it has one, lands at (x, y). */
  region?: Region | null;
  /** The width to stretch to, by nearest texel. Default: the crop's. */
  width?: number;
  /** The height to stretch to. Default: the crop's. */
  height?: number;
  /** Swaps left and right, about the pivot or else the centre. */
  flipX?: boolean;
  /** Swaps top and bottom, likewise. */
  flipY?: boolean;
  /** Radians clockwise, about the pivot or else the centre, after stretching and flipping. Default 0. */
  rotation?: number;
  /** From 0 to 1. It multiplies the source's alpha. Default 1. */
  opacity?: number;
  /** It multiplies each texel, alpha too. Default white. */
  tint?: Color;
  /** Each texel is then mixed toward it, by its alpha. Default transparent. */
  flash?: Color;
  /** How the texels meet what is under them. Default `'alpha'`. */
  blend?: 'cutout' | 'alpha' | 'add' | 'multiply';
  /** An image that lies over the target, unseen, and hides the picture as far as it is opaque. Default none. */
  mask?: Source | null;
  /** Where the mask's left edge lies in the target. Default 0. */
  maskX?: number;
  /** Where its top edge lies. Default 0. */
  maskY?: number;
}

const NAMES = [...DRAW_OPTIONS, 'mask'];

export const checkDrawOptions = (options: DrawOptions): DrawOptions => check.options(options, 'options', NAMES);

/** Refuses a crop or a region that a source of this size does not have. */
export function checkPart({ crop, region }: DrawOptions, width: number, height: number): void {
  if (crop !== undefined) checkCrop(crop, 'crop', width, height);
  if (region === undefined || region === null) return;
  if (crop !== undefined) throw new TypeError('options takes crop or region, not both');
  checkCrop(check.object(region, 'region').crop, 'region.crop', width, height);
}
