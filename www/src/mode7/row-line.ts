// The line across the map that one row of the frame reads, worked out as a learner would.
import type { Affine, Mode7 } from 'retroraster';
import type { Point } from '../math';

export interface RowLine {
  /** The texel that the row's first pixel shows. */
  start: Point;
  /** From each pixel's texel to the next one's. */
  step: Point;
  focal: number;
  /** The horizon's row. */
  horizon: number;
  /** How far ahead the line lies. A matrix has no depth. */
  depth?: number;
}

function lineOf({ a, b, c, d, centerX, centerY, scrollX, scrollY }: Affine, row: number) {
  const [across, down] = [0.5 + scrollX - centerX, row + 0.5 + scrollY - centerY];
  return { start: { x: a * across + b * down + centerX, y: c * across + d * down + centerY }, step: { x: a, y: c } };
}

/** For a level camera over flat ground. A row of the sky has none. */
export function rowLine({ camera, width, height, affine, scanline }: Mode7, row: number): RowLine | undefined {
  const [focal, horizon] = [width / 2 / Math.tan(camera.fov / 2), camera.horizon * height];
  if (!affine && row + 0.5 <= horizon) return undefined;
  const depth = (camera.height * focal) / (row + 0.5 - horizon);
  const [sin, cos] = [Math.sin(camera.angle), Math.cos(camera.angle)];
  const [centerX, centerY] = [camera.x + cos * depth, camera.y + sin * depth];
  const [a, c] = [(-sin * depth) / focal, (cos * depth) / focal];
  const matrix = { ...(affine ?? { a, b: 0, c, d: 0, centerX, centerY, scrollX: centerX - width / 2, scrollY: 0 }) };
  scanline?.(row, matrix);
  return { ...lineOf(matrix, row), focal, horizon, depth: affine ? undefined : depth };
}
