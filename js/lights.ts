import type { Color } from './data.js';

/** What `lights.add` takes. At distance d a light adds `color · intensity · (1 − d / radius)²` to the brightness. */
export interface LightOptions {
  /** Runs right on the map. Default 0. */
  x?: number;
  /** Runs down on the map. Default 0. */
  y?: number;
  /** How far it reaches, in the world's units: at most 1e6 for Mode7, and 64 for Raycaster. */
  radius: number;
  /** Default white. Its alpha is ignored. */
  color?: Color;
  /** From 0 to 100. Default 1. */
  intensity?: number;
}

/** A light on the map. Its fields are plain values, read at `render()`. */
export interface Light extends Required<LightOptions> {
  /** Takes it out of the world. Safe to repeat. */
  remove(): void;
}

/** A world's lights, at most 1,024. You may add and remove while you go through them. */
export interface Lights extends Iterable<Light> {
  /** How many there are. */
  readonly size: number;
  /** Adds a light, and returns it for you to move. A spread light makes a clone. */
  add(options: LightOptions): Light;
  /** Removes all of them. */
  clear(): void;
}
