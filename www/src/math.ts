/** A whole turn in radians. */
export const TURN = Math.PI * 2;

/** A place on a map. */
export interface Point {
  x: number;
  y: number;
}

/** The nearest value from `low` to `high`. */
export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

/** A remainder that is never negative. */
export const modulo = (value: number, period: number): number => ((value % period) + period) % period;

/** The shortest turn from one angle to another, from −π to π. */
export const turnBetween = (from: number, to: number): number => modulo(to - from + Math.PI, TURN) - Math.PI;

/** How far apart two points are. `Math.hypot` is many times slower, and allocates. */
export const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** The heading from one point to another. */
export const bearing = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x);

/** The share of a gap that closes in `seconds` at `rate`, whatever the frame rate. */
export const easing = (rate: number, seconds: number): number => 1 - Math.exp(-rate * seconds);
