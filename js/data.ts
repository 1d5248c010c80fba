import type { SpriteOptions } from './sprites.js';

/** `0xRRGGBB`, `'#rgb[a]'`, `'#rrggbb[aa]'`, `'transparent'`, or channels from 0 to 255. Alpha is straight. */
export type Color = number | string | readonly [r: number, g: number, b: number, a?: number];

/** An image of 1 to 8192 pixels a side. An `ImageData` is one. */
export interface Bitmap {
  /** The width in pixels. */
  width: number;
  /** The height in pixels. */
  height: number;
  /** Four bytes a pixel (red, green, blue, alpha), row by row from the top. */
  data: Uint8ClampedArray | Uint8Array;
}

/** How a range's colours move: round and round either way, or there and back. */
export type CycleMode = 'forward' | 'reverse' | 'pingpong' | 'sine' | 'half-sine';

/** Palette entries whose colours turn: `low` to `high` inclusive, or any `entries` in order. */
export type CycleRange = ({ low: number; high: number } | { entries: number[] }) & {
  /** Steps a second. */
  rate: number;
  /** Default `'forward'`, which moves colours to later entries. */
  mode?: CycleMode;
};

/** A picture of palette indices, with the ranges of the palette that cycle. */
export interface IndexedBitmap {
  /** The width in pixels. */
  width: number;
  /** The height in pixels. */
  height: number;
  /** One palette index a pixel, row by row from the top. */
  indices: Uint8Array;
  /** 1 to 256 colours of four bytes each: red, green, blue, alpha. */
  palette: Uint8Array | Uint8ClampedArray;
  /** At most 256 ranges. Each turns the result of the one before. */
  ranges: CycleRange[];
  /** At most 96 palettes, each for a different hour. `paletteAt` blends between them. */
  hours?: HourPalette[];
  /** An editor's own data about these very pixels, which a PNG keeps. At most 32 MiB. */
  attachment?: Uint8Array;
}

/** A picture's colours at one hour of the day. */
export interface HourPalette {
  /** From 0 to 24, which are the same hour. */
  hour: number;
  /** RGBA bytes, as many as the picture's palette has. */
  palette: Uint8Array | Uint8ClampedArray;
}

/** What covers a wall, a floor or a ceiling: one colour, or an image. A renderer or a `Texture` stays live. */
export type Surface = Bitmap | Color;

/** A wall's four looks. */
export interface Faces {
  /** Seen when you look north, toward −y. */
  north: Surface;
  /** Seen when you look south, toward +y. */
  south: Surface;
  /** Seen when you look east, toward +x. */
  east: Surface;
  /** Seen when you look west, toward −x. */
  west: Surface;
}

/** How a picture's texels meet the pixels under them. `'cutout'` first rounds their alpha to all or nothing. */
export type Blend = 'cutout' | 'alpha' | 'add' | 'multiply';

/** How a sprite or a thin wall is drawn. A texel is tinted, lit, flashed and then fogged. */
export interface Look {
  /** From 0 to 1. It multiplies each texel's alpha. Default 1. */
  opacity?: number;
  /** Default `'cutout'`. Smoke and glass take `'alpha'`, fire `'add'`, and shadows `'multiply'`. */
  blend?: Blend;
  /** It multiplies each texel, alpha too. Default white. */
  tint?: Color;
  /** Each texel goes toward this colour, as far as its alpha says. Default transparent. */
  flash?: Color;
  /** Whether the light where it stands falls on it. Default true. */
  lit?: boolean;
}

/** What one character of a level stands for. It has at most one of `wall`, `sprite`, `door` and `thin`. */
export interface Tile {
  /** A block that fills the cell. */
  wall?: Surface | Faces;
  /** A sprite: at the cell's centre and one cell high, unless `look` says otherwise. It is listed in `sprites`. */
  sprite?: Bitmap;
  /** A sliding door across the middle of the cell, between the walls beside it. */
  door?: Surface;
  /** A fixed pane across the middle of the cell, see-through where its alpha is below 128, or as `look` says. */
  thin?: Surface;
  /** The options of its sprite, whose `x` and `y` count from the cell's centre. A thin wall takes those of a `Look`. */
  look?: Omit<SpriteOptions, 'image'>;
  /** The cell's floor. Default: the level's. */
  floor?: Surface;
  /** The cell's ceiling; `null` opens it to the sky. Default: the level's. */
  ceiling?: Surface | null;
  /** The cell's brightness, from 0 to 1. Default 1. */
  light?: number;
  /** The height of the cell's floor, from −1000 to 1000. Default 0. */
  floorHeight?: number;
  /** The height of its ceiling, or under the sky of the walls seen from it. Default: the level's. */
  ceilingHeight?: number;
  /** What shows below its floor and above its ceiling. Default: its floor. */
  side?: Surface | Faces;
  /** How its door opens. Default `'sideways'`. A thin wall that has this opens too, as a portcullis does. */
  opens?: 'sideways' | 'up' | 'apart';
  /** What the walls at either end of its door or thin wall show toward it. */
  jamb?: Surface;
  /** The way that its door or thin wall runs. Default: from one neighbouring wall to the other. */
  axis?: 'x' | 'y';
  /** Cuts its wall along a diagonal, and leaves the half at this corner. */
  diagonal?: 'northwest' | 'northeast' | 'southwest' | 'southeast';
}

/** A grid of characters, at most 4096 a side, and what they stand for. */
export interface Level {
  /** `0` is floor, a space is blank, and `N`, `S`, `E` or `W` is the start. Short rows end in blanks. */
  rows: string[];
  /** The other characters. It overrides the built-in ones. */
  legend: Record<string, Tile>;
  /** The floor. An image repeats once a cell. */
  floor: Surface;
  /** The ceiling. `null` shows the sky. */
  ceiling: Surface | null;
  /** The height of each ceiling that has none of its own. Default 1. */
  ceilingHeight?: number;
}

/** A map as a tileset and a grid of tile numbers. Tiles count from 1, along the tileset's rows, and 0 is no tile. */
export interface TileGrid<Image = Bitmap> {
  /** The picture that the tiles are cut from. */
  tileset: Image;
  /** A tile's width in texels. */
  tileWidth: number;
  /** A tile's height in texels. */
  tileHeight: number;
  /** Texels before the tileset's first tile, across and down. Default 0. */
  margin?: number;
  /** Texels between its tiles. Default 0. */
  spacing?: number;
  /** The width in cells, from 1 to 4096. The map is at most 1,048,576 texels a side. */
  columns: number;
  /** The height in cells, from 1 to 4096. */
  rows: number;
  /**
   * 1 to 16 layers from the bottom up, each with a tile's number at `row * columns + column`. As in Tiled, the bits
   * 0x80000000, 0x40000000 and 0x20000000 flip it across, down and along its diagonal.
   */
  layers: readonly ArrayLike<number>[];
  /** By a tile's number, the tiles that it shows in turn. At most 65,536 frames in all. */
  animations?: Readonly<Record<number, readonly { tile: number; seconds: number }[] | undefined>>;
}
