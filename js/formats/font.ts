import * as raw from '../../build/formats/raw.js';
import type { Font } from '../font.js';
import type { Bytes } from './arguments.js';
import type { WarningOptions } from './errors.js';
import { type ReadFile, withPictures } from './files.js';

/** A font whose glyphs are rows of eight numbers, and whose kerning pairs are rows of three. */
type FlatFont = Omit<Font, 'glyphs' | 'kerning'> & { glyphs: Int32Array; kerning: Int32Array };

/**
 * Reads a BDF font, or a BMFont in its text or XML form. Only a BMFont needs `readFile`, which is asked once for each
 * page, by its path from the font's folder.
 */
export async function loadFont(bytes: Bytes, readFile?: ReadFile, options: WarningOptions = {}): Promise<Font> {
  const { glyphs, kerning, ...rest } = await withPictures<FlatFont>(raw.loadFont, bytes, readFile, options);
  const font: Font = { ...rest, glyphs: {}, kerning: {} };
  for (let at = 0; at < glyphs.length; ) {
    const next = () => glyphs[at++] as number;
    font.glyphs[String.fromCodePoint(next())] = {
      crop: { x: next(), y: next(), width: next(), height: next() },
      offset: { x: next(), y: next() },
      advance: next(),
    };
  }
  for (let at = 0; at < kerning.length; ) {
    const next = () => kerning[at++] as number;
    font.kerning[String.fromCodePoint(next(), next())] = next();
  }
  return font;
}
