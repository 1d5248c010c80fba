// The parts of a tab that open beside its picture, one at a time, and download when they are first opened.
import type { Controls } from './controls';
import { button, element } from './dom';
import type { Phrase } from './language';
import { downloaded, reloadIfReachable } from './lazy';
import type { Notices } from './notices';
import type { Setting } from './settings';

/** What a drawer's module makes. */
export interface Drawer {
  open?(): void;
  close?(): void;
  /** Runs after each of the scene's frames, while the drawer is open. */
  frame(): void;
}

/** What the page knows of a drawer before it downloads. */
export interface DrawerEntry {
  /** Its button's label. */
  label: Phrase;
  title: Phrase;
  /** Imports the function that fills the drawer. */
  load(): Promise<(controls: Controls) => Drawer | Promise<Drawer>>;
}

const NOT_OPENED = { en: 'Could not open that part', ko: '이 기능을 열지 못했습니다' };

export class Drawers {
  /** For the toolbar. */
  readonly buttons = element('div', { class: 'drawer-buttons' });
  readonly element = element('div', { class: 'drawer', hidden: true });
  readonly #controls: Controls;
  readonly #notices: Notices;
  readonly #made = new Map<DrawerEntry, Promise<{ drawer: Drawer; part: HTMLElement }>>();
  #setting: Setting<string> | undefined;
  #wanted: DrawerEntry | undefined;
  #open: Drawer | undefined;
  #settled = Promise.resolve();

  constructor(controls: Controls, notices: Notices) {
    this.#controls = controls;
    this.#notices = notices;
  }

  /** Adds a button for each drawer, and opens the one that the address names. */
  offer(entries: Record<string, DrawerEntry>): void {
    const names = Object.keys(entries);
    const toggle = async (name: string) => {
      await this.show(this.#setting?.value === name ? '' : name);
    };
    const buttons = names.map((name) => button(entries[name].label, () => toggle(name)));
    const apply = (shown: string) => {
      for (const [at, each] of buttons.entries()) each.ariaExpanded = String(names[at] === shown);
      this.#settled = this.#switchTo(entries[shown]);
    };
    this.buttons.append(...buttons);
    this.#setting = this.#controls.unseen({ key: 'open', value: '', apply }, names);
  }

  /** Opens a drawer and brings it into sight, or with no name shuts the open one. */
  async show(name: string): Promise<void> {
    if (this.#setting) this.#setting.value = name;
    if (name && document.fullscreenElement) await document.exitFullscreen();
    await this.#settled;
    if (this.element.getBoundingClientRect().top > innerHeight / 2) this.element.scrollIntoView();
  }

  frame(): void {
    this.#open?.frame();
  }

  async #switchTo(entry?: DrawerEntry): Promise<void> {
    this.#wanted = entry;
    this.#open?.close?.();
    this.#open = undefined;
    this.element.hidden = true;
    if (!entry) return;
    try {
      if (!this.#made.has(entry)) this.#made.set(entry, this.#make(entry));
      const made = await this.#made.get(entry);
      if (!made || this.#wanted !== entry || this.#open) return;
      for (const part of this.element.children) part.toggleAttribute('hidden', part !== made.part);
      this.element.hidden = false;
      this.#open = made.drawer;
      made.drawer.open?.();
    } catch (fault) {
      this.#made.delete(entry);
      if (this.#wanted === entry) this.show('');
      this.#notices.failed(NOT_OPENED, fault, reloadIfReachable);
    }
  }

  async #make({ title, load }: DrawerEntry) {
    const fill = await downloaded(load());
    const group = this.#controls.group(title, this.element);
    group.element.hidden = true;
    return { drawer: await fill(group), part: group.element };
  }
}

/** The label and the title of each trick's explanation. */
export const EXPLAIN = {
  label: { en: 'Explain', ko: '원리' },
  title: { en: 'Taken apart', ko: '원리 뜯어보기' },
};
