import { Caption } from './caption';
import { CodeCard } from './code-card';
import { Controls } from './controls';
import { button, element, pixelIcon } from './dom';
import { Drawers } from './drawers';
import { EvenDisplay } from './even-display';
import { pickedFiles, unpacked, type VisitorFile } from './files';
import { Input } from './input';
import type { Player } from './keyboard';
import type { Phrase } from './language';
import { UNREADABLE } from './late-opener';
import { Meter } from './meter';
import { Notices } from './notices';
import type { Playback } from './playback';
import { Settings } from './settings';
import type { Scene, Tab } from './tab';
import { touchPad } from './touch-pad';

const FULL_SCREEN = ['###.###', '#.....#', '#.....#', '.......', '#.....#', '#.....#', '###.###'];

function keyHints(hints: NonNullable<Tab['keyHints']>): HTMLElement {
  const items = hints.map(([caps, meaning]) =>
    element('li', {}, ...caps.map((cap) => element('kbd', {}, cap)), meaning),
  );
  return element('ul', { class: 'key-hints' }, ...items);
}

function notes({ how, lookFor }: Tab): HTMLElement {
  return element(
    'section',
    { class: 'notes' },
    element('h2', {}, { en: 'How it works', ko: '어떻게 그릴까요?' }),
    ...how.map((paragraph) => element('p', {}, paragraph)),
    element('h2', {}, { en: 'What to look for', ko: '이런 점을 눈여겨보세요' }),
    element('ul', {}, ...lookFor.map((item) => element('li', {}, item))),
  );
}

function fullScreenButton(target: HTMLElement): HTMLElement {
  const toggle = () => (document.fullscreenElement ? document.exitFullscreen() : target.requestFullscreen());
  const label = { en: 'Full screen', ko: '전체 화면' };
  return button(pixelIcon(FULL_SCREEN), toggle, {
    'aria-label': label,
    title: label,
    hidden: !document.fullscreenEnabled,
  });
}

/** One tab's part of the page: its screen, panel and notes, and the scene that runs in them. */
export class TabView {
  readonly element: HTMLElement;
  readonly input: Input;
  readonly settings: Settings;
  readonly notices = new Notices();
  readonly #tab: Tab;
  readonly #playback: Playback;
  readonly #canvas: HTMLCanvasElement;
  readonly #caption = new Caption();
  readonly #panel = element('div', { class: 'panel' });
  readonly #below = element('div', { class: 'below' });
  readonly #meter = new Meter();
  readonly #code = new CodeCard(() => this.#scene?.program(), this.notices);
  readonly #controls: Controls;
  readonly #drawers: Drawers;
  #scene: Scene | undefined;
  #isInSight = true;

  constructor(tab: Tab, playback: Playback, parameters: URLSearchParams, onSettingsChange: () => void) {
    this.#tab = tab;
    this.#playback = playback;
    this.input = new Input(tab.keys ?? {}, () => {
      playback.paused = false;
    });
    this.settings = new Settings(parameters, () => {
      this.#code.refresh();
      onSettingsChange();
    });
    this.#controls = new Controls(this.#panel, this.settings);
    this.#drawers = new Drawers(this.#controls, this.notices);
    this.#canvas = element('canvas', { role: 'img', 'aria-label': tab.description, tabindex: tab.keys && 0 });
    const screen = element('div', { class: 'screen' }, this.#canvas, this.#caption.element);
    const machine = element('div', { class: 'console' }, screen);
    machine.classList.toggle('squarish', tab.shape.wide < 4 / 3);
    machine.style.setProperty('--wide', String(tab.shape.wide));
    machine.style.setProperty('--narrow', String(tab.shape.narrow));
    const buttons = element('div', { class: 'tools' }, playback.button(), fullScreenButton(machine));
    machine.append(element('div', { class: 'toolbar' }, this.#meter.element, this.#drawers.buttons, buttons));
    if (tab.pad) machine.append(touchPad(this.input, tab.pad));
    if (tab.keyHints) machine.append(keyHints(tab.keyHints));
    if (tab.touchHint) machine.append(element('p', { class: 'touch-hint' }, tab.touchHint));
    const play = element('div', { class: 'play' }, machine, this.#below);
    this.element = element(
      'div',
      {},
      this.notices.element,
      element('div', { class: 'bench' }, play, this.#drawers.element, this.#panel),
      element('div', { class: 'reading-matter' }, notes(tab), this.#code.element),
    );
    // In full screen nothing outside the console shows.
    document.addEventListener('fullscreenchange', () => {
      const holder = document.fullscreenElement === machine ? machine : this.element;
      if (this.notices.element.parentNode !== holder) holder.prepend(this.notices.element);
    });
  }

  /** The game that keys go to, if this tab has one and any of its screen is scrolled into sight. */
  get player(): Player | undefined {
    return this.#tab.keys && this.#isInSight ? { input: this.input, canvas: this.#canvas } : undefined;
  }

  /** Starts the scene. The view must be in the document, so that the screen has a size. */
  async start(): Promise<void> {
    const canvas = this.#canvas;
    const controls = this.#controls;
    const files = controls.group({ en: 'Your own files', ko: '내 파일로 해 보기' }, element('div'));
    if (this.#tab.files) this.#addPickers(files, this.#tab.files);
    const scene = await this.#tab.start({
      canvas,
      display: new EvenDisplay(canvas, this.#tab.drawsFinely),
      input: this.input,
      controls,
      files,
      below: this.#below,
      notices: this.notices,
      caption: this.#caption,
      play: () => this.#play(),
      showDrawer: (name) => this.#drawers.show(name),
      refreshCode: () => this.#code.refresh(),
    });
    this.#scene = scene;
    if (this.#tab.files) this.#panel.append(files.element);
    const reshape = () => {
      const { width, height } = (canvas.parentElement ?? canvas).getBoundingClientRect();
      if (width > 0 && height > 0) scene.reshape?.(width / height);
      this.#code.refresh();
    };
    reshape();
    if (scene.drawers) this.#drawers.offer(scene.drawers);
    new ResizeObserver(reshape).observe(canvas, { box: 'border-box' });
    new IntersectionObserver((changes) => {
      this.#isInSight = changes[changes.length - 1].isIntersecting;
    }).observe(canvas);
  }

  frame(seconds: number): void {
    if (!this.#scene) return;
    const start = performance.now();
    this.#scene.frame(seconds);
    this.#drawers.frame();
    this.input.endFrame();
    this.notices.advance(seconds);
    this.#meter.add(start, performance.now(), this.#scene.size());
  }

  /** Hands files to the scene, and brings the screen into sight. */
  async open(files: VisitorFile[]): Promise<void> {
    if (files.length > 0) await this.#scene?.opener?.open(files);
    else this.notices.show('error', { en: 'There are no files in that folder', ko: '폴더에 파일이 없습니다' });
    this.#canvas.scrollIntoView({ block: 'nearest' });
  }

  #play(): void {
    this.#playback.paused = false;
    if (this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
  }

  #addPickers(group: Controls, { hint, folder }: NonNullable<Tab['files']>): void {
    group.element.classList.add('drop-zone');
    group.element.append(element('p', {}, hint));
    const addPicker = (label: Phrase, webkitdirectory: boolean) =>
      group.picker(label, { multiple: true, webkitdirectory }, (files) =>
        unpacked(pickedFiles(files)).then(
          (all) => this.open(all),
          (fault) => this.notices.failed(UNREADABLE, fault),
        ),
      );
    addPicker({ en: 'Open files', ko: '파일 열기' }, false);
    if (folder) addPicker({ en: 'Open a folder', ko: '폴더 열기' }, true);
  }
}
