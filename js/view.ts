import type { RawView } from '../build/renderers/raw.js';
import { applyFog, applySky, type Fog, type Sky, steadiedSky } from './atmosphere.js';
import * as check from './check.js';
import { keptColor, pixelOf } from './color.js';
import type { Color } from './data.js';
import { CAMERA_FIELDS, DEFAULT_GRADIENT, LIGHT_BANDS, RAY_FIELDS } from './generated/constants.js';
import { readCamera, readPoint, readProjection, writeCamera, writeRay } from './generated/records.js';
import { type Hit, type Ray, takeHit } from './hit.js';
import { LightList } from './light-list.js';
import type { Lights } from './lights.js';
import { mailbox } from './mailbox.js';
import { Renderer } from './renderer.js';
import { SpriteList } from './sprite-list.js';
import type { Sprites } from './sprites.js';
import { heapDoubles } from './wasm.js';

/** Where a frame is seen from. Nothing in it is in pixels, so a resize keeps the horizontal view. */
export interface Camera {
  /** Runs right on the map. At most 1e9 either way. */
  x: number;
  /** Runs down on the map. At most 1e9 either way. */
  y: number;
  /**
   * Above z = 0: more than 0, at most 1e6. In a world with heights or planes it may go down to −1e6.
   * Default 16 for Mode7, and 0.5 above the floor for Raycaster.
   */
  height: number;
  /** Radians: 0 along +x, growing toward +y. */
  angle: number;
  /** The horizontal field of view in radians, 0.01 to 3.13. Default about 1.70 for Mode7, and 1.17 for Raycaster. */
  fov: number;
  /**
   * The horizon's place as a fraction of the frame's height, at most 1000 either way. More looks up.
   * Default 0.36 for Mode7, and 0.5 for Raycaster.
   */
  horizon: number;
  /** Radians from −π/2, straight down, to π/2. Only a Mode7 without hills takes any but 0. Default 0. */
  pitch?: number;
  /** Radians. Banking right is positive, and turns the picture anticlockwise about the horizon's middle. Default 0. */
  roll?: number;
}

/** A place on the map or in a frame. */
export interface Point {
  /** Runs right. */
  x: number;
  /** Runs down. */
  y: number;
}

/** Where a point of the world lands in the frame. Pixel (x, y) shows what lands at (x + ½, y + ½). */
export interface Projection extends Point {
  /** Pixels to a unit of the world, at that depth. */
  scale: number;
  /** How far ahead of the camera the point lies, along the way that it looks. */
  depth: number;
}

/** What `split` takes: all that is a view's own. */
export interface SplitOptions {
  /** The frame's width, from 1 to 8192. */
  width: number;
  /** The frame's height, from 1 to 8192. */
  height: number;
  /** The fields that differ from the default camera, or for `split` from this view's. */
  camera?: Partial<Camera>;
}

/** The options that both 3D renderers take. */
export interface ViewOptions extends SplitOptions {
  /** A colour, which may be `'transparent'`, or a gradient with panoramas. Default: a blue gradient. */
  sky?: Color | Sky;
  /** Default null. */
  fog?: Fog | null;
  /** The light that falls everywhere. Default white. */
  ambient?: Color;
  /** Steps the light into this many dithered bands, at most 64. Default 0, which is smooth. */
  lightBands?: number;
}

/** @internal What all views of one world share. */
export class World<Own> {
  readonly sprites: SpriteList;
  readonly lights: LightList;
  readonly own: Own;
  ambient: Color = 0xffffff;
  lightBands = 0;
  fog: Readonly<Fog> | null = null;
  sky: Color | Sky = DEFAULT_SKY;
  #views = 0;

  constructor(raw: RawView, isInTexels: boolean, own: Own) {
    this.sprites = new SpriteList(raw, isInTexels, this.refuseOwn);
    this.lights = new LightList(raw);
    this.own = own;
  }

  readonly refuseOwn: RefuseOwn = (image, field) => {
    if (image instanceof View && image._world === this) {
      throw new TypeError(`${field} cannot be this renderer, or a split of it: a renderer cannot be its own source`);
    }
  };

  /** Counts a view in. The last one to free its membership frees the sprites and the lights. */
  join(): { free(): void } {
    this.#views++;
    return { free: () => --this.#views === 0 && this.#free() };
  }

  /** Tells the module of what is changed in place. */
  upload(): void {
    this.lights._upload();
    this.sprites._upload();
  }

  #free(): void {
    this.sprites._free();
    this.lights._free();
  }
}

/** @internal The key under which `split` hands a constructor the view to split. */
export const SPLIT_FROM = Symbol('split');

/** @internal Throws if an image is a view of the world that it is for. */
export type RefuseOwn = (image: unknown, field: string) => void;

/** A camera is a ray too. */
const RAY = [...new Set([...RAY_FIELDS, ...CAMERA_FIELDS])];

const DEFAULT_SKY = Object.freeze({ gradient: Object.freeze(DEFAULT_GRADIENT) });

/** What `Mode7` and `Raycaster` have in common: a camera, sprites, light, fog and sky. */
export abstract class View extends Renderer {
  /** A plain object, read at `render()`: change its fields, or assign another. */
  camera: Camera;
  /** @internal */
  readonly _world: World<unknown>;
  readonly #raw: RawView;

  /** @internal `world` is the view to share one with, or makes a new one. */
  constructor(
    renderer: { view(): RawView; free(): void },
    world: View | ((raw: RawView) => World<unknown>),
    options: ViewOptions,
  ) {
    const raw = renderer.view();
    super(raw.frame(), options.width, options.height, raw, renderer);
    this.#raw = raw;
    this._world = world instanceof View ? world._world : this._construct(() => world(raw));
    this._own(this._world.join());
    this.camera = this._moduleCamera();
    const start = world instanceof View ? world : this;
    this._construct(() => {
      const given = check.options(options.camera === undefined ? {} : options.camera, 'camera', CAMERA_FIELDS);
      for (const field of CAMERA_FIELDS) {
        const value = given[field] === undefined ? (start.camera[field] ?? 0) : given[field];
        this.camera[field] = check.finite(value, `camera.${field}`);
      }
      if (options.fog !== undefined) this.fog = options.fog;
      if (options.sky !== undefined) this.sky = options.sky;
      if (options.ambient !== undefined) this.ambient = options.ambient;
      if (options.lightBands !== undefined) this.lightBands = options.lightBands;
    });
  }

  /** The world's sprites. Moving them costs no allocation and no call into wasm. */
  get sprites(): Sprites {
    return this._alive(this._world.sprites);
  }

  /** The world's lights. In a raycaster, walls and shut doors cast their shadows. */
  get lights(): Lights {
    return this._alive(this._world.lights);
  }

  /** The light that falls everywhere. Its alpha is ignored. */
  get ambient(): Color {
    return this._world.ambient;
  }

  set ambient(color: Color) {
    this._raw.set_ambient(pixelOf(color, 'ambient'));
    this._world.ambient = keptColor(color);
  }

  /** How many dithered steps light has from dark to full brightness, at most 64. With 0 it is smooth. */
  get lightBands(): number {
    return this._world.lightBands;
  }

  set lightBands(bands: number) {
    this._raw.set_light_bands(check.integer(bands, 'lightBands', 0, LIGHT_BANDS));
    this._world.lightBands = bands;
  }

  /** The fog, or null. Assign a new one to change it. */
  get fog(): Readonly<Fog> | null {
    return this._world.fog;
  }

  set fog(fog: Fog | null) {
    this._world.fog = applyFog(this._raw, fog);
  }

  /** The sky. Assign a new one to change it. */
  get sky(): Color | Readonly<Sky> {
    return this._world.sky;
  }

  set sky(sky: Color | Sky) {
    this._world.sky = applySky(this._raw, sky, this._world.refuseOwn);
  }

  /** Draws a frame and returns `pixels`. A wrong camera, sprite or light throws, and leaves the frame as it was. */
  render(): Uint32Array<ArrayBuffer> {
    this._alive(this._world).upload();
    this._aimed().render();
    return this._currentPixels();
  }

  /** A second view of the same world, with its own frame and camera. It copies no texture. */
  abstract split(options: SplitOptions): View;

  /** Changes the frame's size. It is transparent until the next `render()`. */
  resize(width: number, height: number): void {
    const raw = this._raw;
    if (check.side(width, 'width') === this.width && check.side(height, 'height') === this.height) return;
    raw.resize(width, check.side(height, 'height'));
    this._resized(width, height);
  }

  /** Where the point `z` above (x, y) lands in the frame, or null if it is not ahead of the camera. */
  project(x: number, y: number, z = 0): Projection | null {
    if (!this._aimed().project(check.finite(x, 'x'), check.finite(y, 'y'), check.finite(z, 'z'))) return null;
    return readProjection(heapDoubles(), mailbox());
  }

  /** The point of the floor that shows at a place in the frame, or null for the sky. Steps and hills count. */
  unproject(column: number, row: number): Point | null {
    if (!this._aimed().unproject(check.finite(column, 'column'), check.finite(row, 'row'))) return null;
    return readPoint(heapDoubles(), mailbox());
  }

  /** What the pixel that holds a place in the frame shows, or null for the sky and off the frame. */
  pick(column: number, row: number): Hit | null {
    const { sprites } = this._alive(this._world);
    sprites._upload();
    return this._aimed().pick(check.finite(column, 'column'), check.finite(row, 'row')) ? takeHit(sprites) : null;
  }

  /**
   * The first thing along a ray, or null if there is none: the ground, a texel of a sprite that covers at least half,
   * and in a maze also a wall, a step, the shut part of a door, a ceiling or a thin wall's texel. Planes do not stop it.
   */
  cast(ray: Ray): Hit | null {
    const {
      x,
      y,
      angle,
      pitch = 0,
      maxDistance = Infinity,
      height,
      sprites = true,
      ignore = null,
    } = check.options(ray, 'ray', RAY);
    const [raw, list] = [this._raw, this._world.sprites];
    if (sprites) list._upload();
    writeRay(
      heapDoubles(),
      mailbox(),
      x,
      y,
      angle,
      pitch,
      maxDistance,
      height === undefined ? null : check.number(height, 'height'),
      sprites,
      list._slotOf(ignore, 'ignore'),
    );
    return raw.cast() ? takeHit(list) : null;
  }

  /** @internal */
  get _raw(): RawView {
    return this._alive(this.#raw);
  }

  /** @internal The module's side, with the present camera in the mailbox for the next call. */
  _aimed(): RawView {
    writeCamera(heapDoubles(), mailbox(), check.object(this._alive(this.camera), 'camera'));
    return this.#raw;
  }

  /** @internal Refuses a camera that this world cannot be drawn from, so that it is refused where it was written. */
  _checkCamera(): void {
    this.project(0, 0);
  }

  /** @internal The camera as the module has it. */
  _moduleCamera(): Camera {
    this._raw.give_camera();
    return readCamera(heapDoubles(), mailbox());
  }

  /** @internal The options with which a constructor makes a second view of this world. */
  _splitting<Options>(options: SplitOptions): Options {
    return { ...check.options(options, 'options', ['width', 'height', 'camera']), [SPLIT_FROM]: this } as Options;
  }
}

/** @internal Checks a constructor's options, and readies them to outlast the making of the frame. */
export function prepared<T extends ViewOptions>(options: T, ownOptions: string[]): T & { [SPLIT_FROM]?: View } {
  check.options(options, 'options', [
    'width',
    'height',
    ...ownOptions,
    'camera',
    'ambient',
    'lightBands',
    'sky',
    'fog',
  ]);
  check.side(options.width, 'width');
  check.side(options.height, 'height');
  heapDoubles();
  return { ...options, sky: steadiedSky(options.sky) };
}
