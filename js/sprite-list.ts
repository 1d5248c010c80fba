// An object for each of a world's sprites. The module has the list, and the rules for a sprite's fields.
import { RawSprites, type RawTexture, type RawView } from '../build/renderers/raw.js';
import * as check from './check.js';
import type { Tile } from './data.js';
import { SPRITE_FIELDS } from './generated/constants.js';
import { isSpriteRead, readSprite, SPRITE_LENGTH, SpriteFields, writeSprite } from './generated/records.js';
import { mailbox } from './mailbox.js';
import { LiveImage } from './renderer.js';
import { type Copy, SharedCopies } from './shared-copies.js';
import type { Sprite, SpriteOptions, Sprites } from './sprites.js';
import type { Source } from './texture.js';
import { heapDoubles } from './wasm.js';

const OPTIONS = ['image', ...SPRITE_FIELDS];

/**
 * The key under which a spread takes a sprite's image along to `add`. Under its own name the image would also go into
 * `JSON.stringify(sprite)`, and `Object.assign(sprite, other)` would change it.
 */
const IMAGE = Symbol('image');
const SPREAD_IMAGE: PropertyDescriptor & ThisType<Sprite> = {
  enumerable: true,
  get() {
    return this.image;
  },
  set() {},
};

class ListedSprite extends SpriteFields implements Sprite {
  #image: Source;
  #place: Place | undefined;

  constructor(image: Source) {
    super();
    this.#image = image;
    Object.defineProperty(this, IMAGE, SPREAD_IMAGE);
  }

  static placeOf(sprite: ListedSprite): Place | undefined {
    return sprite.#place;
  }

  static put(sprite: ListedSprite, place: Place | undefined): void {
    sprite.#place = place;
  }

  get image(): Source {
    return this.#image;
  }

  set image(image: Source) {
    if (image === this.#image && image instanceof LiveImage) return;
    this.#place?.list._setImage(this.#place, image);
    this.#image = image;
  }

  remove(): void {
    this.#place?.list._remove(this.#place.slot);
  }
}

/** Where a sprite is listed, and the copy of its bitmap that it shares. */
interface Place {
  readonly list: SpriteList;
  readonly slot: number;
  copy: Copy | undefined;
}

export class SpriteList implements Sprites {
  #raw: RawSprites | null;
  #size = 0;
  readonly #slots: (ListedSprite | undefined)[] = [];
  readonly #copies = new SharedCopies();
  readonly #refuseOwn: (image: Source, field: string) => void;

  constructor(view: RawView, isInTexels: boolean, refuseOwn: (image: Source, field: string) => void) {
    this.#raw = new RawSprites(view, isInTexels);
    this.#refuseOwn = refuseOwn;
  }

  get size(): number {
    return this.#size;
  }

  *[Symbol.iterator](): Iterator<Sprite> {
    for (const sprite of this.#slots.slice()) if (sprite && ListedSprite.placeOf(sprite)) yield sprite;
  }

  add(options: SpriteOptions & { [IMAGE]?: Source }): Sprite {
    const { image = options[IMAGE] as Source, frame, frames, height } = check.options(options, 'sprite', OPTIONS);
    const raw = this.#live;
    const sprite = check.assignGiven(new ListedSprite(image), options, SPRITE_FIELDS);
    this.#withSheet(image, (sheet, copy) => {
      writeSprite(heapDoubles(), mailbox(), sprite);
      this.#list(sprite, raw.add(sheet, frame !== undefined, frames !== undefined, height !== undefined), copy);
    });
    // The module has made these follow the sheet, unless they were given.
    raw.describe((ListedSprite.placeOf(sprite) as Place).slot);
    ({ frames: sprite.frames, height: sprite.height } = readSprite(heapDoubles(), mailbox()));
    return sprite;
  }

  clear(): void {
    // The last slot to be freed is the first to be taken, so the next sprites are listed as they are added.
    for (let slot = this.#slots.length - 1; slot >= 0; slot--) this.#slots[slot]?.remove();
  }

  /** Follows the sprites that the world itself has added, removed and raised. */
  _catchUp(legend: Record<string, Tile>): void {
    const raw = this.#live;
    for (let slot = raw.take_change(); slot !== undefined; slot = raw.take_change()) {
      const [rise, known] = [raw.rise(slot), this.#slots[slot]];
      if (known && rise !== undefined) {
        known.z += rise;
        continue;
      }
      this.#unlist(slot);
      if (!raw.describe(slot)) continue;
      const { x, y, z, frames } = readSprite(heapDoubles(), mailbox());
      const { sprite: image, look = {} } = legend[raw.character(slot) as string];
      const sprite = check.assignGiven(new ListedSprite(image as Source), look, SPRITE_FIELDS);
      this.#list(Object.assign(sprite, { x, y, z, frames }), slot);
    }
  }

  _remove(slot: number): void {
    this.#raw?.remove(slot);
    this.#unlist(slot);
  }

  /** The slot of one of this world's sprites, or null. */
  _slotOf(sprite: unknown, field: string): number | null {
    if (sprite === null) return null;
    const place = ListedSprite.placeOf(
      sprite instanceof ListedSprite ? sprite : check.wrongType(field, 'a sprite', sprite),
    );
    return place?.list === this ? place.slot : null;
  }

  _at(slot: number): Sprite | null {
    return this.#slots[slot] ?? null;
  }

  _setImage(place: Place, image: Source): void {
    this.#withSheet(image, (sheet, copy) => {
      this.#live.set_image(place.slot, sheet);
      this.#copies.release(place.copy);
      place.copy = copy;
    });
  }

  /** Writes the record of every sprite that has changed, with no call into the module for each. */
  _upload(): void {
    if (this.#size === 0) return;
    const slots = this.#slots;
    const numbers = heapDoubles();
    for (let slot = 0, at = this.#live.address() >>> 3; slot < slots.length; slot++, at += SPRITE_LENGTH) {
      const sprite = slots[slot];
      if (sprite !== undefined && !isSpriteRead(numbers, at, sprite)) writeSprite(numbers, at, sprite);
    }
  }

  _free(): void {
    this.#copies.free();
    this.#raw?.free();
    this.#raw = null;
  }

  get #live(): RawSprites {
    if (!this.#raw) throw new Error('These sprites were used after free()');
    return this.#raw;
  }

  #list(sprite: ListedSprite, slot: number, copy?: Copy): void {
    // An array with a wide gap would turn into a slow dictionary.
    while (this.#slots.length < slot) this.#slots.push(undefined);
    this.#slots[slot] = sprite;
    ListedSprite.put(sprite, { list: this, slot, copy });
    this.#size++;
  }

  #unlist(slot: number): void {
    const sprite = this.#slots[slot];
    if (!sprite) return;
    this.#copies.release(ListedSprite.placeOf(sprite)?.copy);
    ListedSprite.put(sprite, undefined);
    this.#slots[slot] = undefined;
    this.#size--;
  }

  /** Unless `keep` throws, the copy is its to release. */
  #withSheet(image: Source, keep: (sheet: RawTexture, copy?: Copy) => void): void {
    this.#refuseOwn(image, 'sprite.image');
    const copy = image instanceof LiveImage ? undefined : this.#copies.take(image, 'sprite.image');
    try {
      keep(copy?.texture ?? (image as LiveImage)._texture, copy);
    } catch (error) {
      this.#copies.release(copy);
      throw error;
    }
  }
}
