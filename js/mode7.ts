import { RawView } from '../build/renderers/raw.js';
import * as check from './check.js';
import { isColor, keptColor, pixelOf } from './color.js';
import type { Color } from './data.js';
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

/** In the order of the crate's `Affine`. */
const IDENTITY: Affine = { a: 1, b: 0, c: 0, d: 1, centerX: 0, centerY: 0, scrollX: 0, scrollY: 0 };
const FIELDS = Object.keys(IDENTITY) as (keyof Affine)[];
/** In the order of the crate's `Outside`, where a colour and a checker come next. */
const NAMED_OUTSIDES = ['wrap', 'clamp', 'transparent'];
const GRASS = Object.freeze({ checker: Object.freeze([0x5fb64e, 0x6ec85a] as const), size: 16 });

/** A flat map in perspective, under a sky, with sprites on it. */
export class Mode7 extends View {
  readonly #shared: Shared;
  #affine: Readonly<Affine> | null = null;
  #scanline: Scanline | null = null;
  #scanlines = { rows: 0, address: 0 };
  #isScanning = false;
  readonly #matrix = { ...IDENTITY };

  /** The camera starts 16 above the map's centre, looking along +x. */
  constructor(options: Mode7Options) {
    const given = prepared(options, ['map', 'outside', 'filter', 'affine', 'scanline']);
    const { width, height, map, [SPLIT_FROM]: from } = given;
    const outside = steadiedIn(given.outside, 'tile');
    const raw =
      from?._raw.split(width, height) ?? withSource(map, 'map', (texture) => RawView.mode7(width, height, texture));
    super(raw, from?._world ?? new World<Shared>(raw, true, { map, outside: GRASS, filter: 'nearest' }), given, from);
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
    withSource(map, 'map', (texture) => this._raw.set_map(texture));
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
    this._raw.set_smooth(check.choice(filter, 'filter', ['nearest', 'smooth']) === 1);
    this.#shared.filter = filter;
  }

  /** One matrix for the whole frame, or null for the camera. Assign a new one to change it. */
  get affine(): Readonly<Affine> | null {
    return this.#affine;
  }

  set affine(affine: Partial<Affine> | null) {
    const full = affine === null ? null : { ...IDENTITY };
    if (full) {
      const given = check.options(affine, 'affine', FIELDS) as Partial<Affine>;
      for (const field of FIELDS) {
        if (given[field] !== undefined) full[field] = check.within(given[field], `affine.${field}`, -1e9, 1e9);
      }
    }
    this._raw.set_affine(new Float64Array(Object.values(full ?? {})));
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
    this._world.sprites._upload();
    this._raw.render_scanlines();
    return this._currentPixels();
  }

  #scan(scanline: Scanline): void {
    const start = this.#scanlineAddress() >>> 3;
    const table = this.#scanlines;
    const matrix = this.#matrix;
    for (let row = this._aimed().get_scanlines(); row < table.rows; row++) {
      readMatrix(matrix, start + row * FIELDS.length);
      scanline(row, matrix);
      // The function may have freed the table that the matrix is about to go into.
      if (this._alive(this.#scanlines) !== table) throw new Error('scanline must not resize its renderer');
      writeMatrix(matrix, start + row * FIELDS.length);
    }
  }

  #scanlineAddress(): number {
    const rows = this.height;
    if (this.#scanlines.rows !== rows) this.#scanlines = { rows, address: this._raw.reserve_scanlines(rows) };
    return this.#scanlines.address;
  }

  #applyOutside(outside: Outside): Outside {
    if (typeof outside === 'string' && !outside.startsWith('#')) {
      this._raw.set_outside(check.choice(outside, 'outside', NAMED_OUTSIDES), 0, 0, 0);
      return outside;
    }
    if (isColor(outside)) {
      this._raw.set_outside(NAMED_OUTSIDES.length, pixelOf(outside, 'outside'), 0, 0);
      return keptColor(outside);
    }
    if ('tile' in check.object(outside, 'outside')) {
      const { tile } = check.options(outside, 'outside', ['tile']) as { tile: Source };
      this._world.refuseOwn(tile, 'outside.tile');
      withSource(tile, 'outside.tile', (texture) => this._raw.set_outside_tile(texture));
      return Object.freeze({ tile });
    }
    const { checker, size } = check.options(outside, 'outside', ['checker', 'size', 'tile']) as Extract<
      Outside,
      { size: number }
    >;
    const [even, odd] = check.list(checker, 'outside.checker', 2);
    const [first, second] = [pixelOf(even, 'outside.checker[0]'), pixelOf(odd, 'outside.checker[1]')];
    this._raw.set_outside(NAMED_OUTSIDES.length + 1, first, second, check.number(size, 'outside.size'));
    return Object.freeze({ checker: Object.freeze([keptColor(even), keptColor(odd)] as const), size });
  }
}

// These two name each field, because a loop over the names would box every number.
function readMatrix(matrix: Affine, at: number): void {
  const doubles = heapDoubles();
  matrix.a = doubles[at];
  matrix.b = doubles[at + 1];
  matrix.c = doubles[at + 2];
  matrix.d = doubles[at + 3];
  matrix.centerX = doubles[at + 4];
  matrix.centerY = doubles[at + 5];
  matrix.scrollX = doubles[at + 6];
  matrix.scrollY = doubles[at + 7];
}

function writeMatrix(matrix: Affine, at: number): void {
  const doubles = heapDoubles();
  doubles[at] = check.finite(matrix.a, 'matrix.a');
  doubles[at + 1] = check.finite(matrix.b, 'matrix.b');
  doubles[at + 2] = check.finite(matrix.c, 'matrix.c');
  doubles[at + 3] = check.finite(matrix.d, 'matrix.d');
  doubles[at + 4] = check.finite(matrix.centerX, 'matrix.centerX');
  doubles[at + 5] = check.finite(matrix.centerY, 'matrix.centerY');
  doubles[at + 6] = check.finite(matrix.scrollX, 'matrix.scrollX');
  doubles[at + 7] = check.finite(matrix.scrollY, 'matrix.scrollY');
}
