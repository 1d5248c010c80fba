/// <reference lib="dom" preserve="true" />
/// <reference lib="es2020" preserve="true" />
/// <reference lib="esnext.disposable" preserve="true" />
import type { RawTexture } from '../build/renderers/raw.js';
import type { Bitmap } from './data.js';
import { heap } from './wasm.js';

// Members that start with `_` are for the package's own files. The mark keeps them clear of a subclass's names.

// A compiled `using` looks for this symbol. TypeScript's takes no other, and esbuild's and Babel's fall back on the same.
if (!Symbol.dispose) Reflect.set(Symbol, 'dispose', Symbol.for('Symbol.dispose'));

/** A view of an image's memory keeps the image from being collected, which would free that memory. */
const owners = new WeakMap<object, LiveImage>();

/** An image in the module's memory. Whatever uses it as a source sees it change. */
export abstract class LiveImage implements Bitmap {
  #texture: RawTexture | null;
  readonly #owned: { free(): void }[];
  #width: number;
  #height: number;
  #pixels = new Uint32Array(0);
  #data = new Uint8ClampedArray(0);
  #imageData: ImageData | undefined;

  /** @internal `free()` frees `texture` and all of `owned`. */
  constructor(texture: RawTexture, width: number, height: number, ...owned: { free(): void }[]) {
    this.#texture = texture;
    this.#owned = [texture, ...owned];
    this.#width = width;
    this.#height = height;
  }

  /** The width in pixels. */
  get width(): number {
    return this.#width;
  }

  /** The height in pixels. */
  get height(): number {
    return this.#height;
  }

  /** The pixels, `0xAABBGGRR`. It is a view of wasm memory, good until the next library call that allocates. */
  get pixels(): Uint32Array<ArrayBuffer> {
    return this._currentPixels();
  }

  /** The same bytes as `pixels`: red, green, blue, alpha. */
  get data(): Uint8ClampedArray<ArrayBuffer> {
    void this.pixels;
    return this.#data;
  }

  /** The same bytes again, for `putImageData`. Throws where `ImageData` does not exist, as in Node. */
  get imageData(): ImageData {
    const { data } = this;
    if (typeof ImageData === 'undefined') throw new Error('There is no ImageData here: use data or pixels');
    this.#imageData ??= this._texture.image_data(data);
    // The bindings allocate to hand an object over, which may have grown the memory and emptied `data`.
    return data.length > 0 ? this.#imageData : this.imageData;
  }

  /** A copy of the pixels that is yours to keep. */
  snapshot(): Bitmap & { data: Uint8ClampedArray<ArrayBuffer> } {
    this._currentPixels();
    return { width: this.#width, height: this.#height, data: this.#data.slice() };
  }

  /** Gives its memory back now, not when it is collected. Safe to repeat. Its pixels stay while anything uses them. */
  free(): void {
    this.#texture = null;
    this._resized(this.#width, this.#height);
    for (const raw of this.#owned.splice(0).reverse()) raw.free();
  }

  /** The same as `free()`, for `using`. */
  [Symbol.dispose](): void {
    this.free();
  }

  /** @internal */
  get _texture(): RawTexture {
    if (!this.#texture) throw new Error('This renderer or texture was used after free()');
    return this.#texture;
  }

  /** @internal Gives `value`, or throws after `free()`. */
  _alive<T>(value: T): T {
    void this._texture;
    return value;
  }

  /** @internal */
  _currentPixels(): Uint32Array<ArrayBuffer> {
    // Growing the memory empties every view of it.
    if (this.#pixels.length === 0) {
      const address = this._texture.address();
      this.#pixels = this._view(Uint32Array, address, this.#width * this.#height);
      this.#data = this._view(Uint8ClampedArray, address, this.#pixels.byteLength);
      this.#imageData = undefined;
    }
    return this.#pixels;
  }

  /** @internal A view of memory that this object owns. Every one that callers get is made here. */
  _view<T extends object>(
    Type: new (buffer: ArrayBuffer, address: number, length: number) => T,
    address: number,
    length: number,
  ): T {
    const view = new Type(heap(), address, length);
    owners.set(view, this);
    return view;
  }

  /** @internal Makes `free()` free this too, before what it owns already. */
  _own(owned: { free(): void }): void {
    this.#owned.push(owned);
  }

  /** @internal To be called when the frame has moved in memory. */
  _resized(width: number, height: number): void {
    this.#width = width;
    this.#height = height;
    this.#pixels = new Uint32Array(0);
  }

  /** @internal Runs the rest of a constructor, and frees what was made if that throws. */
  _construct<T>(rest: () => T): T {
    try {
      return rest();
    } catch (error) {
      this.free();
      throw error;
    }
  }
}

/** What `Mode7`, `PaletteCycle`, `Raycaster` and `Stage` have in common. Each can be a source for another. */
export abstract class Renderer extends LiveImage {
  /** Draws a frame and returns `pixels`. It allocates nothing. */
  abstract render(): Uint32Array<ArrayBuffer>;
}
