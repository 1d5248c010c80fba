import { modulo } from '../math';

/** A fixed random number from 0 to 1 for each whole x, y and seed. */
export function hash(x: number, y = 0, seed = 0): number {
  let bits = Math.imul(x | 0, 0x27d4eb2d) ^ Math.imul(y | 0, 0x165667b1) ^ Math.imul(seed + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 8) / 0x1000000;
}

/** A generator of numbers from 0 to 1 that gives the same run for the same seed. */
export function seededRandom(seed: number): () => number {
  let count = 0;
  return () => hash(count++, 0, seed);
}

/** Smooth noise from 0 to 1, with about one bump a unit. It repeats every `periodX` by `periodY` units. */
export function noise(x: number, y: number, seed = 0, periodX = 4096, periodY = periodX): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const across = (x - left) ** 2 * (3 - 2 * (x - left));
  const down = (y - top) ** 2 * (3 - 2 * (y - top));
  const x0 = modulo(left, periodX);
  const y0 = modulo(top, periodY);
  const x1 = (x0 + 1) % periodX;
  const y1 = (y0 + 1) % periodY;
  const upper = hash(x0, y0, seed) * (1 - across) + hash(x1, y0, seed) * across;
  const lower = hash(x0, y1, seed) * (1 - across) + hash(x1, y1, seed) * across;
  return upper * (1 - down) + lower * down;
}

/** Where a point lies in a crazy paving of stones about one unit across. */
export interface Stone {
  /** A random number from 0 to 1 that the whole stone shares. */
  tone: number;
  /** The point's place from the stone's middle. */
  x: number;
  y: number;
  /** About twice the distance to the nearest joint. */
  joint: number;
}

/** The stone that holds a point. The paving repeats every `period` units. */
export function stoneAt(x: number, y: number, seed: number, period = 4096): Stone {
  const stone = { tone: 0, x: 0, y: 0, joint: 0 };
  let nearest = 9;
  let second = 9;
  for (let row = Math.floor(y) - 1; row <= Math.floor(y) + 1; row++) {
    for (let column = Math.floor(x) - 1; column <= Math.floor(x) + 1; column++) {
      const id = modulo(row, period) * period + modulo(column, period);
      const offsetX = x - column - 0.15 - 0.7 * hash(id, 1, seed);
      const offsetY = y - row - 0.15 - 0.7 * hash(id, 2, seed);
      const away = Math.sqrt(offsetX ** 2 + offsetY ** 2);
      second = Math.min(second, Math.max(nearest, away));
      if (away >= nearest) continue;
      nearest = away;
      stone.tone = hash(id, 3, seed);
      stone.x = offsetX;
      stone.y = offsetY;
    }
  }
  stone.joint = second - nearest;
  return stone;
}
