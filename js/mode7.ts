import { RawMode7 } from '../build/renderers/raw.js';
import * as check from './check.js';
import { isColor, keptColor, pixelOf } from './color.js';
import type { Color } from './data.js';
import {
  AFFINE_FIELDS,
  AFFINE_REACH,
  DEFAULT_CHECKER,
  DEFAULT_CHECKER_SIZE,
  FILTERS,
  OUTSIDES,
} from './generated/constants.js';
import { AFFINE_LENGTH, AffineFields, fillAffine, writeAffine } from './generated/records.js';
import { mailbox } from './mailbox.js';
import { steadiedIn, withSource } from './source.js';
import type { Source } from './texture.js';
import { prepared, SPLIT_FROM, type SplitOptions, View, type ViewOptions, World } from './view.js';
import { heapDoubles } from './wasm.js';

/** What lies beyond the map's edges: the map again, its edge, nothing, a colour, squares, or another image. */
export type Outside =
  'wrap' | 'clamp' | 'transparent' | Color | { checker: readonly [Color, Color]; size: number } | { tile: Source };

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
export interface Mode7Options extends ViewOptions {
  /** The floor, of any size. One texel is one unit of the world. */
  map: Source;
  /** Default: chequered grass. */
  outside?: Outside;
  /** Default `'nearest'`. */
  filter?: Filter;
  /** One matrix for the whole frame, in place of the camera: no sky, fog or sprites. Default null. */
  affine?: Partial<Affine> | null;
  /** Called for each row of the floor during `render()`. Default null. */
  scanline?: Scanline | null;
}

type Shared = { map: Source; outside: Outside; filter: Filter };

const GRASS = Object.freeze({ checker: Object.freeze(DEFAULT_CHECKER), size: DEFAULT_CHECKER_SIZE });

/** A flat map in perspective, under a sky, with sprites on it. */
export class Mode7 extends View {
  readonly #floor: RawMode7;
  readonly #shared: Shared;
  #affine: Readonly<Affine> | null = null;
  #scanline: Scanline | null = null;
  #scanlines = { rows: 0, address: 0 };
  #isScanning = false;
  readonly #matrix: Affine = { ...new AffineFields() };

  /** The camera starts 16 above the map's centre, looking along +x. */
  constructor(options: Mode7Options) {
    const given = prepared(options, ['map', 'outside', 'filter', 'affine', 'scanline']);
    const { width, height, map, [SPLIT_FROM]: from } = given;
    const outside = steadiedIn(given.outside, 'tile');
    const floor = from
      ? (from as Mode7).#raw.split(width, height)
      : withSource(map, 'map', (texture) => new RawMode7(width, height, texture));
    super(floor, from ?? ((raw) => new World<Shared>(raw, true, { map, outside: GRASS, filter: 'nearest' })), given);
    this.#floor = floor;
    this.#shared = this._world.own as Shared;
    this._construct(() => {
      if (outside !== undefined) this.outside = outside;
      if (options.filter !== undefined) this.filter = options.filter;
      if (options.affine !== undefined) this.affine = options.affine;
      if (options.scanline !== undefined) this.scanline = options.scanline;
    });
  }

  /** A second view of the same world, with its own frame, camera, `affine` and `scanline`. It copies no texture. */
  split(options: SplitOptions): Mode7 {
    return new Mode7(this._splitting(options));
  }

  /** The floor. Setting it leaves the camera where it is. */
  get map(): Source {
    return this.#shared.map;
  }

  set map(map: Source) {
    this._world.refuseOwn(map, 'map');
    withSource(map, 'map', (texture) => this.#raw.set_map(texture));
    this.#shared.map = map;
  }

  /** What lies beyond the map's edges. */
  get outside(): Outside {
    return this.#shared.outside;
  }

  set outside(outside: Outside) {
    this.#shared.outside = this.#applyOutside(outside);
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

  #applyOutside(outside: Outside): Outside {
    if (typeof outside === 'string' && !outside.startsWith('#')) {
      this.#raw.set_outside_name(check.choice(outside, 'outside', OUTSIDES));
      return outside;
    }
    if (isColor(outside)) {
      this.#raw.set_outside_color(pixelOf(outside, 'outside'));
      return keptColor(outside);
    }
    if ('tile' in check.object(outside, 'outside')) {
      const { tile } = check.options(outside, 'outside', ['tile']) as { tile: Source };
      this._world.refuseOwn(tile, 'outside.tile');
      withSource(tile, 'outside.tile', (texture) => this.#raw.set_outside_tile(texture));
      return Object.freeze({ tile });
    }
    const { checker, size } = check.options(outside, 'outside', ['checker', 'size', 'tile']) as Extract<
      Outside,
      { size: number }
    >;
    const [even, odd] = check.list(checker, 'outside.checker', 2);
    const [first, second] = [pixelOf(even, 'outside.checker[0]'), pixelOf(odd, 'outside.checker[1]')];
    this.#raw.set_outside_checker(first, second, check.number(size, 'outside.size'));
    return Object.freeze({ checker: Object.freeze([keptColor(even), keptColor(odd)] as const), size });
  }
}
