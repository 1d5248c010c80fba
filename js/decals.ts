import type { RawRaycaster } from '../build/renderers/raw.js';
import * as check from './check.js';
import { DECALS, DEFAULT_DECAL_HEIGHT, DEFAULT_DECAL_LIMIT } from './generated/constants.js';
import { DECAL_PLACE_LENGTH, SpriteFields, writeDecalPlace, writeSprite } from './generated/records.js';
import type { Hit } from './hit.js';
import { mailbox } from './mailbox.js';
import { LiveImage } from './renderer.js';
import { type Copy, SharedCopies } from './shared-copies.js';
import type { SpriteOptions } from './sprites.js';
import type { Source } from './texture.js';
import { heapDoubles } from './wasm.js';

const LOOK = ['height', 'region', 'texelSize', 'opacity', 'blend', 'tint', 'flash', 'lit'] as const;

/** What `decals.add` takes. The picture is centred on its place, unless its region has a pivot. */
export interface DecalOptions extends Pick<SpriteOptions, (typeof LOOK)[number]> {
  /** The picture. */
  image: Source;
  /** Its place: a hit on a wall, or those four fields of one. */
  at: Pick<Hit, 'cell' | 'face' | 'u' | 'z'>;
  /** In cells; its width follows. Default 0.25. */
  height?: number;
  /** Whether it stays when newer ones come, as a poster should. At most 4,096 can. Default false. */
  keep?: boolean;
}

/**
 * A picture on one face. It is lit with the face, moves with it, and goes when the cell or the level is set. To change
 * it, remove it and add another.
 */
export interface Decal {
  /** Takes it away. Safe to repeat. */
  remove(): void;
}

/** A level's decals. */
export interface Decals {
  /** How many there are. */
  readonly size: number;
  /** How many there may be, besides those to keep, before the oldest go. From 0 to 4,096. Default 256. */
  limit: number;
  /** Sticks a picture to a wall, a door, a thin wall, a step or a lintel. */
  add(options: DecalOptions): Decal;
  /** Removes all of them. */
  clear(): void;
}

/** @internal */
export class DecalList implements Decals {
  /** The views of the world that have not been freed. Any of them will do. */
  readonly #views: RawRaycaster[] = [];
  #limit = DEFAULT_DECAL_LIMIT;
  readonly #refuseOwn: (image: Source, field: string) => void;
  readonly #copies = new SharedCopies();
  /** For each copy, the newest decal that shows it. While that is there, the next one can share it. */
  readonly #newest = new Map<Copy, number>();

  constructor(refuseOwn: (image: Source, field: string) => void) {
    this.#refuseOwn = refuseOwn;
  }

  get size(): number {
    return this.#live.decal_count();
  }

  get limit(): number {
    return this.#limit;
  }

  set limit(limit: number) {
    this.#live.set_decal_limit(check.integer(limit, 'decals.limit', 0, DECALS));
    this.#limit = limit;
  }

  add(options: DecalOptions): Decal {
    const { image, at, keep = false } = check.options(options, 'decal', ['image', 'at', 'keep', ...LOOK]);
    const { cell, face, u, z } = check.object(at, 'decal.at');
    if (face === null) throw new RangeError('decal.at must be on a wall. On a floor or a ceiling, use a flat sprite');
    const look = check.assignGiven(Object.assign(new SpriteFields(), { height: DEFAULT_DECAL_HEIGHT }), options, LOOK);
    const raw = this.#live;
    this.#refuseOwn(image, 'decal.image');
    const copy = image instanceof LiveImage ? undefined : this.#copies.take(image, 'decal.image');
    try {
      writeDecalPlace(heapDoubles(), mailbox(), { cell, face, u, z });
      writeSprite(heapDoubles(), mailbox() + DECAL_PLACE_LENGTH, look);
      const number = raw.add_decal(copy?.texture ?? (image as LiveImage)._texture, check.boolean(keep, 'decal.keep'));
      if (copy) this.#noteNewest(copy, number);
      // Frozen, so that setting a field as one would on a sprite does not pass unseen.
      return Object.freeze({ remove: () => this.#views[0]?.remove_decal(number) });
    } finally {
      this.#copies.release(copy);
    }
  }

  clear(): void {
    this.#live.clear_decals();
    this.#dropCopies();
  }

  /** Counts a view in, until it frees its membership. */
  join(view: RawRaycaster): { free(): void } {
    this.#views.push(view);
    const free = (): void => {
      this.#views.splice(this.#views.indexOf(view), 1);
      if (this.#views.length === 0) this.#copies.free();
    };
    return { free };
  }

  get #live(): RawRaycaster {
    if (!this.#views[0]) throw new Error('These decals were used after free()');
    return this.#views[0];
  }

  #noteNewest(copy: Copy, number: number): void {
    if (!this.#newest.has(copy)) {
      copy.users++;
      if (this.#newest.size >= 2 * this.size) this.#dropCopies();
    }
    this.#newest.set(copy, number);
  }

  /** The module itself keeps the pixels of the decals that are there. */
  #dropCopies(): void {
    for (const [copy, number] of this.#newest) {
      if (!this.#live.has_decal(number) && this.#newest.delete(copy)) this.#copies.release(copy);
    }
  }
}
