import type { Raycaster } from 'retroraster';
import { clamp, easing } from '../math';

/** What the player asks for in one frame. The first three run from −1 to 1. */
export interface Stride {
  forward: number;
  right: number;
  turn: number;
  isCrouching: boolean;
}

/** Cells a second, and radians a second. */
const [PACE, TURN_RATE] = [2.7, 2.4];

/** Walks the camera, sliding along walls. */
export function walk(maze: Raycaster, { forward, right, turn, isCrouching }: Stride, seconds: number): void {
  const { camera } = maze;
  camera.angle += turn * TURN_RATE * seconds;
  camera.height += ((isCrouching ? 0.28 : 0.5) - camera.height) * easing(12, seconds);
  if (forward === 0 && right === 0) return;
  // No faster on the diagonal.
  const step = (PACE * (isCrouching ? 0.6 : 1) * seconds) / Math.max(1, Math.sqrt(forward ** 2 + right ** 2));
  const sin = Math.sin(camera.angle) * step;
  const cos = Math.cos(camera.angle) * step;
  maze.move(camera, cos * forward - sin * right, sin * forward + cos * right);
}

/** Turns the head by a drag, given in widths of the screen. */
export function look({ camera }: Raycaster, right: number, down: number): void {
  camera.angle += right * 2.6;
  camera.horizon = clamp(camera.horizon - down * 1.6, 0.1, 0.9);
}
