import { clamp } from '../math';
import { element, fill } from '../shell/dom';
import { run } from './ranges';
import { WORDS } from './words';

/** The palette as a grid to select entries in: tap each one, or drag or Shift-click along a run. */
export class Swatches {
  readonly element = element('div', { class: 'swatches', role: 'toolbar', 'aria-label': WORDS.entries });
  readonly #onSelect: () => void;
  #buttons: HTMLButtonElement[] = [];
  #selected: number[] = [];
  #anchor = 0;
  #drag: { from: number; hasMoved: boolean } | undefined;

  /** `onSelect` runs when the visitor changes the selection. */
  constructor(onSelect: () => void) {
    this.#onSelect = onSelect;
    this.element.addEventListener('pointerdown', (event) => {
      this.#drag = { from: this.#entryAt(event), hasMoved: false };
    });
    this.element.addEventListener('pointermove', (event) => this.#extendDrag(event));
    this.element.addEventListener('click', (event) => this.#click(event));
    this.element.addEventListener('keydown', (event) => this.#moveFocus(event));
  }

  /** The entries in the order that they were picked. */
  get selected(): number[] {
    return this.#selected;
  }

  set selected(entries: number[]) {
    this.#selected = entries;
    for (const [entry, each] of this.#buttons.entries()) each.ariaPressed = String(entries.includes(entry));
  }

  show(palette: ArrayLike<number>): void {
    this.#buttons = run(0, palette.length / 4 - 1).map((entry) => {
      const channels = run(entry * 4, entry * 4 + 3).map((at) => palette[at].toString(16).padStart(2, '0'));
      const color = `#${channels.join('')}`;
      const title = { en: `Entry ${entry}, ${color.slice(0, 7)}`, ko: `${entry}번 색, ${color.slice(0, 7)}` };
      const swatch = element('button', { type: 'button', title, 'aria-label': title, tabindex: entry === 0 ? 0 : -1 });
      swatch.style.setProperty('--color', color);
      return swatch;
    });
    fill(this.element, ...this.#buttons);
    this.selected = [];
    this.#anchor = 0;
  }

  /** Adds an entry to the selection, or takes it out. */
  toggle(entry: number): void {
    this.#anchor = entry;
    const others = this.#selected.filter((each) => each !== entry);
    this.#select(others.length < this.#selected.length ? others : [...others, entry]);
  }

  #select(entries: number[]): void {
    this.selected = entries;
    this.#onSelect();
  }

  /** By position, because a finger's events keep going to the swatch that it first touched. */
  #entryAt({ clientX, clientY }: PointerEvent): number {
    return this.#buttons.indexOf(document.elementFromPoint(clientX, clientY) as HTMLButtonElement);
  }

  #extendDrag(event: PointerEvent): void {
    if (event.buttons === 0 || !this.#drag || this.#drag.from < 0) return;
    const entry = this.#entryAt(event);
    if (entry < 0 || (entry === this.#drag.from && !this.#drag.hasMoved)) return;
    this.#drag.hasMoved = true;
    this.#anchor = this.#drag.from;
    this.#select(run(this.#drag.from, entry));
  }

  #click({ target, shiftKey, detail }: MouseEvent): void {
    const entry = this.#buttons.indexOf(target as HTMLButtonElement);
    const endsDrag = detail > 0 && this.#drag?.hasMoved;
    this.#drag = undefined;
    if (entry < 0 || endsDrag) return;
    if (shiftKey) this.#select(run(this.#anchor, entry));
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
    if (event.shiftKey) this.#select(run(this.#anchor, to));
    else this.#anchor = to;
  }
}
