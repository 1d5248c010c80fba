import type { Point } from '../math';
import { element, fill } from '../shell/dom';
import type { Phrase, Words } from '../shell/language';

/** One line of the working: what it finds, and how, in words. */
export type Heading = readonly [name: Phrase, rule: Phrase];

/** Figures that change in every frame cannot be read. */
const FRAMES_A_READING = 4;

/** A number with a true minus sign. */
export const figure = (value: number, digits = 1): string =>
  Math.abs(value) > 99_999
    ? '∞'
    : value
        .toFixed(digits)
        .replace(/^-(?=[0.]*$)/, '')
        .replace('-', '−');

export const pairOf = ({ x, y }: Point, digits = 1): string => `(${figure(x, digits)}, ${figure(y, digits)})`;

/** The working of a trick, with its numbers filled in, and a remark under it. */
export class Sums<Name extends string> {
  readonly #cells = new Map<Name | 'remark', HTMLElement>();
  readonly #shown = new Map<Name | 'remark', string>();
  #frames = 0;

  constructor(parent: HTMLElement, headings: Record<Name, Heading>) {
    const list = parent.appendChild(element('dl', { class: 'sums' }));
    for (const [key, [name, rule]] of Object.entries<Heading>(headings)) {
      const cell = element('dd', { 'data-sum': key });
      this.#cells.set(key as Name, cell);
      list.append(element('dt', {}, element('b', {}, name), ' ', rule), cell);
    }
    this.#cells.set('remark', parent.appendChild(element('p', { class: 'remark' })));
  }

  /** Call it in every frame. A line that is left out shows a dash. */
  show(values: Partial<Record<Name | 'remark', Words>>): void {
    if (this.#frames++ % FRAMES_A_READING) return;
    for (const [key, cell] of this.#cells) {
      const words = values[key] ?? (key === 'remark' ? '' : '–');
      if (this.#shown.get(key) !== JSON.stringify(words)) fill(cell, words);
      this.#shown.set(key, JSON.stringify(words));
    }
  }
}
