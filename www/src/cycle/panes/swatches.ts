import { clamp } from '../../math';
import { element, fill } from '../../shell/dom';
import { setPhraseAttribute } from '../../shell/language';
import { run } from '../ranges';
import { WORDS } from '../words';

/** What the grid tells its editor when the visitor changes the selection. */
interface Listener {
  willSelect(): void;
  selected(): void;
}

/** Red, green, blue and any alpha, as CSS writes them. */
export const hexOf = (channels: number[]): string =>
  `#${channels.map((value) => value.toString(16).padStart(2, '0')).join('')}`;

/** The palette as a grid to select entries in: tap each one, or drag or Shift-click along a run. */
export class Swatches {
  readonly element = element('div', { class: 'swatches', role: 'toolbar', 'aria-label': WORDS.entries });
  readonly #listener: Listener;
  #buttons: HTMLButtonElement[] = [];
  #selected: number[] = [];
  #anchor = 0;
  /** It is only shown until the pointer lifts, because the browser may yet take it for a scroll. */
  #drag: { from: number; to?: number } | undefined;

  constructor(listener: Listener) {
    this.#listener = listener;
    this.element.addEventListener('pointerdown', (event) => {
      this.#drag = { from: this.#entryAt(event) };
    });
    this.element.addEventListener('pointermove', (event) => this.#extendDrag(event));
    addEventListener('pointerup', () => this.#endDrag(true));
    addEventListener('pointercancel', () => this.#endDrag(false));
    this.element.addEventListener('click', (event) => this.#click(event));
    this.element.addEventListener('keydown', (event) => this.#moveFocus(event));
  }

  /** The entries in the order that they were picked. */
  get selected(): number[] {
    return this.#selected;
  }

  set selected(entries: number[]) {
    this.#selected = entries;
    this.#mark(entries);
    this.element.dispatchEvent(new Event('change'));
  }

  show(palette: Uint8Array): void {
    const count = palette.length / 4;
    if (count !== this.#buttons.length) {
      this.#buttons = run(0, count - 1).map((entry) =>
        element('button', { type: 'button', tabindex: entry === 0 ? 0 : -1 }),
      );
      fill(this.element, ...this.#buttons);
      this.#anchor = Math.min(this.#anchor, count - 1);
    }
    for (const [entry, swatch] of this.#buttons.entries()) {
      const color = hexOf([...palette.subarray(entry * 4, entry * 4 + 4)]);
      if (swatch.style.getPropertyValue('--color') === color) continue;
      const title = { en: `Entry ${entry}, ${color.slice(0, 7)}`, ko: `${entry}번 색, ${color.slice(0, 7)}` };
      for (const name of ['title', 'aria-label']) setPhraseAttribute(swatch, name, title);
      swatch.style.setProperty('--color', color);
    }
    this.selected = this.#selected.filter((entry) => entry < count);
  }

  /** Adds an entry to the selection, or takes it out. */
  toggle(entry: number): void {
    this.#anchor = entry;
    this.#select((old) => (old.includes(entry) ? old.filter((each) => each !== entry) : [...old, entry]));
  }

  #select(change: (old: number[]) => number[]): void {
    this.#listener.willSelect();
    this.selected = change(this.#selected);
    this.#listener.selected();
  }

  #mark(entries: number[]): void {
    for (const [entry, each] of this.#buttons.entries()) each.ariaPressed = String(entries.includes(entry));
  }

  /** By position, because a finger's events keep going to the swatch that it first touched. */
  #entryAt({ clientX, clientY }: PointerEvent): number {
    return this.#buttons.indexOf(document.elementFromPoint(clientX, clientY) as HTMLButtonElement);
  }

  #extendDrag(event: PointerEvent): void {
    const [drag, entry] = [this.#drag, this.#entryAt(event)];
    if (event.buttons === 0 || !drag || drag.from < 0 || entry < 0) return;
    if (entry === drag.from && drag.to === undefined) return;
    drag.to = entry;
    this.#mark(run(drag.from, entry));
  }

  #endDrag(isKept: boolean): void {
    const { from = -1, to } = this.#drag ?? {};
    // The click that may follow must know that it ends a drag.
    this.#drag = to === undefined ? undefined : { from: -1, to };
    if (from < 0 || to === undefined) return;
    this.#mark(this.#selected);
    if (!isKept) return;
    this.#anchor = from;
    this.#select(() => run(from, to));
  }

  #click({ target, shiftKey, detail }: MouseEvent): void {
    const entry = this.#buttons.indexOf(target as HTMLButtonElement);
    if (entry < 0 || (detail > 0 && this.#drag)) return;
    if (shiftKey) this.#select(() => run(this.#anchor, entry));
    else this.toggle(entry);
  }

  #moveFocus(event: KeyboardEvent): void {
    const columns = getComputedStyle(this.element).gridTemplateColumns.split(' ').length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, Home: -256, End: 256 }[
      event.key
    ];
    if (!step) return;
    event.preventDefault();
    const from = this.#buttons.indexOf(event.target as HTMLButtonElement);
    const to = clamp(from + step, 0, this.#buttons.length - 1);
    for (const [entry, each] of this.#buttons.entries()) each.tabIndex = entry === to ? 0 : -1;
    this.#buttons[to].focus();
    if (event.shiftKey) this.#select(() => run(this.#anchor, to));
    else this.#anchor = to;
  }
}
