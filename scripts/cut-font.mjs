// Cuts a BDF font down to what the page's HUDs say, while the page is bundled.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './run.mjs';

const SOURCE = join(root, 'www/src');
/** The second argument of `hudPhrase`, in any kind of quotes. */
const KOREAN = /\bhudPhrase\(\s*(['"`])(?:\\.|(?!\1)[^\\])*\1,\s*(['"`])(?<words>(?:\\.|(?!\2)[^\\])*)\2/g;
/** A phrase may have a number put into it. */
const DIGITS = '0123456789';

/** The characters of the Korean phrases in some TypeScript. */
export function koreanOf(code) {
  const phrases = [...code.matchAll(KOREAN)].map(({ groups }) => groups.words.replace(/\$\{.*?\}|\\n|\\/g, ''));
  return [...new Set(DIGITS + phrases.join(''))].sort();
}

/** The given characters of a font, side by side, with their ink as rows of `#` and space. */
export function cutFont({ image, lineHeight, glyphs }, characters) {
  const cut = { lineHeight, glyphs: {}, rows: [] };
  const missing = characters.filter((character) => !glyphs[character]);
  if (missing.length > 0) throw new Error(`A HUD says ${missing.join(' ')}, which the font does not have.`);
  cut.rows = Array(Math.max(...characters.map((character) => glyphs[character].crop.height))).fill('');
  for (const character of characters) {
    const { crop, offset, advance } = glyphs[character];
    const isInk = (x, y) => y < crop.height && image.data[((crop.y + y) * image.width + crop.x + x) * 4 + 3] > 0;
    cut.glyphs[character] = { crop: { ...crop, x: cut.rows[0].length, y: 0 }, offset, advance };
    cut.rows = cut.rows.map(
      (row, y) => row + Array.from({ length: crop.width }, (_, x) => (isInk(x, y) ? '#' : ' ')).join(''),
    );
  }
  return cut;
}

/** The bundler's plugin, which makes an imported `.bdf` its cut. */
export const fontCutter = {
  name: 'cut-font',
  setup(build) {
    build.onLoad({ filter: /\.bdf$/ }, async ({ path }) => {
      // Imported late, because the package may be built after this file is loaded.
      const { loadFont } = await import('retroraster/formats');
      const names = readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith('.ts'));
      const code = names.map((name) => readFileSync(join(SOURCE, name), 'utf8')).join('\n');
      return { contents: JSON.stringify(cutFont(await loadFont(readFileSync(path)), koreanOf(code))), loader: 'json' };
    });
  },
};
