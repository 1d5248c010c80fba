// Holds seeded scenes to their exact pixels, which the golden pictures' tolerance does not.
// UPDATE_PINNED=1 rewrites the hashes: do that only for a result that is being corrected.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { init } from 'retroraster';
import { SCENES } from '../pinned/scenes.mjs';
import { test } from '../support/frames.mjs';

await init();

function hashOf(scene) {
  const hash = createHash('sha256');
  for (const renderer of scene()) hash.update(renderer.render());
  return hash.digest('hex').slice(0, 12);
}

for (const [name, scenes] of Object.entries(SCENES)) {
  test(`the ${name} scenes keep their pixels`, () => {
    const [file, hashes] = [new URL(`../pinned/${name}.txt`, import.meta.url), scenes.map(hashOf)];
    if (process.env.UPDATE_PINNED) writeFileSync(file, `${hashes.join('\n')}\n`);
    const pinned = readFileSync(file, 'utf8').trim().split('\n');
    const changedSeeds = [...hashes.keys()].filter((seed) => hashes[seed] !== pinned[seed]);
    assert.deepEqual(changedSeeds, []);
  });
}
