// A palette that grows as a cycling scene is drawn.
import type { CycleRange, IndexedBitmap } from 'retroraster';
import { modulo } from '../math';
import type { Phrase } from '../shell/language';
import { type Painter, rgbaOf } from './painter';
import { mix, type Ramp } from './ramp';

/** The entry of a cycling ramp that lies `distance` steps along the flow. Colours travel toward growing distance. */
export const flowing = (ramp: Ramp, distance: number): number => ramp[modulo(Math.floor(distance), ramp.length)];

export class Swatchbook {
  readonly #colors: number[] = [];
  readonly #lights = new Set<number>();
  readonly #ranges: CycleRange[] = [];
  readonly #names: Phrase[] = [];
  readonly #variants = new Map<string, Ramp>();

  /** Entries for some colours. Those of a light stay as they are at every hour. */
  ramp(colors: readonly number[], isLight = false): Ramp {
    const entries = colors.map((color) => this.#colors.push(color) - 1);
    if (isLight) for (const entry of entries) this.#lights.add(entry);
    return entries;
  }

  cycle(name: Phrase, colors: readonly number[], rate: number, isLight = false): Ramp {
    const entries = this.ramp(colors, isLight);
    this.#ranges.push({ low: entries[0], high: entries[entries.length - 1], rate });
    this.#names.push(name);
    return entries;
  }

  /** A cycle that shows a still entry's colour, mixed toward `tint` by each amount in turn. It is made once. */
  over(entry: number, name: Phrase, tint: number, amounts: readonly number[], rate: number): Ramp {
    const key = `${name.en} ${entry}`;
    const colors = amounts.map((amount) => mix(this.#colors[entry], tint, amount));
    const ramp = this.#variants.get(key) ?? this.cycle(name, colors, rate, this.#lights.has(entry));
    this.#variants.set(key, ramp);
    return ramp;
  }

  /** The picture, in which all but the lights pale toward `day` at noon and sink toward `night` at midnight. */
  finish(
    sheet: Painter,
    day: [color: number, amount: number],
    night: typeof day,
  ): IndexedBitmap & { rangeNames: Phrase[] } {
    const graded = ([tint, amount]: typeof day) =>
      rgbaOf(this.#colors.map((color, entry) => (this.#lights.has(entry) ? color : mix(color, tint, amount))));
    const picture = sheet.indexed(this.#colors, this.#ranges);
    const hours = [graded(day), picture.palette, graded(night)].map((palette, at) => ({ hour: 12 + 6 * at, palette }));
    return { ...picture, hours, rangeNames: this.#names };
  }
}
