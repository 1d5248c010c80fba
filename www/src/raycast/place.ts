import type { DecalOptions, Level, Sprite } from 'retroraster';
import type { Hud } from '../hud';

/** The switches that change how a place is dressed. */
export interface Wanted {
  textures: boolean;
  lights: boolean;
  bands: boolean;
  heights: boolean;
}

/** What the maze shows: the keep, or a visitor's map. */
export interface Place {
  readonly level: Level;
  /** What it has hung on the walls. */
  readonly decals?: DecalOptions[];
  /** Gives the maze its level and all that goes with it, which may move the camera. If it throws, nothing has changed. */
  dress(wanted: Wanted): void;
  /** Goes to its start, and begins anew. */
  begin(): void;
  /** Takes out of the maze whatever it has put in, but for the level. */
  leave(): void;
  advance(seconds: number): void;
  drawHud?(hud: Hud, seconds: number): void;
  /** The colour of a sprite's dot on the explored map. */
  dotOf?(sprite: Sprite): number | undefined;
}
