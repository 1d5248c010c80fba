// Turns keys and the thumb stick into what the player asks of the game.
import type { Input } from '../shell/input';
import type { Actor } from './actor';
import type { Intent } from './game';
import { DIRECTIONS, type Direction, type Tile } from './grid';

const LEAST_TILT = 0.35;

export class Steering {
  /** The latest key first. */
  #keys: Direction[] = [];
  /** A tap in mid-glide counts until the next step begins, so that quick taps are not lost. */
  #tap: { direction: Direction; during: Tile } | undefined;

  constructor(readonly input: Input) {}

  read(player: Actor): Intent {
    const { input } = this;
    if (this.#tap?.during !== player.to || !player.isGliding) this.#tap = undefined;
    for (const direction of DIRECTIONS) {
      if (!input.pressed(direction)) continue;
      this.#keys = [direction, ...this.#keys.filter((each) => each !== direction)];
      this.#tap = { direction, during: player.to };
    }
    const directions = this.#keys.filter((each) => input.held(each) || each === this.#tap?.direction);

    // A slanted stick offers both of its directions, which takes the player round corners.
    const { x, y } = input.stick;
    if (Math.abs(x) > LEAST_TILT) directions.push(x < 0 ? 'left' : 'right');
    if (Math.abs(y) > LEAST_TILT) directions[Math.abs(y) > Math.abs(x) ? 'unshift' : 'push'](y < 0 ? 'up' : 'down');
    return { directions, act: input.pressed('bubble') };
  }
}
