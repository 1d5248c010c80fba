// What the artist has made. A work is never changed: each edit makes a new one, which is all that undo needs.
import type { IndexedBitmap } from 'retroraster';
import type { FlowDirection, FlowPreset } from 'retroraster/paint';
import type { Point } from '../../math';
import type { Shaped } from '../../pixel-shape';
import type { VisitorFile } from '../../shell/files';
import type { Phrase } from '../../shell/language';
import { type Runs, scaledRuns } from './mask';

export type Painting = IndexedBitmap & Shaped;

/** A colour that the artist gave one of a region's entries, counted from its first. */
export interface Touch {
  hour: number;
  place: number;
  color: number[];
}

/** How a region moves. */
export interface Motion {
  preset: FlowPreset;
  streak: number;
  roughness: number;
  strength: number;
  speed: number;
  ramps: number;
  seed: number;
  /** Whether it keeps its colours at every hour, as a fire does. */
  glows: boolean;
}

export interface Region extends Motion {
  /** Its number on the page. */
  id: number;
  mask: Runs;
  direction: FlowDirection;
  touches: Touch[];
}

/** How a painting of too many colours is brought down. */
export interface Reduction {
  colors: number;
  longestSide: number;
}

export interface Work {
  /** A file name without its ending. */
  name: string;
  title: string;
  /** The page's own scene that it can be drawn again from. */
  scene?: string;
  /** What that scene calls its ranges, by their first entries. */
  names?: Record<number, Phrase>;
  /** The painting before any region flows. */
  base: Painting;
  regions: Region[];
  layers: { name: string; mask: Runs }[];
  /** The file that `base` was reduced from. */
  source?: VisitorFile & Reduction;
}

export const MOST_REGIONS = 32;

export const USUAL_MOTION: Motion = {
  preset: 'waterfall',
  streak: 1,
  roughness: 0.6,
  strength: 1,
  speed: 1,
  ramps: 6,
  seed: 0,
  glows: false,
};

export const workOn = (base: Painting, name: string): Work => ({ name, title: '', base, regions: [], layers: [] });

/** What the page calls a work. */
export const titleOf = ({ title, name }: Work): string => title || name;

export function withRegion(work: Work, id: number, change: Partial<Region>): Work {
  return { ...work, regions: work.regions.map((region) => (region.id === id ? { ...region, ...change } : region)) };
}

/** The same regions over another painting, stretched to its size. */
export function withBase(work: Work, base: Painting): Work {
  const old = work.base;
  if (old.width === base.width && old.height === base.height) return { ...work, base };
  const moved = ({ x, y }: Point) => ({ x: (x * base.width) / old.width, y: (y * base.height) / old.height });
  const scaled = <Part extends { mask: Runs }>(part: Part) => ({ ...part, mask: scaledRuns(part.mask, old, base) });
  const regions = work.regions.map(({ direction, ...region }) => ({
    ...scaled(region),
    direction: 'path' in direction ? { path: direction.path.map(moved) } : { from: moved(direction.from) },
  }));
  return { ...work, base, regions, layers: work.layers.map(scaled) };
}
