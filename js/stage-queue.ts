// A stage's calls and sources, kept where the module can read them all at once.
import type { RawStage } from '../build/renderers/raw.js';
import type { Bitmap } from './data.js';
import { withSource } from './source.js';

const MOST_CALLS = 2 ** 20;
const MOST_CHARACTERS = 2 ** 20;
/** Sources that a frame did not use are kept for the next, until together they weigh this many pixels. */
const IDLE_PIXELS = 2 ** 22;
/** What a source weighs beyond its pixels, so that tiny ones cannot pile up without end. */
const LEAST_WEIGHT = 256;

interface Held {
  place: number;
  weight: number;
  lastFrame: number;
}

export class StageQueue {
  readonly #raw: RawStage;
  /** The records' place in the module's memory, their length and their room, all in doubles. */
  #start = 0;
  #length = 0;
  #room = 0;
  #calls = 0;
  #characters = 0;
  readonly #held = new Map<Bitmap, Held>();
  readonly #freePlaces: number[] = [];
  #frame = 0;
  #heldWeight = 0;
  #usedWeight = 0;

  constructor(raw: RawStage) {
    this.#raw = raw;
  }

  /** Adds a record of `fields` doubles and then `characters` more. Gives its index in `heapDoubles()`, to fill in. */
  add(fields: number, characters = 0): number {
    if (this.#calls === MOST_CALLS || this.#characters + characters > MOST_CHARACTERS) {
      throw new RangeError(
        'A frame takes at most 1,048,576 drawing calls and as many characters: is render() missing?',
      );
    }
    const length = fields + characters;
    if (this.#length + length > this.#room) {
      const more = Math.max(this.#room, length, 1024);
      this.#start = this.#raw.grow(more) >>> 3;
      this.#room += more;
    }
    this.#calls++;
    this.#characters += characters;
    this.#length += length;
    return this.#start + this.#length - length;
  }

  /** The number that stands for `source` in this frame's records. */
  placeOf(source: Bitmap): number {
    const held = this.#held.get(source) ?? this.#hold(source);
    if (held.lastFrame !== this.#frame) this.#usedWeight += held.weight;
    held.lastFrame = this.#frame;
    return held.place;
  }

  render(background: number): void {
    this.#raw.render(this.#length, background);
    if (this.#heldWeight - this.#usedWeight > IDLE_PIXELS) this.#releaseIdle();
    this.#length = this.#calls = this.#characters = this.#usedWeight = 0;
    // It wraps so as to stay a small integer, which the engine stores without allocating.
    this.#frame = (this.#frame + 1) % 2 ** 30;
  }

  free(): void {
    this.#held.clear();
    this.#raw.free();
  }

  #hold(source: Bitmap): Held {
    const place = this.#freePlaces.at(-1) ?? this.#held.size;
    withSource(source, 'source', (texture) => this.#raw.hold(place, texture));
    const held = { place, weight: source.width * source.height + LEAST_WEIGHT, lastFrame: -1 };
    this.#freePlaces.pop();
    this.#held.set(source, held);
    this.#heldWeight += held.weight;
    return held;
  }

  #releaseIdle(): void {
    for (const [source, { place, lastFrame }] of this.#held) {
      if (lastFrame === this.#frame) continue;
      this.#raw.release(place);
      this.#held.delete(source);
      this.#freePlaces.push(place);
    }
    this.#heldWeight = this.#usedWeight;
  }
}
