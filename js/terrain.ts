// A floor's heights, and the planes over and under it.
import { type RawMode7, RawPlanes } from '../build/renderers/raw.js';
import * as check from './check.js';
import type { Blend } from './data.js';
import { PLACING_FIELDS, PLANES, SUN_FIELDS } from './generated/constants.js';
import { writeHeights, writePlacing } from './generated/records.js';
import { mailbox } from './mailbox.js';
import { type Outside, withOutside } from './outside.js';
import { steadiedIn, withSource } from './source.js';
import type { Source } from './texture.js';
import { type TileMap, withMap } from './tile-map.js';
import type { RefuseOwn } from './view.js';
import { freeAfter, heapDoubles } from './wasm.js';

/** The hills of a floor. */
export interface Heights {
  /** It is stretched over the map, and its red is the height. Use a `Texture` to dig into it, or to set this often. */
  image: Source;
  /** The height where red is 255, from 0, which is the flat floor, to 100,000. */
  scale: number;
  /** It brightens the slopes that face it, and darkens the others. Default null. */
  sun?: Readonly<Sun> | null;
}

/** The light that shades hills. Level ground keeps its colour. */
export interface Sun {
  /** The way toward it on the map, in radians as the camera's. Default 0. */
  angle?: number;
  /** From 0 to 1: how much brighter or darker a cliff is. Default 0.6. */
  strength?: number;
}

/** A level map at its own height, such as clouds, a roof, or the city under a track. It is seen from both sides. */
export interface Plane {
  /** What it is covered with. Use a `Texture` if you set `planes` every frame. */
  map: Source | TileMap;
  /** How far it is above the floor, at most 1e6 either way. */
  z: number;
  /** Where its map's left edge lies. Change it to make clouds drift. Default 0. */
  x?: number;
  /** Where its map's top edge lies. Default 0. */
  y?: number;
  /** A texel's side in the world's units, from 0.001 to 1e6. Default 1. */
  texelSize?: number;
  /** What lies beyond its map. Default `'wrap'`. */
  outside?: Outside;
  /** From 0 to 1. It multiplies each texel's alpha. Default 1. */
  opacity?: number;
  /** How its texels meet what is behind them. Default `'alpha'`. */
  blend?: Blend;
}

const PLANE_FIELDS = ['map', 'outside', ...PLACING_FIELDS];

/** @internal Sets the heights, and returns a frozen copy of them. */
export function applyHeights(raw: RawMode7, heights: Heights | null, refuseOwn: RefuseOwn): Readonly<Heights> | null {
  if (heights === null) {
    raw.clear_heights();
    return null;
  }
  const { image, scale, sun: given } = check.options(heights, 'heights', ['image', 'scale', 'sun']);
  const sun = given === undefined || given === null ? null : { ...check.options(given, 'heights.sun', SUN_FIELDS) };
  refuseOwn(image, 'heights.image');
  withSource(image, 'heights.image', (texture) => {
    writeHeights(heapDoubles(), mailbox(), { scale, sun });
    raw.set_heights(texture);
  });
  return Object.freeze({ image, scale, ...(sun && { sun: Object.freeze(sun) }) });
}

/** @internal The same planes, right or wrong, with no image that growing the memory would empty. */
export function steadiedPlanes<T>(planes: T): T {
  const steady = (plane: Plane): Plane =>
    plane?.outside ? { ...plane, outside: steadiedIn(plane.outside, 'tile') } : plane;
  return Array.isArray(planes) ? (planes.map((plane) => steady(steadiedIn(plane, 'map'))) as T) : planes;
}

/** @internal Sets the planes, and returns a frozen copy of them. */
export function applyPlanes(raw: RawMode7, planes: readonly Plane[], refuseOwn: RefuseOwn): readonly Readonly<Plane>[] {
  const given = steadiedPlanes(check.list(planes, 'planes', PLANES));
  return freeAfter(new RawPlanes(), (list) => {
    const kept = given.map((each, place) => {
      const field = `planes[${place}]`;
      const plane = { ...check.options(each, field, PLANE_FIELDS) };
      check.number(plane.z, `${field}.z`);
      const outside = withMap(plane.map, `${field}.map`, refuseOwn, (map) =>
        withOutside(plane.outside === undefined ? 'wrap' : plane.outside, `${field}.outside`, refuseOwn, (outside) => {
          writePlacing(heapDoubles(), mailbox(), plane);
          list.push(map, outside);
        }),
      );
      return Object.freeze({ ...plane, outside });
    });
    raw.set_planes(list);
    return Object.freeze(kept);
  });
}
