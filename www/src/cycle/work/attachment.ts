// The part of a work that a PNG holds beside the finished picture. docs/chunk.md has its layout.
import type { FlowDirection } from 'retroraster/paint';
import { formats } from '../../shell/lazy';
import { Refusal } from '../../shell/refusal';
import { FLOW_WORDS, PRESETS } from '../flow-words';
import type { Composition } from './compose';
import type { Runs } from './mask';
import { MOST_REGIONS, type Painting, type Region, type Work } from './work';

const HEAD = { program: 'retroraster studio', version: 1 };
const END_OF_TEXT = 0;

/** The picture to write as a PNG. Made-up hours are left out, unless a region's colours depend on them. */
export async function pictureToSave({ work, picture }: Composition): Promise<Painting> {
  const { title, regions, layers, base } = work;
  if (regions.length + layers.length + title.length === 0) return base;
  const text = new TextEncoder().encode(JSON.stringify({ ...HEAD, title, regions, layers }));
  const { encodePng } = await formats();
  const parts = regions.length > 0 ? [text, Uint8Array.of(END_OF_TEXT), await encodePng(base)] : [text];
  return { ...(regions.length > 0 ? picture : base), attachment: new Uint8Array(await new Blob(parts).arrayBuffer()) };
}

const isWithin = (value: unknown, low: number, high: number) =>
  typeof value === 'number' && value >= low && value <= high;
const isWhole = (value: unknown, low: number, high: number) => Number.isInteger(value) && isWithin(value, low, high);

function isDirection(direction: FlowDirection): boolean {
  const places = 'path' in direction ? direction.path : [direction.from];
  const isLine = places.length <= 4096 && places.some(({ x, y }) => x !== places[0].x || y !== places[0].y);
  return (
    (isLine || 'from' in direction) && places.every(({ x, y }) => isWithin(x, -1e5, 1e5) && isWithin(y, -1e5, 1e5))
  );
}

function isRegion(region: Region): boolean {
  const { id, preset, direction, streak, roughness, strength, speed, ramps, seed, touches } = region;
  return [
    isWhole(id, 1, 1e6) && isWhole(ramps, 1, 32) && isWhole(seed, 0, 2 ** 31),
    PRESETS.some(([name]) => name === preset) && isDirection(direction),
    isWithin(streak, 0.25, 8) && isWithin(roughness, 0, 1) && isWithin(strength, 0, 4) && isWithin(speed, 0, 16),
    touches.every(({ hour, place, color }) => isWithin(hour, 0, 24) && isWhole(place, 0, 255) && color.length === 4),
  ].every(Boolean);
}

/** What an attachment adds to the work on a picture. It throws a `Refusal` if it cannot be used. */
export async function readAttachment(attachment: Uint8Array, picture: Painting): Promise<Partial<Work>> {
  const end = attachment.includes(END_OF_TEXT) ? attachment.indexOf(END_OF_TEXT) : attachment.length;
  const isMask = (runs: Runs) =>
    runs.every((run) => isWhole(run, 0, picture.indices.length)) &&
    runs.reduce((sum, run) => sum + run, 0) <= picture.indices.length;
  try {
    const saved: typeof HEAD & Work = JSON.parse(new TextDecoder().decode(attachment.subarray(0, end)));
    const { program, version, title, regions, layers } = saved;
    const isSound =
      program === HEAD.program &&
      version === HEAD.version &&
      [title, ...layers.map(({ name }) => name)].every((text) => typeof text === 'string') &&
      regions.length <= MOST_REGIONS &&
      regions.every(isRegion) &&
      [...regions, ...layers].every(({ mask }) => isMask(mask));
    const { decodeIndexed } = await formats();
    const base = regions.length > 0 ? await decodeIndexed(attachment.subarray(end + 1)) : picture;
    if (isSound && base.width === picture.width && base.height === picture.height) {
      return { title, regions, layers, base: { ...base, attachment: undefined } };
    }
  } catch {
    // However it is broken, the picture opens without it.
  }
  throw new Refusal(FLOW_WORDS.regionsUnread);
}
