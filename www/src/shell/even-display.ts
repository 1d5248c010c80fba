import { Display, type Source } from 'retroraster';

/** The least of its room's side that a picture keeps, for the sake of even pixels. */
const LEAST_SHARE = 0.8;

/** A display that makes every pixel the same size, unless a whole-number scale would leave the picture too small. */
export class EvenDisplay extends Display {
  /** In CSS pixels. */
  #room: ResizeObserverSize;

  constructor(canvas: HTMLCanvasElement, drawsFinely = false) {
    super(canvas, { backing: drawsFinely ? 'device' : 'frame' });
    this.#room = { inlineSize: canvas.offsetWidth, blockSize: canvas.offsetHeight };
    new ResizeObserver(([{ borderBoxSize }]) => ([this.#room] = borderBoxSize)).observe(canvas, { box: 'border-box' });
  }

  override present(frame: Source): void {
    const [across, down] = [
      Math.round(this.#room.inlineSize * devicePixelRatio),
      Math.round(this.#room.blockSize * devicePixelRatio),
    ];
    const fitted = Math.min(across / frame.width, down / frame.height);
    this.scaling = Math.floor(fitted) >= fitted * LEAST_SHARE ? 'integer' : 'fit';
    super.present(frame);
  }
}

/** The rows of a frame `width` wide on a screen of this shape. One too many could cost a whole step of scale. */
export const rowsFor = (width: number, shape: number): number => Math.floor(width / shape + 0.01);
