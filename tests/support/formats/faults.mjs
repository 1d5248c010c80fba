import assert from 'node:assert/strict';
import { decodeIndexed, FormatError } from 'retroraster/formats';

/** A fault as `code` or `code line:column`. */
export const brief = ({ code, line, column }) => (line ? `${code} ${line}:${column}` : code);

/** Asserts that a call is refused as `brief` would put it, with a message that matches. Returns the error. */
export async function refused(call, expected, message = /./) {
  const error = await call.then(
    () => assert.fail(`accepted, but should be ${expected}`),
    (thrown) => thrown,
  );
  assert.ok(error instanceof FormatError, error.stack);
  assert.equal(brief(error), expected, error.message);
  assert.match(error.message, message);
  return error;
}

/** `decodeIndexed` as plain arrays, with the warnings' codes. */
export async function indexed(file) {
  const warnings = [];
  const picture = await decodeIndexed(file, { onWarning: ({ code }) => warnings.push(code) });
  const palette = Array.from({ length: picture.palette.length / 4 }, (_, entry) => [
    ...picture.palette.subarray(entry * 4, entry * 4 + 4),
  ]);
  return { ...picture, indices: [...picture.indices], palette, warnings };
}

/** Numbers from 0 to just below `limit`, the same for the same seed. */
export function seeded(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/** A part of a bitmap as text: `spell([r, g, b, a])` for each pixel, and a slash between rows. */
export function cropped({ width, data }, crop, spell) {
  const pixel = (x, y) => spell(data.subarray((y * width + x) * 4).subarray(0, 4));
  const row = (y) => Array.from({ length: crop.width }, (_, x) => pixel(crop.x + x, y)).join('');
  return Array.from({ length: crop.height }, (_, y) => row(crop.y + y)).join('/');
}
