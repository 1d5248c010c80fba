// Sprites that are drawn anew for each size that they show at, so that one texel is one pixel.
import { type Bitmap, type Mode7, type Sprite, Texture } from 'retroraster';
import type { Point } from '../math';

/** Sizes from one to twice that. */
const STEPS_AN_OCTAVE = 6;
/** The least and the most detail, in steps. Nearer than the most, a sprite is enlarged as usual. */
const [COARSEST, FINEST] = [-18, 6];
const MOST_KEPT = 1500;

export class FittedArt {
  readonly #floor: Mode7;
  readonly #texelSize: number;
  readonly #draw: (pose: number, detail: number) => Bitmap;
  readonly #kept = new Map<number, Texture>();

  /** `texelSize` is the side in the world of a texel at detail 1. */
  constructor(floor: Mode7, texelSize: number, draw: (pose: number, detail: number) => Bitmap) {
    this.#floor = floor;
    this.#texelSize = texelSize;
    this.#draw = draw;
  }

  /** How far ahead of the camera a place is. */
  depthOf({ x, y }: Point): number {
    const { camera } = this.#floor;
    return (x - camera.x) * Math.cos(camera.angle) + (y - camera.y) * Math.sin(camera.angle);
  }

  /** Gives a sprite its picture and its size for where it now stands. A pose is a whole number. */
  dress(sprite: Sprite, pose: number): void {
    const { camera, width } = this.#floor;
    const pixel = (Math.max(1, this.depthOf(sprite)) * Math.tan(camera.fov / 2) * 2) / width;
    const wanted = Math.round(Math.log2(this.#texelSize / pixel) * STEPS_AN_OCTAVE);
    const size = Math.max(COARSEST, Math.min(FINEST, wanted));
    const detail = 2 ** (size / STEPS_AN_OCTAVE);
    const key = pose * 32 + size - COARSEST;
    // A sprite keeps its own picture alive, so forgetting them all is safe.
    if (this.#kept.size > MOST_KEPT) this.#kept.clear();
    if (!this.#kept.has(key)) this.#kept.set(key, new Texture(this.#draw(pose, detail)));
    sprite.image = this.#kept.get(key) as Texture;
    sprite.texelSize = size === wanted ? pixel : this.#texelSize / detail;
  }
}
