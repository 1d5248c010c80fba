// The rules of the maze: fetch the key from the gallery, slip past the guard, ride the lift and open the chest.
// Nothing here draws.
import type { Raycaster } from 'retroraster';
import { bearing, clamp, distance, easing, type Point, turnBetween } from '../math';
import { Doors } from './doors';
import { floorAt } from './keep';
import { CHEST, GEM, KEY, LIFT, ROUND, START } from './keep-plan';
import { Machines } from './machines';
import type { Walker } from './walker';

const [PATROL_PACE, CHASE_PACE, SIGHT, CROUCHED_SIGHT] = [0.7, 1.9, 7, 2.5];
const [ARMS_LENGTH, ARMS_HEIGHT, GUARDS_EYES] = [0.75, 0.45, 0.65];
const [SECONDS_CAUGHT, SECONDS_DAZED] = [2, 2.5];

/** What the player should be told. */
export type News = 'find-key' | 'locked' | 'has-key' | 'spotted' | 'caught' | 'won';

export class Quest {
  /** He stands still for `dazed` more seconds. */
  readonly guard = { x: 12.5, y: 7, z: 0, angle: Math.PI / 2, walked: 0, dazed: 0 };
  readonly doors: Doors;
  readonly machines: Machines;
  news: News = 'find-key';
  hasKey = false;
  hasGem = false;
  /** Seconds of play, which stop at the win. */
  time = 0;
  readonly #maze: Raycaster;
  readonly #walker: Walker;
  readonly #ray = { x: 0, y: 0, height: 0, angle: 0, pitch: 0, maxDistance: 0, sprites: false };
  /** Where the guard has been since he left his round, so that he can find his way back. */
  readonly #trail: Point[] = [];
  #lastSeen: Point | undefined;
  #post = 0;
  #caughtAt = 0;

  constructor(maze: Raycaster, walker: Walker) {
    this.#maze = maze;
    this.#walker = walker;
    this.doors = new Doors(maze, 'P');
    this.machines = new Machines(maze);
    this.#goToStart();
  }

  /** Whether the player may move. */
  get isFree(): boolean {
    return this.news !== 'caught';
  }

  /** Whether the next goal lies up a stair or the lift. The key's gallery does not lead to the chest's ledge. */
  get mustClimb(): boolean {
    const rise = floorAt(this.#maze, this.hasKey ? CHEST : KEY);
    const isOnItsSide = this.#maze.camera.x >= LIFT.x === this.hasKey;
    return rise > 0 && !(isOnItsSide && this.#walker.body.feet >= rise);
  }

  advance(seconds: number): void {
    const player = this.#maze.camera;
    const isLockedOut = this.doors.knock(player, this.hasKey ? '' : 'L');
    this.doors.knock(this.guard);
    this.doors.slide(seconds);
    this.machines.advance(seconds, player, this.guard, this.hasKey && this.news !== 'won');
    if (this.news !== 'won') this.time += seconds;
    if (this.news === 'caught') {
      if (this.time < this.#caughtAt + SECONDS_CAUGHT) return;
      this.#goToStart();
    }
    this.guard.dazed = Math.max(0, this.guard.dazed - seconds);
    if (this.guard.dazed === 0) this.#moveGuard(seconds);
    this.guard.z += (floorAt(this.#maze, this.guard) - this.guard.z) * easing(14, seconds);
    this.hasGem ||= distance(player, GEM) < 0.6;
    if (this.news === 'won') return;
    this.hasKey ||= distance(player, KEY) < 0.8;
    if (!this.hasKey) this.news = isLockedOut ? 'locked' : 'find-key';
    else if (distance(player, CHEST) < 1.3) this.news = 'won';
    else if (this.#lastSeen && this.guard.dazed === 0 && this.#reachesPlayer()) this.#catch();
    else this.news = this.#lastSeen ? 'spotted' : 'has-key';
  }

  /** An ember has hit the guard. */
  daze(): void {
    this.guard.dazed = SECONDS_DAZED;
  }

  #goToStart(): void {
    Object.assign(this.#maze.camera, START);
    this.#walker.land();
  }

  /** He sees through bars, but his hand stops at whatever would stop a walker. */
  #reachesPlayer(): boolean {
    const player = this.#maze.camera;
    const isLevel = Math.abs(this.#walker.body.feet - this.guard.z) < ARMS_HEIGHT;
    if (distance(player, this.guard) >= ARMS_LENGTH || !isLevel) return false;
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
    ray.height = floorAt(this.#maze, this.guard) + GUARDS_EYES;
    ray.angle = bearing(this.guard, player);
    const [away, above] = [distance(this.guard, player), player.height - ray.height];
    ray.pitch = Math.atan2(above, away);
    ray.maxDistance = Math.sqrt(away ** 2 + above ** 2);
    if (away > (this.#walker.isCrouching && !this.#lastSeen ? CROUCHED_SIGHT : SIGHT)) return false;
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
