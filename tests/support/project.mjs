// A user's project, outside the checkout, with the package installed as npm would deliver it.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/run.mjs';
import { drawScene } from './game/src/scene.js';
import { output, scratchFolder } from './programs.mjs';

/** The strictest policy that the package promises to run under. */
export const STRICT_POLICY = { 'content-security-policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };

/** Packs the last build, and gives the tarball's path. */
export async function pack() {
  const folder = scratchFolder();
  await output(root, 'npm', 'pack', '--ignore-scripts', '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

/** A copy of game/ in which `npm install` has been given `args`. */
export async function makeProject(...args) {
  const project = scratchFolder();
  cpSync(join(root, 'tests/support/game'), project, { recursive: true });
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  await output(project, 'npm', 'install', '--no-audit', '--no-fund', ...args);
  return project;
}

/** The game as one would write it with no bundler: its imports name files. Gives the folder to serve. */
export function unbundled(project) {
  const site = scratchFolder();
  cpSync(join(root, 'tests/support/game'), site, { recursive: true });
  cpSync(join(project, 'node_modules/retroraster/dist/index.js'), join(site, 'retroraster.js'));
  cpSync(join(project, 'node_modules/retroraster/dist/formats.js'), join(site, 'formats.js'));
  for (const name of readdirSync(join(site, 'src'))) {
    const file = join(site, 'src', name);
    const source = readFileSync(file, 'utf8');
    writeFileSync(
      file,
      source.replace("'retroraster'", "'../retroraster.js'").replace("'retroraster/formats'", "'../formats.js'"),
    );
  }
  return site;
}

/** Runs a module in Node, in the project, and gives what it prints. */
export async function runInNode(project, source) {
  return (await output(project, process.execPath, '--input-type=module', '--eval', source)).trim();
}

export const PRINT_SCENE = "import { drawScene } from './src/scene.js'; console.log((await drawScene()).data.join());";

/** Checks a frame, given as its bytes with commas between them, against worked values and the checkout's own. */
export async function assertScene(bytes) {
  const frame = bytes.split(',').map(Number);
  const pixel = (x, y) => frame.slice((y * 64 + x) * 4, (y * 64 + x + 1) * 4);
  assert.deepEqual(pixel(0, 0), [0, 0, 255, 255], 'one step on, entry 0 shows the last colour');
  assert.deepEqual(pixel(32, 2), [0x12, 0x34, 0x56, 255], 'the sky');
  assert.deepEqual(pixel(32, 9), [255, 255, 255, 255], 'the floor at a depth of 521, lost in fog');
  assert.deepEqual(pixel(32, 47), [0x65, 0x43, 0x21, 255], "the maze's floor");
  assert.ok(bytes === (await drawScene()).data.join(), 'the frame differs from the one that the checkout draws');
}
