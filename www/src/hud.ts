import { type Display, drawMinimap, type Font, type Mode7, type Raycaster, type Renderer, Stage } from 'retroraster';
import { INK } from './art/ramp';
import { fontOf, type HudWords } from './hud-words';
import { language, say } from './shell/language';

export { type HudPhrase, type HudWords, hudPhrase } from './hud-words';

/** The colours of a HUD's words. */
export const HUD_COLORS = { plain: 0xfffbea, gold: 0xffdf5e, alarm: 0xff7d5c };

/** Draws the minimap in the corner of the picture, which may not reach the corner of the canvas. */
export function drawCornerMinimap(
  { canvas, context, viewport }: Display,
  view: Mode7 | Raycaster,
  range?: number,
): void {
  const { x, y, width, height } = viewport;
  context.translate(x + width - canvas.width, y);
  drawMinimap(context, view, { size: Math.ceil(Math.min(width, height) / 3) || 1, range });
  context.resetTransform();
}

/** Words a time as minutes and seconds, and makes a new string only once a second. */
export class Stopwatch {
  #second = -1;
  #text = '';

  read(time: number): string {
    const second = Math.floor(time);
    if (second !== this.#second) this.#text = `${Math.floor(second / 60)}:${String(second % 60).padStart(2, '0')}`;
    this.#second = second;
    return this.#text;
  }
}

/** A `Stage` over a 3D view. It is laid out for a frame `designWidth` wide, and grows by whole steps. */
export class Hud {
  readonly stage = new Stage({ width: 1, height: 1 });
  readonly #designWidth: number;
  // One object for every call, so that a frame makes no garbage.
  readonly #style = {
    scale: 1,
    align: 'left' as 'left' | 'center' | 'right',
    order: 1,
    outline: INK,
    font: null as Font | null,
  };
  /** Frame pixels for each pixel of the layout. */
  scale = 1;

  constructor(designWidth: number) {
    this.#designWidth = designWidth;
  }

  /** The layout's width. */
  get width(): number {
    return this.stage.width / this.scale;
  }

  /** The layout's height. */
  get height(): number {
    return this.stage.height / this.scale;
  }

  /** From one line of phrases to the next, in the language on show. */
  get lineHeight(): number {
    return language() === 'ko' ? 11 : 9;
  }

  /** Starts a frame with the view as its bottom layer. */
  begin(view: Renderer): void {
    if (view.width !== this.stage.width || view.height !== this.stage.height)
      this.stage.resize(view.width, view.height);
    this.scale = Math.max(1, Math.floor(view.width / this.#designWidth));
    this.stage.draw(view, 0, 0);
  }

  /** Writes with an outline, which reads on any ground. Korean reaches one pixel above and below a capital. */
  text(
    words: HudWords,
    x: number,
    y: number,
    color: number,
    align: 'left' | 'center' | 'right' = 'left',
    size = 1,
  ): void {
    this.#style.scale = this.scale * size;
    this.#style.align = align;
    this.#style.font = fontOf(words);
    this.stage.text(say(words), Math.round(x) * this.scale, Math.round(y) * this.scale, color, this.#style);
  }

  present(display: Display): void {
    this.stage.render();
    display.present(this.stage);
  }
}
