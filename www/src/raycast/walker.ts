import type { Raycaster } from 'retroraster';
import { clamp, easing } from '../math';

/** What the player asks for in one frame. The first three run from −1 to 1. */
export interface Stride {
  forward: number;
  right: number;
  turn: number;
  isCrouching: boolean;
}

/** Cells a second, radians a second, and cells a second in each second. */
const [PACE, TURN_RATE, GRAVITY] = [2.7, 2.4, 9];
/** From the feet to the eyes, and from there to the top of the head. */
const [STANDING, CROUCHING, CROWN] = [0.5, 0.28, 0.2];

/** The player's body, which carries the camera. The library stops it and tells it its floor, and falling is done here. */
export class Walker {
  /** As `move` takes it. */
  readonly body = { feet: 0, height: STANDING + CROWN };
  /** How far it has gone on foot. */
  walked = 0;
  isCrouching = false;
  readonly #maze: Raycaster;
  #fall = 0;

  constructor(maze: Raycaster) {
    this.#maze = maze;
  }

  /** Stands on the floor wherever the camera now is. */
  land(): void {
    const { camera } = this.#maze;
    this.body.feet = this.#maze.move(camera, 0, 0).floor;
    this.#fall = 0;
    camera.height = this.body.feet + (this.isCrouching ? CROUCHING : STANDING);
  }

  walk({ forward, right, turn, isCrouching }: Stride, seconds: number): void {
    const [{ camera }, { body }] = [this.#maze, this];
    camera.angle += turn * TURN_RATE * seconds;
    // No faster on the diagonal.
    const push = Math.sqrt(forward ** 2 + right ** 2);
    const step = (PACE * (this.isCrouching ? 0.6 : 1) * seconds) / Math.max(1, push);
    const sin = Math.sin(camera.angle) * step;
    const cos = Math.cos(camera.angle) * step;
    const { floor, ceiling } = this.#maze.move(camera, cos * forward - sin * right, sin * forward + cos * right, body);
    this.#fall = body.feet > floor ? this.#fall + GRAVITY * seconds : 0;
    body.feet = Math.max(floor, body.feet - this.#fall * seconds);
    if (body.feet === floor) this.walked += step * push;

    this.isCrouching = isCrouching || body.feet + STANDING + CROWN > ceiling + 1e-6;
    const eyes = this.isCrouching ? CROUCHING : STANDING;
    body.height = eyes + CROWN;
    // The eyes follow the feet a little late, which smooths a stair.
    const eased = camera.height + (body.feet + eyes - camera.height) * easing(14, seconds);
    camera.height = Math.max(body.feet + 0.1, Math.min(eased, ceiling - 0.05));
  }
}

/** Turns the head by a drag, given in widths of the screen. */
export function look({ camera }: Raycaster, right: number, down: number): void {
  camera.angle += right * 2.6;
  camera.horizon = clamp(camera.horizon - down * 1.6, -0.1, 1.1);
}
