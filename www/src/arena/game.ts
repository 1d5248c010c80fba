// One round of the bubble arena. It knows nothing of screens or keys, and a seed decides all that is random.

import { seededRandom } from '../art/noise';
import { distance } from '../math';
import { Actor } from './actor';
import { Enemy } from './enemy';
import { type Direction, layOutGarden, STARTS, STEPS, type Tile } from './grid';
import { type Gift, Lawn } from './lawn';

/** How long a trapped actor has before the bubble pops. */
export const TRAPPED_SECONDS = 4;
const BOX_SHARE = 0.55;
const GIFT_SHARE = 0.3;
const GIFTS: readonly Gift[] = ['bubble', 'reach', 'speed'];
const LONGEST_TICK = 1 / 30;

const isOut = ({ state }: Actor) => state === 'out';

/** What the player asks for. */
export interface Intent {
  /** The directions held, the preferred one first. */
  directions: readonly Direction[];
  /** Drops a bubble or, when trapped, uses the needle. */
  act: boolean;
}

export class Game {
  readonly player: Actor;
  readonly enemies: readonly Enemy[];
  /** A needle frees the player from one bubble. */
  needles = 1;
  outcome: 'won' | 'lost' | null = null;
  /** The time of the last move, which stops at the outcome. */
  endedAt = 0;
  readonly #actors: readonly Actor[];

  constructor(
    readonly lawn: Lawn,
    [playerStart, ...enemyStarts]: readonly Tile[],
  ) {
    this.player = new Actor(playerStart, 0.22, 2);
    this.enemies = enemyStarts.map((tile) => new Enemy(tile, this));
    this.#actors = [this.player, ...this.enemies];
  }

  static fromSeed(seed: number, enemyCount = 3): Game {
    const random = seededRandom(seed);
    const ground = layOutGarden(random, BOX_SHARE);
    const gifts = new Map<Tile, Gift>();
    ground.forEach((kind, tile) => {
      if (kind === 'box' && random() < GIFT_SHARE) gifts.set(tile, GIFTS[Math.floor(random() * GIFTS.length)]);
    });
    return new Game(new Lawn(ground, gifts), STARTS.slice(0, enemyCount + 1));
  }

  advance(seconds: number, { directions, act }: Intent): void {
    if (act && !this.outcome) this.#act();
    const ticks = Math.ceil(seconds / LONGEST_TICK);
    for (let tick = 0; tick < ticks; tick++) {
      this.lawn.advance(seconds / ticks);
      if (this.outcome) continue;
      this.#movePlayer(seconds / ticks, directions);
      for (const cat of this.enemies) if (cat.state === 'free') cat.glide(seconds / ticks, () => cat.think());
      this.#trapAndPop();
    }
  }

  #act(): void {
    const { player, lawn } = this;
    if (player.state === 'free') {
      const bubble = lawn.nextBubble(player);
      if (bubble) lawn.bubbles.push(bubble);
    } else if (this.needles > 0) {
      this.needles--;
      this.#become(player, 'free');
    }
  }

  #movePlayer(seconds: number, directions: readonly Direction[]): void {
    const { player, lawn } = this;
    if (player.state !== 'free') return;
    const wantsBack = directions.length > 0 && player.to + STEPS[directions[0]] === player.from;
    if (wantsBack && (player.tile === player.from || lawn.isOpen(player.from))) player.turnBack();
    player.glide(seconds, () => {
      const open = directions.find((direction) => lawn.isOpen(player.to + STEPS[direction]));
      if (open) player.stepTo(player.to + STEPS[open]);
      else player.facing = directions[0] ?? player.facing;
    });

    const gift = lawn.gifts.get(player.tile);
    lawn.gifts.delete(player.tile);
    if (gift === 'bubble') player.capacity = Math.min(player.capacity + 1, 6);
    if (gift === 'reach') player.reach = Math.min(player.reach + 1, 6);
    if (gift === 'speed') player.stepSeconds = Math.max(player.stepSeconds - 0.02, 0.14);
  }

  #trapAndPop(): void {
    const { player, enemies, lawn } = this;
    for (const actor of this.#actors) {
      if (actor.state === 'trapped') this.#holdTrapped(actor);
      else if (actor.state === 'free' && lawn.time >= actor.dryUntil && lawn.isWet(actor.tile)) {
        this.#become(actor, 'trapped');
      }
    }
    if (player.state === 'out') this.outcome = 'lost';
    else if (enemies.every(isOut)) this.outcome = 'won';
    this.endedAt = lawn.time;
  }

  #holdTrapped(actor: Actor): void {
    const { player, lawn } = this;
    const visitor = this.#actors.find((other) => other.state === 'free' && distance(other, actor) < 0.6);
    // A touch frees a friend and pops a foe.
    if (visitor) this.#become(actor, visitor === player || actor === player ? 'out' : 'free');
    else if (lawn.time >= actor.since + TRAPPED_SECONDS) this.#become(actor, 'out');
  }

  #become(actor: Actor, state: Actor['state']): void {
    actor.state = state;
    actor.since = this.lawn.time;
    actor.dryUntil = this.lawn.time + 1;
  }
}
