import { RawView } from '../build/renderers/raw.js';
import * as check from './check.js';
import type { Level } from './data.js';
import { codePointOf, FACES, keptLevel, withLevel } from './level.js';
import { ListedSprite, type Sprite } from './sprites.js';
import type { Source } from './texture.js';
import { type Point, prepared, SPLIT_FROM, type SplitOptions, View, type ViewOptions, World } from './view.js';

/** What `new Raycaster` takes. Each but the size is also a property that you can set. */
export interface RaycasterOptions extends ViewOptions {
  /** The maze. One cell is one unit of the world, and walls are 1 high. */
  level: Level;
  /** The brightness of north and south walls, from 0 to 1. Default 0.5. */
  shade?: number;
}

/** A level ray for `cast`. A spread camera is one: `{ ...maze.camera, maxDistance: 2 }`. */
export interface Ray extends Point {
  /** Its heading in radians, as the camera's. */
  angle: number;
  /** How far it goes. Default: without end. */
  maxDistance?: number;
  /** Above the floor, which decides the texels of sprites and thin walls that it meets. Default 0.5. Past 1 it is 1. */
  height?: number;
  /** Whether sprites stop it. Default true. */
  sprites?: boolean;
}

/** The first thing in a ray's way. `x` and `y` are where the ray ends. */
export interface Hit extends Point {
  /** The true distance along the ray. */
  distance: number;
  /** The column and row of the wall or door, or of the cell that the sprite stands in. */
  cell: Point;
  /** Named as a wall's textures are: `'north'` is what a ray going north hits. Null for a sprite. */
  face: 'north' | 'south' | 'east' | 'west' | null;
  /** The sprite that was hit, or null. */
  sprite: Sprite | null;
}

interface Shared {
  level: Readonly<Level>;
  /** The characters of each row that has changed since `level` was last brought up to date. */
  edits: Map<number, string[]>;
  /** The legend's sprites, by the cell that placed each. */
  placed: Map<number, ListedSprite>;
  shade: number;
}

/** The last two are there so that a camera is a ray. */
const RAY = ['x', 'y', 'angle', 'maxDistance', 'height', 'sprites', 'fov', 'horizon'];
const KEYS_A_ROW = 4096;
const keyOf = (x: number, y: number): number => Math.floor(y) * KEYS_A_ROW + Math.floor(x);

/** A maze of walls one cell high, with doors, see-through walls and sprites. A cell's x and y are rounded down. */
export class Raycaster extends View {
  readonly #shared: Shared;

  /** The camera starts at the centre of the level's `N`, `S`, `E` or `W`, looking that way. */
  constructor(options: RaycasterOptions) {
    const given = prepared(options, ['level', 'shade']);
    const { width, height, level, [SPLIT_FROM]: from } = given;
    const raw = from?._raw.split(width, height) ?? withLevel(level, (made) => RawView.raycaster(width, height, made));
    const world =
      from?._world ??
      new World<Shared>(raw, false, { level: keptLevel(level), edits: new Map(), placed: new Map(), shade: 0.5 });
    super(raw, world, given, from);
    this.#shared = world.own as Shared;
    this._construct(() => {
      if (!from) this.#listLegendSprites();
      if (options.shade !== undefined) this.shade = options.shade;
    });
  }

  /** A second view of the same world, with its own frame and camera. It copies no texture. */
  split(options: SplitOptions): Raycaster {
    return new Raycaster(this._splitting(options));
  }

  /** The level as it now is. Setting it moves this camera to the start and swaps the legend's sprites; yours stay. */
  get level(): Readonly<Level> {
    const shared = this.#shared;
    if (shared.edits.size > 0) {
      const rows = shared.level.rows.map((row, y) => shared.edits.get(y)?.join('') ?? row);
      shared.edits.clear();
      shared.level = keptLevel({ ...shared.level, rows });
    }
    return shared.level;
  }

  set level(level: Level) {
    const { sprites, refuseOwn } = this._world;
    const camera = check.object(this.camera, 'camera');
    this.#placingSprites(() => withLevel(level, (given) => this._raw.set_level(given), refuseOwn));
    for (const sprite of this.#shared.placed.values()) sprites._forget(sprite);
    Object.assign(this.#shared, { level: keptLevel(level), edits: new Map(), placed: new Map() });
    this.#listLegendSprites();
    const { x, y, angle } = this._moduleCamera();
    Object.assign(camera, { x, y, angle });
  }

  /** The brightness of north and south walls, from 0 to 1. */
  get shade(): number {
    return this.#shared.shade;
  }

  set shade(shade: number) {
    this._raw.set_shade(check.number(shade, 'shade'));
    this.#shared.shade = shade;
  }

  /** A cell's character. It is a space off the map. */
  cellAt(x: number, y: number): string {
    return String.fromCodePoint(this._raw.cell_at(check.finite(x, 'x'), check.finite(y, 'y')));
  }

  /** Changes a cell, and with it the sprite that the legend puts there. A new door is shut. */
  setCell(x: number, y: number, character: string): void {
    const code = codePointOf(character, 'character');
    this.#placingSprites(() => this._raw.set_cell(check.finite(x, 'x'), check.finite(y, 'y'), code));
    const { edits, placed, level } = this.#shared;
    const key = keyOf(x, y);
    const old = placed.get(key);
    if (old) this._world.sprites._forget(old);
    placed.delete(key);
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const cells = edits.get(row) ?? [...level.rows[row]];
    while (cells.length < column) cells.push(' ');
    cells[column] = character;
    edits.set(row, cells);
    if (level.legend[character]?.sprite) this.#listLegendSprites();
  }

  /** How far a door is open, from 0 to 1, or null if the cell has no door. */
  doorAt(x: number, y: number): number | null {
    const open = this._raw.door_at(check.finite(x, 'x'), check.finite(y, 'y'));
    return open < 0 ? null : open;
  }

  /** Slides a door: 0 is shut and 1 is open. It opens from its west or north end, and never moves by itself. */
  setDoor(x: number, y: number, open: number): void {
    this._raw.set_door(check.finite(x, 'x'), check.finite(y, 'y'), check.number(open, 'open'));
  }

  /** A cell's brightness, from 0 to 1. */
  lightAt(x: number, y: number): number {
    return this._raw.light_at(check.finite(x, 'x'), check.finite(y, 'y'));
  }

  /** Sets the brightness, from 0 to 1, of a cell's floor, ceiling and sprites, and of the walls seen from it. */
  setLight(x: number, y: number, light: number): void {
    this._raw.set_light(check.finite(x, 'x'), check.finite(y, 'y'), check.number(light, 'light'));
  }

  /**
   * Changes `body.x` and `body.y` by (dx, dy), sliding along walls and never passing through one. The body, which may
   * be the camera or a sprite, is a square that reaches `radius` (0 to 16) from its centre. Sprites do not stop it.
   */
  move(body: Point, dx: number, dy: number, radius = 0.25): void {
    const { x, y } = check.object(body, 'body');
    const { finite } = check;
    this._raw.slide(
      finite(x, 'body.x'),
      finite(y, 'body.y'),
      finite(dx, 'dx'),
      finite(dy, 'dy'),
      finite(radius, 'radius'),
    );
    const [endX, endY] = [this._result(0), this._result(1)];
    body.x = endX;
    body.y = endY;
  }

  /** The first wall, shut part of a door, or solid texel of a thin wall or a sprite along a ray. Null if there is none. */
  cast(ray: Ray): Hit | null {
    const { x, y, angle, maxDistance = Infinity, height = 0.5, sprites = true } = check.options(ray, 'ray', RAY);
    const { number } = check;
    const raw = this._raw;
    const z = Math.min(check.within(height, 'height', 0, 1e6), 1);
    if (check.boolean(sprites, 'sprites')) this._world.sprites._upload();
    const reach = number(maxDistance, 'maxDistance');
    if (!raw.cast(number(x, 'x'), number(y, 'y'), number(angle, 'angle'), reach, z, sprites)) return null;
    return {
      distance: this._result(0),
      x: this._result(1),
      y: this._result(2),
      cell: { x: this._result(3), y: this._result(4) },
      face: FACES[this._result(5)] ?? null,
      sprite: this._world.sprites._at(this._result(6)),
    };
  }

  /** Even a call that fails may have made room for sprites. */
  #placingSprites(change: () => void): void {
    const sprites = this._alive(this._world.sprites);
    try {
      change();
    } finally {
      sprites._refreshAddress();
    }
  }

  /** Lists the sprites that the module has placed and that are not listed yet. */
  #listLegendSprites(): void {
    const { placed, level } = this.#shared;
    const found = this._raw.legend_sprites();
    for (let at = 0; at < found.length; at += 3) {
      const [slot, x, y] = [found[at], found[at + 1], found[at + 2]];
      if (placed.has(keyOf(x, y))) continue;
      const image = level.legend[this.cellAt(x, y)].sprite as Source;
      placed.set(
        keyOf(x, y),
        this._world.sprites._adopt(new ListedSprite({ image, x: x + 0.5, y: y + 0.5 }, 1, 1), slot),
      );
    }
  }
}
