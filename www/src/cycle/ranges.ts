import type { CycleMode, CycleRange } from 'retroraster';
import type { Phrase } from '../shell/language';
import { regionName } from './flow-words';
import type { Composition } from './work/compose';

/** The whole numbers from one to the other, both included, in that order. */
export const run = (from: number, to: number): number[] =>
  Array.from({ length: Math.abs(to - from) + 1 }, (_, step) => from + step * Math.sign(to - from));

/** A range's entries, in the order that its colours travel. */
export const entriesOf = (range: CycleRange): number[] =>
  'entries' in range ? range.entries : run(range.low, range.high);

/** A range of the chosen entries. Neighbours become `low` to `high`, which every file format can store. */
export function rangeOf(entries: number[], rate: number, mode: CycleMode): CycleRange {
  const [low, high] = [Math.min(...entries), Math.max(...entries)];
  return high - low + 1 === entries.length ? { low, high, rate, mode } : { entries: [...entries], rate, mode };
}

/** A range's entries in a few characters. */
export function describe(range: CycleRange): string {
  if (!('entries' in range)) return `${range.low}–${range.high}`;
  return `${range.entries.slice(0, 3).join(', ')}${range.entries.length > 3 ? '…' : ''}`;
}

/** What the page calls a range: by its region, by the name that a scene gave it, or by its number. */
export function rangeName({ work, picture, parts }: Composition, index: number): Phrase {
  const part = parts.find(({ ranges }) => ranges.includes(index));
  if (part) return regionName(part.region);
  return work.names?.[entriesOf(picture.ranges[index])[0]] ?? { en: `Range ${index + 1}`, ko: `구간 ${index + 1}` };
}
