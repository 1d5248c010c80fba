import type { Bitmap } from './data.js';

/** One character of a `Font`. */
export interface Glyph {
  /** Its part of the font's image. It may be empty, as a space's is. */
  crop: { x: number; y: number; width: number; height: number };
  /** From the pen, which is at the top of the line, to the crop's top left corner. */
  offset: { x: number; y: number };
  /** How far the pen then moves to the right. */
  advance: number;
}

/** A bitmap font: a picture of its glyphs, and how to space them. All sizes are whole texels. */
export interface Font {
  /** The ink: white, or the font's own colours, with alpha. It is multiplied by the text's colour. */
  image: Bitmap;
  /** From the top of one line to the top of the next. */
  lineHeight: number;
  /** Each key is one code point. */
  glyphs: Record<string, Glyph>;
  /** Each key is two code points. Its value is added to the first one's advance when the second follows it. */
  kerning: Record<string, number>;
}
