/** Reads and writes pictures, atlases, fonts, cub3D scenes and Tiled maps. No `init` is needed. */

export type { Atlas, AtlasFrame, AtlasTag, Region } from '../atlas.js';
export type { Bitmap, CycleMode, CycleRange, HourPalette, IndexedBitmap, Level, TileGrid } from '../data.js';
export type { Font, Glyph } from '../font.js';
export type { ProgressOptions } from '../turns.js';
export type { Bytes } from './arguments.js';
export { loadAtlas } from './atlas.js';
export { type CubOptions, type CubScene, type LoadedCub, loadCub, parseCub } from './cub.js';
export {
  decodeBitmap,
  decodeIndexed,
  decodeLayers,
  detectFormat,
  type Format,
  type LayerMask,
  type PixelShape,
} from './decode.js';
export {
  encodeBmp,
  encodeGif,
  encodePng,
  type GifOptions,
  type LoopOptions,
  type LoopPlan,
  planLoop,
} from './encode.js';
export { type ErrorCode, FormatError, type FormatWarning, type WarningCode, type WarningOptions } from './errors.js';
export type { ReadFile } from './files.js';
export { loadFont } from './font.js';
export {
  loadTiled,
  type TiledFrame,
  type TiledLayer,
  type TiledMap,
  type TiledObject,
  type TiledOptions,
  type TiledProperties,
} from './tiled.js';
export { isTiledLevel, loadTiledLevel, type TiledLevel } from './tiled-level.js';
