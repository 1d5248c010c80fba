import type { RawSprites, RawTexture } from '../build/renderers/raw.js';
import * as check from './check.js';
import { LiveImage } from './renderer.js';
import { withSource } from './source.js';
import type { Source } from './texture.js';
import { freeAfter, heapDoubles, heapWords } from './wasm.js';

/** What `sprites.add` takes. */
export interface SpriteOptions {
  /** The sheet: one column a direction and one row a frame. */
  image: Source;
  /** Runs right on the map. Default 0. */
  x?: number;
  /** Runs down on the map. Default 0. */
  y?: number;
  /** How far its foot is above the floor. Default 0. */
  z?: number;
  /** In the world's units; its width follows. Default: one frame's height in texels for Mode7, and 1 for Raycaster. */
  height?: number;
  /** The way it faces, in radians as the camera's. Default 0. */
  angle?: number;
  /** The sheet's columns. Column 0 faces the viewer; of 8, column 2 faces the viewer's left. Default 1. */
  directions?: number;
  /** The sheet's rows. Default 1, unless `frame` is given and the sheet divides into square cells. */
  frames?: number;
  /** The row to show, rounded down. Default 0. */
  frame?: number;
  /** Default true. */
  visible?: boolean;
  /** Whether it is mirrored. Default false. */
  flipX?: boolean;
}

/** A billboard, anchored at its bottom centre. Its fields are plain values, read at `render()`. */
export interface Sprite extends Required<SpriteOptions> {
  /** Takes it out of the world. Safe to repeat. */
  remove(): void;
}

/** A world's sprites, at most 65,536. You may add and remove while you go through them. */
export interface Sprites extends Iterable<Sprite> {
  /** How many there are. */
  readonly size: number;
  /** Adds a sprite, and returns it for you to move. */
  add(options: SpriteOptions): Sprite;
  /** Removes all of them, the legend's too. */
  clear(): void;
}

const OPTIONS = ['image', 'x', 'y', 'z', 'height', 'angle', 'directions', 'frames', 'frame', 'visible', 'flipX'];
/** The size of the crate's `Sprite`, in doubles. */
const STRIDE = 7;

/** Throws for the first field that is wrong. */
function checkSprite(sprite: Sprite): void {
  for (const field of ['x', 'y', 'z', 'angle'] as const) check.finite(sprite[field], `sprite.${field}`);
  check.within(sprite.height, 'sprite.height', 0, 1e9);
  check.side(sprite.directions, 'sprite.directions');
  const frames = check.side(sprite.frames, 'sprite.frames');
  if (!(check.number(sprite.frame, 'sprite.frame') >= 0 && sprite.frame < frames)) {
    check.outOfRange('sprite.frame', `at least 0 and below sprite.frames (the sheet's rows: ${frames})`, sprite.frame);
  }
  check.boolean(sprite.visible, 'sprite.visible');
  check.boolean(sprite.flipX, 'sprite.flipX');
}

const isCount = (value: number): boolean =>
  typeof value === 'number' && value === (value & 0x3fff) && value >= 1 && value <= 8192;

/** What `checkSprite` asks, in a form that is cheap enough for every sprite in every frame. */
function isSound({ x, y, z, height, angle, directions, frames, frame, visible, flipX }: Sprite): boolean {
  const { isFinite: isReal } = Number;
  if (!(isReal(x) && isReal(y) && isReal(z) && isReal(angle) && isReal(height) && isReal(frame))) return false;
  if (!(height >= 0 && height <= 1e9 && isCount(directions) && isCount(frames) && frame >= 0 && frame < frames))
    return false;
  return typeof visible === 'boolean' && typeof flipX === 'boolean';
}

/** @internal */
export class ListedSprite implements Sprite {
  // Fractions at first, so that the engine keeps these fields as doubles that change in place.
  x = 0.5;
  y = 0.5;
  z = 0.5;
  height = 0.5;
  angle = 0.5;
  directions = 1;
  frames = 1;
  frame = 0.5;
  visible = true;
  flipX = false;
  #image: Source;
  #list: SpriteList | null = null;
  #slot = 0;

  constructor(
    { image, x = 0, y = 0, z = 0, angle = 0, directions = 1, frame = 0, visible = true, flipX = false }: SpriteOptions,
    frames: number,
    height: number,
  ) {
    Object.assign(this, { x, y, z, height, angle, directions, frames, frame, visible, flipX });
    this.#image = image;
  }

  static place(sprite: ListedSprite, list: SpriteList | null, slot: number): void {
    sprite.#list = list;
    sprite.#slot = slot;
  }

  static slotOf(sprite: ListedSprite): number | undefined {
    return sprite.#list ? sprite.#slot : undefined;
  }

  get image(): Source {
    return this.#image;
  }

  set image(image: Source) {
    if (image === this.#image && image instanceof LiveImage) return;
    this.#list?._setImage(this, this.#slot, image);
    this.#image = image;
  }

  remove(): void {
    this.#list?._remove(this);
  }
}

/** @internal */
export class SpriteList implements Sprites {
  #raw: RawSprites | null;
  #address = 0;
  #size = 0;
  readonly #slots: (ListedSprite | undefined)[] = [];
  /** The last sprite that was given each bitmap, so that a crowd shares one copy of it. */
  readonly #lastUser = new WeakMap<Source, ListedSprite>();
  readonly #isInTexels: boolean;
  readonly #refuseOwn: (image: Source, field: string) => void;

  constructor(raw: RawSprites, isInTexels: boolean, refuseOwn: (image: Source, field: string) => void) {
    this.#raw = raw;
    this.#isInTexels = isInTexels;
    this.#refuseOwn = refuseOwn;
  }

  get size(): number {
    return this.#size;
  }

  *[Symbol.iterator](): Iterator<Sprite> {
    for (const sprite of this.#slots.slice()) if (sprite && ListedSprite.slotOf(sprite) !== undefined) yield sprite;
  }

  add(options: SpriteOptions): Sprite {
    const { image, directions = 1 } = check.options(options, 'sprite', OPTIONS);
    return this.#withSheet(image, (sheet) => {
      const cellWidth = image.width / check.side(directions, 'sprite.directions');
      const hasSquareCells = options.frame !== undefined && image.height % cellWidth === 0;
      const { frames = hasSquareCells ? image.height / cellWidth : 1 } = options;
      if (!Number.isInteger(cellWidth))
        check.outOfRange('sprite.directions', `a divisor of the image's width`, directions);
      if (image.height % check.side(frames, 'sprite.frames'))
        check.outOfRange('sprite.frames', `a divisor of the image's height`, frames);
      const { height = this.#isInTexels ? image.height / frames : 1 } = options;
      const sprite = new ListedSprite(options, frames, height);
      checkSprite(sprite);
      this.#lastUser.set(image, this._adopt(sprite, this.#live.add(sheet)));
      return sprite;
    });
  }

  clear(): void {
    for (const sprite of this.#slots) sprite?.remove();
  }

  /** Lists a sprite that the module has put in `slot`. */
  _adopt(sprite: ListedSprite, slot: number): ListedSprite {
    ListedSprite.place(sprite, this, slot);
    this.#slots[slot] = sprite;
    this.#size++;
    this._refreshAddress();
    return sprite;
  }

  /** Unlists a sprite that the module has removed. */
  _forget(sprite: ListedSprite): void {
    const slot = ListedSprite.slotOf(sprite);
    if (slot === undefined) return;
    ListedSprite.place(sprite, null, 0);
    this.#slots[slot] = undefined;
    this.#size--;
  }

  /** To be called after anything that may have made room for sprites, since that moves them. */
  _refreshAddress(): void {
    this.#address = this.#live.address();
  }

  _remove(sprite: ListedSprite): void {
    this.#raw?.remove(ListedSprite.slotOf(sprite) ?? -1);
    this._forget(sprite);
  }

  _at(slot: number): Sprite | null {
    return this.#slots[slot] ?? null;
  }

  _setImage(sprite: ListedSprite, slot: number, image: Source): void {
    this.#withSheet(image, (sheet) => this.#live.set_image(slot, sheet));
    this.#lastUser.set(image, sprite);
  }

  /** Writes every sprite's fields into the module's memory, with no call into it. */
  _upload(): void {
    if (this.#size === 0) return;
    const doubles = heapDoubles();
    const words = heapWords();
    const slots = this.#slots;
    for (let slot = 0, at = this.#address >>> 3; slot < slots.length; slot++, at += STRIDE) {
      const sprite = slots[slot];
      if (sprite === undefined) continue;
      if (!isSound(sprite)) checkSprite(sprite);
      doubles[at] = sprite.x;
      doubles[at + 1] = sprite.y;
      doubles[at + 2] = sprite.z;
      doubles[at + 3] = sprite.height;
      doubles[at + 4] = sprite.angle;
      words[2 * at + 10] = sprite.directions;
      words[2 * at + 11] = sprite.frames;
      words[2 * at + 12] = sprite.frame;
      words[2 * at + 13] = (sprite.visible ? 1 : 0) | (sprite.flipX ? 256 : 0);
    }
  }

  _free(): void {
    this.#raw?.free();
    this.#raw = null;
  }

  get #live(): RawSprites {
    if (!this.#raw) throw new Error('These sprites were used after free()');
    return this.#raw;
  }

  #withSheet<T>(image: Source, use: (sheet: RawTexture) => T): T {
    this.#refuseOwn(image, 'sprite.image');
    try {
      return withSource(image, 'sprite.image', (sheet) => {
        const lastUser = image instanceof LiveImage ? undefined : this.#lastUser.get(image);
        const slot = lastUser?.image === image ? ListedSprite.slotOf(lastUser) : undefined;
        const earlier = slot === undefined ? undefined : this.#live.image(slot);
        return earlier ? freeAfter(earlier, () => use(earlier.looks_like(sheet) ? earlier : sheet)) : use(sheet);
      });
    } finally {
      this._refreshAddress();
    }
  }
}
