import { RawCycle } from '../build/renderers/raw.js';
import * as check from './check.js';
import type { CycleRange, IndexedBitmap } from './data.js';
import { CYCLE_RANGES, PALETTE_COLORS } from './generated/constants.js';
import { RANGE_LENGTH, writeRange } from './generated/records.js';
import { Renderer } from './renderer.js';
import { outsideHeap } from './wasm.js';

/** A mix of the base palette toward another, before it cycles. */
export interface Fade {
  /** RGBA bytes, as many as the picture's palette has. */
  palette: Uint8Array | Uint8ClampedArray;
  /** 0 shows the base palette, and 1 this one. */
  amount: number;
}

function copyOfPalette(palette: unknown, field: string, length?: number): Uint8Array {
  const bytes = check.bytes(palette, field);
  const most = 4 * PALETTE_COLORS;
  const fits = length ? bytes.length === length : bytes.length % 4 === 0 && bytes.length >= 4 && bytes.length <= most;
  if (!fits) check.outOfRange(`${field}.length`, `${length ?? `from 4 to ${most}`}, 4 bytes a colour`, bytes.length);
  return new Uint8Array(bytes);
}

function entriesOf(range: CycleRange, field: string, last: number): number[] {
  if ('entries' in range) {
    const { entries } = check.options(range, field, ['entries', 'rate', 'mode']);
    const name = `${field}.entries`;
    const list = check.list(entries, name, PALETTE_COLORS).map((entry) => check.integer(entry, name, 0, last));
    return list.length > 0 && new Set(list).size === list.length
      ? list
      : check.outOfRange(name, 'one or more different entries', list);
  }
  const { low, high } = check.options(range, field, ['low', 'high', 'rate', 'mode']);
  const length = check.integer(high, `${field}.high`, check.integer(low, `${field}.low`, 0, last), last) - low + 1;
  return Array.from({ length }, (_, place) => low + place);
}

/** An indexed picture whose palette turns with time. Only pixels that can change are redrawn. */
export class PaletteCycle extends Renderer {
  readonly #raw: RawCycle;
  #time = 0;
  #speed = 1;
  #playing = true;
  #blend = false;
  #changed = false;
  #palette: Uint8Array;
  #shownPalette = new Uint8ClampedArray(0);
  #ranges: readonly CycleRange[] = [];
  #fade: Readonly<Fade> | null = null;

  /** Copies `picture`. The frame has its size. */
  constructor(picture: IndexedBitmap);
  constructor(picture: IndexedBitmap, extra?: unknown) {
    check.nothingMore(extra, 'new PaletteCycle(picture)');
    const width = check.side(check.object(picture, 'picture').width, 'picture.width');
    const height = check.side(picture.height, 'picture.height');
    // A picture may carry fields of its owner's, but these would be mistaken for options.
    const misplaced = ['time', 'speed', 'playing', 'blend', 'fade'].find((name) => name in picture);
    if (misplaced) throw new TypeError(`picture has no option "${misplaced}": set it on the PaletteCycle`);
    const indices = check.bytes(picture.indices, 'picture.indices');
    if (indices.length !== width * height)
      check.outOfRange('picture.indices.length', `${width * height}`, indices.length);
    const palette = copyOfPalette(picture.palette, 'picture.palette');
    const raw = new RawCycle(width, height, outsideHeap(indices), palette);
    super(raw.frame(), width, height, raw);
    this.#raw = raw;
    this.#palette = palette;
    this._construct(() => {
      this.ranges = picture.ranges;
    });
  }

  /** The moment to show, in seconds. It may be negative. */
  get time(): number {
    return this.#time;
  }

  set time(seconds: number) {
    this.#time = check.finite(seconds, 'time');
  }

  /** What `advance` multiplies by. Default 1; 0 holds still, and a negative one runs backward. */
  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    this.#speed = check.finite(speed, 'speed');
  }

  /** Whether `advance` moves the time. Default true. */
  get playing(): boolean {
    return this.#playing;
  }

  set playing(playing: boolean) {
    this.#playing = check.boolean(playing, 'playing');
  }

  /** Whether colours mix from one step to the next. Default false. */
  get blend(): boolean {
    return this.#blend;
  }

  set blend(blend: boolean) {
    this.#blend = check.boolean(blend, 'blend');
  }

  /** Whether the last `render()` changed any pixel. If not, you can skip showing or uploading the frame. */
  get changed(): boolean {
    return this.#changed;
  }

  /** A copy of the base palette, RGBA. Assign another of the same length to change it. */
  get palette(): Uint8Array {
    return this.#palette.slice();
  }

  set palette(palette: Uint8Array | Uint8ClampedArray) {
    const copy = copyOfPalette(palette, 'palette', this.#palette.length);
    this._alive(this.#raw).set_palette(copy);
    this.#palette = copy;
  }

  /** The palette of the last rendered frame, RGBA. It is a view of wasm memory, as `pixels` is, and only for reading. */
  get shownPalette(): Uint8ClampedArray<ArrayBuffer> {
    if (this._alive(this.#shownPalette).length === 0) {
      this.#shownPalette = this._view(
        Uint8ClampedArray<ArrayBuffer>,
        this.#raw.shown_palette_address(),
        this.#palette.length,
      );
    }
    return this.#shownPalette;
  }

  /** The ranges. Assign a new list to change them. */
  get ranges(): readonly Readonly<CycleRange>[] {
    return this.#ranges;
  }

  set ranges(ranges: readonly CycleRange[]) {
    const given = check.list(ranges, 'ranges', CYCLE_RANGES);
    const records = new Float64Array(given.length * RANGE_LENGTH);
    const allEntries: number[] = [];
    const kept = given.map((range, place) => {
      const field = `ranges[${place}]`;
      const entries = entriesOf(check.object(range, field), field, this.#palette.length / 4 - 1);
      const { rate, mode = 'forward' } = range;
      writeRange(records, place * RANGE_LENGTH, { rate, mode, length: entries.length }, field);
      allEntries.push(...entries);
      return Object.freeze(
        'entries' in range ? { ...range, entries: Object.freeze(entries) as number[] } : { ...range },
      );
    });
    this._alive(this.#raw).set_ranges(records, new Uint8Array(allEntries));
    this.#ranges = Object.freeze(kept);
  }

  /** A mix toward another palette, for day and night or team colours. Default null. Assign a new one to change it. */
  get fade(): Readonly<Fade> | null {
    return this.#fade;
  }

  set fade(fade: Fade | null) {
    if (fade === null) {
      this._alive(this.#raw).clear_fade();
      this.#fade = null;
      return;
    }
    const { amount } = check.options(fade, 'fade', ['palette', 'amount']);
    const palette = copyOfPalette(fade.palette, 'fade.palette', this.#palette.length);
    this._alive(this.#raw).set_fade(palette, check.number(amount, 'fade.amount'));
    this.#fade = Object.freeze({ palette, amount });
  }

  /** Moves `time` on by `seconds × speed`, if `playing`. */
  advance(seconds: number): void {
    const step = check.finite(this._alive(seconds), 'seconds') * this.#speed;
    if (this.#playing) this.time = this.#time + step;
  }

  /** Draws the frame for `time` and returns `pixels`. */
  render(): Uint32Array<ArrayBuffer> {
    this.#changed = this._alive(this.#raw).render(this.#time, this.#blend);
    return this._currentPixels();
  }
}
