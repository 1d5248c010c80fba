import type { Bitmap, Texture } from 'retroraster';
import { shadowed } from '../art/ramp';
import type { Kart } from './race';

const MOST_MARKS = 900;

/** Darkens the map under sliding tyres. The oldest marks wear off, so that the road never turns black. */
export class SkidMarks {
  readonly #map: Texture;
  readonly #clean: Bitmap;
  /** A ring of texel numbers. */
  readonly #marks = new Int32Array(MOST_MARKS).fill(-1);
  #next = 0;

  constructor(map: Texture, clean: Bitmap) {
    this.#map = map;
    this.#clean = clean;
  }

  /** Marks where a kart's back wheels have been over the last `seconds`. */
  leave(kart: Kart, seconds: number): void {
    if (!kart.isSkidding || kart.ground === 'water') return;
    const [sin, cos] = [Math.sin(kart.travel), Math.cos(kart.travel)];
    for (let back = 0; back < kart.speed * seconds; back += 0.8) {
      this.#mark(kart.x - cos * back - sin * 2.8, kart.y - sin * back + cos * 2.8);
      this.#mark(kart.x - cos * back + sin * 2.8, kart.y - sin * back - cos * 2.8);
    }
  }

  #mark(x: number, y: number): void {
    const { width, height } = this.#clean;
    const texel = Math.floor(y) * width + Math.floor(x);
    if (x < 0 || y < 0 || x >= width || y >= height) return;
    if (this.#marks[this.#next] >= 0) this.#paint(this.#marks[this.#next], 0);
    this.#paint(texel, 0.42);
    this.#marks[this.#next] = texel;
    this.#next = (this.#next + 1) % MOST_MARKS;
  }

  #paint(texel: number, darkness: number): void {
    const { width, data } = this.#clean;
    const color = (data[texel * 4] << 16) | (data[texel * 4 + 1] << 8) | data[texel * 4 + 2];
    this.#map.fillRect(texel % width, Math.floor(texel / width), 1, 1, shadowed(color, darkness));
  }
}
