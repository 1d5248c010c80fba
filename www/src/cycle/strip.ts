import type { CycleRange } from 'retroraster';
import { button, element, fill } from '../shell/dom';
import type { Words } from '../shell/language';
import { describe, entriesOf } from './ranges';
import { perSecond, WORDS } from './words';

interface Lane {
  entries: number[];
  context: CanvasRenderingContext2D | null;
  image: ImageData;
}

/** A labelled row for each range, which shows its entries turning and selects it for editing. */
export class Strip {
  readonly element = element('div', { class: 'strip' });
  readonly #choose: (index: number) => void;
  #lanes: Lane[] = [];
  /** Whether `draw` has yet to fill the rows that `show` made. */
  isBlank = true;

  constructor(choose: (index: number) => void) {
    this.#choose = choose;
  }

  show(ranges: readonly CycleRange[], nameOf: (range: CycleRange, index: number) => Words, chosen: number): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.#lanes = [];
    const rows = ranges.map((range, index) => {
      const entries = entriesOf(range);
      const colors = element('canvas', { width: entries.length, height: 1, 'aria-hidden': 'true' });
      this.#lanes.push({ entries, context: colors.getContext('2d'), image: new ImageData(entries.length, 1) });
      const name = element('b', {}, nameOf(range, index));
      const row = button(name, () => this.#choose(index), { 'aria-pressed': String(index === chosen) });
      row.append(element('small', {}, `${describe(range)} · `, perSecond(range.rate)), colors);
      return row;
    });
    fill(this.element, ...(rows.length > 0 ? rows : [element('p', {}, WORDS.noRanges)]));
    if (hadFocus) rows[chosen]?.focus();
    this.isBlank = true;
  }

  draw(palette: ArrayLike<number>): void {
    for (const { entries, context, image } of this.#lanes) {
      let hasChanged = false;
      for (let at = 0; at < image.data.length; at++) {
        const value = palette[entries[at >> 2] * 4 + (at & 3)];
        hasChanged ||= image.data[at] !== value;
        image.data[at] = value;
      }
      if (hasChanged) context?.putImageData(image, 0, 0);
    }
    this.isBlank = false;
  }
}
