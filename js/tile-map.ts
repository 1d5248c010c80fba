import { RawMap, RawTileGrid, RawTileMap } from '../build/renderers/raw.js';
import * as check from './check.js';
import type { TileGrid } from './data.js';
import { GRID_FIELDS, TILE_FLIPS, TILE_FRAMES, TILE_LAYERS, TILE_NUMBER } from './generated/constants.js';
import { TILE_FRAME_LENGTH, writeGrid, writeTileFrame } from './generated/records.js';
import { mailbox } from './mailbox.js';
import { sendParcel } from './parcel.js';
import { steadied, withSource } from './source.js';
import type { Source } from './texture.js';
import type { RefuseOwn } from './view.js';
import { freeAfter, heap, heapDoubles } from './wasm.js';

/** What a cell of a tile map holds. */
export interface TileCell {
  /** The tile's number, from 1, or 0 for none. */
  tile: number;
  /** Whether it is mirrored from left to right. Default false. */
  flipX?: boolean;
  /** Whether it is mirrored from top to bottom. Default false. */
  flipY?: boolean;
  /** Whether its x and y are swapped, before the other two. Only a square tile's can be. Default false. */
  flipDiagonal?: boolean;
}

const FLIPS = Object.keys(TILE_FLIPS) as (keyof typeof TILE_FLIPS)[];
const OPTIONS = ['tileset', ...GRID_FIELDS, 'layers', 'animations'];
const CELL_FIELDS = ['tile', ...FLIPS];

/** A map for `Mode7` that is a tileset and a grid of numbers, and is never drawn whole. A change shows in the next frame. */
export class TileMap {
  /** The picture that the tiles are cut from. A live one must keep its size. */
  readonly tileset: Source;
  /** The width in cells. */
  readonly columns: number;
  /** The height in cells. */
  readonly rows: number;
  /** A tile's width in texels. */
  readonly tileWidth: number;
  /** A tile's height in texels. */
  readonly tileHeight: number;
  readonly #layerCount: number;
  #tiles: RawTileMap | null;
  #time = 0;

  /** Copies the grid. */
  constructor(options: TileGrid<Source>) {
    const given = check.options(options, 'options', OPTIONS);
    const { tileset, columns, rows, tileWidth, tileHeight, margin = 0, spacing = 0, animations = {} } = given;
    const [layers, picture] = [check.list(given.layers, 'layers', TILE_LAYERS), steadied(tileset)];
    sendParcel(framesOf(animations));
    writeGrid(heapDoubles(), mailbox(), { columns, rows, tileWidth, tileHeight, margin, spacing });
    this.#tiles = freeAfter(new RawTileGrid(layers.length), (grid) => {
      for (const [place, layer] of layers.entries()) {
        copyCells(layer, new Uint32Array(heap(), grid.address(place), columns * rows), `layers[${place}]`);
      }
      return withSource(picture, 'tileset', (texture) => new RawTileMap(texture, grid));
    });
    this.tileset = tileset;
    this.columns = columns;
    this.rows = rows;
    this.tileWidth = tileWidth;
    this.tileHeight = tileHeight;
    this.#layerCount = layers.length;
  }

  /** The width in texels. */
  get width(): number {
    return this.columns * this.tileWidth;
  }

  /** The height in texels. */
  get height(): number {
    return this.rows * this.tileHeight;
  }

  /** The moment that the animations show, in seconds. Add to it in each frame. */
  get time(): number {
    return this.#time;
  }

  set time(seconds: number) {
    this._raw.set_time(check.finite(seconds, 'time'));
    this.#time = seconds;
  }

  /** What a cell holds, or null off the map. `column` and `row` are rounded down. */
  get(column: number, row: number, layer = 0): Required<TileCell> | null {
    const cell = this._raw.get(place(column, 'column'), place(row, 'row'), this.#layer(layer));
    if (cell < 0) return null;
    const has = (flip: keyof typeof TILE_FLIPS): boolean => (cell & TILE_FLIPS[flip]) !== 0;
    return { tile: cell & TILE_NUMBER, flipX: has('flipX'), flipY: has('flipY'), flipDiagonal: has('flipDiagonal') };
  }

  /** Changes a cell to a tile's number, or to a tile with flips. */
  set(column: number, row: number, cell: number | TileCell, layer = 0): void {
    const given = typeof cell === 'number' ? { tile: cell } : check.options(cell, 'cell', CELL_FIELDS);
    let bits = check.integer(given.tile, 'tile', 0, TILE_NUMBER);
    for (const flip of FLIPS) if (check.boolean(given[flip] ?? false, flip)) bits |= TILE_FLIPS[flip];
    this._raw.set(place(column, 'column'), place(row, 'row'), this.#layer(layer), bits);
  }

  /** Gives its memory back now, not when it is collected. Safe to repeat. It stays while a renderer uses it. */
  free(): void {
    this.#tiles?.free();
    this.#tiles = null;
  }

  /** The same as `free()`, for `using`. */
  [Symbol.dispose](): void {
    this.free();
  }

  /** @internal */
  get _raw(): RawTileMap {
    if (!this.#tiles) throw new Error('This tile map was used after free()');
    return this.#tiles;
  }

  #layer(layer: number): number {
    return check.integer(layer, 'layer', 0, this.#layerCount - 1);
  }
}

const place = (value: number, field: string): number =>
  Math.max(-1, Math.min(Math.floor(check.finite(value, field)), 1e9));

function framesOf(animations: NonNullable<TileGrid['animations']>): Float64Array {
  const frames = Object.entries(check.object(animations, 'animations')).flatMap(([tile, frames = []]) =>
    check.list(frames, `animations[${tile}]`, TILE_FRAMES).map((frame) => ({
      tile: check.integer(Number(tile), 'each key of animations', 1, TILE_NUMBER),
      frame: check.object(frame, `each frame of animations[${tile}]`),
    })),
  );
  const records = new Float64Array(check.list(frames, "animations' frames", TILE_FRAMES).length * TILE_FRAME_LENGTH);
  for (const [at, { tile, frame }] of frames.entries()) {
    const shows = check.integer(frame.tile, `each tile of animations[${tile}]`, 1, TILE_NUMBER);
    writeTileFrame(records, at * TILE_FRAME_LENGTH, tile, shows, frame.seconds);
  }
  return records;
}

function copyCells(layer: ArrayLike<number>, cells: Uint32Array, field: string): void {
  if (!Array.isArray(layer) && !ArrayBuffer.isView(layer)) check.wrongType(field, 'an array or a typed array', layer);
  if (layer.length !== cells.length)
    check.outOfRange(`${field}.length`, `columns × rows, ${cells.length}`, layer.length);
  for (let at = 0; at < cells.length; at++) {
    // JavaScript's bit operators make a number with the top flip negative.
    const cell = layer[at];
    cells[at] =
      cell === cell >>> 0 || cell === (cell | 0) ? cell : check.integer(cell, `${field}[${at}]`, 0, 2 ** 32 - 1);
  }
}

/** @internal Calls `use` with the module's form of a picture or a tile map. */
export function withMap<T>(map: Source | TileMap, field: string, refuseOwn: RefuseOwn, use: (raw: RawMap) => T): T {
  refuseOwn(map instanceof TileMap ? map.tileset : map, field);
  if (map instanceof TileMap) return freeAfter(RawMap.of_tiles(map._raw), use);
  if ((map as Partial<TileGrid> | null)?.tileset) check.wrongType(field, 'given to new TileMap first', map);
  return freeAfter(withSource(map, field, RawMap.of_texture), use);
}
