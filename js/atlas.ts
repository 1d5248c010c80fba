import * as check from './check.js';
import type { Bitmap } from './data.js';

/** A part of an image, and the point by which it is placed. */
export interface Region {
  /** The texels. */
  crop: { x: number; y: number; width: number; height: number };
  /** In texels from the crop's top left corner. It may lie outside the crop. */
  pivot?: { x: number; y: number } | null;
}

/** One frame of an `Atlas`. */
export interface AtlasFrame extends Region {
  /** Its name in the file, or else its index. */
  name: string;
  /** How long it shows. */
  seconds: number;
}

/** An animation of an `Atlas`. */
export interface AtlasTag {
  /** Indices into the atlas's frames. */
  frames: number[];
  /** Default `'forward'`. A ping-pong shows the frame at each turn once. */
  direction?: 'forward' | 'reverse' | 'pingpong' | 'pingpong-reverse';
  /** How many passes it plays before it rests on its last frame. There and back is two. Default 0: no end. */
  repeat?: number;
}

/** Many frames in one picture, and the animations that they make. */
export interface Atlas {
  /** The picture. Every frame is upright in it. */
  image: Bitmap;
  /** The frames, in the file's order. */
  frames: AtlasFrame[];
  /** The animations, by name. */
  tags: Record<string, AtlasTag>;
}

const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong-reverse'];
/** Puts a moment such as 0.3 after three frames of 0.1, however their sum was rounded. */
const NUDGE = 1e-9;

function findTag({ tags }: Atlas, name: string): AtlasTag {
  if (typeof name !== 'string') check.wrongType('tag', "a tag's name or null", name);
  if (Object.hasOwn(check.object(tags, 'atlas.tags'), name)) return check.object(tags[name] as AtlasTag, 'the tag');
  const names = Object.keys(tags);
  const shown = names.slice(0, 12).map((known) => JSON.stringify(known));
  if (names.length > shown.length) shown.push('…');
  return check.outOfRange('tag', `null or one of the atlas's tags (${shown.join(', ') || 'it has none'})`, name);
}

/** The frame at `place` in a round, which goes out to the last frame and, if it has more `steps`, back again. */
function frameIn(atlas: Atlas, order: number[] | null, reversed: boolean, steps: number, place: number): AtlasFrame {
  const last = (order ?? atlas.frames).length - 1;
  const step = place <= last ? place : steps - place;
  const nth = reversed ? last - step : step;
  const index = order ? (order[nth] as number) : nth;
  return atlas.frames[index] ?? check.outOfRange("a tag's frame", 'an index into atlas.frames', index);
}

/**
 * The frame that shows `seconds` after a tag began. With `null` for the tag, all frames play in order. `repeat`
 * replaces the tag's own: 1 plays it once, and 0 for ever. It allocates nothing, and needs no `init`.
 */
export function frameAt(atlas: Atlas, tag: string | null, seconds: number, repeat?: number): AtlasFrame {
  if (!Array.isArray(check.object(atlas, 'atlas').frames)) check.wrongType('atlas.frames', 'an array', atlas.frames);
  const found = tag === null ? null : findTag(atlas, tag);
  const order = found ? found.frames : null;
  if (found && !Array.isArray(order)) check.wrongType("a tag's frames", 'an array', order);
  const direction = check.choice(found?.direction ?? 'forward', 'direction', DIRECTIONS);
  const passes = check.integer(repeat ?? found?.repeat ?? 0, 'repeat', 0, 0xffffffff);
  if (!Number.isFinite(seconds)) check.finite(seconds, 'seconds');
  const count = (order ?? atlas.frames).length;
  if (count === 0) throw new RangeError(`${found ? 'the tag' : 'the atlas'} has no frames`);

  const reversed = direction % 2 === 1;
  const bounces = direction >= 2 && count > 1;
  const steps = bounces ? 2 * count - 2 : count;
  let round = 0;
  for (let place = 0; place < steps; place++) {
    const lasts = frameIn(atlas, order, reversed, steps, place).seconds;
    if (!(Number.isFinite(lasts) && lasts >= 0)) check.within(lasts, "a frame's seconds", 0, Number.MAX_VALUE);
    round += lasts;
  }
  if (round === 0) return frameIn(atlas, order, reversed, steps, 0);

  const time = Math.max(seconds, 0) + NUDGE;
  let left = time % round;
  const rounds = Math.round((time - left) / round);
  let place = 0;
  for (; place + 1 < steps; place++) {
    left -= frameIn(atlas, order, reversed, steps, place).seconds;
    if (left < 0) break;
  }
  const end = bounces ? passes * (count - 1) : passes * count - 1;
  const isOver = passes > 0 && rounds * steps + place > end;
  return frameIn(atlas, order, reversed, steps, isOver ? end % steps : place);
}
