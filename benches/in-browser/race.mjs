// Times several ways of drawing a scene against each other.
import { Mode7, PaletteCycle, Raycaster } from 'retroraster';
import { ROUND_MILLISECONDS, ROUNDS, timesOf } from '../rounds.mjs';

const CLASSES = {
  mode7: Mode7,
  hillyMode7: Mode7,
  paletteCycle: PaletteCycle,
  raycaster: Raycaster,
  steppedRaycaster: Raycaster,
};

/** The library's renderer for a scene, and `draw(state)`, which gives its pixels. */
export function open({ kind, options }) {
  const renderer = new CLASSES[kind](options);
  const draw = (state) => {
    if (kind === 'paletteCycle') renderer.time = state.time;
    else Object.assign(renderer.camera, state);
    return renderer.render();
  };
  return { renderer, draw };
}

/** Draws the states over and over, each moved on a little so that no frame repeats. Gives microseconds a frame. */
export function lap(draw, states, milliseconds) {
  const start = performance.now();
  let frames = 0;
  do {
    for (const state of states) {
      if ('time' in state) state.time += 2.736;
      else state.angle += 1e-5;
      draw(state);
    }
    frames += states.length;
  } while (performance.now() - start < milliseconds);
  return ((performance.now() - start) / frames) * 1000;
}

/** Each contender's time. They take turns, so that the machine's noise falls on all alike. */
export function race(states, contenders) {
  const moving = structuredClone(states);
  const draws = Object.values(contenders);
  for (const draw of draws) lap(draw, moving, 5 * ROUND_MILLISECONDS);
  const rounds = Array.from({ length: ROUNDS }, () => draws.map((draw) => lap(draw, moving, ROUND_MILLISECONDS)));
  const times = timesOf(rounds);
  return Object.fromEntries(Object.keys(contenders).map((name, place) => [name, times[place]]));
}

/** A contender that only copies a frame: about the least that writing every pixel can cost. */
export function frameCopy(width, height) {
  const [source, target] = [new Uint32Array(width * height).fill(1), new Uint32Array(width * height)];
  return () => target.set(source);
}
