import * as raw from '../../build/formats/raw.js';
import type { Bitmap, Color, Level } from '../data.js';
import type { LightOptions } from '../lights.js';
import type { SpriteOptions } from '../sprites.js';
import { type Bytes, takeFile } from './arguments.js';
import { type ReadFile, withFiles } from './files.js';
import { attempt, load } from './module.js';
import type { TiledFrame, TiledMap } from './tiled.js';

/** A Tiled map that is ready to walk through. Its `objects` are in map pixels, and all else is in cells. */
export interface TiledLevel extends Pick<TiledMap, 'objects' | 'tileWidth' | 'tileHeight' | 'properties' | 'warnings'> {
  /** For `Raycaster`. Each different set of a cell's tiles has a character. */
  level: Level;
  /** At the first object that is named or classed `start`, or else in the first open cell. */
  camera: { x: number; y: number; height: number; angle: number };
  /** The map's property `ambient`, or white. */
  ambient: Color;
  /** The tile objects in their order, for `sprites.add`. */
  sprites: SpriteOptions[];
  /** The objects that are named or classed `light`, and the tile objects that have an `intensity`, for `lights.add`. */
  lights: LightOptions[];
  /** Each picture of the level or of a sprite whose tile is animated, with its frames. */
  animations: { image: Bitmap; frames: TiledFrame[] }[];
}

/** Reads a `.tmx` or `.tmj` map that has tile layers named `walls`, `floor` or `ceiling`. `readFile` is as `loadTiled`'s. */
export async function loadTiledLevel(bytes: Bytes, readFile: ReadFile): Promise<TiledLevel> {
  const file = takeFile(bytes);
  return withFiles(readFile, (lookUp) => raw.loadTiledLevel(file, lookUp));
}

/** Whether a file is a Tiled map whose class is `level`, by which it asks to be walked through and not flown over. */
export async function isTiledLevel(bytes: Bytes): Promise<boolean> {
  const file = takeFile(bytes);
  await load();
  return attempt(() => raw.isTiledLevel(file));
}
