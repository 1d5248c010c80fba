// What lies on the tiles: walls, boxes, gifts, bubbles and their water.
import type { Actor } from './actor';
import { DIRECTIONS, type Direction, type Ground, STEPS, type Tile } from './grid';

export const FUSE_SECONDS = 2.5;
export const WATER_SECONDS = 0.5;

export type Gift = 'bubble' | 'reach' | 'speed';

export interface Bubble {
  tile: Tile;
  owner: Actor;
  reach: number;
  burstsAt: number;
}

/** One tile of a burst's cross. */
export interface Splash {
  tile: Tile;
  /** The way that the water runs, or null at the centre. */
  direction: Direction | null;
  isTip: boolean;
  /** When the bubble bursts. */
  at: number;
}

export class Lawn {
  time = 0;
  bubbles: Bubble[] = [];
  water: Splash[] = [];

  constructor(
    readonly ground: Ground[],
    /** A gift lies hidden until its box is gone. */
    readonly gifts: Map<Tile, Gift>,
  ) {}

  isOpen(tile: Tile): boolean {
    return this.ground[tile] === 'grass' && !this.bubbles.some((bubble) => bubble.tile === tile);
  }

  /** The view asks this of every box in every frame, so it makes no closure. */
  splashOn(tile: Tile): Splash | undefined {
    for (let index = 0; index < this.water.length; index++)
      if (this.water[index].tile === tile) return this.water[index];
    return undefined;
  }

  isWet(tile: Tile): boolean {
    return this.splashOn(tile) !== undefined;
  }

  bubblesLeft(owner: Actor): number {
    return owner.capacity - this.bubbles.filter((bubble) => bubble.owner === owner).length;
  }

  /** The bubble that `owner` would drop now, or null if it cannot. */
  nextBubble(owner: Actor): Bubble | null {
    if (this.bubblesLeft(owner) <= 0 || !this.isOpen(owner.tile)) return null;
    return { tile: owner.tile, owner, reach: owner.reach, burstsAt: this.time + FUSE_SECONDS };
  }

  /** All the water that is there or will come of `bubbles`, with those that set each other off. */
  forecast(bubbles: readonly Bubble[] = this.bubbles): Splash[] {
    const splashes = [...this.water];
    const waiting = bubbles.map((bubble) => ({ ...bubble }));
    const setOff = (water: readonly Splash[]) => {
      for (const bubble of waiting) {
        const hit = water.find((splash) => splash.tile === bubble.tile);
        if (hit) bubble.burstsAt = Math.min(bubble.burstsAt, Math.max(hit.at, this.time));
      }
    };
    setOff(this.water);
    for (;;) {
      const first = waiting.sort((a, b) => a.burstsAt - b.burstsAt).shift();
      if (!first) return splashes;
      const cross = this.#crossOf(first);
      setOff(cross);
      splashes.push(...cross);
    }
  }

  advance(seconds: number): void {
    this.time += seconds;
    if (this.water.length > 0) this.#dry();
    if (this.bubbles.length > 0) this.#burst();
  }

  #dry(): void {
    const hasDried = (splash: Splash) => splash.at + WATER_SECONDS <= this.time;
    // A box stands until its water has gone, so that one burst takes one box from each arm.
    for (const { tile } of this.water.filter(hasDried)) this.ground[tile] = 'grass';
    this.water = this.water.filter((splash) => !hasDried(splash));
  }

  #burst(): void {
    if (!this.bubbles.some((bubble) => bubble.burstsAt <= this.time || this.isWet(bubble.tile))) return;
    this.water = this.forecast().filter((splash) => splash.at <= this.time);
    this.bubbles = this.bubbles.filter((bubble) => !this.isWet(bubble.tile));
  }

  #crossOf({ tile: centre, reach, burstsAt: at }: Bubble): Splash[] {
    const cross: Splash[] = [{ tile: centre, direction: null, isTip: false, at }];
    for (const direction of DIRECTIONS) {
      const step = STEPS[direction];
      for (let distance = 1, isTip = this.ground[centre + step] === 'wall'; !isTip; distance++) {
        const tile = centre + distance * step;
        isTip = distance === reach || this.ground[tile] === 'box' || this.ground[tile + step] === 'wall';
        cross.push({ tile, direction, isTip, at });
      }
    }
    return cross;
  }
}
