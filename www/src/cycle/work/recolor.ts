// Edits to a work's palettes. Each hour's is edited by itself, and the sunset's is the painting's own.
import { type IndexedBitmap, paletteAt } from 'retroraster';
import type { Composition } from './compose';
import { hoursOf, isSameHour, SUNSET } from './daylight';
import type { Painting, Work } from './work';

/** New colours by entry, as red, green, blue and alpha. */
export type Colors = Map<number, number[]>;

export const colorOf = (palette: IndexedBitmap['palette'], entry: number): number[] => [
  ...palette.subarray(entry * 4, entry * 4 + 4),
];

export function recolored({ work, parts }: Composition, hour: number, colors: Colors): Work {
  const { base } = work;
  const palette = paletteAt({ ...base, hours: hoursOf(base) }, hour);
  const regionEntries = new Set(parts.flatMap(({ entries }) => entries));
  for (const [entry, color] of colors) {
    if (!regionEntries.has(entry) && entry * 4 < palette.length) palette.set(color, entry * 4);
  }
  const regions = work.regions.map((region) => {
    const entries = parts.find((part) => part.region.id === region.id)?.entries ?? [];
    const added = entries.flatMap((entry, place) => {
      const color = colors.get(entry);
      return color ? { hour, place, color } : [];
    });
    const kept = region.touches.filter((touch) => touch.hour !== hour || !colors.has(entries[touch.place]));
    return added.length > 0 ? { ...region, touches: [...kept, ...added] } : region;
  });
  // Until an hour is edited, the made-up ones follow the painting's own colours.
  if (hour === SUNSET && !base.hours) return { ...work, regions, base: { ...base, palette } };
  const hours = [...hoursOf(base).filter((key) => !isSameHour(key.hour, hour)), { hour, palette }];
  hours.sort((one, other) => one.hour - other.hour);
  return { ...work, regions, base: { ...base, hours, palette: hour === SUNSET ? palette : base.palette } };
}

/** The work without the artist's palette for an hour. Noon and midnight get the made-up ones again. */
export function withoutHour(work: Work, hour: number): Work {
  const isThen = (key: { hour: number }) => isSameHour(key.hour, hour);
  const madeUp = hoursOf({ ...work.base, hours: undefined }).filter(isThen);
  const hours = [...hoursOf(work.base).filter((key) => !isThen(key)), ...madeUp];
  const regions = work.regions.map((region) => ({
    ...region,
    touches: region.touches.filter((each) => !isThen(each)),
  }));
  return { ...work, regions, base: { ...work.base, hours } };
}

/** An even ramp from the first entry's colour to the last's. */
export function spread(palette: IndexedBitmap['palette'], entries: number[]): Colors {
  const [from, to] = [entries[0], entries[entries.length - 1]].map((entry) => colorOf(palette, entry));
  const at = (amount: number) => from.map((value, channel) => Math.round(value + (to[channel] - value) * amount));
  return new Map(entries.map((entry, place) => [entry, at(place / (entries.length - 1))]));
}

/** Gives a new painting the hours of an old one: each colour changes as the nearest old one did. */
export function withHoursOf(old: Painting, painting: Painting): Painting {
  if (!old.hours || painting.hours) return painting;
  const nearest = Array.from({ length: painting.palette.length / 4 }, (_, entry) => {
    const color = colorOf(painting.palette, entry);
    const gaps = Array.from({ length: old.palette.length / 4 }, (_, other) =>
      Math.hypot(...color.map((value, channel) => value - old.palette[other * 4 + channel])),
    );
    return gaps[entry] === 0 ? entry : gaps.indexOf(Math.min(...gaps));
  });
  const hours = old.hours.map(({ hour, palette }) => ({
    hour,
    palette: Uint8ClampedArray.from(painting.palette, (value, at) => {
      const source = nearest[at >> 2] * 4 + (at & 3);
      return value + palette[source] - old.palette[source];
    }),
  }));
  return { ...painting, hours };
}
