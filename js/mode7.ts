import { RawMode7 } from '../build/renderers/raw.js';
import * as check from './check.js';
import { AFFINE_FIELDS, AFFINE_REACH, DEFAULT_CHECKER, DEFAULT_CHECKER_SIZE, FILTERS } from './generated/constants.js';
import { AFFINE_LENGTH, AffineFields, fillAffine, writeAffine } from './generated/records.js';
import { mailbox } from './mailbox.js';
import { type Outside, withOutside } from './outside.js';
import { steadiedIn } from './source.js';
import { applyHeights, applyPlanes, type Heights, type Plane, steadiedPlanes } from './terrain.js';
import type { Source } from './texture.js';
import { TileMap, withMap } from './tile-map.js';
import { prepared, SPLIT_FROM, type SplitOptions, View, type ViewOptions, World } from './view.js';
import { heapDoubles } from './wasm.js';

/** `'nearest'` is crisp. `'smooth'` averages up to 16 samples a pixel in the distance, which stops it shimmering. */
export type Filter = 'nearest' | 'smooth';

/** The console's transform from frame to map: `map = [a b; c d] · (pixel + scroll − center) + center`. */
export interface Affine {
  /** The map's x for each column. Default 1. */
  a: number;
  /** The map's x for each row. Default 0. */
  b: number;
  /** The map's y for each column. Default 0. */
  c: number;
  /** The map's y for each row. Default 1. */
  d: number;
  /** The x of the map's point that the matrix turns and scales about. Default 0. */
  centerX: number;
  /** That point's y. Default 0. */
  centerY: number;
  /** Pixels that the picture moves left. Default 0. */
  scrollX: number;
  /** Pixels that the picture moves up. Default 0. */
  scrollY: number;
}

/** Changes, in place, the matrix that one row of the floor would use. The same object comes for every row. */
export type Scanline = (row: number, matrix: Affine) => void;

/** What `new Mode7` takes. Each but the size is also a property that you can set. */
export interface Mode7Options<Floor extends Source | TileMap = Source> extends ViewOptions {
  /** The floor: a picture of any size, or a `TileMap`. One texel is one unit of the world. */
  map: Floor;
  /** Hills. Default null. */
  heights?: Heights | null;
  /** At most 8 further maps, over and under the floor. Default none. */
  planes?: readonly Plane[];
  /** From 0 to 1: one over the radius with which the world curves away ahead. Default 0. */
  curvature?: number;
  /** Whether, under `outside: 'wrap'`, sprites and lights show in the nearest repeat of the map. Default false. */
  wrapSprites?: boolean;
  /** Default: chequered grass. */
  outside?: Outside;
  /** Default `'nearest'`. */
  filter?: Filter;
  /** One matrix for the whole frame, in place of the camera: no sky, fog or sprites. Default null. */
  affine?: Partial<Affine> | null;
  /** Called for each row of the floor during `render()`. Default null. */
  scanline?: Scanline | null;
}

interface Shared {
  map: Source | TileMap;
  outside: Outside;
  filter: Filter;
  heights: Readonly<Heights> | null;
  planes: readonly Readonly<Plane>[];
  curvature: number;
  wrapSprites: boolean;
}

const PROPERTIES = ['outside', 'filter', 'affine', 'scanline', 'heights', 'planes', 'curvature', 'wrapSprites'];

const GRASS = Object.freeze({ checker: Object.freeze(DEFAULT_CHECKER), size: DEFAULT_CHECKER_SIZE });

const DEFAULTS: Omit<Shared, 'map'> = {
  outside: GRASS,
  filter: 'nearest',
  heights: null,
  planes: Object.freeze([]),
  curvature: 0,
  wrapSprites: false,
};

/** A map in perspective, flat or over hills, under a sky, with sprites on it. */
export class Mode7 extends View {
  readonly #floor: RawMode7;
  readonly #shared: Shared;
  #affine: Readonly<Affine> | null = null;
  #scanline: Scanline | null = null;
  #scanlines = { rows: 0, address: 0 };
  #isScanning = false;
  readonly #matrix: Affine = { ...new AffineFields() };

  /** The camera starts 16 above the ground at the map's centre, looking along +x. */
  constructor(options: Mode7Options<Source | TileMap>) {
    const given = prepared(options, ['map', ...PROPERTIES]);
    const { width, height, map, [SPLIT_FROM]: from } = given;
    given.outside = steadiedIn(given.outside, 'tile');
    given.heights = steadiedIn(given.heights, 'image');
    given.planes = steadiedPlanes(given.planes);
    const floor = from
      ? (from as Mode7).#raw.split(width, height)
      : withMap(
          map,
          'map',
          () => {},
          (raw) => new RawMode7(width, height, raw),
        );
    super(floor, from ?? ((raw) => new World<Shared>(raw, true, { map, ...DEFAULTS })), given);
    this.#floor = floor;
    this.#shared = this._world.own as Shared;
    this._construct(() => {
      const { camera } = check.assignGiven(this, given, PROPERTIES);
      if (given.heights && given.camera?.height === undefined) camera.height += this.heightAt(camera.x, camera.y);
      this._checkCamera();
    });
  }

  /** A second view of the same world, with its own frame, camera, `affine` and `scanline`. It copies no texture. */
  split(options: SplitOptions): Mode7 {
    return new Mode7(this._splitting(options));
  }

  /** The floor's picture, or its tileset. Set a picture or a `TileMap`, and the camera stays where it is. */
  get map(): Source {
    const { map } = this.#shared;
    return map instanceof TileMap ? map.tileset : map;
  }

  set map(map: Source | TileMap) {
    withMap(map, 'map', this._world.refuseOwn, (raw) => this.#raw.set_map(raw));
    this.#shared.map = map;
  }

  /** The `TileMap` that was given as `map`, or null. */
  get tileMap(): TileMap | null {
    const { map } = this.#shared;
    return map instanceof TileMap ? map : null;
  }

  /** The hills, or null. Assign new ones to change them. They cannot be drawn with pitch, smoothing or `scanline`. */
  get heights(): Readonly<Heights> | null {
    return this.#shared.heights;
  }

  set heights(heights: Heights | null) {
    this.#shared.heights = applyHeights(this.#raw, heights, this._world.refuseOwn);
  }

  /** How high the ground is at a point. It is 0 without `heights`. */
  heightAt(x: number, y: number): number {
    return this.#raw.height_at(check.finite(x, 'x'), check.finite(y, 'y'));
  }

  /** The further maps over and under the floor. Assign a new list to change them. */
  get planes(): readonly Readonly<Plane>[] {
    return this.#shared.planes;
  }

  set planes(planes: readonly Plane[]) {
    this.#shared.planes = applyPlanes(this.#raw, planes, this._world.refuseOwn);
  }

  /** From 0 to 1: one over the radius with which the world curves away ahead. */
  get curvature(): number {
    return this.#shared.curvature;
  }

  set curvature(curvature: number) {
    this.#raw.set_curvature(check.number(curvature, 'curvature'));
    this.#shared.curvature = curvature;
  }

  /** Whether, under `outside: 'wrap'`, sprites and lights show in the repeat of the map that is nearest the camera. */
  get wrapSprites(): boolean {
    return this.#shared.wrapSprites;
  }

  set wrapSprites(wraps: boolean) {
    this.#raw.set_wrap_sprites(check.boolean(wraps, 'wrapSprites'));
    this.#shared.wrapSprites = wraps;
  }

  /** What lies beyond the map's edges. */
  get outside(): Outside {
    return this.#shared.outside;
  }

  set outside(outside: Outside) {
    this.#shared.outside = withOutside(outside, 'outside', this._world.refuseOwn, (raw) => this.#raw.set_outside(raw));
  }

  /** How pixels are taken from the map. */
  get filter(): Filter {
    return this.#shared.filter;
  }

  set filter(filter: Filter) {
    this.#raw.set_filter(check.choice(filter, 'filter', FILTERS));
    this.#shared.filter = filter;
  }

  /** One matrix for the whole frame, or null for the camera. Assign a new one to change it. */
  get affine(): Readonly<Affine> | null {
    return this.#affine;
  }

  set affine(affine: Partial<Affine> | null) {
    const full: Affine | null = affine === null ? null : { ...new AffineFields() };
    if (full) {
      const given = check.options(affine, 'affine', AFFINE_FIELDS) as Partial<Affine>;
      for (const field of AFFINE_FIELDS) {
        const { [field]: value = full[field] } = given;
        full[field] = check.within(value, `affine.${field}`, -AFFINE_REACH, AFFINE_REACH);
      }
      writeAffine(heapDoubles(), mailbox(), full);
    }
    this.#raw.set_affine(full !== null);
    this.#affine = full && Object.freeze(full);
  }

  /** Called for each row of the floor with the matrix that it would use: `affine`, or else the camera's. */
  get scanline(): Scanline | null {
    return this.#scanline;
  }

  set scanline(scanline: Scanline | null) {
    if (scanline !== null && typeof scanline !== 'function')
      check.wrongType('scanline', 'a function or null', scanline);
    if (scanline) this.#scanlineAddress();
    this.#scanline = this._alive(scanline);
  }

  /** Changes the frame's size. It is transparent until the next `render()`. */
  override resize(width: number, height: number): void {
    super.resize(width, height);
    if (this.#scanline) this.#scanlineAddress();
  }

  /** Draws a frame and returns `pixels`. A wrong camera, sprite or matrix throws, and leaves the frame as it was. */
  override render(): Uint32Array<ArrayBuffer> {
    if (this.#isScanning) throw new Error('scanline must not render its renderer');
    if (!this.#scanline) return super.render();
    this.#isScanning = true;
    try {
      this.#scan(this.#scanline);
    } finally {
      this.#isScanning = false;
    }
    this._world.upload();
    this.#raw.render_scanlines();
    return this._currentPixels();
  }

  get #raw(): RawMode7 {
    return this._alive(this.#floor);
  }

  #scan(scanline: Scanline): void {
    const start = this.#scanlineAddress() >>> 3;
    const table = this.#scanlines;
    const matrix = this.#matrix;
    this._aimed();
    for (let row = this.#raw.write_scanlines(); row < table.rows; row++) {
      fillAffine(heapDoubles(), start + row * AFFINE_LENGTH, matrix);
      scanline(row, matrix);
      // The function may have freed the table that the matrix is about to go into.
      if (this._alive(this.#scanlines) !== table) throw new Error('scanline must not resize its renderer');
      writeAffine(heapDoubles(), start + row * AFFINE_LENGTH, matrix);
    }
  }

  #scanlineAddress(): number {
    const rows = this.height;
    if (this.#scanlines.rows !== rows) this.#scanlines = { rows, address: this.#raw.reserve_scanlines(rows) };
    return this.#scanlines.address;
  }
}
