// The scenes that plain JavaScript can draw too.
import { fixedPointFloor } from '../fixed-point.mjs';
import { mode7, paletteCycle, raycaster } from '../reference.mjs';
import { hills, hillyMode7, steppedRaycaster, terraces } from '../relief.mjs';
import { confetti, dungeon, hall, lake, track } from '../scenes.mjs';
import { frameCopy, open, race } from './race.mjs';

const SCENES = { track, lake, confetti, hall, dungeon, terraces, hills };
const REFERENCES = { mode7, paletteCycle, raycaster, steppedRaycaster, hillyMode7 };

// A sample on a texel's edge may fall either way, and fog rounds its weight to 256ths.
const MOST_WRONG = 0.01;
// Over hills, both take the ground to be straight between steps, and their steps differ.
const MOST_WRONG_ON_HILLS = 0.05;
const isAlike = (a, b) => [0, 8, 16, 24].every((shift) => Math.abs(((a >>> shift) & 255) - ((b >>> shift) & 255)) <= 2);

function requireSamePicture(name, actual, expected, mostWrong) {
  const wrong = actual.filter((pixel, at) => pixel !== expected[at] && !isAlike(pixel, expected[at])).length;
  if (wrong > expected.length * mostWrong) throw new Error(`${name} draws ${wrong} wrong pixels`);
}

/** Microseconds a frame for each contender, once each has drawn the right picture. */
export function timeClassic(name, width, height) {
  const scene = SCENES[name](1, width, height);
  const { renderer, draw } = open(scene);
  const plain = REFERENCES[scene.kind](scene.options);
  const rivals = { library: draw, ...(name === 'track' && { tuned: fixedPointFloor(scene.options) }) };
  for (const [rival, drawRival] of Object.entries(rivals)) {
    requireSamePicture(
      `${rival} on ${name}`,
      drawRival(scene.states[3]),
      plain(scene.states[3]),
      name === 'hills' ? MOST_WRONG_ON_HILLS : MOST_WRONG,
    );
  }
  const times = race(scene.states, { ...rivals, plain, copy: frameCopy(width, height) });
  renderer.free();
  return times;
}
