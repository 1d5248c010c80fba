import { RawStage } from '../build/renderers/raw.js';
import * as check from './check.js';
import { keptColor, pixelOf } from './color.js';
import type { Color } from './data.js';
import { LiveImage, Renderer } from './renderer.js';
import { StageQueue } from './stage-queue.js';
import type { Source } from './texture.js';
import { heap, heapDoubles } from './wasm.js';

/** A size in pixels. */
export interface Size {
  /** Across. */
  width: number;
  /** Down. */
  height: number;
}

/** What `new Stage` takes. The frame is 1 to 8192 pixels a side. */
export interface StageOptions extends Size {
  /** The size that coordinates refer to. Default null: the frame's. */
  virtual?: Size | null;
  /** What each frame starts from. Default transparent. */
  background?: Color;
}

/** How `Stage.text` draws. */
export interface TextOptions {
  /** The higher is drawn on top, and ties go by the order of the calls. Default 0. */
  order?: number;
  /** The side of a font pixel: a whole number from 1 to 1024. Default 1. */
  scale?: number;
  /** Which part of each line lies at x. Default `'left'`. */
  align?: 'left' | 'center' | 'right';
  /** The colour of a border of one font pixel. Default none. */
  outline?: Color;
}

/** How `Stage.draw` draws. */
export interface DrawOptions {
  /** The higher is drawn on top, and ties go by the order of the calls. Default 0. */
  order?: number;
  /** The part of the source to draw, in whole texels within it. Default: all of it. */
  crop?: { x: number; y: number; width: number; height: number };
  /** The width to stretch to, by nearest texel. Default: the crop's. */
  width?: number;
  /** The height to stretch to. Default: the crop's. */
  height?: number;
  /** Swaps left and right. */
  flipX?: boolean;
  /** Swaps top and bottom. */
  flipY?: boolean;
  /** From 0 to 1. It multiplies the source's alpha. Default 1. */
  opacity?: number;
}

// The kinds of record. bindings/renderers/src/stage.rs reads them.
const [RECT, LINE, TEXT, IMAGE] = [0, 1, 2, 3];
const TEXT_OPTIONS = ['order', 'scale', 'align', 'outline'];
const DRAW_OPTIONS = ['order', 'crop', 'width', 'height', 'flipX', 'flipY', 'opacity'];
const ALIGNMENTS = ['left', 'center', 'right'];
const NO_OPTIONS = {};

const whole = (value: number, field: string, least = -1e9): number =>
  Math.round(Math.max(least, Math.min(check.finite(value, field), 1e9)));

const checkText = (text: string): string =>
  typeof text === 'string' ? text : check.wrongType('text', 'a string', text);

// A game names the same few colours in every frame, and parsing one allocates.
const parsedColors = new Map<string, number>();

function cachedPixelOf(color: Color, field: string): number {
  if (typeof color !== 'string') return pixelOf(color, field);
  let pixel = parsedColors.get(color);
  if (pixel === undefined) {
    pixel = pixelOf(color, field);
    if (parsedColors.size === 1024) parsedColors.clear();
    parsedColors.set(color, pixel);
  }
  return pixel;
}

/**
 * Draws sprites, shapes and text in a virtual resolution, and scales the result to its frame. The drawing calls only
 * queue, and `render()` empties the queue. Positions and sizes round to whole virtual pixels.
 */
export class Stage extends Renderer {
  readonly #raw: RawStage;
  readonly #queue: StageQueue;
  #virtual: Readonly<Size> | null = null;
  #background: Color = 'transparent';
  #backgroundPixel = 0;

  /** A stage with nothing queued. */
  constructor(options: StageOptions) {
    heap();
    check.options(options, 'options', ['width', 'height', 'virtual', 'background']);
    const [width, height] = [check.side(options.width, 'width'), check.side(options.height, 'height')];
    const raw = new RawStage(width, height);
    const queue = new StageQueue(raw);
    super(raw.frame(), width, height, queue);
    this.#raw = raw;
    this.#queue = queue;
    this._construct(() => {
      if (options.virtual !== undefined) this.virtual = options.virtual;
      if (options.background !== undefined) this.background = options.background;
    });
  }

  /** The size that `text` takes, without its outline. Characters stand 6 font pixels apart, and lines 9. */
  static measure(text: string, scale = 1): Size {
    check.integer(scale, 'scale', 1, 1024);
    const lines = checkText(text).split('\n');
    const longest = lines.reduce((most, line) => Math.max(most, [...line].length), 0);
    return { width: Math.max(0, 6 * longest - 1) * scale, height: (9 * lines.length - 1) * scale };
  }

  /** The size that coordinates refer to, or null for the frame's. A larger frame repeats pixels; a smaller averages. */
  get virtual(): Readonly<Size> | null {
    return this.#virtual;
  }

  set virtual(given: Size | null) {
    const size = given === null ? null : check.options(given, 'virtual', ['width', 'height']);
    const width = size ? check.side(size.width, 'virtual.width') : 0;
    const height = size ? check.side(size.height, 'virtual.height') : 0;
    this._alive(this.#raw).set_virtual_size(width, height);
    this.#virtual = size && Object.freeze({ width, height });
  }

  /** What each frame starts from. */
  get background(): Color {
    return this.#background;
  }

  set background(color: Color) {
    this.#backgroundPixel = this._alive(pixelOf(color, 'background'));
    this.#background = keptColor(color);
  }

  /** Changes the frame's size, and keeps `virtual`. A frame of a new size is transparent until the next `render()`. */
  resize(width: number, height: number): void {
    this._alive(this.#raw).resize(check.side(width, 'width'), check.side(height, 'height'));
    if (width !== this.width || height !== this.height) this._resized(width, height);
  }

  /** Queues one pixel. The higher `order` is drawn on top. */
  pixel(x: number, y: number, color: Color, order = 0): void {
    this.fillRect(x, y, 1, 1, color, order);
  }

  /** Queues a filled rectangle. A size of 0 or less draws nothing. The higher `order` is drawn on top. */
  fillRect(x: number, y: number, width: number, height: number, color: Color, order = 0): void {
    this.#shape(RECT, order, whole(x, 'x'), whole(y, 'y'), whole(width, 'width', 0), whole(height, 'height', 0), color);
  }

  /** Queues a line one pixel wide that includes both ends. The higher `order` is drawn on top. */
  line(x0: number, y0: number, x1: number, y1: number, color: Color, order = 0): void {
    this.#shape(LINE, order, whole(x0, 'x0'), whole(y0, 'y0'), whole(x1, 'x1'), whole(y1, 'y1'), color);
  }

  /** Queues text whose top is at `y`. The font has printable ASCII and ♥★←↑→↓×°; `\n` starts a line; others are boxes. */
  text(text: string, x: number, y: number, color: Color, options: TextOptions = NO_OPTIONS): void {
    const { order = 0, scale = 1, align = 'left', outline } = check.options(options, 'options', TEXT_OPTIONS);
    const pixel = cachedPixelOf(color, 'color');
    const outlinePixel = outline === undefined ? 0 : cachedPixelOf(outline, 'outline');
    const alignment = check.choice(align, 'align', ALIGNMENTS);
    check.integer(scale, 'scale', 1, 1024);
    let length = checkText(text).length;
    for (let unit = 0; unit < text.length; unit++) if ((text.codePointAt(unit) as number) > 0xffff) length--;

    let at = this.#begin(TEXT, order, whole(x, 'x'), whole(y, 'y'), 5, length);
    const record = heapDoubles();
    record[at++] = pixel;
    record[at++] = outlinePixel;
    record[at++] = scale;
    record[at++] = alignment;
    record[at++] = length;
    for (let unit = 0; unit < text.length; unit++) {
      record[at] = text.codePointAt(unit) as number;
      if (record[at++] > 0xffff) unit++;
    }
  }

  /**
   * Queues `source` with its top left corner at (x, y). A `Texture` or a renderer is read at `render()`. A plain
   * `Bitmap` is copied at its first use and remembered, so use a `Texture` for pixels that change.
   */
  draw(source: Source, x = 0, y = 0, options: DrawOptions = NO_OPTIONS): void {
    const {
      order = 0,
      crop,
      flipX = false,
      flipY = false,
      opacity = 1,
    } = check.options(options, 'options', DRAW_OPTIONS);
    if (source === this) throw new TypeError('source cannot be this stage: a renderer cannot be its own source');
    if (source instanceof LiveImage) void source._texture;
    const place = this._alive(this.#queue).placeOf(source);
    const hasCrop = crop !== undefined && check.object(crop, 'crop');
    const cropX = hasCrop ? check.integer(crop.x, 'crop.x', 0, source.width - 1) : 0;
    const cropY = hasCrop ? check.integer(crop.y, 'crop.y', 0, source.height - 1) : 0;
    const cropWidth = hasCrop ? check.integer(crop.width, 'crop.width', 1, source.width - cropX) : 0;
    const cropHeight = hasCrop ? check.integer(crop.height, 'crop.height', 1, source.height - cropY) : 0;
    const width = options.width === undefined ? -1 : whole(options.width, 'width', 0);
    const height = options.height === undefined ? -1 : whole(options.height, 'height', 0);
    const flips = Number(check.boolean(flipX, 'flipX')) + 2 * Number(check.boolean(flipY, 'flipY'));
    check.within(opacity, 'opacity', 0, 1);

    let at = this.#begin(IMAGE, order, whole(x, 'x'), whole(y, 'y'), 9);
    const record = heapDoubles();
    record[at++] = place;
    record[at++] = cropX;
    record[at++] = cropY;
    record[at++] = cropWidth;
    record[at++] = cropHeight;
    record[at++] = width;
    record[at++] = height;
    record[at++] = flips;
    record[at] = opacity;
  }

  /** Draws the queue from the lowest order to the highest, empties it, and returns `pixels`. It allocates nothing. */
  render(): Uint32Array<ArrayBuffer> {
    this._alive(this.#queue).render(this.#backgroundPixel);
    return this.pixels;
  }

  #shape(kind: number, order: number, x: number, y: number, across: number, down: number, color: Color): void {
    const pixel = cachedPixelOf(color, 'color');
    const at = this.#begin(kind, order, x, y, 3);
    const record = heapDoubles();
    record[at] = across;
    record[at + 1] = down;
    record[at + 2] = pixel;
  }

  /** Starts a record, and gives the index of its further `fields`. Nothing may throw until they are written. */
  #begin(kind: number, order: number, x: number, y: number, fields: number, characters = 0): number {
    check.finite(order, 'order');
    const at = this._alive(this.#queue).add(4 + fields, characters);
    const record = heapDoubles();
    record[at] = kind;
    record[at + 1] = order;
    record[at + 2] = x;
    record[at + 3] = y;
    return at + 4;
  }
}
