// The manual's pages, and the code and prose in them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../run.mjs';

const FENCED = /^ *```(\w*)(.*)\n([\s\S]*?)^ *```$/gm;

export const PAGES = ['.', 'docs', 'examples'].flatMap((folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name)),
);

export const read = (page) => readFileSync(join(root, page), 'utf8');

export const proseOf = (page) => read(page).replace(FENCED, '');

/** The anchor that GitHub gives a heading. */
export const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

/** Every fenced block in a language, with its page and line. One that is marked `continued` has the code before it too. */
export function samplesIn(language) {
  return PAGES.flatMap((page) => {
    let code = '';
    return [...read(page).matchAll(FENCED)]
      .filter((match) => match[1] === language)
      .map(({ 2: marks, 3: own, index, input }) => {
        code = marks.includes('continued') ? `${code}\n${own}` : own;
        return { page, place: `${page}:${input.slice(0, index).split('\n').length}`, code };
      });
  });
}
