// Checks pictures and hands them to the modules `formats` and `paint`.
// They are copied before the first `await`, because a renderer's frame will have moved on by then.
import * as check from './check.js';
import type { Bitmap, CycleMode, CycleRange, IndexedBitmap } from './data.js';
import { checkHours } from './hours.js';

type FlatRange = [entries: Uint8Array, isSpan: boolean, rate: number, mode: number];

/** A picture in a module's memory. */
interface RawPicture {
  addRange(...range: FlatRange): void;
  addHour(hour: number, palette: Uint8Array): void;
  attach(attachment: Uint8Array): void;
  free(): void;
}

// In the order of the bindings' own list.
const MODES: readonly CycleMode[] = ['forward', 'reverse', 'pingpong', 'sine', 'half-sine'];

export const copyOf = (bytes: unknown, field: string) => new Uint8Array(check.bytes(bytes, field));

const sizeOf = ({ width, height }: Bitmap | IndexedBitmap) =>
  [check.side(width, 'width'), check.side(height, 'height')] as const;

/** A bitmap as the bindings take it. */
export const bitmapParts = (bitmap: Bitmap) => [...sizeOf(bitmap), copyOf(bitmap.data, 'data')] as const;

/** Starts a module with `load`, and lets `use` work on its copy of a picture. */
export async function withPicture<Raw extends RawPicture, T>(
  load: () => Promise<void>,
  Picture: new (width: number, height: number, indices: Uint8Array, palette: Uint8Array) => Raw,
  picture: IndexedBitmap,
  use: (copy: Raw) => T,
): Promise<T> {
  const size = sizeOf(check.object(picture, 'picture'));
  const [indices, palette] = [copyOf(picture.indices, 'indices'), copyOf(picture.palette, 'palette')];
  if (palette.length % 4 !== 0 || palette.length > 1024) {
    check.outOfRange('palette.length', 'from 4 to 1024, 4 bytes a colour', palette.length);
  }
  const ranges = check.list(picture.ranges, 'ranges', 256).map((range, index) => flatten(range, `ranges[${index}]`));
  const hours = checkHours(picture.hours ?? [], palette.length).map(
    (key) => [key.hour, new Uint8Array(key.palette)] as const,
  );
  const attachment = copyOf(picture.attachment ?? new Uint8Array(), 'attachment');
  await load();
  const copy = new Picture(...size, indices, palette);
  try {
    for (const range of ranges) copy.addRange(...range);
    for (const key of hours) copy.addHour(...key);
    copy.attach(attachment);
    return use(copy);
  } finally {
    copy.free();
  }
}

function flatten(range: CycleRange, field: string): FlatRange {
  const entry = (value: number, name: string, least = 0) => check.integer(value, `${field}.${name}`, least, 255);
  const rate = check.finite(check.object(range, field).rate, `${field}.rate`);
  const mode = check.choice(range.mode ?? 'forward', `${field}.mode`, MODES);
  if ('entries' in range) {
    const entries = check.list(range.entries, `${field}.entries`, 256);
    return [Uint8Array.from(entries, (value) => entry(value, 'entries')), false, rate, mode];
  }
  const low = entry(range.low, 'low');
  return [Uint8Array.of(low, entry(range.high, 'high', low)), true, rate, mode];
}
