import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { anchorOf, PAGES, proseOf } from '../../scripts/manual/pages.mjs';
import { root } from '../../scripts/run.mjs';

const anchorsOf = (page) => [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) => anchorOf(heading));

function resolves(page, link) {
  const [path, anchor] = decodeURI(link).split('#');
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(root, target)) && (!anchor || !target.endsWith('.md') || anchorsOf(target).includes(anchor));
}

for (const page of PAGES) {
  test(`the relative links of ${page} lead somewhere`, () => {
    const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
    const links = [...prose.matchAll(/(?:\]\(|(?:src|href)=")([^\s)"]+)/g)].map(([, link]) => link);
    assert.deepEqual(
      links.filter((link) => !/^\w+:/.test(link) && !resolves(page, link)),
      [],
    );
  });
}
