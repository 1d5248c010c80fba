import { contentBox, type Follower, followDevicePixels, setSize } from './backing-store.js';
import * as check from './check.js';
import { fitted, Letterbox } from './letterbox.js';
import { imageDataOf, Staging } from './staging.js';
import type { Source } from './texture.js';
import type { Point } from './view.js';

/** `'fit'` fills as much of the canvas as the frame's shape allows. `'integer'` keeps every pixel the same size. */
export type Scaling = 'fit' | 'integer';

/** What `new Display` takes. */
export interface DisplayOptions {
  /** Default `'fit'`. A frame that is larger than the canvas is always fitted. */
  scaling?: Scaling;
  /**
   * The pixels that the canvas holds. Default `'device'`: the screen's, so that you can draw finely on `context`.
   * With `'frame'` it holds only the frame's and CSS enlarges them, which costs far less.
   */
  backing?: 'device' | 'frame';
}

/** A rectangle of a canvas, in its own pixels. */
export interface Viewport extends Point {
  /** How far it reaches right. */
  width: number;
  /** How far it reaches down. */
  height: number;
}

/**
 * Shows frames on a canvas, crisp and centred. Size a canvas element with CSS, and the display keeps its backing store
 * at whole device pixels. An `OffscreenCanvas` keeps the size that you give it.
 */
export class Display {
  /** The canvas. */
  readonly canvas: HTMLCanvasElement | OffscreenCanvas;
  /** Its 2D context, in the canvas's own pixels, for drawing on top after `present`. */
  readonly context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
  #scaling: Scaling = 'fit';
  /** With the frame's own backing store, nothing is staged. */
  #staging: Staging | undefined;
  readonly #letterbox: Letterbox | undefined;
  #isFreed = false;
  #viewport: Readonly<Viewport> = Object.freeze({ x: 0, y: 0, width: 0, height: 0 });
  readonly #follower: Follower | undefined;

  /** Takes the canvas's 2D context. */
  constructor(canvas: HTMLCanvasElement | OffscreenCanvas, options: DisplayOptions = {}) {
    if (typeof canvas?.getContext !== 'function') check.wrongType('canvas', 'a canvas or an OffscreenCanvas', canvas);
    const { scaling = 'fit', backing = 'device' } = check.options(options, 'options', ['scaling', 'backing']);
    check.choice(backing, 'backing', ['device', 'frame']);
    this.scaling = scaling;
    if (typeof OffscreenCanvas === 'undefined') {
      throw new Error("Display needs a browser. Here, call a renderer's render() and read its data");
    }
    const context = (canvas as HTMLCanvasElement).getContext('2d');
    if (!context) throw new TypeError('canvas already has a context that is not 2D');
    this.canvas = canvas;
    this.context = context;
    if (backing === 'frame') {
      this.#letterbox = 'style' in canvas ? new Letterbox(canvas) : undefined;
      return;
    }
    this.#staging = new Staging();
    // Resizing blanks a canvas, so the last frame is shown again.
    const showAgain = (): void => void (this.#viewport.width > 0 && this.#staging && this.#show(this.#staging));
    this.#follower = 'style' in canvas ? followDevicePixels(canvas, showAgain) : undefined;
  }

  /** How frames are scaled, from the next `present` on. */
  get scaling(): Scaling {
    return this.#scaling;
  }

  set scaling(scaling: Scaling) {
    check.choice(scaling, 'scaling', ['fit', 'integer']);
    this.#scaling = scaling;
  }

  /** Where the last frame lies in the canvas. The rest is transparent. */
  get viewport(): Readonly<Viewport> {
    return this.#viewport;
  }

  /** Shows a renderer's last frame, a texture or a bitmap, with one `putImageData`. */
  present(source: Source): void {
    this.#checkAlive();
    if (!this.#staging) {
      this.#put(imageDataOf(source));
      return;
    }
    this.#staging.put(source);
    this.#follower?.poll();
    this.#show(this.#staging);
  }

  /**
   * The frame's pixel under a pointer event, or null outside the frame.
   * For an `OffscreenCanvas`, give `clientX` and `clientY` in the canvas's own pixels.
   */
  toFrame(pointer: { clientX: number; clientY: number }): Point | null {
    const { canvas } = this;
    this.#checkAlive();
    const frame = this.#staging?.canvas ?? canvas;
    const box =
      'style' in canvas ? contentBox(canvas) : { left: 0, top: 0, width: canvas.width, height: canvas.height };
    const column = ((check.finite(pointer?.clientX, 'pointer.clientX') - box.left) * canvas.width) / box.width;
    const row = ((check.finite(pointer.clientY, 'pointer.clientY') - box.top) * canvas.height) / box.height;
    const x = Math.floor(((column - this.#viewport.x) * frame.width) / this.#viewport.width);
    const y = Math.floor(((row - this.#viewport.y) * frame.height) / this.#viewport.height);
    return x >= 0 && y >= 0 && x < frame.width && y < frame.height ? { x, y } : null;
  }

  /** Stops watching the canvas's size. Safe to repeat. */
  free(): void {
    this.#follower?.stop();
    this.#letterbox?.stop();
    this.#staging = undefined;
    this.#isFreed = true;
  }

  /** The same as `free()`, for `using`. */
  [Symbol.dispose](): void {
    this.free();
  }

  #checkAlive(): void {
    if (this.#isFreed) throw new Error('This Display was used after free()');
  }

  #put(image: ImageData): void {
    const [{ canvas }, { width, height }] = [this, image];
    const isResized = width !== canvas.width || height !== canvas.height;
    if (isResized && 'style' in canvas) {
      canvas.style.padding = '0';
      setSize(canvas, width, height);
    } else if (isResized) Object.assign(canvas, { width, height });
    this.#letterbox?.keep(this.#scaling === 'integer', isResized);
    this.#place(0, 0, width, height);
    this.context.putImageData(image, 0, 0);
  }

  #show({ canvas: frame }: Staging): void {
    const { canvas, context } = this;
    const [width, height] = fitted(frame, canvas.width, canvas.height, this.#scaling === 'integer');
    const x = (canvas.width - width) >> 1;
    const y = (canvas.height - height) >> 1;
    this.#place(x, y, width, height);
    context.imageSmoothingEnabled = false;
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.drawImage(frame, x, y, width, height);
  }

  #place(x: number, y: number, width: number, height: number): void {
    const old = this.#viewport;
    if (old.x !== x || old.y !== y || old.width !== width || old.height !== height) {
      this.#viewport = Object.freeze({ x, y, width, height });
    }
  }
}
