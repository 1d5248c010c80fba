// What a HUD can say, and the font that it says Korean in.
import cut from 'galmuri/dist/Galmuri9.bdf';
import type { Font } from 'retroraster';
import { Painter } from './art/painter';
import { language, type Phrase } from './shell/language';

declare const isInFont: unique symbol;

/** A phrase whose glyphs the font has. Only `hudPhrase` makes one. */
export type HudPhrase = Phrase & { readonly [isInFont]: true };

/** A phrase, or figures and signs that the built-in font shows in every language. */
export type HudWords = HudPhrase | string;

/** Write both texts out in the call, where the build finds them and cuts the font. Only numbers may be put into them. */
export const hudPhrase = (en: string, ko: string): HudPhrase => ({ en, ko }) as HudPhrase;

/** Centres the 9 rows of a syllable on the 7 of a built-in capital, so that one layout serves both. */
const RISE = 3;

/** Galmuri9, with only the characters of the HUDs' Korean. */
export const KOREAN_FONT: Font = {
  image: new Painter(cut.rows[0].length, cut.rows.length).stamp(0, 0, cut.rows, { '#': 0xffffff }).bitmap(),
  lineHeight: cut.lineHeight,
  glyphs: Object.fromEntries(
    Object.entries(cut.glyphs).map(([character, { offset, ...glyph }]) => [
      character,
      { ...glyph, offset: { x: offset.x, y: offset.y - RISE } },
    ]),
  ),
  kerning: {},
};

/** The font for the words in the language on show. `null` is the built-in one. */
export const fontOf = (words: HudWords): Font | null =>
  typeof words !== 'string' && language() === 'ko' ? KOREAN_FONT : null;
