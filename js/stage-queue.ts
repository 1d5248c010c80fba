// A stage's calls, written where the module can read them all at once.
import type { RawStage, RawTypeface } from '../build/renderers/raw.js';
import { STAGE_CALLS } from './generated/constants.js';
import { heapDoubles } from './wasm.js';

/** It bounds the memory that a missing `render()` takes, as the limit on calls does. */
const MOST_CHARACTERS = STAGE_CALLS;

export class StageQueue {
  readonly #raw: RawStage;
  /** The records' place in the module's memory, their length and their room, all in doubles. */
  #start = 0;
  #length = 0;
  #room = 0;
  #calls = 0;
  #characters = 0;
  /** The fonts that the module holds for this frame are the first of these. The list keeps its room. */
  readonly #typefaces: (RawTypeface | null)[] = [];
  #typefaceCount = 0;

  constructor(raw: RawStage) {
    this.#raw = raw;
  }

  /**
   * Begins a call whose record is `length` doubles and then `characters` more, and gives the record's place in
   * `heapDoubles()`. The call counts only once `end` follows, so writing the record may throw.
   */
  begin(call: number, length: number, characters = 0): number {
    if (this.#calls === STAGE_CALLS || this.#characters + characters > MOST_CHARACTERS) {
      const most = STAGE_CALLS.toLocaleString('en');
      throw new RangeError(`A frame takes at most ${most} drawing calls and as many characters: is render() missing?`);
    }
    const needed = 1 + length + characters;
    if (this.#length + needed > this.#room) {
      const more = Math.max(this.#room, needed, 1024);
      this.#start = this.#raw.grow(more) >>> 3;
      this.#room += more;
    }
    heapDoubles()[this.#start + this.#length] = call;
    return this.#start + this.#length + 1;
  }

  end(length: number, characters = 0): void {
    this.#calls++;
    this.#characters += characters;
    this.#length += 1 + length + characters;
  }

  /** A font's place among this frame's, counted from 1. */
  placeOf(typeface: RawTypeface): number {
    const place = this.#typefaces.indexOf(typeface) + 1;
    if (place > 0) return place;
    this.#raw.hold_typeface(typeface);
    this.#typefaces[this.#typefaceCount] = typeface;
    return ++this.#typefaceCount;
  }

  render(): void {
    while (this.#typefaceCount > 0) this.#typefaces[--this.#typefaceCount] = null;
    const length = this.#length;
    this.#length = this.#calls = this.#characters = 0;
    this.#raw.render(length);
  }
}
