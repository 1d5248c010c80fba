// The packed tarball draws the same frame in each place, with the same code and no configuration.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { root } from '../../scripts/run.mjs';
import { launchChromium, serveFolder } from '../support/browser.mjs';
import { output } from '../support/programs.mjs';
import {
  assertScene,
  makeProject,
  PRINT_SCENE,
  pack,
  runInNode,
  STRICT_POLICY,
  unbundled,
} from '../support/project.mjs';

const project = await makeProject(await pack());
const browser = await launchChromium();
after(() => browser.close());

async function assertDraws(address) {
  const page = await browser.newPage();
  try {
    const failure = new Promise((_, reject) => page.on('pageerror', reject));
    await Promise.race([page.goto(address), failure]);
    const drawn = await Promise.race([page.waitForFunction(() => globalThis.drawn), failure]);
    const { page: inPage, worker } = await drawn.jsonValue();
    await assertScene(inPage);
    await assertScene(worker);
  } finally {
    await page.close();
  }
}

async function assertSiteDraws(folder, headers = STRICT_POLICY) {
  const server = await serveFolder(folder, { headers });
  await assertDraws(server.address).finally(server.close);
}

/** Writes a page for a bundler that makes none. */
function writePage(folder, script) {
  const page = readFileSync(join(project, 'index.html'), 'utf8');
  writeFileSync(join(folder, 'index.html'), page.replace('src/index.js', script));
}

async function withViteServer(use) {
  const { createServer } = await import('vite');
  const server = await createServer({ root: project, logLevel: 'warn', server: { host: '127.0.0.1', port: 0 } });
  await use(server).finally(() => server.close());
}

test("Vite's dev server, in the page and in a worker", () =>
  withViteServer(async (server) => {
    await server.listen();
    await assertDraws(server.resolvedUrls.local[0]);
    const { optimized } = JSON.parse(readFileSync(join(project, 'node_modules/.vite/deps/_metadata.json'), 'utf8'));
    assert.ok('retroraster' in optimized, 'Vite pre-bundled the package, as it does for a user');
  }));

test("Vite's build, in the page and in a worker", async () => {
  await output(project, process.execPath, join(root, 'tests/install/node_modules/vite/bin/vite.js'), 'build');
  await assertSiteDraws(join(project, 'dist'));
});

test("Vite's server-side rendering", () =>
  withViteServer(async (server) => {
    const { drawScene } = await server.ssrLoadModule('/src/scene.js');
    await assertScene((await drawScene()).data.join());
  }));

test('webpack 5, in the page and in a worker', async () => {
  const { default: webpack } = await import('webpack');
  const folder = join(project, 'webpack');
  const { compilation } = await new Promise((resolve, reject) =>
    webpack({ mode: 'production', context: project, output: { path: folder } }, (error, stats) =>
      error ? reject(error) : resolve(stats),
    ),
  );
  // The decoders alone pass the size at which webpack suggests a dynamic import.
  const isAboutSize = ({ name }) => /SizeLimit|NoAsyncChunks|LargeChunk/.test(name);
  assert.deepEqual([...compilation.errors, ...compilation.warnings.filter((each) => !isAboutSize(each))], []);
  writePage(folder, 'main.js');
  await assertSiteDraws(folder);
});

test('esbuild, in the page and in a worker', async () => {
  const { build } = await import('esbuild');
  const entryPoints = ['src/index.js', 'src/worker.js'];
  const { warnings } = await build({
    absWorkingDir: project,
    entryPoints,
    outdir: 'esbuild',
    bundle: true,
    format: 'esm',
  });
  assert.deepEqual(warnings, []);
  writePage(join(project, 'esbuild'), 'index.js');
  await assertSiteDraws(join(project, 'esbuild'));
});

test("a plain page and a module worker, allowed only 'self' and 'wasm-unsafe-eval'", () =>
  assertSiteDraws(unbundled(project)));

test("a policy without 'wasm-unsafe-eval' is enforced, and init says what it lacks", () =>
  assert.rejects(
    assertSiteDraws(unbundled(project), { 'content-security-policy': "default-src 'self'" }),
    /Content Security policy/i,
  ));

test('Node, by import', async () => assertScene(await runInNode(project, PRINT_SCENE)));

test('Node, by require', async () => {
  const source =
    "const { init, Stage } = require('retroraster'); init().then(() => console.log('%d', new Stage({ width: 3, height: 2 }).render().length));";
  assert.equal(await output(project, process.execPath, '--input-type=commonjs', '--eval', source), '6\n');
});

test('Node, with the exported wasm file', async () => {
  const source = `import { init } from 'retroraster';
    await init(new URL(import.meta.resolve('retroraster/retroraster.wasm')));
    ${PRINT_SCENE}`;
  await assertScene(await runInNode(project, source));
});

test('importing on a server touches no DOM, compiles nothing and adds no global', async () => {
  const source = `
    const touched = [];
    for (const name of ['window', 'self', 'document', 'navigator', 'location', 'ImageData', 'OffscreenCanvas',
      'requestAnimationFrame', 'ResizeObserver', 'matchMedia', 'fetch', 'WebAssembly']) {
      Object.defineProperty(globalThis, name, { get: () => void touched.push(name) });
    }
    const known = new Set(Reflect.ownKeys(globalThis));
    await import('retroraster');
    await import('retroraster/formats');
    console.log(JSON.stringify([...touched, ...Reflect.ownKeys(globalThis).filter((key) => !known.has(key)).map(String)]));`;
  assert.equal(await runInNode(project, source), '[]');
});
