import { Display, type Source } from 'retroraster';

/** The least of its room's side that a picture keeps, for the sake of even pixels. */
const USUAL_SHARE = 0.8;

/** A display that makes every pixel the same size, unless a whole-number scale would leave the picture too small. */
export class EvenDisplay extends Display {
  readonly #leastShare: number;

  constructor(canvas: HTMLCanvasElement, leastShare = USUAL_SHARE) {
    super(canvas);
    this.#leastShare = leastShare;
  }

  override present(frame: Source): void {
    const fitted = Math.min(this.canvas.width / frame.width, this.canvas.height / frame.height);
    this.scaling = Math.floor(fitted) >= fitted * this.#leastShare ? 'integer' : 'fit';
    super.present(frame);
  }
}

/** The rows of a frame `width` wide on a screen of this shape. One too many could cost a whole step of scale. */
export const rowsFor = (width: number, shape: number): number => Math.floor(width / shape + 0.01);
