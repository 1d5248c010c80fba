// Compares each scene of tests/golden with its picture. UPDATE_GOLDEN=1 rewrites the pictures: look before you commit.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { init } from 'retroraster';
import { root } from '../../scripts/run.mjs';
import { SCENES } from '../golden/scenes.mjs';
import { test } from '../support/frames.mjs';

await init();

const [GOLDEN, FAILED] = [join(root, 'tests/golden'), join(root, 'build/golden')];
/** A kernel may round a blend the other way, or take the other texel for a sample on an edge. */
const [CHANNEL_TOLERANCE, SHARE_OF_STRAYS] = [2, 0.001];

function save(folder, name, { width, height, data }) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), PNG.sync.write({ width, height, data }, { filterType: 0, deflateStrategy: 0 }));
}

for (const [name, make] of Object.entries(SCENES)) {
  test(name, () => {
    const [renderer, file] = [make(), `${name}.png`];
    const { length } = renderer.render();
    if (process.env.UPDATE_GOLDEN) save(GOLDEN, file, renderer);
    const { width, height, data } = PNG.sync.read(readFileSync(join(GOLDEN, file)));
    assert.deepEqual([renderer.width, renderer.height], [width, height]);
    const strays = new Set();
    for (const [at, byte] of renderer.data.entries())
      if (Math.abs(byte - data[at]) > CHANNEL_TOLERANCE) strays.add(at >> 2);
    if (strays.size <= length * SHARE_OF_STRAYS) return;
    save(FAILED, file, renderer);
    assert.fail(`${strays.size} pixels differ. What was drawn is in ${join(FAILED, file)}`);
  });
}

test('every picture has a scene', () => {
  const names = readdirSync(GOLDEN).flatMap((file) => (file.endsWith('.png') ? [file.slice(0, -4)] : []));
  assert.deepEqual(names.sort(), Object.keys(SCENES).sort());
});
