import type { Raycaster } from 'retroraster';
import { clamp, type Point } from '../math';

const [REACH, SECONDS_TO_OPEN] = [1.5, 0.45];

/** Slides each door open while someone who may pass is near it. The library's doors never move by themselves. */
export class Doors {
  readonly #maze: Raycaster;
  readonly #others: string;
  /** How far open each door is that is not shut, by the number of its cell. */
  readonly #ajar = new Map<number, { x: number; y: number; open: number; isWanted: boolean }>();

  /** Doors with a character among `others` are moved by something else. */
  constructor(maze: Raycaster, others = '') {
    this.#maze = maze;
    this.#others = others;
  }

  /** Asks for the doors round `body` to open, but for those with the character `locked`. Tells if one of those is near. */
  knock(body: Point, locked = ''): boolean {
    let isLockedOut = false;
    for (let y = Math.floor(body.y) - 1; y <= body.y + 1; y++) {
      for (let x = Math.floor(body.x) - 1; x <= body.x + 1; x++) {
        if (Math.abs(x + 0.5 - body.x) + Math.abs(y + 0.5 - body.y) > REACH || this.#maze.doorAt(x, y) === null)
          continue;
        const character = this.#maze.cellAt(x, y);
        if (this.#others.includes(character)) continue;
        isLockedOut ||= character === locked;
        if (character === locked) continue;
        const door = this.#ajar.get(y * 4096 + x) ?? { x, y, open: 0, isWanted: true };
        door.isWanted = true;
        this.#ajar.set(y * 4096 + x, door);
      }
    }
    return isLockedOut;
  }

  /** Opens the doors that were knocked on since the last call, and shuts the rest. */
  slide(seconds: number): void {
    if (this.#ajar.size === 0) return;
    for (const door of this.#ajar.values()) {
      door.open = clamp(door.open + (door.isWanted ? seconds : -seconds) / SECONDS_TO_OPEN, 0, 1);
      this.#maze.setDoor(door.x, door.y, door.open);
      if (door.open === 0 && !door.isWanted) this.#ajar.delete(door.y * 4096 + door.x);
      door.isWanted = false;
    }
  }
}
