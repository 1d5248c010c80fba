// The manual's pages, and the code and prose in them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/run.mjs';

const FENCED = /^ *```(\w*).*\n([\s\S]*?)^ *```$/gm;

export const PAGES = ['.', 'docs', 'examples'].flatMap((folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name)),
);

const read = (page) => readFileSync(join(root, page), 'utf8');

export const proseOf = (page) => read(page).replace(FENCED, '');

/** Every fenced block in a language, with the page and the line that it starts at. */
export function samplesIn(language) {
  return PAGES.flatMap((page) =>
    [...read(page).matchAll(FENCED)]
      .filter((match) => match[1] === language)
      .map(({ 2: code, index, input }) => ({
        page,
        place: `${page}:${input.slice(0, index).split('\n').length}`,
        code,
      })),
  );
}
