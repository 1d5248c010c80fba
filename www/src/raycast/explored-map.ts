import { type Raycaster, type Sprite, Texture } from 'retroraster';
import type { Hud } from '../hud';

/** Pixels of the HUD's layout to a cell, and the share of the picture's height that the map takes. */
const [SCALE, SHARE] = [5, 0.62];
const COLORS = { background: '#0b0d1ab0' };

/** What the player has seen, from above, in the picture's top left corner. */
export class ExploredMap {
  readonly #maze: Raycaster;
  readonly #size = { width: 0, height: 0 };
  #texture = new Texture({ width: 1, height: 1 });

  constructor(maze: Raycaster) {
    this.#maze = maze;
  }

  /** Runs `change`, which sets the level anew, and then puts back what had been seen. */
  keepThrough(change: () => void): void {
    const { seen } = this.#maze.saveState();
    change();
    for (const [x, y, length] of seen)
      for (let along = 0; along < length; along++) this.#maze.setSeen(x + along, y, true);
  }

  draw({ stage, scale, height }: Hud, spriteColor: (sprite: Sprite) => number | undefined): void {
    const side = Math.max(1, Math.round(height * SHARE));
    if (this.#texture.width !== side) {
      this.#texture.free();
      this.#texture = new Texture({ width: side, height: side });
    }
    this.#maze.drawAutomap(this.#texture, { scale: SCALE, colors: COLORS, spriteColor });
    this.#size.width = this.#size.height = side * scale;
    stage.draw(this.#texture, 4 * scale, 4 * scale, this.#size);
  }
}
