import { type Bitmap, PaletteCycle, paletteAt, type Source, Texture } from 'retroraster';
import { entriesOf } from '../ranges';
import { SUNSET } from '../work/daylight';
import type { Painting } from '../work/work';

const MILLISECONDS_POINTED_OUT = 900;

/** Each range in a hue of its own, from dark to light along its entries, and still entries in greys. */
function falseColors({ palette, ranges }: Painting): Uint8ClampedArray {
  const greyOf = (entry: number) => 24 + ((entry * 37) % 80);
  const colors = Uint8ClampedArray.from(palette, (_, at) => (at % 4 === 3 ? 255 : greyOf(at >> 2)));
  for (const [index, entries] of ranges.map(entriesOf).entries()) {
    const hue = [0, 1, 2].map((channel) => 0.6 + 0.4 * Math.cos(index * 0.9 - channel * 2.1));
    for (const [place, entry] of entries.entries()) {
      colors.set(
        hue.map((share) => share * (70 + (200 * (place + 1)) / entries.length)),
        entry * 4,
      );
    }
  }
  return colors;
}

/** The picture on show, and its renderers. */
export class Easel {
  cycle: PaletteCycle;
  showsIndices = false;
  #picture: Painting;
  #hour = SUNSET;
  /** The same picture with nothing cycling, for its indices and for entries that are pointed out. */
  #still: PaletteCycle | undefined;
  #stillShows: unknown;
  #pointed: number[] = [];
  #pointingUntil = 0;
  #original: Texture | undefined;

  constructor(picture: Painting) {
    this.cycle = new PaletteCycle(picture);
    this.#picture = picture;
  }

  get picture(): Painting {
    return this.#picture;
  }

  set picture(picture: Painting) {
    const old = this.#picture;
    if (picture === old) return;
    if (picture.indices === old.indices && picture.palette.length === old.palette.length) {
      this.cycle.ranges = picture.ranges;
    } else {
      const { time, playing, speed, blend } = this.cycle;
      const next = Object.assign(new PaletteCycle(picture), { time, playing, speed, blend });
      for (const renderer of [this.cycle, this.#still]) renderer?.free();
      [this.cycle, this.#still] = [next, undefined];
    }
    this.#picture = picture;
    this.#pointingUntil = 0;
    this.hour = this.#hour;
  }

  get hour(): number {
    return this.#hour;
  }

  set hour(hour: number) {
    this.#hour = hour;
    this.cycle.palette = paletteAt(this.#picture, hour);
  }

  /** Shows a bitmap in the picture's place, or with none the picture again. */
  set original(bitmap: Bitmap | undefined) {
    this.#original?.free();
    this.#original = bitmap && new Texture(bitmap);
  }

  /** The picture with the time of day as its palette, and the speed in its rates. */
  asShown(picture: Painting): Painting {
    const ranges = picture.ranges.map((range) => ({ ...range, rate: range.rate * (this.cycle.speed || 1) }));
    return { ...picture, palette: paletteAt(picture, this.#hour), ranges };
  }

  /** For a moment, dims every pixel but those of these entries. */
  pointOut(entries: number[]): void {
    this.#pointed = entries;
    this.#pointingUntil = entries.length > 0 ? performance.now() + MILLISECONDS_POINTED_OUT : 0;
  }

  /** Moves on by `seconds`, and gives what to show. */
  play(seconds: number): Source & { changed?: boolean } {
    this.cycle.advance(seconds);
    this.cycle.render();
    const isPointing = performance.now() < this.#pointingUntil;
    if (!isPointing && (this.#original || !this.showsIndices)) return this.#original ?? this.cycle;
    const wanted = isPointing ? this.#pointed : this.#picture;
    if (!this.#still || wanted !== this.#stillShows) {
      this.#still ??= new PaletteCycle({ ...this.#picture, ranges: [] });
      this.#still.palette = isPointing ? this.#dimmed() : falseColors(this.#picture);
      this.#stillShows = wanted;
    }
    this.#still.render();
    return this.#still;
  }

  #dimmed(): Uint8ClampedArray {
    return Uint8ClampedArray.from(this.#picture.palette, (value, at) => {
      if (at % 4 === 3) return 255;
      return this.#pointed.includes(at >> 2) ? 110 + value * 0.6 : value * 0.3;
    });
  }
}
