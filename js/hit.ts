import { readHit } from './generated/records.js';
import { mailbox } from './mailbox.js';
import type { SpriteList } from './sprite-list.js';
import type { Sprite } from './sprites.js';
import type { Point } from './view.js';
import { heapDoubles } from './wasm.js';

/** A ray for `cast`. A spread camera is one: `{ ...maze.camera, maxDistance: 2 }`. */
export interface Ray extends Point {
  /** Its heading in radians, as the camera's. */
  angle: number;
  /** How far it points up, in radians from −π/2 to π/2. Default 0. */
  pitch?: number;
  /** How far it goes. Default: without end. */
  maxDistance?: number;
  /** The height above z = 0 that it starts at. Default: 0.5 above the floor. In a flat level, past 1 it is 1. */
  height?: number;
  /** Whether sprites stop it. Default true. */
  sprites?: boolean;
  /** A sprite that it passes through, such as the one that shoots. It also passes all that are not `solid`. */
  ignore?: Sprite | null;
}

/** The first thing in a ray's way, or what a pixel shows. `x`, `y` and `z` are its place in the world. */
export interface Hit extends Point {
  /** What it is. Doors, thin walls and the sides of steps and lintels are walls. */
  kind: 'wall' | 'floor' | 'ceiling' | 'sprite';
  /** The true distance along the ray. */
  distance: number;
  /** How far it is above z = 0. */
  z: number;
  /** The column and row of the cell that was hit, or that the sprite stands in. On Mode7, a texel of the map. */
  cell: Point;
  /** Named as a wall's textures are: `'north'` is what a ray going north hits. Null unless it is a wall. */
  face: 'north' | 'south' | 'east' | 'west' | null;
  /** The sprite that was hit, or null. */
  sprite: Sprite | null;
  /** The place on the picture of the face, the sprite or the cell: from 0 at its left edge to 1 at its right. */
  u: number;
  /** The same from its top edge to its bottom. */
  v: number;
}

/** @internal The hit that the module has just given. */
export function takeHit(sprites: SpriteList): Hit {
  const hit = readHit(heapDoubles(), mailbox());
  return { ...hit, sprite: hit.sprite && sprites._at(hit.sprite.slot) };
}
