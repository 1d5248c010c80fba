// The sources that a stage's calls name, each by a place in the module.
import type { RawStage } from '../build/renderers/raw.js';
import type { Bitmap } from './data.js';
import { LiveImage } from './renderer.js';
import { steadied, withSource } from './source.js';
import { heap } from './wasm.js';

/** Sources that a frame did not use stay in the module, until together they weigh this many pixels. */
const IDLE_PIXELS = 2 ** 22;
/** What a source weighs beyond its pixels, so that tiny ones cannot pile up without end. */
const LEAST_WEIGHT = 256;

export interface Held {
  readonly place: number;
  /** The size that the source had when it came. */
  readonly width: number;
  readonly height: number;
  lastFrame: number;
}

const weightOf = ({ width, height }: Held): number => width * height + LEAST_WEIGHT;

export class StageSources {
  readonly #raw: RawStage;
  readonly #held = new Map<Bitmap, Held>();
  /**
   * The first copy of each bitmap that has left the module, so that leaving changes nothing that shows. Here it is
   * collected with its bitmap, even in a loop that never yields, as it could not be in the module.
   */
  #shelved = new WeakMap<Bitmap, Bitmap>();
  readonly #freePlaces: number[] = [];
  /** What was last used in this frame, and how it is held. Sprites come in runs, which need no look-up. */
  #lastSource: Bitmap | null = null;
  #last: Held | null = null;
  #frame = 0;
  #heldWeight = 0;
  #usedWeight = 0;

  constructor(raw: RawStage) {
    this.#raw = raw;
  }

  /** Keeps `source` in the module at least until the frame ends. */
  use(source: Bitmap, field: string): Readonly<Held> {
    if (source === this.#lastSource && this.#last !== null) return this.#last;
    const held = this.#held.get(source) ?? this.#hold(source, field);
    if (held.lastFrame !== this.#frame) this.#usedWeight += weightOf(held);
    held.lastFrame = this.#frame;
    this.#lastSource = source;
    this.#last = held;
    return held;
  }

  /** For a call's second source: bringing in the first may grow the memory, which would empty a view of it. */
  steady(source: Bitmap): void {
    if (this.#held.has(source) || this.#shelved.has(source)) return;
    const copy = steadied(source);
    if (copy !== source) this.#shelved.set(source, copy);
  }

  endFrame(): void {
    if (this.#heldWeight - this.#usedWeight > IDLE_PIXELS) this.#releaseIdle();
    this.#usedWeight = 0;
    this.#lastSource = this.#last = null;
    // It wraps so as to stay a small integer, which the engine stores without allocating.
    this.#frame = (this.#frame + 1) % 2 ** 30;
  }

  free(): void {
    this.#held.clear();
    this.#lastSource = this.#last = null;
    this.#shelved = new WeakMap();
  }

  #hold(source: Bitmap, field: string): Held {
    const place = this.#freePlaces.at(-1) ?? this.#held.size;
    const first = this.#shelved.get(source) ?? source;
    withSource(first, field, (texture) => this.#raw.hold(place, texture));
    const held = { place, width: first.width, height: first.height, lastFrame: -1 };
    this.#freePlaces.pop();
    this.#held.set(source, held);
    this.#heldWeight += weightOf(held);
    return held;
  }

  #releaseIdle(): void {
    for (const [source, held] of this.#held) {
      const { place, width, height, lastFrame } = held;
      if (lastFrame === this.#frame) continue;
      if (!(source instanceof LiveImage || this.#shelved.has(source))) {
        const data = new Uint8Array(heap(), this.#raw.source_address(place), width * height * 4).slice();
        this.#shelved.set(source, { width, height, data });
      }
      this.#raw.release(place);
      this.#held.delete(source);
      this.#freePlaces.push(place);
      this.#heldWeight -= weightOf(held);
    }
  }
}
