import type { RawTexture } from '../build/renderers/raw.js';
import type { Bitmap } from './data.js';
import { copyOf } from './source.js';

/** A bitmap's pixels in the module. */
export interface Copy {
  readonly texture: RawTexture;
  users: number;
}

/** Copies of bitmaps, each made once for as many users as are given the same bitmap with the same pixels. */
export class SharedCopies {
  readonly #latest = new WeakMap<Bitmap, Copy>();
  readonly #all = new Set<Copy>();

  /** A copy of the bitmap as it now is, to `release` later. */
  take(bitmap: Bitmap, field: string): Copy {
    const texture = copyOf(bitmap, field);
    let copy = this.#latest.get(bitmap);
    if (copy && this.#all.has(copy) && copy.texture.looks_like(texture)) texture.free();
    else copy = { texture, users: 0 };
    copy.users++;
    this.#latest.set(bitmap, copy);
    this.#all.add(copy);
    return copy;
  }

  release(copy: Copy | undefined): void {
    if (copy && --copy.users === 0 && this.#all.delete(copy)) copy.texture.free();
  }

  free(): void {
    for (const { texture } of this.#all) texture.free();
    this.#all.clear();
  }
}
