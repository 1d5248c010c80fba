import type { CycleRange } from 'retroraster';
import type { Controls } from '../../shell/controls';
import { element, fill } from '../../shell/dom';
import type { Words } from '../../shell/language';
import { describe, entriesOf, rangeName, rangeOf } from '../ranges';
import type { Studio } from '../studio';
import { MODES, WORDS } from '../words';
import { Strip } from './strip';
import { Swatches } from './swatches';

/** The rest of a picture's 256 are for its regions. */
const MOST_RANGES = 224;
const NONE = -1;

/** Selects palette entries, makes them a range, and changes a range's entries, rate and mode. */
export class Editor {
  readonly strip: Strip;
  readonly swatches = new Swatches({ willSelect: () => this.#willSelect(), selected: () => this.#selected() });
  readonly #summary = element('p', { role: 'status' });
  readonly #studio: Studio;
  readonly #make: HTMLButtonElement;
  readonly #remove: HTMLButtonElement;
  readonly #clear: HTMLButtonElement;
  readonly #rate;
  readonly #mode;
  /** The range that the rate and the mode belong to. With none, they wait for the next new range. */
  #chosen = NONE;
  /** The next pick starts a new selection after a range is made, but changes a range that was pressed. */
  #wasJustMade = false;
  #isCatchingUp = false;

  constructor(group: Controls, studio: Studio) {
    const { desk, panes } = studio;
    this.#studio = studio;
    this.strip = new Strip((index, part) => {
      panes.show(part ? 'flow' : 'palette');
      if (part) desk.choose(part.region.id);
      else this.#choose(index === this.#chosen && !this.#wasJustMade ? NONE : index);
    });
    group.element.classList.add('editor');
    // The summary's length changes during a drag, so nothing that is being dragged on may lie below it.
    group.element.append(this.swatches.element, this.#summary);
    const format = (rate: number) => rate.toFixed(1);
    const amendRate = (rate: number) => this.#amend((range) => ({ ...range, rate }), 'rate');
    this.#rate = group.slider({ label: WORDS.rate, min: 0, max: 60, step: 0.1, value: 8, format, apply: amendRate });
    this.#mode = group.choice({
      label: WORDS.mode,
      value: 'forward',
      choices: MODES,
      apply: (mode) => this.#amend((range) => ({ ...range, mode })),
    });
    this.#make = group.button(WORDS.make, () => {
      this.#setRanges([...this.#ranges, this.#rangeOfSelection()]);
      this.#choose(this.#ranges.length - 1, true);
    });
    this.#make.classList.add('primary');
    this.#clear = group.button(WORDS.clear, () => this.#choose(NONE));
    this.#remove = group.button(WORDS.remove, () => this.#setRanges(this.#ranges.toSpliced(this.#chosen, 1)));

    let [{ sheet }, count] = [desk, this.#ranges.length];
    desk.listen(() => {
      const isAnother = sheet !== desk.sheet || count !== this.#ranges.length;
      [sheet, count] = [desk.sheet, this.#ranges.length];
      this.showColors();
      if (isAnother || this.#chosen !== NONE) this.#choose(isAnother ? NONE : this.#chosen, this.#wasJustMade);
      else this.#refresh();
    });
  }

  /** Paints the swatches in the colours of the hour. */
  showColors(): void {
    this.swatches.show(this.#studio.easel.cycle.palette);
  }

  get #ranges(): CycleRange[] {
    return this.#studio.desk.work.base.ranges;
  }

  /** A region's entries come and go with it, so no other range may have them. */
  get #hasRegionEntries(): boolean {
    return this.#studio.desk.shown.parts.some(({ entries }) =>
      entries.some((each) => this.swatches.selected.includes(each)),
    );
  }

  get #isRange(): boolean {
    const { selected } = this.swatches;
    const count = this.#studio.desk.work.base.palette.length / 4;
    return selected.length > 1 && selected.every((entry) => entry < count) && !this.#hasRegionEntries;
  }

  #rangeOfSelection(): CycleRange {
    return rangeOf(this.swatches.selected, this.#rate.value, this.#mode.value);
  }

  #choose(index: number, wasJustMade = false): void {
    const range = this.#ranges[index];
    [this.#chosen, this.#wasJustMade, this.#isCatchingUp] = [index, range && wasJustMade, true];
    if (range) {
      this.#rate.value = range.rate;
      this.#mode.value = range.mode ?? 'forward';
    }
    this.#isCatchingUp = false;
    this.swatches.selected = range ? entriesOf(range) : [];
    this.#refresh();
  }

  #willSelect(): void {
    if (this.#wasJustMade) this.#choose(NONE);
  }

  #selected(): void {
    if (this.#isRange) this.#amend(() => this.#rangeOfSelection());
    this.#refresh();
    this.#studio.easel.pointOut(this.swatches.selected);
  }

  #amend(change: (range: CycleRange) => CycleRange, kind?: string): void {
    if (this.#chosen === NONE || this.#isCatchingUp) return;
    this.#setRanges(this.#ranges.with(this.#chosen, change(this.#ranges[this.#chosen])), kind);
  }

  #setRanges(ranges: CycleRange[], kind?: string): void {
    const { desk } = this.#studio;
    desk.edit({ ...desk.work, base: { ...desk.work.base, ranges } }, kind);
  }

  #refresh(): void {
    this.strip.show(this.#studio.desk.shown, this.#chosen);
    this.#make.disabled = this.#chosen !== NONE || !this.#isRange || this.#ranges.length >= MOST_RANGES;
    this.#remove.disabled = this.#chosen === NONE;
    this.#clear.disabled = this.swatches.selected.length === 0 && this.#chosen === NONE;
    fill(this.#summary, this.#describeSelection());
  }

  #describeSelection(): Words {
    const [{ selected }, { shown }] = [this.swatches, this.#studio.desk];
    if (selected.length === 0) return WORDS.howToSelect;
    if (this.#hasRegionEntries) return WORDS.regionEntries;
    if (selected.length === 1) return WORDS.oneSelected(selected[0]);
    const entries = describe(this.#rangeOfSelection());
    const isPressed = !this.#wasJustMade && this.#chosen in shown.picture.ranges;
    return isPressed
      ? WORDS.changing(rangeName(shown, this.#chosen), entries)
      : WORDS.selected(entries, selected.length);
  }
}
