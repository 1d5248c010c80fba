// Each ```ts block compiles, and runs as a module of its own: in Node if it imports from `node:`, or else in Chromium.
import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { transformSync } from 'esbuild';
import { samplesIn } from '../../scripts/manual/pages.mjs';
import { root } from '../../scripts/run.mjs';
import { launchChromium, serveFolder } from '../support/browser.mjs';
import { output, scratchFolder } from '../support/programs.mjs';
import { standIn, writeStandIns } from './stand-ins.mjs';

const samples = samplesIn('ts').map((sample) => ({ ...sample, name: sample.place.replace(/\W/g, '-') }));
const folder = scratchFolder();
const write = (name, text) => writeFileSync(join(folder, name), text);
mkdirSync(join(folder, 'node_modules'));
symlinkSync(root, join(folder, 'node_modules/retroraster'), 'junction');
write('package.json', '{ "type": "module" }');
write('worker.js', '');
const imports = {
  retroraster: '/node_modules/retroraster/dist/index.js',
  'retroraster/formats': '/node_modules/retroraster/dist/formats.js',
  'retroraster/paint': '/node_modules/retroraster/dist/paint.js',
};
write(
  'index.html',
  `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>
  <canvas id="canvas" style="width: 320px; height: 200px"></canvas>`,
);

const server = await serveFolder(folder);
const browser = await launchChromium();
after(() => browser.close().finally(server.close));
const page = await browser.newPage();
await page.route(
  ({ pathname }) => standIn(pathname) !== undefined,
  (route) => route.fulfill({ body: Buffer.from(standIn(new URL(route.request().url()).pathname)) }),
);
const complaints = [];
page.on('pageerror', (error) => complaints.push(error.message));
page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));

test('the samples compile under strict TypeScript', async () => {
  assert.ok(samples.length > 0);
  for (const { name, code } of samples) write(`${name}.ts`, code);
  write('canvas.d.ts', 'declare const canvas: HTMLCanvasElement;');
  const typeRoots = [join(root, 'node_modules/@types')];
  const compilerOptions = {
    strict: true,
    module: 'nodenext',
    noEmit: true,
    skipLibCheck: true,
    types: ['node'],
    typeRoots,
  };
  write('tsconfig.json', JSON.stringify({ compilerOptions, include: ['*.ts'] }));
  assert.equal(await output(folder, process.execPath, join(root, 'node_modules/typescript/bin/tsc')), '');
});

for (const { name, place, code } of samples) {
  test(`${place} runs`, { timeout: 60_000 }, async () => {
    write(`${name}.js`, transformSync(code, { loader: 'ts', target: 'es2022' }).code);
    if (code.includes("from 'node:")) {
      writeStandIns(folder, code);
      // A sample may start a loop, which would keep Node alive.
      const source = `await import('./${name}.js'); setTimeout(process.exit, 100);`;
      await output(folder, process.execPath, '--input-type=module', '--eval', source);
      return;
    }
    await page.goto(server.address);
    complaints.length = 0;
    await page.evaluate(async (file) => {
      await import(file);
      // A worker's sample waits for its canvas.
      await self.onmessage?.({ data: new OffscreenCanvas(320, 200) });
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    }, `./${name}.js`);
    assert.deepEqual(complaints, []);
  });
}
