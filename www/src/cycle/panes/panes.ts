// The row at the top of the panel: which pane shows, and undo and redo.
import { button, element } from '../../shell/dom';
import { addUndoButtons } from '../../shell/history';
import { PANE_NAMES } from '../words';
import type { Desk } from '../work/desk';

export type Pane = keyof typeof PANE_NAMES;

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
    const showSteps = addUndoButtons(this.element, (isRedo) => desk.travel(isRedo));
    desk.listen(() => showSteps(desk.sheet));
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
