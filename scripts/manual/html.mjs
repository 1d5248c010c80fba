// A page of the manual as HTML.
import { posix } from 'node:path';
import { Marked, Renderer } from 'marked';
import { importPageSource } from '../page-source.mjs';
import { filesAt, zipOf } from '../zips.mjs';
import { anchorOf, PAGES, read } from './pages.mjs';

const { tokensOf } = await importPageSource('shell/highlight');

const WORDS = {
  en: {
    demo: 'Demo',
    library: 'Download the library',
    contents: 'Contents',
    result: 'What this sample draws',
    other: '한국어',
  },
  ko: {
    demo: '데모',
    library: '라이브러리 내려받기',
    contents: '차례',
    result: '이 예제가 그리는 화면',
    other: 'English',
  },
};
const NAMES = { 'README.md': 'index', 'README.ko.md': 'index.ko', 'examples/README.md': 'examples' };
const LINKS = /\]\(([^\s)#]+\.md)/g;

const slashed = (page) => page.replaceAll('\\', '/');
const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const titleOf = (page) =>
  read(page)
    .match(/^# (.+)/m)[1]
    .replaceAll('`', '');
const isPage = (path) => PAGES.some((page) => slashed(page) === path);

/** A page's file in the site, without its ending. */
export const nameOf = (page) => NAMES[slashed(page)] ?? posix.basename(slashed(page), '.md');

/** The pages in the order of the README's table of them. */
function contentsOf(language) {
  const readme = language === 'ko' ? 'README.ko.md' : 'README.md';
  const table = read(readme)
    .split(/^## /m)
    .findLast((part) => part.includes('docs/api.md'));
  return [...new Set([readme, ...[...table.matchAll(LINKS)].map(([, path]) => path), 'examples/README.md'])];
}

/** `runs` has, for each TypeScript block, the page that runs it, if any. `linked` has the other files that it leads to. */
export function htmlOf(page, runs) {
  const language = page.endsWith('.ko.md') ? 'ko' : 'en';
  const [words, linked, waiting] = [WORDS[language], new Map(), [...runs]];

  function address(link) {
    if (/^(\w+:|#)/.test(link)) return link;
    const [path, anchor] = link.split('#');
    const target = posix.join(posix.dirname(slashed(page)), path);
    if (isPage(target)) return `${nameOf(target)}.html${anchor ? `#${anchor}` : ''}`;
    const level = target.match(/^docs\/(\w+)\/.*\.(cub|tmx)$/)?.[1];
    // A level is of use only with its pictures. A source file is to be shown, and not saved or run.
    const place = level ? `files/${level}.zip` : `files/${target}${/\.(png|gif|svg)$/.test(target) ? '' : '.txt'}`;
    linked.set(place, level ? zipOf(level, filesAt(`docs/${level}`)) : filesAt('.', target)[0][1]);
    return place;
  }

  const renderer = {
    heading({ tokens, depth, text }) {
      return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    table(token) {
      const table = Renderer.prototype.table
        .call(this, token)
        .replaceAll('<th></th>', '<td></td>')
        .replace(/<thead>(\s|<\/?t[rd]>)*<\/thead>/, '');
      return `<div class="table" tabindex="0">${table}</div>\n`;
    },
    code({ text, lang = '' }) {
      const isProgram = /^(ts|js|rust)\b/.test(lang);
      const tokens = isProgram ? tokensOf(text) : [{ text }];
      const spans = tokens.map(({ text, kind }) =>
        kind ? `<span class="${kind}">${escaped(text)}</span>` : escaped(text),
      );
      const block = `<pre tabindex="0"><code>${spans.join('')}</code></pre>`;
      const run = /^ts\b/.test(lang) && waiting.shift();
      const title = `${words.result} (${runs.length - waiting.length})`;
      return run
        ? `<div class="sample">${block}<iframe src="${run}" title="${title}" loading="lazy"></iframe></div>\n`
        : block;
    },
  };
  const walkTokens = (token) => {
    if (token.type === 'link' || token.type === 'image') token.href = address(token.href);
  };
  const body = new Marked({ renderer, walkTokens }).parse(read(page));

  const twin = language === 'ko' ? page.replace('.ko.md', '.md') : page.replace('.md', '.ko.md');
  const other = isPage(slashed(twin)) ? twin : 'README.ko.md';
  const item = (each) =>
    `<li><a href="${nameOf(each)}.html"${each === slashed(page) ? ' aria-current="page"' : ''}>${escaped(titleOf(each))}</a></li>`;
  const html = `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(titleOf(page))} · retroraster</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="style.css">
<header>
<a class="name" href="${language === 'ko' ? 'index.ko' : 'index'}.html">retroraster</a>
<a href="../#mode7?lang=${language}">${words.demo}</a>
<a class="to-contents" href="#contents">${words.contents}</a>
<a href="../retroraster.zip">${words.library}</a>
<a href="${nameOf(other)}.html" lang="${language === 'ko' ? 'en' : 'ko'}">${words.other}</a>
</header>
<main>
${body}</main>
<nav id="contents" aria-label="${words.contents}"><ul>${contentsOf(language).map(item).join('')}</ul></nav>
</html>
`;
  return { html, linked };
}

const IMPORTS = Object.fromEntries(
  ['', '/formats', '/paint'].map((entry) => [`retroraster${entry}`, `../../library${entry || '/index'}.js`]),
);

/** The page that runs a sample. The sample finds its canvas by its id. */
export const runnerOf = (code) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Sample</title>
<link rel="icon" href="data:,">
<style>html, body, canvas { display: block; width: 100%; height: 100%; margin: 0; background: #0d0a15 }</style>
<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>
<canvas id="canvas"></canvas>
<script type="module">import '../../runner.js';
${code}</script>
</html>
`;
