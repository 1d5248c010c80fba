import * as check from './check.js';
import type { Bitmap } from './data.js';
import type { Font } from './font.js';
import { checkBitmap } from './source.js';

/** What `fontFromGrid` takes. */
export interface FontGrid {
  /** A cell's width, which is also each character's advance. */
  width: number;
  /** A cell's height, which is also the line height. */
  height: number;
  /** What the cells show, in reading order. `\n` skips the rest of a row. A repeated one keeps its first cell. */
  characters: string;
}

/** The font of an image that is a grid of glyphs on a transparent ground. It needs no `init()`. */
export function fontFromGrid(image: Bitmap, grid: FontGrid): Font {
  checkBitmap(image, 'image');
  const { characters } = check.options(grid, 'grid', ['width', 'height', 'characters']);
  const width = check.integer(grid.width, 'grid.width', 1, image.width);
  const height = check.integer(grid.height, 'grid.height', 1, image.height);
  if (typeof characters !== 'string') check.wrongType('grid.characters', 'a string', characters);
  const [columns, rows] = [Math.floor(image.width / width), Math.floor(image.height / height)];
  const glyphs: Font['glyphs'] = {};
  let cell = 0;
  for (const line of characters.normalize().split(/\r?\n/)) {
    const first = cell;
    for (const character of line) {
      if (cell >= columns * rows) {
        throw new RangeError(
          `grid.characters has no cell for ${JSON.stringify(character)}: the image has ${columns}×${rows}`,
        );
      }
      const crop = { x: (cell % columns) * width, y: Math.floor(cell / columns) * height, width, height };
      glyphs[character] ??= { crop, offset: { x: 0, y: 0 }, advance: width };
      cell++;
    }
    cell = Math.ceil(Math.max(cell, first + 1) / columns) * columns;
  }
  return { image, lineHeight: height, glyphs, kerning: {} };
}
