import * as check from './check.js';
import { channelsOf, pixelOf } from './color.js';
import type { Bitmap, Color } from './data.js';
import { LiveImage, type Renderer } from './renderer.js';
import { copyOf, withSource } from './source.js';

/** An image for a renderer to use. A `Bitmap` is copied once; a `Texture` or another renderer stays live. */
export type Source = Bitmap | Texture | Renderer;

const whole = (value: number, field: string, least = -1e9): number =>
  Math.floor(check.within(value, field, least, 1e9));

/** An image that renderers share and that you can read and paint. A change shows in the next frame. */
export class Texture extends LiveImage {
  #isExposed = false;

  /** Copies `bitmap`. */
  constructor(bitmap: Bitmap);
  constructor(bitmap: Bitmap, extra?: unknown) {
    // A size in place of a bitmap is the likelier mistake, and has a message of its own.
    if (typeof bitmap === 'object') check.nothingMore(extra, 'new Texture(bitmap)');
    super(copyOf(bitmap, 'bitmap'), bitmap.width, bitmap.height);
  }

  /** The pixels, `0xAABBGGRR`, to read or write. The view is good until the next library call that allocates. */
  override get pixels(): Uint32Array<ArrayBuffer> {
    // The renderers skip work on a texture that they know is opaque, and a write could change that unseen.
    if (!this.#isExposed) this._texture.expose();
    this.#isExposed = true;
    return this._currentPixels();
  }

  /** The colour of the texel that holds the point (x, y), or null off the texture. */
  get(x: number, y: number): [r: number, g: number, b: number, a: number] | null {
    const [column, row] = [Math.floor(check.finite(x, 'x')), Math.floor(check.finite(y, 'y'))];
    const pixels = this._currentPixels();
    if (column < 0 || row < 0 || column >= this.width || row >= this.height) return null;
    return channelsOf(pixels[row * this.width + column]);
  }

  /** Blends `source` over the texture, with its top left corner in the texel that holds (x, y). */
  draw(source: Source, x?: number, y?: number): void;
  draw(source: Source, x = 0, y = 0, extra?: unknown): void {
    check.nothingMore(extra, 'draw(source, x, y)');
    withSource(source, 'source', (texture) => this._texture.draw(texture, whole(x, 'x'), whole(y, 'y')));
  }

  /** Blends a colour over a rectangle. The numbers are rounded down. */
  fillRect(x: number, y: number, width: number, height: number, color: Color): void;
  fillRect(x: number, y: number, width: number, height: number, color: Color, extra?: unknown): void {
    check.nothingMore(extra, 'fillRect(x, y, width, height, color)');
    const pixel = pixelOf(color, 'color');
    this._texture.fill_rect(whole(x, 'x'), whole(y, 'y'), whole(width, 'width', 0), whole(height, 'height', 0), pixel);
  }

  /** Makes a rectangle transparent. The numbers are rounded down. */
  clearRect(x: number, y: number, width: number, height: number): void;
  clearRect(x: number, y: number, width: number, height: number, extra?: unknown): void {
    check.nothingMore(extra, 'clearRect(x, y, width, height)');
    this._texture.clear_rect(whole(x, 'x'), whole(y, 'y'), whole(width, 'width', 0), whole(height, 'height', 0));
  }
}
