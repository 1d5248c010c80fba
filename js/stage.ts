import { RawStage } from '../build/renderers/raw.js';
import * as check from './check.js';
import { keptColor, pixelOf } from './color.js';
import type { Color } from './data.js';
import { checkDrawOptions, checkPart, type DrawOptions } from './draw-options.js';
import type { Font } from './font.js';
import { CALLS, FONT_ADVANCE, FONT_LINE_HEIGHT, TEXT_OPTIONS, TEXT_SCALE } from './generated/constants.js';
import {
  IMAGE_CALL_LENGTH,
  LINE_CALL_LENGTH,
  PLAIN_IMAGE_CALL_LENGTH,
  RECT_CALL_LENGTH,
  TEXT_CALL_LENGTH,
  writeImageCall,
  writeLineCall,
  writePlainImageCall,
  writeRectCall,
  writeTextCall,
} from './generated/records.js';
import { LiveImage, Renderer } from './renderer.js';
import { keptPalette } from './stage-palette.js';
import { StageQueue } from './stage-queue.js';
import { type Held, StageSources } from './stage-sources.js';
import type { Source } from './texture.js';
import { countCodePoints, measure, spelt, typefaceOf, writeCodePoints } from './typeface.js';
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
  /** 1 to 256 colours that each frame is limited to: a list, or an `IndexedBitmap`'s palette. Default null: any. */
  palette?: readonly Color[] | Uint8Array | Uint8ClampedArray | null;
  /** Whether the palette's colours are mixed in an ordered pattern. Default false. */
  dither?: boolean;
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
  /** It always shows as it was at its first use, when it is copied for all stages. Default: the built-in font. */
  font?: Font | null;
  /** The width in pixels past which a line breaks: at a space, or inside a word that cannot fit. Default none. */
  wrap?: number | null;
}

const [RECT, LINE, TEXT, IMAGE] = (['rect', 'line', 'text', 'image'] as const).map((call) => CALLS.indexOf(call));
const PLAIN_IMAGE = CALLS.indexOf('plainImage');
const NO_OPTIONS = {};
const TEXT_AND_FONT = [...TEXT_OPTIONS, 'font'];

/**
 * Draws sprites, shapes and text in a virtual resolution, and scales the result to its frame. The drawing calls only
 * queue, and `render()` empties the queue. Positions and sizes round to whole virtual pixels.
 */
export class Stage extends Renderer {
  readonly #raw: RawStage;
  readonly #queue: StageQueue;
  readonly #sources: StageSources;
  #virtual: Readonly<Size> | null = null;
  #background: Color = 'transparent';
  #palette: readonly Color[] | null = null;
  #dither = false;

  /** A stage with nothing queued. */
  constructor(options: StageOptions) {
    heap();
    check.options(options, 'options', ['width', 'height', 'virtual', 'background', 'palette', 'dither']);
    const [width, height] = [check.side(options.width, 'width'), check.side(options.height, 'height')];
    const raw = new RawStage(width, height);
    const sources = new StageSources(raw);
    super(raw.frame(), width, height, raw, sources);
    this.#raw = raw;
    this.#queue = new StageQueue(raw);
    this.#sources = sources;
    this._construct(() => {
      if (options.virtual !== undefined) this.virtual = options.virtual;
      if (options.background !== undefined) this.background = options.background;
      if (options.palette !== undefined) this.palette = options.palette;
      if (options.dither !== undefined) this.dither = options.dither;
    });
  }

  /**
   * The size that `text` takes with these options, or at this scale, without its outline. The built-in font's
   * characters stand 6 font pixels apart, and its lines 9. It needs `init()` only for `font` and `wrap`.
   */
  static measure(text: string, options: number | TextOptions = 1): Size {
    const given = typeof options === 'object' ? check.options(options, 'options', TEXT_AND_FONT) : { scale: options };
    if ((given.font ?? given.wrap ?? null) !== null) return measure(text, given);
    // It is worked out here, from the font's own figures, so that it needs no `init()`.
    const { scale = 1 } = given;
    check.integer(scale, 'scale', 1, TEXT_SCALE);
    const lines = spelt(text, null).split('\n');
    const longest = lines.reduce((most, line) => Math.max(most, [...line].length), 0);
    return {
      width: Math.max(0, FONT_ADVANCE * longest - 1) * scale,
      height: (FONT_LINE_HEIGHT * lines.length - 1) * scale,
    };
  }

  /** The size that coordinates refer to, or null for the frame's. A larger frame repeats pixels; a smaller averages. */
  get virtual(): Readonly<Size> | null {
    return this.#virtual;
  }

  set virtual(given: Size | null) {
    const size = given === null ? null : check.options(given, 'virtual', ['width', 'height']);
    const kept = size && {
      width: check.side(size.width, 'virtual.width'),
      height: check.side(size.height, 'virtual.height'),
    };
    this._alive(this.#raw).set_virtual_size(kept?.width, kept?.height);
    this.#virtual = kept && Object.freeze(kept);
  }

  /** What each frame starts from. */
  get background(): Color {
    return this.#background;
  }

  set background(color: Color) {
    this._alive(this.#raw).set_background(pixelOf(color, 'background'));
    this.#background = keptColor(color);
  }

  /** The colours that each frame is limited to, or null. A pixel takes the nearest, and keeps its alpha. */
  get palette(): readonly Color[] | null {
    return this.#palette;
  }

  set palette(given: readonly Color[] | Uint8Array | Uint8ClampedArray | null) {
    const kept = given === null ? null : keptPalette(given);
    this._alive(this.#raw).set_palette(kept && Uint32Array.from(kept, (color) => pixelOf(color, 'palette')));
    this.#palette = kept;
  }

  /** Whether a colour that the palette lacks is mixed from those that it has, in an ordered pattern of 4×4 pixels. */
  get dither(): boolean {
    return this.#dither;
  }

  set dither(dither: boolean) {
    this._alive(this.#raw).set_dither(check.boolean(dither, 'dither'));
    this.#dither = dither;
  }

  /** Changes the frame's size, and keeps `virtual`. A frame of a new size is transparent until the next `render()`. */
  resize(width: number, height: number): void {
    this._alive(this.#raw).resize(check.side(width, 'width'), check.side(height, 'height'));
    if (width !== this.width || height !== this.height) this._resized(width, height);
  }

  /** Queues one pixel. The higher `order` is drawn on top. */
  pixel(x: number, y: number, color: Color, order?: number): void;
  pixel(x: number, y: number, color: Color, order = 0, extra?: unknown): void {
    check.nothingMore(extra, 'pixel(x, y, color, order)');
    this.fillRect(x, y, 1, 1, color, order);
  }

  /** Queues a filled rectangle. A size of 0 or less draws nothing. The higher `order` is drawn on top. */
  fillRect(x: number, y: number, width: number, height: number, color: Color, order?: number): void;
  fillRect(x: number, y: number, width: number, height: number, color: Color, order = 0, extra?: unknown): void {
    check.nothingMore(extra, 'fillRect(x, y, width, height, color, order)');
    const at = this._alive(this.#queue).begin(RECT, RECT_CALL_LENGTH);
    writeRectCall(heapDoubles(), at, x, y, width, height, color, order);
    this.#queue.end(RECT_CALL_LENGTH);
  }

  /** Queues a line one pixel wide that includes both ends. The higher `order` is drawn on top. */
  line(x0: number, y0: number, x1: number, y1: number, color: Color, order?: number): void;
  line(x0: number, y0: number, x1: number, y1: number, color: Color, order = 0, extra?: unknown): void {
    check.nothingMore(extra, 'line(x0, y0, x1, y1, color, order)');
    const at = this._alive(this.#queue).begin(LINE, LINE_CALL_LENGTH);
    writeLineCall(heapDoubles(), at, x0, y0, x1, y1, color, order);
    this.#queue.end(LINE_CALL_LENGTH);
  }

  /** Queues text whose top is at `y`. `\n` starts a line. The built-in font has printable ASCII and ♥★←↑→↓×°. */
  text(text: string, x: number, y: number, color: Color, options?: TextOptions): void;
  text(given: string, x: number, y: number, color: Color, options: TextOptions = NO_OPTIONS, extra?: unknown): void {
    check.nothingMore(extra, 'text(text, x, y, color, options)');
    const { font = null } = check.options(options, 'options', TEXT_AND_FONT);
    const text = spelt(given, font);
    const length = countCodePoints(text);
    const place = font === null ? 0 : this._alive(this.#queue).placeOf(typefaceOf(font));
    const at = this._alive(this.#queue).begin(TEXT, TEXT_CALL_LENGTH, length);
    writeTextCall(heapDoubles(), at, length, place, x, y, color, options);
    writeCodePoints(heapDoubles(), at + TEXT_CALL_LENGTH, text);
    this.#queue.end(TEXT_CALL_LENGTH, length);
  }

  /**
   * Queues `source` with its top left corner, or its region's pivot, at (x, y). A `Texture` or a renderer is read at
   * `render()`. A plain `Bitmap` always shows as it was when this stage was first given it, so use a `Texture` for
   * pixels that change. The same goes for a mask.
   */
  draw(source: Source, x?: number, y?: number, options?: DrawOptions): void;
  draw(source: Source, x = 0, y = 0, options: DrawOptions = NO_OPTIONS, extra?: unknown): void {
    if (options !== NO_OPTIONS) checkDrawOptions(options);
    check.nothingMore(extra, 'draw(source, x, y, options)');
    if (options === NO_OPTIONS) this.#drawPlain(source, x, y);
    else this.#drawWith(source, x, y, options);
  }

  /** Draws the queue from the lowest order to the highest, empties it, and returns `pixels`. It allocates nothing. */
  render(): Uint32Array<ArrayBuffer> {
    this._alive(this.#queue).render();
    this.#sources.endFrame();
    return this.pixels;
  }

  #drawPlain(source: Source, x: number, y: number): void {
    const { place } = this.#use(source, 'source');
    const at = this.#queue.begin(PLAIN_IMAGE, PLAIN_IMAGE_CALL_LENGTH);
    writePlainImageCall(heapDoubles(), at, place, x, y);
    this.#queue.end(PLAIN_IMAGE_CALL_LENGTH);
  }

  #drawWith(source: Source, x: number, y: number, options: DrawOptions): void {
    const { mask = null } = options;
    if (mask !== null) this.#sources.steady(mask);
    const held = this.#use(source, 'source');
    const { width, height } = source instanceof LiveImage ? source : held;
    checkPart(options, width, height);
    const maskPlace = mask === null ? null : this.#use(mask, 'mask').place;
    const at = this.#queue.begin(IMAGE, IMAGE_CALL_LENGTH);
    writeImageCall(heapDoubles(), at, held.place, maskPlace, x, y, options);
    this.#queue.end(IMAGE_CALL_LENGTH);
  }

  #use(source: Source, field: string): Readonly<Held> {
    if (source === this) throw new TypeError(`${field} cannot be this stage: a renderer cannot be its own source`);
    return this._alive(this.#sources).use(source instanceof LiveImage ? source._alive(source) : source, field);
  }
}
