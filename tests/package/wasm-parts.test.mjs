// The package as the site gets it, in two parts, beside the whole.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { init } from 'retroraster';
import { deferRaycaster } from '../../scripts/defer-raycaster.mjs';
import { root } from '../../scripts/run.mjs';
import { SCENES } from '../golden/scenes.mjs';

const outfile = join(root, 'build/wasm-parts-test/scenes.mjs');
const contents = `export { init } from 'retroraster';
  export { SCENES } from './tests/golden/scenes.mjs';
  export { loadRaycaster } from './www/src/shell/wasm-parts';`;
await build({
  stdin: { contents, resolveDir: root },
  plugins: [deferRaycaster],
  bundle: true,
  platform: 'node',
  format: 'esm',
  outfile,
});
const parts = await import(pathToFileURL(outfile));
await Promise.all([init(), parts.init()]);

const names = Object.keys(SCENES);
const drawsTheSame = (name) => assert.deepEqual(parts.SCENES[name]().render(), SCENES[name]().render(), name);

test('the first part draws floors and cycles, and with the rest every scene', async (t) => {
  names.filter((name) => /^(mode7|cycle)-/.test(name)).forEach(drawsTheSame);
  assert.throws(parts.SCENES['raycaster-doors'], /is not a function/);
  t.mock.method(globalThis, 'fetch', async (name) => new Response(readFileSync(join(outfile, '..', name))));
  await parts.loadRaycaster();
  names.forEach(drawsTheSame);
});
