// Courses that the map does not show: an oval, a line that the visitor draws, or one from Tiled. All of it counts as road.
import type { TiledObject } from 'retroraster/formats';
import { distance, type Point, TURN } from '../math';
import type { Size } from '../pixel-shape';
import { type Course, smoothLoop } from './circuit';

/** The shortest side of a map that holds `ovalOver` and its lanes. */
export const SMALLEST_MAP = 128;
/** In texels. */
export const [SHORTEST_LAP, LONGEST_LAP] = [150, 20_000];
/** A spline cuts corners by about a third of this. */
const KNOT_SPACING = 24;

const courseOf = (knots: number[][]): Course => ({
  line: smoothLoop(knots),
  isPainted: false,
  trees: [],
  groundAt: () => 'road',
});

export function ovalOver({ width, height }: Size): Course {
  const radius = (side: number) => Math.min(600, Math.max(48, side * 0.34));
  return courseOf(
    Array.from({ length: 12 }, (_, index) => [
      width / 2 + radius(width) * Math.sin((index * TURN) / 12),
      height / 2 + radius(height) * Math.cos((index * TURN) / 12),
    ]),
  );
}

/** The length of the closed line through some points. */
export const lapOf = (points: readonly Point[]): number =>
  points.reduce((sum, point, at) => sum + distance(point, points[(at + 1) % points.length]), 0);

/** A smooth course along a closed line, which starts at its first point. There is none if the lap is too short or too long. */
export function courseThrough(points: readonly Point[]): Course | undefined {
  const lap = lapOf(points);
  if (points.length < 3 || !(lap >= SHORTEST_LAP && lap <= LONGEST_LAP)) return undefined;
  const count = Math.round(lap / KNOT_SPACING);
  const knots: number[][] = [];
  let passed = 0;
  for (const [at, from] of points.entries()) {
    const to = points[(at + 1) % points.length];
    const length = distance(from, to);
    while (knots.length < count && (knots.length * lap) / count < passed + length) {
      const share = ((knots.length * lap) / count - passed) / length;
      knots.push([from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share]);
    }
    passed += length;
  }
  const course = courseOf(knots);
  // A scribble on one spot is long, and yet leads nowhere.
  return course.line.length >= SHORTEST_LAP / 2 ? course : undefined;
}

/** The corners of the polyline or polygon that is called the course, or else of the first polyline. */
export function lineAmong(objects: readonly TiledObject[]): Point[] | undefined {
  const isCourse = ({ name, type, layer }: TiledObject) => /course|track|코스/i.test(`${name} ${type} ${layer}`);
  const lines = objects.filter(({ points }) => points.length > 0);
  const found = lines.find(isCourse) ?? lines.find(({ shape }) => shape === 'polyline');
  if (!found) return undefined;
  const [sin, cos] = [Math.sin(found.rotation), Math.cos(found.rotation)];
  return found.points.map(({ x, y }) => ({ x: found.x + x * cos - y * sin, y: found.y + x * sin + y * cos }));
}
