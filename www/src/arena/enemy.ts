// A cat: its behaviour tree, and the conditions and actions at the leaves.
import { Actor } from './actor';
import { Mind, type Status, type TreeNode } from './behaviour-tree';
import { findPath, stepsBetween, type Tile } from './grid';
import { type Lawn, type Splash, WATER_SECONDS } from './lawn';

const STEP_SECONDS = 0.4;
/** Dropping a bubble takes a moment, which is also long enough to see it on the tree. */
const DROP_SECONDS = 0.3;
/** How often a cat that stands still looks round again. */
const WAIT_SECONDS = 0.1;

interface World {
  lawn: Lawn;
  player: Actor;
  enemies: readonly Enemy[];
}

export class Enemy extends Actor {
  readonly mind = new Mind(ENEMY_TREE);
  #busyUntil = 0;

  constructor(
    tile: Tile,
    readonly world: World,
  ) {
    super(tile, STEP_SECONDS, 1);
  }

  think(): void {
    const { time } = this.world.lawn;
    if (time < this.#busyUntil) return;
    this.#busyUntil = time + WAIT_SECONDS;
    this.mind.tick(this, time);
  }

  isThreatened(tile: Tile = this.tile): boolean {
    return this.world.lawn.forecast().some((splash) => splash.tile === tile);
  }

  /** Runs for the nearest tile that will stay dry. With no way out it stays, and does nothing less urgent. */
  flee(): Status {
    const next = this.#wayOut(this.world.lawn.forecast(), 0)?.[0];
    if (next !== undefined) this.stepTo(next);
    return 'running';
  }

  isNextToPlayer(): boolean {
    const { player } = this.world;
    return player.state === 'free' && stepsBetween(this.tile, player.tile) <= 1;
  }

  /** Fails if it has no bubble left, or if this one would leave a cat with no way out. */
  dropBubble(): Status {
    const { lawn, enemies } = this.world;
    const bubble = lawn.nextBubble(this);
    if (!bubble) return 'failure';
    const water = lawn.forecast([...lawn.bubbles, bubble]);
    const getsClear = (cat: Enemy) =>
      cat.state !== 'free' || cat.#wayOut(water, cat === this ? DROP_SECONDS : STEP_SECONDS, bubble.tile);
    if (!enemies.every(getsClear)) return 'failure';
    lawn.bubbles.push(bubble);
    this.#busyUntil = lawn.time + DROP_SECONDS;
    return 'success';
  }

  pathToPlayer(): Tile[] | null {
    return this.#pathThrough((tile) => this.world.lawn.isOpen(tile));
  }

  /** Comes up beside the player, or right up to a trapped one, to pop the bubble. */
  chase(): Status {
    const next = this.pathToPlayer()?.[0];
    return next === undefined || this.isNextToPlayer() ? 'success' : this.#approach(next);
  }

  /** Succeeds once it stands before the first box on the shortest way to the player. */
  walkToBox(): Status {
    const { ground } = this.world.lawn;
    const path = this.#pathThrough((tile) => ground[tile] !== 'wall') ?? [];
    const stepsToBox = path.findIndex((tile) => ground[tile] === 'box');
    if (stepsToBox < 0) return 'failure';
    return stepsToBox === 0 ? 'success' : this.#approach(path[0]);
  }

  #pathThrough(canEnter: (tile: Tile) => boolean): Tile[] | null {
    return findPath(this.tile, (tile) => tile === this.world.player.tile, canEnter);
  }

  /** Steps, unless that means walking into a bubble's reach or another cat. */
  #approach(next: Tile): Status {
    const isTaken = this.world.enemies.some((cat) => cat.state === 'free' && cat.to === next);
    if (!isTaken && !this.isThreatened(next)) this.stepTo(next);
    return 'running';
  }

  /** A path to a tile that `water` misses, setting off in `delay` seconds and crossing no tile while it is wet. */
  #wayOut(water: readonly Splash[], delay: number, blocked?: Tile): Tile[] | null {
    const { lawn } = this.world;
    const isDryAround = (tile: Tile, steps: number) => {
      const arrival = lawn.time + delay + steps * STEP_SECONDS;
      // It is on a tile for half a step either side of arriving. The rest is a margin.
      const [enters, leaves] = [arrival - 0.75 * STEP_SECONDS, arrival + 0.75 * STEP_SECONDS];
      return !water.some((splash) => splash.tile === tile && splash.at < leaves && splash.at + WATER_SECONDS > enters);
    };
    return findPath(
      this.to,
      (tile) => !water.some((splash) => splash.tile === tile),
      (tile, steps) => tile !== blocked && lawn.isOpen(tile) && isDryAround(tile, steps),
    );
  }
}

export type NodeName =
  | 'choose'
  | 'flee'
  | 'threatened'
  | 'runToSafety'
  | 'attack'
  | 'nextToPlayer'
  | 'cooldown'
  | 'dropBubble'
  | 'chase'
  | 'pathOpen'
  | 'stepToPlayer'
  | 'dig'
  | 'bubbleLeft'
  | 'walkToBox'
  | 'wait';

export type EnemyNode = TreeNode<Enemy, NodeName>;

const sequence = (name: NodeName, ...children: EnemyNode[]): EnemyNode => ({ kind: 'sequence', name, children });
const condition = (name: NodeName, holds: (cat: Enemy) => boolean): EnemyNode => ({ kind: 'condition', name, holds });
const action = (name: NodeName, act: (cat: Enemy) => Status): EnemyNode => ({ kind: 'action', name, act });
const dropAtMostEvery = (seconds: number): EnemyNode => ({
  kind: 'cooldown',
  name: 'cooldown',
  seconds,
  children: [action('dropBubble', (cat) => cat.dropBubble())],
});

export const ENEMY_TREE: EnemyNode = {
  kind: 'selector',
  name: 'choose',
  children: [
    sequence(
      'flee',
      condition('threatened', (cat) => cat.isThreatened()),
      action('runToSafety', (cat) => cat.flee()),
    ),
    sequence(
      'attack',
      condition('nextToPlayer', (cat) => cat.isNextToPlayer()),
      dropAtMostEvery(1.5),
    ),
    sequence(
      'chase',
      condition('pathOpen', (cat) => cat.pathToPlayer() !== null),
      action('stepToPlayer', (cat) => cat.chase()),
    ),
    sequence(
      'dig',
      condition('bubbleLeft', (cat) => cat.world.lawn.bubblesLeft(cat) > 0),
      action('walkToBox', (cat) => cat.walkToBox()),
      dropAtMostEvery(3),
    ),
    action('wait', () => 'running'),
  ],
};
