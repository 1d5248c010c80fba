// The stones, the boxes and the front hedge, which things can stand behind.
import { type Bitmap, Stage } from 'retroraster';
import { boxes, stone, TILE } from '../art/arena/garden';
import { variantAt } from './backdrop';
import type { Brush } from './brush';
import { COLUMNS, columnOf, isBorder, ROWS, rowOf, type Tile } from './grid';
import { type Lawn, WATER_SECONDS } from './lawn';

const FIRST_ROW = 2;

/** Keeps each row of blocks as one picture, which sorts by that row and is drawn again only when a box goes. */
export class Blocks {
  readonly #stone = stone();
  readonly #boxes = boxes();
  readonly #hedges: Bitmap[];
  readonly #rows: Stage[];
  /** Whether each tile is in its row's picture. */
  readonly #isDrawn: boolean[] = Array(COLUMNS * ROWS).fill(false);
  #lawn: Lawn | undefined;

  constructor(hedges: Bitmap[]) {
    this.#hedges = hedges;
    const height = Math.max(...[this.#stone, ...this.#boxes, ...hedges].map((image) => image.height));
    this.#rows = Array.from({ length: ROWS - FIRST_ROW }, () => new Stage({ width: COLUMNS * TILE, height }));
  }

  draw(brush: Brush, lawn: Lawn): void {
    for (let row = FIRST_ROW; row < ROWS; row++) {
      let isStale = lawn !== this.#lawn;
      for (let tile = row * COLUMNS; tile < (row + 1) * COLUMNS; tile++) {
        const stands = lawn.ground[tile] === 'wall' || (lawn.ground[tile] === 'box' && !lawn.isWet(tile));
        isStale ||= stands !== this.#isDrawn[tile];
        this.#isDrawn[tile] = stands;
      }
      const picture = this.#rows[row - FIRST_ROW];
      if (isStale) this.#drawRow(picture, row, lawn);
      brush.image(picture, 0, (row + 1) * TILE - picture.height, row);
    }
    this.#lawn = lawn;
    for (const splash of lawn.water) {
      const { tile, at } = splash;
      if (lawn.ground[tile] === 'box' && lawn.splashOn(tile) === splash) this.#drawSoaked(brush, tile, lawn.time, at);
    }
  }

  #drawRow(picture: Stage, row: number, { ground }: Lawn): void {
    for (let tile = row * COLUMNS; tile < (row + 1) * COLUMNS; tile++) {
      // The hedge at the sides is in the backdrop.
      if (!this.#isDrawn[tile] || (isBorder(tile) && row < ROWS - 1)) continue;
      const wall = isBorder(tile) ? this.#hedges[variantAt(tile)] : this.#stone;
      const image = ground[tile] === 'box' ? this.#boxes[variantAt(tile)] : wall;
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
