// Each example runs in Chromium, on the last build of the package, under a clock that the test turns.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { root } from '../../scripts/run.mjs';
import { launchChromium, serveFolder } from '../support/browser.mjs';
import { output, scratchFolder } from '../support/programs.mjs';
import { installProbe } from './probe.mjs';

const site = scratchFolder();
const buildFlags = ['--base', './', '--outDir', join(site, 'examples'), '--minify', 'false'];
await output(join(root, 'examples'), process.execPath, 'node_modules/vite/bin/vite.js', 'build', ...buildFlags);
for (const path of ['examples/plain/index.html', 'dist/index.js']) cpSync(join(root, path), join(site, path));

const server = await serveFolder(site);
// WebGL on the CPU, for machines with no GPU.
const browser = await launchChromium(['--use-angle=swiftshader', '--enable-unsafe-swiftshader']);
after(() => browser.close().finally(server.close));

/** Opens an example, gives it to `use`, and fails if it complains of anything. */
async function withExample(name, use) {
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => {
    const isFault = message.type() === 'error' || /INVALID_/.test(message.text());
    if (isFault && !message.location().url.endsWith('favicon.ico')) complaints.push(message.text());
  });
  try {
    await page.addInitScript(installProbe);
    await page.goto(`${server.address}examples/${name}/`, { waitUntil: 'networkidle' });
    await page.evaluate(() => probe.started());
    return await use(page);
  } finally {
    await page.close();
    assert.deepEqual(complaints, []);
  }
}

async function pixelsAfter(page, frames, clip) {
  await page.evaluate((count) => probe.step(count), frames);
  return new Uint32Array(new Uint8Array(PNG.sync.read(await page.screenshot({ clip })).data).buffer);
}

// In each patch, only what retroraster draws can move.
const PATCHES = {
  plain: { x: 0, y: 240, width: 640, height: 120 },
  road: { x: 0, y: 240, width: 640, height: 120 },
  phaser: { x: 0, y: 330, width: 240, height: 30 },
  pixi: { x: 0, y: 0, width: 60, height: 60 },
  three: { x: 240, y: 130, width: 100, height: 100 },
  react: { x: 240, y: 120, width: 160, height: 160 },
};

for (const [name, patch] of Object.entries(PATCHES)) {
  test(`${name} draws, moves, and draws the same after wasm memory grows`, async () => {
    const [early, late] = await withExample(name, async (page) => [
      await pixelsAfter(page, 4, patch),
      await pixelsAfter(page, 10, patch),
    ]);
    assert.ok(new Set(late).size >= 3, 'the picture is blank');
    assert.ok(late.filter((pixel, at) => pixel !== early[at]).length > late.length / 20, 'the picture stands still');

    const grown = await withExample(name, async (page) => {
      await page.evaluate(async () => {
        await probe.step(4);
        probe.memory.grow(16);
      });
      return pixelsAfter(page, 10, patch);
    });
    assert.equal(grown.filter((pixel, at) => pixel !== late[at]).length, 0, 'pixels differ after the memory grew');
  });
}

test('React leaves no memory, frame callback or observer behind, however often it mounts', () =>
  withExample('react', async (page) => {
    const toggle = (times) =>
      page.evaluate(async (count) => {
        for (let n = 0; n < count; n++) {
          document.querySelector('button').click();
          await probe.step(2);
        }
        return { canvases: document.querySelectorAll('canvas').length, ...probe.usage() };
      }, times);
    const { bytes, ...mounted } = await toggle(2);
    assert.deepEqual(mounted, { canvases: 1, callbacks: 1, observers: 1 });
    assert.deepEqual(await toggle(61), { canvases: 0, callbacks: 0, observers: 0, bytes });
  }));

test('the Rust example draws a frame with no browser', async () => {
  const text = await output(root, 'cargo', 'run', '--quiet', '--features', 'cli', '--example', 'floor');
  assert.equal(text.trimEnd().split('\n').length, 22);
  for (const color of ['232;67;79', '255;244;234', '255;217;168']) assert.ok(text.includes(color), color);
});
