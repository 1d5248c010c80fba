// The stones, the boxes and the front hedge, which things can stand behind.
import { type Bitmap, Stage } from 'retroraster';
import { boxes, stone, TILE } from '../art/arena/garden';
import { variantAt } from './backdrop';
import type { Brush } from './brush';
import { COLUMNS, columnOf, type Ground, isBorder, ROWS, rowOf, type Tile } from './grid';
import { type Lawn, WATER_SECONDS } from './lawn';

const FIRST_ROW = 2;

/** Keeps each row of blocks as one picture, which sorts by that row and is drawn again only when a box goes. */
export class Blocks {
  readonly #stone = stone();
  readonly #boxes = boxes();
  readonly #hedges: Bitmap[];
  readonly #rows: Stage[];
  /** What its row's picture shows on each tile. A soaked box is left out. */
  readonly #drawn: Ground[] = Array(COLUMNS * ROWS).fill('grass');

  constructor(hedges: Bitmap[]) {
    this.#hedges = hedges;
    const height = Math.max(...[this.#stone, ...this.#boxes, ...hedges].map((image) => image.height));
    this.#rows = Array.from({ length: ROWS - FIRST_ROW }, () => new Stage({ width: COLUMNS * TILE, height }));
  }

  draw(brush: Brush, lawn: Lawn): void {
    for (let row = FIRST_ROW; row < ROWS; row++) {
      let isStale = false;
      for (let tile = row * COLUMNS; tile < (row + 1) * COLUMNS; tile++) {
        const shown = lawn.ground[tile] === 'box' && lawn.isWet(tile) ? 'grass' : lawn.ground[tile];
        isStale ||= shown !== this.#drawn[tile];
        this.#drawn[tile] = shown;
      }
      const picture = this.#rows[row - FIRST_ROW];
      if (isStale) this.#drawRow(picture, row);
      brush.image(picture, 0, (row + 1) * TILE - picture.height, row);
    }
    for (const splash of lawn.water) {
      const { tile, at } = splash;
      if (lawn.ground[tile] === 'box' && lawn.splashOn(tile) === splash) this.#drawSoaked(brush, tile, lawn.time, at);
    }
  }

  #drawRow(picture: Stage, row: number): void {
    for (let tile = row * COLUMNS; tile < (row + 1) * COLUMNS; tile++) {
      // The hedge at the sides is in the backdrop.
      if (this.#drawn[tile] === 'grass' || (isBorder(tile) && row < ROWS - 1)) continue;
      const wall = isBorder(tile) ? this.#hedges[variantAt(tile)] : this.#stone;
      const image = this.#drawn[tile] === 'box' ? this.#boxes[variantAt(tile)] : wall;
      picture.draw(image, columnOf(tile) * TILE, picture.height - image.height);
    }
    picture.render();
  }

  /** A box shakes and fades in the water. */
  #drawSoaked(brush: Brush, tile: Tile, time: number, since: number): void {
    const image = this.#boxes[variantAt(tile)];
    const x = columnOf(tile) * TILE + 1 - (Math.floor(time * 20) % 2);
    const opacity = Math.max(0, 1 - (1.5 * (time - since)) / WATER_SECONDS);
    brush.image(image, x, (rowOf(tile) + 1) * TILE - image.height, rowOf(tile), opacity);
  }
}
