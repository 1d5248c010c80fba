import { type CycleRange, type Display, type IndexedBitmap, PaletteCycle } from 'retroraster';
import type { Shaped } from '../pixel-shape';
import { type Daylight, fadeAt } from './daylight';
import { Stretcher } from './stretch';

const MILLISECONDS_POINTED_OUT = 900;

/** The picture on show, and its renderers. */
export class Easel {
  readonly cycle: PaletteCycle;
  readonly name: string;
  readonly #daylight: Daylight;
  readonly #stretcher: Stretcher | undefined;
  #picture: IndexedBitmap & Shaped;
  #shown: PaletteCycle | undefined;
  /** The same picture with nothing cycling, so that an entry's pixels hold still while they are pointed out. */
  #still: PaletteCycle | undefined;
  #pointingUntil = 0;

  constructor(picture: IndexedBitmap & Shaped, name: string, daylight: Daylight) {
    this.cycle = new PaletteCycle(picture);
    this.#stretcher = picture.pixelAspect ? new Stretcher(picture) : undefined;
    this.name = name;
    this.#picture = picture;
    this.#daylight = daylight;
  }

  /** The picture, with the ranges as edited. */
  get picture(): IndexedBitmap & Shaped {
    return this.#picture;
  }

  setRanges(ranges: CycleRange[]): void {
    this.cycle.ranges = ranges;
    this.#picture = { ...this.#picture, ranges };
    this.#pointingUntil = 0;
  }

  setHour(hour: number): void {
    this.cycle.fade = fadeAt(hour, this.#daylight);
  }

  /** The picture with the time of day mixed into its palette, and the speed into its rates. */
  asShown(): IndexedBitmap & Shaped {
    const { fade, speed } = this.cycle;
    const { palette, ranges } = this.#picture;
    const faded = (value: number, at: number) => (fade ? value + (fade.palette[at] - value) * fade.amount : value);
    const paced = ranges.map((range) => ({ ...range, rate: range.rate * (speed || 1) }));
    return { ...this.#picture, palette: Uint8ClampedArray.from(palette, faded), ranges: paced };
  }

  /** For a moment, dims every pixel but those of these entries. */
  pointOut(entries: number[]): void {
    this.#still ??= new PaletteCycle({ ...this.#picture, ranges: [] });
    this.#still.palette = Uint8ClampedArray.from(this.#picture.palette, (value, at) => {
      if (at % 4 === 3) return 255;
      return entries.includes(at >> 2) ? 110 + value * 0.6 : value * 0.3;
    });
    this.#pointingUntil = entries.length > 0 ? performance.now() + MILLISECONDS_POINTED_OUT : 0;
  }

  /** Moves on by `seconds`, and shows the frame if it has changed. */
  play(seconds: number, display: Display): void {
    const frame = this.#advance(seconds);
    if (frame.changed || frame !== this.#shown) display.present(this.#stretcher?.stretch(frame) ?? frame);
    this.#shown = frame;
  }

  /** The palette entry of the pixel that a click fell on. */
  entryAt(click: MouseEvent, display: Display): number | undefined {
    const place = display.toFrame(click);
    if (!place) return undefined;
    const { width, height, indices } = this.#picture;
    const frame = this.#stretcher?.stage ?? this.cycle;
    const [x, y] = [((place.x + 0.5) * width) / frame.width, ((place.y + 0.5) * height) / frame.height];
    return indices[Math.floor(y) * width + Math.floor(x)];
  }

  #advance(seconds: number): PaletteCycle {
    this.cycle.advance(seconds);
    this.cycle.render();
    if (!this.#still || performance.now() >= this.#pointingUntil) return this.cycle;
    this.#still.render();
    return this.#still;
  }

  free(): void {
    this.cycle.free();
    this.#still?.free();
    this.#stretcher?.stage.free();
  }
}
