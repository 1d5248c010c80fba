import { RawRaycaster } from '../build/renderers/raw.js';
import { type AutomapOptions, drawAutomap } from './automap.js';
import { type MoveOptions, moveBody } from './body.js';
import * as check from './check.js';
import type { Level } from './data.js';
import { DecalList, type Decals } from './decals.js';
import { DEFAULT_DRAW_DISTANCE, DEFAULT_SHADE } from './generated/constants.js';
import { readCellHeights, readPoint } from './generated/records.js';
import { checkCharacter, LevelSnapshot, withLevel } from './level.js';
import { type LevelState, restoreState, saveState } from './level-state.js';
import { mailbox } from './mailbox.js';
import type { Texture } from './texture.js';
import { type Point, prepared, SPLIT_FROM, type SplitOptions, View, type ViewOptions, World } from './view.js';
import { heapDoubles } from './wasm.js';

/** What `new Raycaster` takes. Each but the size is also a property that you can set. */
export interface RaycasterOptions extends ViewOptions {
  /** The maze. One cell is one unit of the world. */
  level: Level;
  /** The brightness of north and south walls, from 0 to 1. Default 0.5. */
  shade?: number;
  /** How many cells away a level with heights or shaped walls is still drawn, from 1 to 4096. Default 64. */
  drawDistance?: number;
}

/** A cell is solid below its floor and above its ceiling. Both lie from −1000 to 1000. */
export interface CellHeights {
  /** The height of its floor. */
  floor: number;
  /** The height of its ceiling, or under the sky of the walls seen from it. */
  ceiling: number;
}

interface Shared {
  level: LevelSnapshot;
  shade: number;
  drawDistance: number;
  decals?: DecalList;
}

/** A maze of walls, steps and ceilings, with doors, see-through walls and sprites. A cell's x and y are rounded down. */
export class Raycaster extends View {
  readonly #maze: RawRaycaster;
  readonly #shared: Shared;
  readonly #decals: DecalList;

  /** The camera starts at the centre of the level's `N`, `S`, `E` or `W`, looking that way. */
  constructor(options: RaycasterOptions) {
    const given = prepared(options, ['level', 'shade', 'drawDistance']);
    const { width, height, level, [SPLIT_FROM]: from } = given;
    const maze = from
      ? (from as Raycaster).#raw.split(width, height)
      : withLevel(level, (made) => new RawRaycaster(width, height, made));
    const shared = (): Shared => ({
      level: new LevelSnapshot(level),
      shade: DEFAULT_SHADE,
      drawDistance: DEFAULT_DRAW_DISTANCE,
    });
    super(maze, from ?? ((raw) => new World(raw, false, shared())), given);
    this.#maze = maze;
    this.#shared = this._world.own as Shared;
    this.#shared.decals ??= new DecalList(this._world.refuseOwn);
    this.#decals = this.#shared.decals;
    this._own(this.#decals.join(maze));
    // The last chance to read the rows, which `level` still gives afterwards.
    this._own({ free: () => this.#shared.level.current((y) => maze.row(y)) });
    this._construct(() => {
      this._checkCamera();
      if (!from) this.#takeUp(level);
      if (options.shade !== undefined) this.shade = options.shade;
      if (options.drawDistance !== undefined) this.drawDistance = options.drawDistance;
    });
  }

  /** A second view of the same world, with its own frame and camera. It copies no texture. */
  split(options: SplitOptions): Raycaster {
    return new Raycaster(this._splitting(options));
  }

  /** The level as it now is. Setting it moves this camera to the start and swaps the legend's sprites; yours stay. */
  get level(): Readonly<Level> {
    return this.#shared.level.current((y) => this.#raw.row(y));
  }

  set level(level: Level) {
    const [raw, camera] = [this.#raw, check.object(this.camera, 'camera')];
    withLevel(level, (given) => raw.set_level(given, camera.height), this._world.refuseOwn);
    this.#shared.level = new LevelSnapshot(level);
    this.#takeUp(level);
    const { x, y, height, angle } = this._moduleCamera();
    Object.assign(camera, { x, y, height, angle });
  }

  /** The brightness of north and south walls, from 0 to 1. */
  get shade(): number {
    return this.#shared.shade;
  }

  set shade(shade: number) {
    this.#raw.set_shade(check.number(shade, 'shade'));
    this.#shared.shade = shade;
  }

  /** How many cells away a level with heights or shaped walls is still drawn, from 1 to 4096. */
  get drawDistance(): number {
    return this.#shared.drawDistance;
  }

  set drawDistance(cells: number) {
    this.#raw.set_draw_distance(check.number(cells, 'drawDistance'));
    this.#shared.drawDistance = cells;
  }

  /** The pictures that stick to the level's faces. */
  get decals(): Decals {
    return this._alive(this.#decals);
  }

  /** A cell's character. It is a space off the map. */
  cellAt(x: number, y: number): string {
    return this.#raw.cell_at(check.finite(x, 'x'), check.finite(y, 'y'));
  }

  /**
   * Changes a cell, and with it the sprite that the legend puts there. It gets the legend's heights, a new door is
   * shut, and a light that you set stays. A cell past the end of a short row lengthens the row with spaces.
   */
  setCell(x: number, y: number, character: string): void {
    this.#raw.set_cell(check.finite(x, 'x'), check.finite(y, 'y'), checkCharacter(character, 'character'));
    this.#shared.level.outdate(Math.floor(y));
    this.#followLegendSprites();
  }

  /** How far a door is open, from 0 to 1, or null if the cell has no door. */
  doorAt(x: number, y: number): number | null {
    return this.#raw.door_at(check.finite(x, 'x'), check.finite(y, 'y')) ?? null;
  }

  /** Moves a door: 0 is shut and 1 is open. It never moves by itself. */
  setDoor(x: number, y: number, open: number): void {
    this.#raw.set_door(check.finite(x, 'x'), check.finite(y, 'y'), check.number(open, 'open'));
  }

  /** The heights of a cell's floor and ceiling. */
  heightsAt(x: number, y: number): CellHeights {
    this.#raw.heights_at(check.finite(x, 'x'), check.finite(y, 'y'));
    return readCellHeights(heapDoubles(), mailbox());
  }

  /** Moves a cell's floor, its ceiling or both. The legend's sprite rides with the floor. */
  setHeights(x: number, y: number, heights: Partial<CellHeights>): void {
    const now = this.heightsAt(x, y);
    const { floor = now.floor, ceiling = now.ceiling } = check.options(heights, 'heights', ['floor', 'ceiling']);
    this.#raw.set_heights(x, y, check.number(floor, 'floor'), check.number(ceiling, 'ceiling'));
    this.#followLegendSprites();
  }

  /** How far a wall has slid, or null if the cell has no whole wall. */
  slideAt(x: number, y: number): Point | null {
    return this.#raw.slide_at(check.finite(x, 'x'), check.finite(y, 'y')) ? readPoint(heapDoubles(), mailbox()) : null;
  }

  /** Slides a wall from its place into the cell beside it. `dx` and `dy` run from −1 to 1, and one of them is 0. */
  setSlide(x: number, y: number, dx: number, dy: number): void {
    this.#raw.set_slide(check.finite(x, 'x'), check.finite(y, 'y'), check.number(dx, 'dx'), check.number(dy, 'dy'));
  }

  /** A cell's brightness, from 0 to 1. */
  lightAt(x: number, y: number): number {
    return this.#raw.light_at(check.finite(x, 'x'), check.finite(y, 'y'));
  }

  /** Sets the brightness, from 0 to 1, of a cell's floor, ceiling and sprites, and of the walls seen from it. */
  setLight(x: number, y: number, light: number): void {
    this.#raw.set_light(check.finite(x, 'x'), check.finite(y, 'y'), check.number(light, 'light'));
  }

  /**
   * Changes `body.x` and `body.y` by (dx, dy), sliding along walls and never passing through one. The body, which may
   * be the camera or a sprite, is an upright box: give its radius, or all of its measures. It climbs low steps, and
   * sprites do not stop it. Returns the highest floor under it and the lowest ceiling over it, or Infinity for the sky.
   */
  move(body: Point, dx: number, dy: number, size: number | MoveOptions = {}): CellHeights {
    return moveBody(
      this.#raw,
      body,
      dx,
      dy,
      typeof size === 'object' ? size : { radius: check.finite(size, 'radius') },
    );
  }

  /**
   * Notes the cells that this camera now sees, for the automap. It looks `distance` far, at most 256: by default 32, or
   * as far as the fog lets it.
   */
  explore(distance?: number): void {
    // Projecting hands the camera over.
    this.project(0, 0);
    this.#raw.explore(distance === undefined ? distance : check.number(distance, 'distance'));
  }

  /** Whether a cell has been seen. */
  seenAt(x: number, y: number): boolean {
    return this.#raw.seen_at(check.finite(x, 'x'), check.finite(y, 'y'));
  }

  /** Puts a cell on the automap, or takes it off. */
  setSeen(x: number, y: number, seen: boolean): void {
    this.#raw.set_seen(check.finite(x, 'x'), check.finite(y, 'y'), check.boolean(seen, 'seen'));
  }

  /** Replaces the pixels of `target` with a map of what `explore` has seen. */
  drawAutomap(target: Texture, options: AutomapOptions = {}): void {
    drawAutomap(this, this.#raw, target, options);
  }

  /** What has changed in the level since it was set, as plain JSON. Sprites, lights, decals and the camera are not in it. */
  saveState(): LevelState {
    return saveState(this.#raw);
  }

  /** Makes the level what it was at `saveState`. A state that is damaged or from another level changes nothing, and throws. */
  restoreState(state: LevelState): void {
    restoreState(this.#raw, state);
    this.#shared.level.outdateAll();
    this.#followLegendSprites();
  }

  get #raw(): RawRaycaster {
    return this._alive(this.#maze);
  }

  /** What is left to do once the module has a new level. */
  #takeUp({ ceilingHeight = 1 }: Level): void {
    this.#raw.set_ceiling_height(ceilingHeight);
    this.#followLegendSprites();
  }

  #followLegendSprites(): void {
    this._world.sprites._catchUp(this.#shared.level.legend);
  }
}
