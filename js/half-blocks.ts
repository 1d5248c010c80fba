import { RawEncoder } from '../build/renderers/raw.js';
import * as check from './check.js';
import { TextDecoder } from './host.js';
import { withSource } from './source.js';
import type { Source } from './texture.js';
import { heap } from './wasm.js';

/** What `new HalfBlockEncoder` takes. */
export interface HalfBlockEncoderOptions {
  /** The terminal's colours. Default `'truecolor'`; `'256'` takes the nearest of xterm's colour cube and greys. */
  colors?: 'truecolor' | '256';
}

/**
 * Turns frames into text for a terminal, such as Node's or xterm.js. A cell shows two pixels: `▀` in the upper one's
 * colour, on the lower one's. Where alpha is below 128, the terminal's background shows. A frame may be 2048 a side.
 */
export class HalfBlockEncoder {
  #raw: RawEncoder | null;

  /** An encoder that has shown nothing yet. */
  constructor(options: HalfBlockEncoderOptions = {}) {
    heap();
    const { colors = 'truecolor' } = check.options(options, 'options', ['colors']);
    this.#raw = new RawEncoder(check.choice(colors, 'colors', ['truecolor', '256']) === 1);
  }

  /**
   * The text that turns the last frame into this one, at the terminal's top left. It is empty if no cell differs, and
   * erases the screen first if the size does.
   */
  changes(source: Source): string {
    return this.#encode(source, false);
  }

  /** The whole picture as lines that end in `\n`, to print wherever the cursor is. */
  lines(source: Source): string {
    return this.#encode(source, true);
  }

  /** Makes the next `changes` write every cell. Call it after the terminal is cleared or resized. */
  reset(): void {
    this.#alive().reset();
  }

  /** Gives its memory back now, not when it is collected. Safe to repeat. */
  free(): void {
    this.#raw?.free();
    this.#raw = null;
  }

  /** The same as `free()`, for `using`. */
  [Symbol.dispose](): void {
    this.free();
  }

  #alive(): RawEncoder {
    if (!this.#raw) throw new Error('This HalfBlockEncoder was used after free()');
    return this.#raw;
  }

  #encode(source: Source, asLines: boolean): string {
    const raw = this.#alive();
    const length = withSource(source, 'source', (texture) => raw.encode(texture, asLines));
    return new TextDecoder().decode(new Uint8Array(heap(), raw.text_address(), length));
  }
}
