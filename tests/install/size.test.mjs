import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { makeProject, pack } from '../support/project.mjs';

// A guard against growth. The aim is lower: see docs/performance.md.
const BUDGET = 198_000;

test('a game that imports all of retroraster downloads at most 198 KB, wasm included', async (t) => {
  const contents = "import * as everything from 'retroraster'; globalThis.game = everything;";
  const stdin = { contents, resolveDir: await makeProject(await pack()) };
  const { outputFiles } = await build({ stdin, bundle: true, minify: true, format: 'esm', write: false });
  // At the default level, as a server compresses it.
  const { length } = gzipSync(outputFiles[0].contents);
  t.diagnostic(`${length} bytes, minified and gzipped`);
  assert.ok(length <= BUDGET, `${length} bytes is ${length - BUDGET} too many`);
});

test('a page with no bundler downloads at most 198 KB too', (t) => {
  const { length } = gzipSync(readFileSync(new URL(import.meta.resolve('../../dist/index.js'))));
  t.diagnostic(`${length} bytes, gzipped`);
  assert.ok(length <= BUDGET, `${length} bytes is ${length - BUDGET} too many`);
});
