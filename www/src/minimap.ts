// Minimaps in the frame's own pixels. The library's `drawMinimap` draws finer than the picture that it lies on.
import { type Color, type Mode7, type Raycaster, Texture } from 'retroraster';
import { HUD_COLORS, type Hud } from './hud';
import { clamp, type Point } from './math';

/** The colour of the player's dot. */
const PLAYER_DOT = 0xff3b4e;
/** The share of the frame's height that a minimap takes. */
const SHARE = 0.3;
/** The texels across the minimap of a tile map, which is too large to show whole. */
const TILE_MAP_RANGE = 2048;
const RAYS = 8;

/** A window on the world, in the frame's top right corner. */
class Minimap {
  /** The window in the frame's pixels. */
  protected readonly box = { x: 0, y: 0, width: 1, height: 1 };
  /** The place in the world at its top left corner. */
  protected readonly corner = { x: 0, y: 0 };
  /** Frame pixels to a unit of the world. */
  zoom = 1;

  protected frame({ stage, scale }: Hud, width: number, height: number): void {
    const { box } = this;
    box.width = width;
    box.height = height;
    box.x = stage.width - width - 3 * scale;
    box.y = 3 * scale;
    stage.fillRect(box.x - scale, box.y - scale, width + 2 * scale, height + 2 * scale, HUD_COLORS.plate);
  }

  protected columnOf(x: number): number {
    return this.box.x + clamp(Math.floor((x - this.corner.x) * this.zoom), 0, this.box.width - 1);
  }

  protected rowOf(y: number): number {
    return this.box.y + clamp(Math.floor((y - this.corner.y) * this.zoom), 0, this.box.height - 1);
  }

  shows({ x, y }: Point): boolean {
    const [across, down] = [(x - this.corner.x) * this.zoom, (y - this.corner.y) * this.zoom];
    return across >= 0 && down >= 0 && across < this.box.width && down < this.box.height;
  }

  /** A square of the HUD's pixels on a place. One that is off the window shows at its nearest edge. */
  dot({ stage, scale }: Hud, { x, y }: Point, side: number, color: Color): void {
    const before = Math.floor(((side - 1) * scale + 1) / 2);
    stage.fillRect(this.columnOf(x) - before, this.rowOf(y) - before, side * scale, side * scale, color);
  }

  player(hud: Hud, place: Point): void {
    this.dot(hud, place, 4, 0xffffff);
    this.dot(hud, place, 2, PLAYER_DOT);
  }
}

export class FloorMinimap extends Minimap {
  readonly #floor: Mode7;
  /** The same world from above. */
  readonly #above: Mode7;

  constructor(floor: Mode7) {
    super();
    this.#floor = floor;
    this.#above = floor.split({ width: 1, height: 1 });
  }

  /** Opens the window, with the map in it or only its plate. Dots go on top. */
  draw(hud: Hud, showsMap: boolean): void {
    const { camera, map, tileMap } = this.#floor;
    const across = tileMap ? TILE_MAP_RANGE : map.width;
    const down = tileMap ? TILE_MAP_RANGE : map.height;
    this.zoom = (Math.round(hud.height * SHARE) * hud.scale) / Math.max(across, down);
    const step = 1 / this.zoom;
    // In whole pixels, so that a moving window does not shimmer.
    this.corner.x = tileMap ? Math.floor((camera.x - across / 2) / step) * step : 0;
    this.corner.y = tileMap ? Math.floor((camera.y - down / 2) / step) * step : 0;
    this.frame(hud, Math.round(across * this.zoom) || 1, Math.round(down * this.zoom) || 1);
    if (!showsMap) return;
    const [above, { x, y }] = [this.#above, this.corner];
    above.resize(this.box.width, this.box.height);
    above.affine = { a: step, d: step, centerX: x, centerY: y, scrollX: x, scrollY: y };
    above.render();
    hud.stage.draw(above, this.box.x, this.box.y);
  }
}

export class MazeMinimap extends Minimap {
  readonly #maze: Raycaster;
  readonly #ray = { x: 0, y: 0, angle: 0, maxDistance: 64, sprites: false };
  #texture = new Texture({ width: 1, height: 1 });

  constructor(maze: Raycaster) {
    super();
    this.#maze = maze;
  }

  /** The whole level where two pixels a cell allow it, with the fan of rays. */
  draw(hud: Hud, rows: readonly string[]): void {
    const [maze, { stage }] = [this.#maze, hud];
    const { camera } = maze;
    const columns = rows.reduce((most, row) => Math.max(most, row.length), 1);
    const side = Math.round(stage.height * SHARE);
    this.zoom = Math.max(2, Math.round(side / Math.max(columns, rows.length)));
    const isWhole = Math.max(columns, rows.length) * this.zoom <= side * 1.25;
    this.frame(hud, isWhole ? columns * this.zoom : side, isWhole ? rows.length * this.zoom : side);
    const { width, height } = this.box;
    this.corner.x = isWhole ? 0 : Math.round(camera.x * this.zoom - side / 2) / this.zoom;
    this.corner.y = isWhole ? 0 : Math.round(camera.y * this.zoom - side / 2) / this.zoom;
    if (this.#texture.width !== width || this.#texture.height !== height) {
      this.#texture.free();
      this.#texture = new Texture({ width, height });
    }
    const [x, y] = [this.corner.x + width / 2 / this.zoom, this.corner.y + height / 2 / this.zoom];
    maze.drawAutomap(this.#texture, { x, y, scale: this.zoom, all: true, colors: { camera: 'transparent' } });
    stage.draw(this.#texture, this.box.x, this.box.y);
    this.#drawFan(hud, isWhole ? 64 : side / 2 / this.zoom);
    this.player(hud, camera);
  }

  #drawFan({ stage }: Hud, reach: number): void {
    const [{ x, y, angle, fov }, ray] = [this.#maze.camera, this.#ray];
    ray.x = x;
    ray.y = y;
    ray.maxDistance = reach;
    for (let index = 0; index <= RAYS; index++) {
      ray.angle = angle + Math.atan(((2 * index) / RAYS - 1) * Math.tan(fov / 2));
      const length = this.#maze.cast(ray)?.distance ?? reach;
      const [toX, toY] = [x + Math.cos(ray.angle) * length, y + Math.sin(ray.angle) * length];
      stage.line(this.columnOf(x), this.rowOf(y), this.columnOf(toX), this.rowOf(toY), '#ffe98ab0');
    }
  }
}
