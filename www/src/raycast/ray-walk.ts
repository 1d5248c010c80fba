// One column's ray, stepped through the grid as a learner's own renderer would.
import type { Hit, Raycaster } from 'retroraster';
import type { Point } from '../math';

/** The ray as it crosses one grid line. The first of a walk is its start, and has crossed none. */
export interface Hop {
  cell: Point;
  /** How far along the ray it is. */
  distance: number;
  /** Which side distance was the smaller: `'x'` for a line that runs north and south. */
  side?: 'x' | 'y';
  /** How far along the ray the next line of each kind is. */
  sideDistance: Point;
}

export interface RayWalk {
  angle: number;
  /** From straight ahead. */
  turn: number;
  focal: number;
  /** The way that the ray moves through the cells, as −1 or 1. */
  step: Point;
  /** How far along the ray two lines of each kind are apart. */
  delta: Point;
  hops: Hop[];
  /** What the library's own ray meets. */
  hit: Hit | null;
  /** Whether that lies inside the last cell, as a door does, and not on its edge. */
  isInside: boolean;
}

const [REACH, SLACK] = [64, 1e-4];

export function walkRay(maze: Raycaster, column: number): RayWalk {
  const { x, y, height, fov } = maze.camera;
  const focal = maze.width / 2 / Math.tan(fov / 2);
  const turn = Math.atan((column + 0.5 - maze.width / 2) / focal);
  const angle = maze.camera.angle + turn;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const step = { x: cos < 0 ? -1 : 1, y: sin < 0 ? -1 : 1 };
  const delta = { x: Math.min(1e9, 1 / Math.abs(cos)), y: Math.min(1e9, 1 / Math.abs(sin)) };
  const cell = { x: Math.floor(x), y: Math.floor(y) };
  const sideDistance = {
    x: (cos < 0 ? x - cell.x : cell.x + 1 - x) * delta.x,
    y: (sin < 0 ? y - cell.y : cell.y + 1 - y) * delta.y,
  };
  const hit = maze.cast({ x, y, height, angle, sprites: false, maxDistance: REACH });
  const hops: Hop[] = [{ cell, distance: 0, sideDistance }];
  for (let last = hops[0]; ; last = hops[hops.length - 1]) {
    const side = last.sideDistance.x < last.sideDistance.y ? 'x' : 'y';
    const distance = last.sideDistance[side];
    if (distance > (hit?.distance ?? REACH) + SLACK) {
      return {
        angle,
        turn,
        focal,
        step,
        delta,
        hops,
        hit,
        isInside: hit !== null && hit.distance > last.distance + SLACK,
      };
    }
    hops.push({
      side,
      distance,
      cell: { ...last.cell, [side]: last.cell[side] + step[side] },
      sideDistance: { ...last.sideDistance, [side]: distance + delta[side] },
    });
  }
}
