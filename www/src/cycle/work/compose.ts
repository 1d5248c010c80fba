// Lays a work's regions over its painting, one after another.
import type { ProgressOptions } from 'retroraster/paint';
import { clamp } from '../../math';
import { paint } from '../../shell/lazy';
import { entriesOf } from '../ranges';
import { hoursOf, isSameHour, SUNSET } from './daylight';
import { maskOf } from './mask';
import { type Colors, colorOf } from './recolor';
import type { Painting, Region, Work } from './work';

const FEWEST_STILL_COLORS = 24;

/** A region as it came out. */
export interface Part {
  region: Region;
  /** The picture with it and the regions before it. */
  picture: Painting;
  /** Where its ranges are among the picture's. */
  ranges: number[];
  entries: number[];
  /** If it stands still because the palette is full: how many entries it would take. */
  needed?: number;
}

/** A work as it plays. Its picture always has hours. */
export interface Composition {
  work: Work;
  picture: Painting;
  parts: Part[];
}

/** A work before any of its regions. */
export const unflowed = (work: Work): Composition => ({
  work,
  picture: { ...work.base, hours: hoursOf(work.base) },
  parts: [],
});

function withOwnColors(picture: Painting, { glows, touches, preset }: Region, entries: number[]): Painting {
  const touched = (palette: ArrayLike<number>, hour: number, glowing: Colors = new Map()) => {
    const colors = Uint8Array.from(palette);
    for (const [entry, own] of glowing) {
      // Only what is bright glows, so the dark that a lasso caught round a flame leaves no halo.
      const glow = clamp(((preset === 'fire' ? own[0] : Math.max(...own.slice(0, 3))) - 100) / 70, 0, 1);
      colors.set(
        colorOf(colors, entry).map((value, at) => Math.round(value + (own[at] - value) * glow)),
        entry * 4,
      );
    }
    for (const touch of touches) {
      if (isSameHour(touch.hour, hour) && touch.place in entries) colors.set(touch.color, entries[touch.place] * 4);
    }
    return colors;
  };
  const palette = touched(picture.palette, SUNSET);
  const hours = picture.hours?.map(({ hour, palette: own }) => ({
    hour,
    palette: touched(own, hour, new Map(glows ? entries.map((entry) => [entry, colorOf(palette, entry)]) : [])),
  }));
  return { ...picture, palette, hours };
}

async function lay(region: Region, under: Painting, progress: ProgressOptions): Promise<Part> {
  const { flow, PaletteFullError } = await paint();
  const { preset, direction, streak, roughness, strength, speed, ramps, seed } = region;
  const motion = { preset, direction, streak, roughness, strength, speed, ramps, seed };
  try {
    const flowed = await flow(under, { mask: maskOf(region.mask, under), ...motion, ...progress });
    const ranges = [...flowed.ranges.keys()].slice(under.ranges.length);
    const entries = ranges.flatMap((index) => entriesOf(flowed.ranges[index]));
    return { region, picture: withOwnColors({ ...under, ...flowed }, region, entries), ranges, entries };
  } catch (fault) {
    if (!(fault instanceof PaletteFullError)) throw fault;
    return { region, picture: under, ranges: [], entries: [], needed: fault.needed };
  }
}

/** Whatever `last` already has is not worked out again. */
export async function compose(
  work: Work,
  last: Composition,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
): Promise<Composition> {
  const composition = unflowed(work);
  let isUnchanged = work.base === last.work.base;
  for (const [index, region] of work.regions.entries()) {
    isUnchanged &&= last.parts[index]?.region === region;
    const progress = { signal, onProgress: (done: number) => onProgress((index + done) / work.regions.length) };
    const part = isUnchanged ? last.parts[index] : await lay(region, composition.picture, progress);
    composition.parts.push(part);
    composition.picture = part.picture;
  }
  return composition;
}

/** The work with its painting's closest colours merged, to make room for every region, or as many as can have it. */
export async function withRoom({ work, parts }: Composition): Promise<Work | undefined> {
  const { base } = work;
  const cycled = new Set(base.ranges.flatMap(entriesOf));
  const wanted = parts.reduce((sum, { entries, needed }) => sum + (needed ?? entries.length), 0);
  const free = Math.min(wanted, 256 - cycled.size - FEWEST_STILL_COLORS);
  if (free <= 256 - new Set([...new Set(base.indices), ...cycled]).size) return undefined;
  const { mergeColors } = await paint();
  return { ...work, scene: undefined, names: undefined, base: { ...base, ...(await mergeColors(base, { free })) } };
}
