import { type Color, type Display, type Font, type Renderer, Stage } from 'retroraster';
import { INK } from './art/ramp';
import { fontOf, type HudWords } from './hud-words';
import { language, say } from './shell/language';

export { type HudPhrase, type HudWords, hudPhrase } from './hud-words';

/** The colours of a HUD's words, and of what they stand on. */
export const HUD_COLORS = { plain: 0xfffbea, gold: 0xffdf5e, alarm: 0xff7d5c, plate: [27, 18, 48, 216] as const };

type Align = 'left' | 'center' | 'right';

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
    align: 'left' as Align,
    order: 1,
    outline: INK,
    font: null as Font | null,
  };
  readonly #signStyle = { scale: 1, order: 1, font: null as Font | null };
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
  text(words: HudWords, x: number, y: number, color: number, align: Align = 'left', size = 1): void {
    this.#style.scale = this.scale * size;
    this.#style.align = align;
    this.#style.font = fontOf(words);
    this.stage.text(say(words), Math.round(x) * this.scale, Math.round(y) * this.scale, color, this.#style);
  }

  /** A rectangle of the layout, under the words. */
  plate(x: number, y: number, width: number, height: number, color: Color): void {
    const { scale } = this;
    this.stage.fillRect(Math.round(x) * scale, Math.round(y) * scale, width * scale, height * scale, color);
  }

  /** Writes on a plate, which `align` places. */
  sign(words: HudWords, x: number, y: number, color: number, align: Align): void {
    const style = this.#signStyle;
    style.font = fontOf(words);
    style.scale = 1;
    // The cut font measures the gap after its last glyph too.
    const width = Stage.measure(say(words), style).width + (style.font ? 3 : 4);
    const left = Math.round(x - width * (align === 'left' ? 0 : align === 'center' ? 0.5 : 1));
    const margin = style.font ? 2 : 1;
    this.plate(left, y - margin + 1, width, 7 + 2 * margin, HUD_COLORS.plate);
    style.scale = this.scale;
    this.stage.text(say(words), (left + 2) * this.scale, Math.round(y + 1) * this.scale, color, style);
  }

  present(display: Display): void {
    this.stage.render();
    display.present(this.stage);
  }
}
