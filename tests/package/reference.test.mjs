// The package against the plain-JavaScript renderers, on seeded scenes of odd sizes.
import assert from 'node:assert/strict';
import { init, Mode7, PaletteCycle, Raycaster } from 'retroraster';
import { mode7, paletteCycle, raycaster } from '../../benches/reference.mjs';
import { hills, hillyMode7 } from '../../benches/relief.mjs';
import { confetti, dungeon, hall, lake, track } from '../../benches/scenes.mjs';
import { seeded, test } from '../support/frames.mjs';

await init();

const CLASSES = { mode7: Mode7, paletteCycle: PaletteCycle, raycaster: Raycaster };
const REFERENCES = { mode7, paletteCycle, raycaster };
const SEEDS = [1, 2, 3, 4].map((seed) => seed + Number(process.env.SEED ?? 0));

const flying = (random) => ({ height: 3 + 60 * random(), horizon: random() - 0.3, fov: 0.6 + 1.6 * random() });
const bobbing = (random) => ({ height: 0.1 + 0.8 * random(), horizon: 0.1 + 0.8 * random(), fov: 0.7 + random() });

/** Each takes a seed, a frame's size and a texture's. */
const SCENES = {
  'a track in fog': (seed, size) => track(seed, ...size),
  'a wrapped map of any size, from the air': (seed, size, mapSize) =>
    track(seed, ...size, { mapSize, camera: flying, options: { outside: 'wrap', fog: null } }),
  'a lake': (seed, size) => lake(seed, ...size),
  'overlapping ranges': (seed, size) => confetti(seed, ...size),
  // At 0.5, the middle row of an odd height would lie exactly on a texel's edge.
  'a crowded hall': (seed, size) => hall(seed, ...size, { crowded: true, camera: () => ({ horizon: 0.501 }) }),
  'a dungeon with textures of any size': (seed, size, textureSize) =>
    dungeon(seed, ...size, { textureSize, camera: bobbing }),
};

/** Fog rounds its weight to 256ths. */
const isAlike = (a, b) => [0, 8, 16, 24].every((shift) => Math.abs(((a >>> shift) & 255) - ((b >>> shift) & 255)) <= 2);

for (const [name, sceneOf] of Object.entries(SCENES)) {
  test(name, () => {
    for (const seed of SEEDS) {
      const random = seeded(Math.imul(seed, 0x9e3779b1));
      const sizeFrom = (least) => [0, 0].map(() => least + Math.floor(random() * 100));
      const { kind, options, states } = sceneOf(seed, sizeFrom(60), sizeFrom(5));
      const [renderer, draw] = [new CLASSES[kind](options), REFERENCES[kind](options)];
      for (const state of states) {
        Object.assign(renderer.camera ?? renderer, state);
        const [actual, expected] = [renderer.render(), draw(state)];
        if (kind === 'paletteCycle') assert.deepEqual(actual, expected);
        // A sample on a texel's edge may fall either way.
        const wrong = actual.filter((pixel, at) => pixel !== expected[at] && !isAlike(pixel, expected[at])).length;
        assert.ok(wrong <= actual.length * 0.003, `seed ${seed}: ${wrong} of ${actual.length} pixels differ`);
      }
    }
  });
}

test('hills, against rays that walk eight times as finely', () => {
  for (const seed of SEEDS.slice(2)) {
    const { options, states } = hills(seed, 161, 97, { camera: (random) => ({ lift: 5 + 60 * random() }) });
    const [floor, draw] = [new Mode7(options), hillyMode7(options, 1 / 8)];
    for (const state of states) {
      Object.assign(floor.camera, state);
      const [actual, expected] = [floor.render(), draw(state)];
      const wrong = actual.filter((pixel, at) => !isAlike(pixel, expected[at])).length;
      assert.ok(wrong <= actual.length * 0.02, `seed ${seed}: ${wrong} of ${actual.length} pixels differ`);
    }
  }
});
