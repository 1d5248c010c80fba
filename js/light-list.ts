// An object for each of a world's lights. The module has the rules for a light's fields.
import { RawLights, type RawView } from '../build/renderers/raw.js';
import * as check from './check.js';
import { LIGHT_FIELDS } from './generated/constants.js';
import { LIGHT_LENGTH, LightFields, writeLight } from './generated/records.js';
import type { Light, LightOptions, Lights } from './lights.js';
import { mailbox } from './mailbox.js';
import { heapDoubles } from './wasm.js';

class ListedLight extends LightFields implements Light {
  readonly #list: LightList;

  constructor(list: LightList) {
    super();
    this.#list = list;
  }

  remove(): void {
    this.#list._remove(this);
  }
}

export class LightList implements Lights {
  #raw: RawLights | null;
  readonly #lights: ListedLight[] = [];
  #records = 0;
  /** Whether the module has any, which it must be told of even when the last has gone. */
  #hasGiven = false;

  constructor(view: RawView) {
    this.#raw = new RawLights(view);
  }

  get size(): number {
    return this.#lights.length;
  }

  *[Symbol.iterator](): Iterator<Light> {
    for (const light of this.#lights.slice()) if (this.#lights.includes(light)) yield light;
  }

  add(options: LightOptions): Light {
    if (!this.#raw) throw new Error('These lights were used after free()');
    check.number(check.options(options, 'light', LIGHT_FIELDS).radius, 'light.radius');
    const light = check.assignGiven(new ListedLight(this), options, LIGHT_FIELDS);
    writeLight(heapDoubles(), mailbox(), light);
    this.#records = this.#raw.admit(this.#lights.length + 1) >>> 3;
    this.#lights.push(light);
    return light;
  }

  clear(): void {
    this.#lights.length = 0;
  }

  _remove(light: ListedLight): void {
    const place = this.#lights.indexOf(light);
    if (place >= 0) this.#lights.splice(place, 1);
  }

  /** Hands every light to the module, in one call. */
  _upload(): void {
    const lights = this.#lights;
    if (lights.length === 0 && !this.#hasGiven) return;
    const numbers = heapDoubles();
    for (let place = 0; place < lights.length; place++)
      writeLight(numbers, this.#records + place * LIGHT_LENGTH, lights[place]);
    this.#raw?.apply(lights.length);
    this.#hasGiven = lights.length > 0;
  }

  _free(): void {
    this.#raw?.free();
    this.#raw = null;
  }
}
