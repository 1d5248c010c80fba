// The lift, the portcullis and the secret wall. The library moves none of them by itself.
import type { Raycaster } from 'retroraster';
import { clamp, type Point } from '../math';
import { LIFT, PORTCULLIS, SECRET_WALL, UPSTAIRS } from './keep-plan';

/** In cells a second, or for the gate in its own heights. */
const [LIFT_RATE, GATE_RATE, WALL_RATE] = [1.1, 0.9, 0.6];
/** How far the lift stands out of the lawn, and how far the gate is up while all is calm. */
const [LIFT_DOWN, GATE_UP] = [0.0625, 0.8];
const [GATE_REACH, PUSH_REACH] = [2.2, 0.3];

const toward = (value: number, goal: number, step: number) => value + clamp(goal - value, -step, step);
const isIn = ({ x, y }: Point, cell: Point) => Math.floor(x) === cell.x && Math.floor(y) === cell.y;
const isAtGate = ({ x, y }: Point) =>
  Math.abs(x - PORTCULLIS[1].x - 0.5) < 1.6 && Math.abs(y - PORTCULLIS[1].y - 0.5) < GATE_REACH;

export class Machines {
  readonly #maze: Raycaster;
  readonly #lift = { floor: LIFT_DOWN };
  #gate = GATE_UP;
  #slide = 0;
  #isPushed = false;

  constructor(maze: Raycaster) {
    this.#maze = maze;
  }

  /** An alarm drops the gate, which then rises only for someone who comes to it. */
  advance(seconds: number, player: Point, guard: Point, isAlarm: boolean): void {
    this.#lift.floor = toward(this.#lift.floor, isIn(player, LIFT) ? UPSTAIRS : LIFT_DOWN, LIFT_RATE * seconds);
    const isWanted = !isAlarm || isAtGate(player) || isAtGate(guard);
    this.#gate = toward(this.#gate, isWanted ? GATE_UP : 0, GATE_RATE * seconds);
    this.#isPushed ||= Math.floor(player.x) === SECRET_WALL.x && Math.abs(SECRET_WALL.y - player.y) < PUSH_REACH;
    if (this.#isPushed) this.#slide = toward(this.#slide, 1, WALL_RATE * seconds);
  }

  /** Puts them where they are. A level that has been set anew has forgotten that. */
  show(hasHeights: boolean): void {
    if (hasHeights) this.#maze.setHeights(LIFT.x, LIFT.y, this.#lift);
    for (const { x, y } of PORTCULLIS) this.#maze.setDoor(x, y, this.#gate);
    this.#maze.setSlide(SECRET_WALL.x, SECRET_WALL.y, 0, this.#slide);
  }
}
