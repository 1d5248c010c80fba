// The rules of the maze: fetch the key, slip past the guard, and open the chest. Nothing here draws.
import type { Raycaster } from 'retroraster';
import { bearing, clamp, distance, type Point, turnBetween } from '../math';
import type { Doors } from './doors';

/** Where the key and the chest stand. */
export const [KEY, CHEST] = [
  { x: 2.5, y: 2.5 },
  { x: 17.5, y: 2.5 },
];
const START = { x: 10.5, y: 7.5, angle: -Math.PI / 2, horizon: 0.5 };
/** The guard's round, through the courtyard and the hall. */
const ROUND = [
  [10, 3],
  [10, 4],
  [11, 4],
  [11, 3],
  [13, 2],
  [11, 1],
  [7, 2],
  [9, 3],
  [10, 4],
  [10, 6],
  [10, 4],
].map(([x, y]) => ({
  x: x + 0.5,
  y: y + 0.5,
}));
const [PATROL_PACE, CHASE_PACE, SIGHT, CROUCHED_SIGHT] = [0.7, 1.9, 7, 2.5];
const [ARMS_LENGTH, SECONDS_CAUGHT] = [0.75, 2];

/** What the player should be told. */
export type News = 'find-key' | 'locked' | 'has-key' | 'spotted' | 'caught' | 'won';

export class Quest {
  readonly guard = { x: 9.4, y: 3.3, angle: 0.5, walked: 0 };
  news: News = 'find-key';
  hasKey = false;
  /** Seconds of play, which stop at the win. */
  time = 0;
  readonly #maze: Raycaster;
  readonly #ray = { x: 0, y: 0, angle: 0, maxDistance: 0, sprites: false };
  /** Where the guard has been since he left his round, so that he can find his way back. */
  readonly #trail: Point[] = [];
  #lastSeen: Point | undefined;
  #post = 0;
  #caughtAt = 0;

  constructor(maze: Raycaster) {
    this.#maze = maze;
    Object.assign(maze.camera, START);
  }

  /** Whether the player may move. */
  get isFree(): boolean {
    return this.news !== 'caught';
  }

  advance(seconds: number, doors: Doors): void {
    const player = this.#maze.camera;
    const isLockedOut = doors.knock(player, this.hasKey ? '' : 'L');
    doors.knock(this.guard);
    if (this.news !== 'won') this.time += seconds;
    if (this.news === 'caught') {
      if (this.time < this.#caughtAt + SECONDS_CAUGHT) return;
      Object.assign(player, START);
    }
    this.#moveGuard(seconds);
    if (this.news === 'won') return;
    this.hasKey ||= distance(player, KEY) < 0.6;
    if (!this.hasKey) this.news = isLockedOut ? 'locked' : 'find-key';
    else if (distance(player, CHEST) < 1.3) this.news = 'won';
    else if (this.#lastSeen && this.#reachesPlayer()) this.#catch();
    else this.news = this.#lastSeen ? 'spotted' : 'has-key';
  }

  /** He sees through a grate, but his hand stops at whatever would stop a walker. */
  #reachesPlayer(): boolean {
    const player = this.#maze.camera;
    if (distance(player, this.guard) >= ARMS_LENGTH) return false;
    const hand = { x: this.guard.x, y: this.guard.y };
    this.#maze.move(hand, player.x - hand.x, player.y - hand.y, 0.05);
    return distance(hand, player) < 0.05;
  }

  #catch(): void {
    this.news = 'caught';
    this.hasKey = false;
    this.#caughtAt = this.time;
    this.#lastSeen = undefined;
    this.#maze.camera.angle = bearing(this.#maze.camera, this.guard);
  }

  #seesPlayer(): boolean {
    const player = this.#maze.camera;
    const ray = this.#ray;
    ray.x = this.guard.x;
    ray.y = this.guard.y;
    ray.angle = bearing(this.guard, player);
    ray.maxDistance = distance(this.guard, player);
    if (ray.maxDistance > (player.height < 0.4 && !this.#lastSeen ? CROUCHED_SIGHT : SIGHT)) return false;
    const isInView = this.#lastSeen !== undefined || Math.abs(turnBetween(this.guard.angle, ray.angle)) < 1.1;
    return isInView && this.#maze.cast(ray) === null;
  }

  /** He minds nobody until the key is gone. */
  #moveGuard(seconds: number): void {
    const { guard } = this;
    const player = this.#maze.camera;
    if (this.hasKey && this.news !== 'won' && this.#seesPlayer()) this.#lastSeen = { x: player.x, y: player.y };
    const lastStep = this.#trail.at(-1);
    if (this.#lastSeen && (!lastStep || distance(guard, lastStep) > 0.4)) this.#trail.push({ x: guard.x, y: guard.y });

    const goal = this.#lastSeen ?? lastStep ?? ROUND[this.#post];
    const heading = bearing(guard, goal);
    const step = Math.min(distance(guard, goal), (this.#lastSeen ? CHASE_PACE : PATROL_PACE) * seconds);
    const { x, y } = guard;
    guard.angle += clamp(turnBetween(guard.angle, heading), -4 * seconds, 4 * seconds);
    // He only retraces and patrols where he has room, so walls matter only in a chase.
    if (this.#lastSeen) this.#maze.move(guard, Math.cos(heading) * step, Math.sin(heading) * step, 0.2);
    else {
      guard.x += Math.cos(heading) * step;
      guard.y += Math.sin(heading) * step;
    }
    const moved = Math.sqrt((guard.x - x) ** 2 + (guard.y - y) ** 2);
    guard.walked += moved;

    if (distance(guard, goal) > 0.05 && moved >= step * 0.1) return;
    if (this.#lastSeen) this.#lastSeen = undefined;
    else if (lastStep) this.#trail.pop();
    else this.#post = (this.#post + 1) % ROUND.length;
  }
}
