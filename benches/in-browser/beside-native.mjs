// The page's side of ../native.mjs.
import * as scenes from '../scenes.mjs';
import { lap, open } from './race.mjs';

let current;

/** Opens a scene. Gives it as JSON, with a checksum of each state's frame. */
export function load(name, width, height) {
  current?.renderer.free();
  const scene = { ...scenes }[name](1, width, height);
  current = { ...open(scene), states: scene.states };
  const checksum = (pixels) => pixels.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) >>> 0, 0);
  return {
    json: JSON.stringify(scene, (_, value) => (ArrayBuffer.isView(value) ? [...value] : value)),
    checksums: scene.states.map((state) => checksum(current.draw(state))),
  };
}

export const run = (milliseconds) => lap(current.draw, current.states, milliseconds);
