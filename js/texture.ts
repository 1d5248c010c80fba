import { RawTexture } from '../build/renderers/raw.js';
import * as check from './check.js';
import { channelsOf, pixelOf } from './color.js';
import type { Bitmap, Color } from './data.js';
import { checkDrawOptions, checkPart, type DrawOptions } from './draw-options.js';
import { writeTextureCall } from './generated/records.js';
import { mailbox } from './mailbox.js';
import { LiveImage, type Renderer } from './renderer.js';
import { copyOf, steadied, withSource } from './source.js';
import type { Size } from './stage.js';
import { heap, heapDoubles } from './wasm.js';

/** An image for a renderer to use. A `Bitmap` is copied once; a `Texture` or another renderer stays live. */
export type Source = Bitmap | Texture | Renderer;

const whole = (value: number, field: string, least = -1e9): number =>
  Math.floor(check.within(value, field, least, 1e9));

const NO_OPTIONS = {};

/** A canvas, an `<img>` or an indexed picture has a size too, and must not pass for a blank. */
const isSize = (given: Bitmap | Size): boolean =>
  typeof given === 'object' &&
  given !== null &&
  !('data' in given) &&
  Object.keys(given).sort().join() === 'height,width';

function blank({ width, height }: Size): RawTexture {
  heap();
  return new RawTexture(check.side(width, 'width'), check.side(height, 'height'));
}

/** An image that renderers share and that you can read and paint. A change shows in the next frame. */
export class Texture extends LiveImage {
  #isExposed = false;

  /** Copies `bitmap`. Given just `{ width, height }`, it is transparent. */
  constructor(bitmap: Bitmap | Size);
  constructor(bitmap: Bitmap | Size, extra?: unknown) {
    // Two numbers in place of a bitmap are the likelier mistake, and have a message of its own.
    if (typeof bitmap === 'object') check.nothingMore(extra, 'new Texture(bitmap)');
    super(isSize(bitmap) ? blank(bitmap) : copyOf(bitmap as Bitmap, 'bitmap'), bitmap.width, bitmap.height);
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

  /** Draws `source` as `Stage.draw` does, but at once, and in the texel that holds (x, y). `order` has no effect. */
  draw(source: Source, x?: number, y?: number, options?: DrawOptions): void;
  draw(source: Source, x = 0, y = 0, options: DrawOptions = NO_OPTIONS, extra?: unknown): void {
    const mask = steadied(checkDrawOptions(options).mask ?? null);
    check.nothingMore(extra, 'draw(source, x, y, options)');
    withSource(source, 'source', (texture) => {
      checkPart(options, source.width, source.height);
      const at = mailbox();
      writeTextureCall(heapDoubles(), at, whole(x, 'x'), whole(y, 'y'), options);
      if (mask === null) this._texture.draw(texture);
      else withSource(mask, 'mask', (over) => this._texture.draw_masked(texture, over));
    });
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
