import type { Region } from './atlas.js';
import type { Look } from './data.js';
import type { Source } from './texture.js';

/** What `sprites.add` takes. */
export interface SpriteOptions extends Look {
  /** The sheet: one column a direction and one row a frame. */
  image: Source;
  /** Runs right on the map. Default 0. */
  x?: number;
  /** Runs down on the map. Default 0. */
  y?: number;
  /** How far its foot is above z = 0. Default 0. */
  z?: number;
  /** In the world's units; its width follows. Default: one frame's height in texels for Mode7, and 1 for Raycaster. */
  height?: number;
  /** The way it faces, in radians as the camera's. Default 0. */
  angle?: number;
  /** The sheet's columns. Column 0 faces the viewer; of 8, column 2 faces the viewer's left. Default 1. */
  directions?: number;
  /** The sheet's rows. Default 1, unless `frame` is given and the sheet divides into square cells. */
  frames?: number;
  /** The row to show, rounded down. Default 0. */
  frame?: number;
  /** Default true. */
  visible?: boolean;
  /** Whether it is mirrored. Default false. */
  flipX?: boolean;
  /** The part of `image` to show, such as a frame of an atlas. Its pivot lies at the sprite's place. Default null. */
  region?: Region | null;
  /** A texel's side in the world's units, which then decides the size in place of `height`. Default null. */
  texelSize?: number | null;
  /** Whether it lies level, centred on its place, with its picture's top toward `angle`. Default false. */
  flat?: boolean;
  /** Whether it stops a `cast`. A flat one never does. Default true. */
  solid?: boolean;
}

/** A picture in the world, anchored at its bottom centre unless it is flat or has a pivot. Its fields are plain values, read at `render()`. */
export interface Sprite extends Required<SpriteOptions> {
  /** Takes it out of the world. Safe to repeat. */
  remove(): void;
}

/** A world's sprites, at most 65,536. You may add and remove while you go through them. */
export interface Sprites extends Iterable<Sprite> {
  /** How many there are. */
  readonly size: number;
  /** Adds a sprite, and returns it for you to move. A spread sprite makes a clone: `add({ ...sprite, x: 5 })`. */
  add(options: SpriteOptions): Sprite;
  /** Removes all of them, the legend's too. */
  clear(): void;
}
