import { button, element, fill } from '../../shell/dom';
import { describe, entriesOf, rangeName } from '../ranges';
import { perSecond, WORDS } from '../words';
import type { Composition, Part } from '../work/compose';

interface Lane {
  entries: number[];
  context: CanvasRenderingContext2D | null;
  image: ImageData;
}

/** A labelled row for each range and each region, which shows its entries turning and selects it for editing. */
export class Strip {
  readonly element = element('div', { class: 'strip' });
  readonly #choose: (range: number, part?: Part) => void;
  #lanes: Lane[] = [];
  /** Whether `draw` has yet to fill the rows that `show` made. */
  isBlank = true;

  constructor(choose: (range: number, part?: Part) => void) {
    this.#choose = choose;
  }

  show(shown: Composition, chosen: number): void {
    const { ranges } = shown.picture;
    const focused = [...this.element.children].indexOf(document.activeElement as Element);
    this.#lanes = [];
    const rowOf = (index: number, part?: Part) => {
      const entries = part?.entries ?? entriesOf(ranges[index]);
      const [width, height] = part ? [entries.length / part.ranges.length, part.ranges.length] : [entries.length, 1];
      const colors = element('canvas', { width, height, 'aria-hidden': 'true' });
      this.#lanes.push({ entries, context: colors.getContext('2d'), image: new ImageData(width, height) });
      const name = element('b', {}, rangeName(shown, index));
      const row = button(name, () => this.#choose(index, part), { 'aria-pressed': String(index === chosen) });
      const which = part ? WORDS.entryCount(entries.length) : describe(ranges[index]);
      row.append(element('small', {}, which, ' · ', perSecond(ranges[index].rate)), colors);
      return row;
    };
    const rows = [
      ...shown.work.base.ranges.map((_, index) => rowOf(index)),
      ...shown.parts.filter((part) => part.ranges.length > 0).map((part) => rowOf(part.ranges[0], part)),
    ];
    fill(this.element, ...(rows.length > 0 ? rows : [element('p', {}, WORDS.noRanges)]));
    rows[focused]?.focus({ preventScroll: true });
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
