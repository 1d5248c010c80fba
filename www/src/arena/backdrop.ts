// What nobody ever stands behind: the grass, the shadows on it, and the hedge at the back and sides.
import { Stage } from 'retroraster';
import { grass, hedges, TILE } from '../art/arena/garden';
import { COLUMNS, columnOf, type Ground, isBorder, ROWS, rowOf, type Tile } from './grid';

const UNDER_HEDGE = '#173f3a';
const SHADOW = '#17403a40';

/** Which of a block's two looks stands on a tile. */
export const variantAt = (tile: Tile): number => ((tile * 7) % 11 < 3 ? 1 : 0);

/** A Stage of its own, drawn again only when a box has gone, and used as one picture. */
export class Backdrop {
  readonly hedges = hedges();
  readonly #grass = grass();
  readonly #stage = new Stage({ width: COLUMNS * TILE, height: ROWS * TILE });
  #drawn: readonly Ground[] = [];

  of(ground: readonly Ground[]): Stage {
    for (let tile = 0; tile < ground.length; tile++) if (ground[tile] !== this.#drawn[tile]) this.#draw(ground);
    return this.#stage;
  }

  #draw(ground: readonly Ground[]): void {
    const stage = this.#stage;
    stage.draw(this.#grass);
    stage.fillRect(0, TILE, stage.width, TILE / 2, UNDER_HEDGE);
    for (let tile = COLUMNS; tile < ground.length; tile++) {
      if (ground[tile] === 'grass') continue;
      const [x, y, isFront] = [columnOf(tile) * TILE, rowOf(tile) * TILE, rowOf(tile) === ROWS - 1];
      stage.fillRect(x + 1, y + TILE - 2, TILE, 5, SHADOW);
      if (!isBorder(tile)) continue;
      const hedge = this.hedges[variantAt(tile)];
      stage.fillRect(x, y + (isFront ? 6 : 0), TILE, TILE, UNDER_HEDGE);
      if (!isFront) stage.draw(hedge, x, y + TILE - hedge.height, { order: 1 });
    }
    stage.render();
    this.#drawn = [...ground];
  }
}
