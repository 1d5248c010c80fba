import type { CycleMode, CycleRange, IndexedBitmap } from 'retroraster';
import type { Controls } from '../shell/controls';
import { element, fill } from '../shell/dom';
import type { Words } from '../shell/language';
import { describe, entriesOf, rangeOf } from './ranges';
import { Strip } from './strip';
import { Swatches } from './swatches';
import { MODES, WORDS } from './words';

const MOST_RANGES = 256;
const NONE = -1;

/** What the editor tells its tab. */
interface Listener {
  rangesChanged(ranges: CycleRange[]): void;
  /** The visitor has picked these entries, and would like to see where they are. */
  pointOut(entries: number[]): void;
}

/** Selects palette entries, makes them a range, and sets a range's rate and mode. */
export class Editor {
  readonly strip = new Strip((index) => this.#choose(index === this.#chosen ? NONE : index));
  readonly #swatches = new Swatches(() => this.#selectionChanged());
  readonly #summary = element('p', { role: 'status' });
  readonly #listener: Listener;
  readonly #make: HTMLButtonElement;
  readonly #remove: HTMLButtonElement;
  readonly #clear: HTMLButtonElement;
  readonly #rate;
  readonly #mode;
  #ranges: CycleRange[] = [];
  #names: Record<string, Words> = {};
  /** The range that the rate and the mode belong to. With none, they wait for the next new range. */
  #chosen = NONE;

  constructor(group: Controls, listener: Listener) {
    this.#listener = listener;
    group.element.classList.add('editor');
    group.element.append(this.#summary, this.#swatches.element);
    this.#rate = group.slider({
      label: WORDS.rate,
      min: 0,
      max: 60,
      step: 0.1,
      value: 8,
      format: (rate) => rate.toFixed(1),
      apply: (rate) => this.#amend({ rate }),
    });
    this.#mode = group.choice({
      label: WORDS.mode,
      value: 'forward',
      choices: MODES,
      apply: (mode) => this.#amend({ mode }),
    });
    this.#make = group.button(WORDS.make, () => {
      this.#setRanges([...this.#ranges, rangeOf(this.#swatches.selected, this.#rate.value, this.#mode.value)]);
      this.#choose(this.#ranges.length - 1);
    });
    this.#make.classList.add('primary');
    this.#remove = group.button(WORDS.remove, () => {
      this.#setRanges(this.#ranges.filter((_, index) => index !== this.#chosen));
      this.#choose(NONE);
    });
    this.#clear = group.button(WORDS.clear, () => this.#choose(NONE));
  }

  /** Starts on a picture. `names` gives ranges their labels, by what `describe` says of them. */
  edit({ palette, ranges }: IndexedBitmap, names: Record<string, Words> = {}): void {
    this.#ranges = ranges;
    this.#names = names;
    this.#swatches.show(palette);
    this.#choose(NONE);
  }

  /** Selects or unselects the entry of a pixel that the visitor tapped. */
  pick(entry: number): void {
    if (this.#chosen !== NONE) this.#choose(NONE);
    this.#swatches.toggle(entry);
  }

  #choose(index: number): void {
    const range = this.#ranges[index];
    // Nothing is chosen while the controls catch up, or they would amend it.
    this.#chosen = NONE;
    if (range) {
      this.#rate.value = range.rate;
      this.#mode.value = range.mode ?? 'forward';
    }
    this.#chosen = index;
    this.#swatches.selected = range ? entriesOf(range) : [];
    this.#refresh();
  }

  #selectionChanged(): void {
    this.#chosen = NONE;
    this.#refresh();
    this.#listener.pointOut(this.#swatches.selected);
  }

  #amend(change: { rate?: number; mode?: CycleMode }): void {
    if (this.#chosen === NONE) return;
    this.#setRanges(this.#ranges.with(this.#chosen, { ...this.#ranges[this.#chosen], ...change }));
    this.#refresh();
  }

  #setRanges(ranges: CycleRange[]): void {
    this.#ranges = ranges;
    this.#listener.rangesChanged(ranges);
  }

  #refresh(): void {
    const { selected } = this.#swatches;
    const nameOf = (range: CycleRange, index: number) =>
      this.#names[describe(range)] ?? { en: `Range ${index + 1}`, ko: `구간 ${index + 1}` };
    this.strip.show(this.#ranges, nameOf, this.#chosen);
    this.#make.disabled = this.#chosen !== NONE || selected.length < 2 || this.#ranges.length >= MOST_RANGES;
    this.#remove.disabled = this.#chosen === NONE;
    this.#clear.disabled = selected.length === 0;
    if (selected.length === 0) fill(this.#summary, WORDS.howToSelect);
    else if (selected.length === 1) fill(this.#summary, WORDS.oneSelected(selected[0]));
    else fill(this.#summary, WORDS.selected(describe(rangeOf(selected, 0, 'forward')), selected.length));
  }
}
