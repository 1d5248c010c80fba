import { type Bitmap, type Mode7, Texture } from 'retroraster';

const SUN = { angle: -2.2, strength: 0.55 };

/** The heights under the race. While it is flat it has no texture, and costs nothing. */
export class Land {
  readonly #floor: Mode7;
  #draw: () => Bitmap;
  #image: Texture | undefined;
  #scale = 0;

  /** `draw` gives the heights, and is called when they are first needed. */
  constructor(floor: Mode7, draw: () => Bitmap) {
    this.#floor = floor;
    this.#draw = draw;
  }

  /** The height of the highest ground. */
  get scale(): number {
    return this.#scale;
  }

  set scale(scale: number) {
    this.#scale = scale;
    if (scale > 0) this.#image ??= new Texture(this.#draw());
    this.#floor.heights = this.#image && scale > 0 ? { image: this.#image, scale, sun: SUN } : null;
  }

  /** Gives it other heights. */
  reshape(draw: () => Bitmap): void {
    this.#image?.free();
    this.#image = undefined;
    this.#draw = draw;
    this.scale = this.#scale;
  }

  /** How high the ground is at a place. */
  at(x: number, y: number): number {
    return this.#scale > 0 ? this.#floor.heightAt(x, y) : 0;
  }
}
