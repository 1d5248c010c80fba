// Small pictures that read as text, and assertions for the renderers' tests.
import assert from 'node:assert/strict';
import { test as nodeTest } from 'node:test';
import { runInNewContext } from 'node:vm';

/** A synchronous test that fails instead of hanging. The runner's own timeout cannot stop a loop. */
export function test(name, body) {
  nodeTest(name, (t) => runInNewContext('body(t)', { body, t }, { timeout: 120_000 }));
}

/** A colour whose red is this character's code. */
export const ink = (character, alpha = 255) => [character.charCodeAt(0), 0, 0, alpha];

/** A bitmap whose colours at (x, y) are `colorAt(x, y)`. */
export function paint(width, height, colorAt) {
  const data = new Uint8ClampedArray(width * height * 4);
  for (let at = 0; at < width * height; at++) {
    const [r, g, b, a = 255] = colorAt(at % width, Math.floor(at / width));
    data.set([r, g, b, a], at * 4);
  }
  return { width, height, data };
}

/** A bitmap of inks. A dot is transparent. */
export const letters = (...rows) =>
  paint(rows[0].length, rows.length, (x, y) => (rows[y][x] === '.' ? [0, 0, 0, 0] : ink(rows[y][x])));

/** The opposite of `letters`. */
export function read({ width, height, data }) {
  const letter = (at) => (data[at * 4 + 3] === 0 ? '.' : String.fromCharCode(data[at * 4]));
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => letter(y * width + x)).join(''),
  );
}

export function rendered(renderer) {
  renderer.render();
  return read(renderer);
}

export const colorAt = ({ width, data }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];

/** Every number in `expected`, however deep, is in `actual` to within `tolerance`. All else in it is the same. */
export function assertNear(actual, expected, tolerance = 1e-9) {
  const isNear = (a, b) => {
    if (typeof b === 'number') return Math.abs(a - b) <= tolerance && typeof a === 'number';
    return b && a && typeof b === 'object' ? Object.keys(b).every((key) => isNear(a[key], b[key])) : a === b;
  };
  assert.ok(isNear(actual, expected), `${JSON.stringify(actual)} is not near ${JSON.stringify(expected)}`);
}

/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** With this field of view, the focal length is half the frame's width. */
export const RIGHT_ANGLE = Math.PI / 2;

/** A level whose walls `1` are `#`, with a floor of `_` and a ceiling of `^`. */
export const levelOf = (rows, legend = {}, rest = {}) => ({
  rows,
  legend: { 1: { wall: ink('#') }, ...legend },
  floor: ink('_'),
  ceiling: ink('^'),
  ...rest,
});

/** An indexed picture of one row, in which pixel i has entry i, whose ink is `text[i]`. */
export const stripOf = (text, ranges = []) => ({
  width: text.length,
  height: 1,
  indices: Uint8Array.from(text, (_, index) => index),
  palette: letters(text).data,
  ranges,
});
