import * as raw from '../../build/formats/raw.js';
import * as check from '../check.js';
import type { Bitmap, TileGrid } from '../data.js';
import { IMAGE_SIDE } from '../generated/constants.js';
import { type Bytes, takeFile } from './arguments.js';
import type { FormatWarning } from './errors.js';
import { type ReadFile, withFiles } from './files.js';

/** Custom properties by name. A colour or a file's path is a string, and a class holds the members that were set. */
export interface TiledProperties {
  [name: string]: string | number | boolean | TiledProperties;
}

/** A layer of tiles. */
export interface TiledLayer {
  /** The layer's name. */
  name: string;
  /** Whether it and all its groups are visible. */
  visible: boolean;
  /** Each cell's global tile id at `row * columns + column`, without the flip bits. 0 is empty. */
  tiles: Uint32Array;
  /** The layer's custom properties. */
  properties: TiledProperties;
}

/** An object of a Tiled map, with its template's fields filled in. */
export interface TiledObject {
  /** The id that is unique in the map. */
  id: number;
  /** The object's name. */
  name: string;
  /** The object's type or class, or else its tile's. */
  type: string;
  /** Its layer's name. */
  layer: string;
  /** What it is drawn as in Tiled. */
  shape: 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'tile' | 'text';
  /** In map pixels, with its layer's offset: the left edge. */
  x: number;
  /** The top edge, or the bottom edge of a tile. */
  y: number;
  /** The width in pixels. */
  width: number;
  /** The height in pixels. */
  height: number;
  /** In radians about (x, y), growing from +x toward +y. */
  rotation: number;
  /** Whether it and its layer are visible. */
  visible: boolean;
  /** The global id of its tile, or 0. */
  tile: number;
  /** Its tile's picture, flipped as the object is, for `sprites.add`. Objects that look the same share one. */
  image: Bitmap | null;
  /** The corners of a polygon or a polyline, from (x, y). */
  points: { x: number; y: number }[];
  /** The object's custom properties. */
  properties: TiledProperties;
}

/** One frame of an animated tile. */
export interface TiledFrame {
  /** The global id of the tile that it shows. */
  tile: number;
  /** That tile's picture. */
  image: Bitmap;
  /** How long it shows. */
  seconds: number;
}

/** A Tiled map: its picture, and what a game's logic needs. */
export interface TiledMap<Floor = Bitmap> {
  /** The visible tile layers and image layers: drawn together for `Mode7`, or else as a grid for `new TileMap`. */
  map: Floor;
  /** For an infinite map, the pixel of Tiled's that is the top left of `map`. Cells and objects count from there. */
  origin?: { x: number; y: number };
  /** The width in cells. */
  columns: number;
  /** The height in cells. */
  rows: number;
  /** A cell's width in pixels. */
  tileWidth: number;
  /** A cell's height in pixels. */
  tileHeight: number;
  /** Every tile layer, hidden ones too, from the bottom up. */
  layers: TiledLayer[];
  /** The tiles that have a type or properties, by global id. */
  tiles: Record<number, { type: string; properties: TiledProperties } | undefined>;
  /** The picture of each tile that a visible layer or an object shows, and of each frame of those, by global id. */
  images: Record<number, Bitmap | undefined>;
  /** The frames of each of those tiles that is animated, by global id. */
  animations: Record<number, TiledFrame[] | undefined>;
  /** The objects of every object layer. They are not drawn. */
  objects: TiledObject[];
  /** The map's custom properties. */
  properties: TiledProperties;
  /** What was left out. */
  warnings: FormatWarning[];
}

/** What `loadTiled` takes. */
export interface TiledOptions {
  /**
   * A map that is longer than this many pixels either way, from 0 to 8192, is not drawn: its `map` is a `TileGrid`.
   * It may then be 1,048,576 pixels a side.
   */
  bakeUpTo: number;
}

/**
 * Reads an orthogonal `.tmx` or `.tmj` map, with its tilesets, templates and images.
 * `readFile` is asked once for each file that is needed, by its path from the map's folder.
 */
export function loadTiled(bytes: Bytes, readFile: ReadFile, options: { bakeUpTo: 0 }): Promise<TiledMap<TileGrid>>;
export function loadTiled(
  bytes: Bytes,
  readFile: ReadFile,
  options: TiledOptions,
): Promise<TiledMap<Bitmap | TileGrid>>;
export function loadTiled(bytes: Bytes, readFile: ReadFile): Promise<TiledMap>;
export async function loadTiled(bytes: Bytes, readFile: ReadFile, options = {}): Promise<TiledMap<Bitmap | TileGrid>> {
  const file = takeFile(bytes);
  const { bakeUpTo } = check.options<Partial<TiledOptions>>(options, 'options', ['bakeUpTo']);
  const side = bakeUpTo === undefined ? undefined : check.integer(bakeUpTo, 'bakeUpTo', 0, IMAGE_SIDE);
  return withFiles(readFile, (lookUp) => raw.loadTiled(file, lookUp, side));
}
