// The row at the top of the panel: which pane shows, and undo and redo.
import { button, element, pixelIcon } from '../../shell/dom';
import { PANE_NAMES, WORDS } from '../words';
import type { Desk } from '../work/desk';

export type Pane = keyof typeof PANE_NAMES;

const UNDO = ['..#....', '.##....', '######.', '.##..##', '..#...#', '.....##', '..####.'];
const REDO = UNDO.map((row) => [...row].reverse().join(''));

export class Panes {
  readonly element = element('div', { class: 'pane-bar' });
  readonly #buttons = new Map<Pane, HTMLElement>();
  readonly #members = new Map<HTMLElement, Pane[]>();
  readonly #listeners: ((pane: Pane) => void)[] = [];
  #pane: Pane = 'play';

  constructor(desk: Desk) {
    for (const pane of Object.keys(PANE_NAMES) as Pane[]) {
      this.#buttons.set(pane, this.element.appendChild(button(PANE_NAMES[pane], () => this.show(pane))));
    }
    const [undo, redo] = [false, true].map((isRedo) => {
      const label = isRedo ? WORDS.redo : WORDS.undo;
      return button(pixelIcon(isRedo ? REDO : UNDO), () => desk.travel(isRedo), { 'aria-label': label, title: label });
    });
    this.element.append(undo, redo);
    desk.listen(() => {
      undo.disabled = desk.sheet.past.length === 0;
      redo.disabled = desk.sheet.future.length === 0;
    });
    addEventListener('keydown', (event) => {
      const isTyping = event.target instanceof Element && event.target.matches('input[type=text]');
      if (!this.element.isConnected || isTyping || !(event.ctrlKey || event.metaKey)) return;
      // The letter where the layout has it, and the key's place under an input method.
      const key = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.slice(3);
      if (key !== 'Z' && key !== 'Y') return;
      event.preventDefault();
      (key === 'Y' || event.shiftKey ? redo : undo).click();
    });
  }

  get current(): Pane {
    return this.#pane;
  }

  /** Makes a group a part of some panes. */
  add<Group extends { element: HTMLElement }>(group: Group, ...panes: Pane[]): Group {
    this.#members.set(group.element, panes);
    return group;
  }

  listen(listener: (pane: Pane) => void): void {
    this.#listeners.push(listener);
  }

  show(pane: Pane): void {
    this.#pane = pane;
    for (const [own, each] of this.#buttons) each.ariaPressed = String(own === pane);
    for (const [member, panes] of this.#members) member.hidden = !panes.includes(pane);
    for (const listener of this.#listeners) listener(pane);
  }
}
