// Plain, lopsided art, in which a mirrored or misplaced texel is easy to see.
import { paint } from '../support/frames.mjs';

const CLEAR = [0, 0, 0, 0];
const LETTER_F = ['####', '#...', '###.', '#...', '#...'];
const isInF = (x, y) => LETTER_F[Math.floor(y)]?.[Math.floor(x)] === '#';

/** A ring road with kerbs, round an F. */
export const track = paint(96, 96, (x, y) => {
  const [radius, turn] = [Math.hypot(x - 47.5, y - 47.5), Math.atan2(y - 47.5, x - 47.5)];
  if (radius > 44 || radius < 26) return isInF(x / 6 - 6, y / 6 - 5.5) ? [250, 210, 60] : [40, 120, 70];
  if (radius > 41 || radius < 29) return Math.floor(turn * 5.093) % 2 ? [220, 50, 50] : [245, 245, 245];
  return [80, 80, 95];
});

export const hills = paint(128, 8, (x, y) => (y > Math.abs((x % 32) - 10) / 3 ? [90, 100, 170] : CLEAR));
export const cloud = paint(48, 48, (x, y) => (Math.hypot(x - 24, (y - 24) * 1.4) < 13 ? [255, 255, 255, 190] : CLEAR));

export const tree = paint(9, 14, (x, y) => {
  if (y > 10) return x === 4 ? [110, 70, 40] : CLEAR;
  return Math.abs(x - 4) <= y / 2.4 ? [20, x > 4 ? 90 : 150, 60] : CLEAR;
});

/** A head from eight sides, in two colours. Its nose points the way that it faces. */
export const heads = paint(8 * 12, 2 * 12, (x, y) => {
  const [turn, across, down] = [(Math.floor(x / 12) * Math.PI) / 4, (x % 12) - 5.5, (y % 12) - 5.5];
  const isHead = Math.hypot(across, down) < 4.5 || (Math.abs(across) < 2 && down > 0);
  const isNose = Math.hypot(across + 4.5 * Math.sin(turn), down) < 1.7;
  if (isNose && (Math.cos(turn) > -0.1 || !isHead)) return [230, 30, 30];
  return isHead
    ? [
        [255, 220, 150],
        [150, 220, 255],
      ][Math.floor(y / 12)]
    : CLEAR;
});

export const bricks = (color) =>
  paint(16, 16, (x, y) => {
    if (isInF(x / 2 - 2, y / 2 - 1.5)) return [255, 255, 255];
    return y % 4 === 3 || (x + (y & 4)) % 8 === 0 ? color.map((channel) => channel * 0.6) : color;
  });

export const tiles = (color) => paint(2, 2, (x, y) => color.map((channel) => channel * (x === y ? 1 : 0.75)));
export const grate = paint(16, 16, (x, y) => (x % 5 === 0 || y % 15 === 0 ? [30, 200, 220] : CLEAR));

/** A band for each range: six entries of a ramp, of which one is transparent in the last band. */
export function bands(ranges) {
  const [width, height] = [48, 4 * ranges.length];
  const indices = new Uint8Array(width * height).map(
    (_, at) => 6 * Math.floor(at / width / 4) + Math.floor((at % width) / 8),
  );
  const { data } = paint(6, ranges.length, (x, y) =>
    x === 0 && y === ranges.length - 1 ? CLEAR : [51 * x, 40 + 35 * x, 255 - 35 * y],
  );
  return { width, height, indices, palette: data, ranges };
}
