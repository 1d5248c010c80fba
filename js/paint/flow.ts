import * as raw from '../../build/paint/raw.js';
import * as check from '../check.js';
import type { IndexedBitmap } from '../data.js';
import { copyOf, withPicture } from '../hand-over.js';
import { type ProgressOptions, turnTaker } from '../turns.js';
import { load } from './module.js';

/** A kind of flow. The first three move all of a region, and the others draw specks over it. */
export type FlowPreset = 'waterfall' | 'ripples' | 'fire' | 'rain' | 'snow' | 'glitter';

/** A place in the picture, in pixels. */
interface Place {
  x: number;
  y: number;
}

/** Along a line of two places or a curve of up to 4096, or out from a place. */
export type FlowDirection = { path: readonly Place[] } | { from: Place };

/** What moves, and how. */
export interface FlowOptions extends ProgressOptions {
  /** One byte a pixel. The flow is where it is not 0. */
  mask: Uint8Array | Uint8ClampedArray;
  /** Which way it goes. */
  direction: FlowDirection;
  /** Default `'waterfall'`. */
  preset?: FlowPreset;
  /** How many times the preset's own length a streak is, from 0.25 to 8. Default 1. */
  streak?: number;
  /** From 0, for even bands, to 1. Default 0.6. */
  roughness?: number;
  /** How many times the preset's own contrast it has, from 0 to 4. Default 1. */
  strength?: number;
  /** How many times the preset's own rate it turns at, from 0 to 16. Default 1. */
  speed?: number;
  /** The most ramps, from 1 to 32. Each takes 8 entries, and more keep more of the painting. Default 6, or 12 for rain. */
  ramps?: number;
  /** A whole number from 0. Another seed gives another pattern of the same kind. Default 0. */
  seed?: number;
}

/** A flow found too few palette entries free. `mergeColors(picture, { free: error.needed })` makes room. */
export class PaletteFullError extends RangeError {
  /** `'PaletteFullError'`. */
  override readonly name = 'PaletteFullError';
  /** How many entries the flow would take. */
  declare readonly needed: number;
  /** How many are free. */
  declare readonly free: number;

  /** `message` says what is wrong. */
  constructor(message: string, counts: { needed: number; free: number }) {
    super(message);
    Object.assign(this, counts);
  }
}

// Both in the order of the bindings' own lists.
const PRESETS: readonly FlowPreset[] = ['waterfall', 'ripples', 'fire', 'rain', 'snow', 'glitter'];
const SETTINGS = ['streak', 'roughness', 'strength', 'speed', 'ramps', 'seed'] as const;

function placesOf(direction: FlowDirection): Float64Array {
  const isPath = 'path' in check.object(direction, 'direction');
  check.options(direction, 'direction', [isPath ? 'path' : 'from']);
  const field = isPath ? 'direction.path' : 'direction.from';
  const places = 'path' in direction ? check.list(direction.path, field, 4096) : [direction.from];
  if (isPath && places.length < 2) check.outOfRange(`${field}.length`, '2 or more', places.length);
  const pairOf = ({ x, y }: Place) => [check.finite(x, `${field}: x`), check.finite(y, `${field}: y`)];
  return Float64Array.from(places.flatMap((place) => pairOf(check.object(place, field))));
}

function settingOf(options: FlowOptions, name: (typeof SETTINGS)[number]): number {
  const value = options[name];
  if (value === undefined) return Number.NaN;
  if (name === 'ramps') return check.integer(value, name, 1, 32);
  return name === 'seed' ? check.integer(value, name, 0, 2 ** 32 - 1) : check.finite(value, name);
}

/**
 * A new picture in which the masked pixels have entries of their own, and indices that count along the flow.
 * Its new ranges come after the picture's own. Pixels outside the mask keep their indices and their colours.
 */
export async function flow(picture: IndexedBitmap, options: FlowOptions): Promise<IndexedBitmap> {
  check.options(options, 'options', ['mask', 'direction', 'preset', ...SETTINGS, 'onProgress', 'signal']);
  const [mask, places] = [copyOf(options.mask, 'mask'), placesOf(options.direction)];
  const preset = check.choice(options.preset ?? 'waterfall', 'preset', PRESETS);
  const settings = Float64Array.from(SETTINGS, (name) => settingOf(options, name));
  const inTurns = turnTaker(options);
  const start = (copy: raw.Picture) => {
    try {
      return copy.flow(mask, preset, places, settings);
    } catch (thrown) {
      if (thrown instanceof Error) throw thrown;
      const { message, ...counts } = thrown as { message: string; needed: number; free: number };
      throw new PaletteFullError(message, counts);
    }
  };
  return inTurns(await withPicture(load, raw.Picture, picture, start));
}
