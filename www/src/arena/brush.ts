import type { Bitmap, Font, Stage } from 'retroraster';
import { INK } from '../art/arena/pixels';
import { fontOf, type HudWords } from '../hud-words';
import { say } from '../shell/language';
import { ROWS } from './grid';

/** The order of whatever floats over the garden. Things that stand in it sort by their row. */
export const OVERLAY = ROWS + 1;

/** Draws on a Stage through option objects that it reuses, so that hundreds of calls a frame make no garbage. */
export class Brush {
  readonly #image = { order: 0, opacity: 1, flipX: false, flipY: false };
  readonly #text = {
    order: OVERLAY + 1,
    scale: 1,
    align: 'left' as 'left' | 'center',
    outline: INK,
    font: null as Font | null,
  };

  constructor(readonly stage: Stage) {}

  image(image: Bitmap, x: number, y: number, order = 0, opacity = 1, flipX = false, flipY = false): void {
    const options = this.#image;
    options.order = order;
    options.opacity = opacity;
    options.flipX = flipX;
    options.flipY = flipY;
    this.stage.draw(image, Math.round(x), Math.round(y), options);
  }

  /** Outlined, and over everything else. */
  text(words: HudWords, x: number, y: number, color: string, align: 'left' | 'center' = 'center', scale = 1): void {
    this.#text.align = align;
    this.#text.scale = scale;
    this.#text.font = fontOf(words);
    this.stage.text(say(words), Math.round(x), Math.round(y), color, this.#text);
  }
}
