// The level editor: a board to paint, the .cub's text to type, the faults of both, and the ways in and out.
import type { Raycaster } from 'retroraster';
import type { ReadFile } from 'retroraster/formats';
import type { Controls } from '../../shell/controls';
import { button, element, fill } from '../../shell/dom';
import type { Drawer } from '../../shell/drawers';
import { bytesOf, type VisitorFile } from '../../shell/files';
import { addUndoButtons } from '../../shell/history';
import { formats } from '../../shell/lazy';
import { reasonOf } from '../../shell/notices';
import { roughName } from '../../shell/paths';
import type { Host } from '../../shell/tab';
import { tiledRoleOf } from '../../shell/tiled-files';
import { Bench, type Workshop } from './bench';
import { readCub } from './cub-file';
import type { Fault } from './judge';
import { Layout } from './layout';
import { Painting } from './painting';
import { retyped } from './retype';
import { addSaving } from './saving';
import { TEMPLATES } from './templates';
import { readTiled } from './tiled-map';
import { WORDS } from './words';

export class Editor implements Drawer {
  readonly bench: Bench;
  readonly #host: Host;
  readonly #maze: Raycaster;
  readonly #painting: Painting;
  readonly #text = element('textarea', {
    'aria-label': WORDS.text,
    wrap: 'off',
    spellcheck: 'false',
    autocapitalize: 'off',
    autocorrect: 'off',
  });
  readonly #status = element('p', { role: 'status' });
  readonly #faults = element('ul', { class: 'faults' });
  readonly #modes = [WORDS.paint, WORDS.type].map((label, at) => button(label, () => this.#showText(at === 1)));
  readonly #showSteps: (history: Bench['history']) => void;
  #listed: Fault[] | undefined;

  constructor(host: Host, maze: Raycaster, workshop: Workshop, controls: Controls) {
    const bench = new Bench(workshop, host.notices);
    [this.#host, this.#maze, this.bench] = [host, maze, bench];
    const zoom = button(
      WORDS.zoom,
      () => {
        zoom.ariaPressed = String(zoom.ariaPressed !== 'true');
        this.#painting.isClose = zoom.ariaPressed === 'true';
      },
      { 'aria-pressed': 'false' },
    );
    const bar = controls.element.appendChild(element('div', { class: 'tool-row' }, ...this.#modes, zoom));
    this.#showSteps = addUndoButtons(bar, (isRedo) => bench.travel(isRedo));
    this.#painting = new Painting(controls.element, bench);
    controls.element.append(this.#painting.element, this.#text, this.#status, this.#faults);
    addSaving(controls, bench, host.notices);
    controls.element.lastElementChild?.prepend(this.#templateList());
    this.#text.addEventListener('input', () => this.#type());
    for (const type of ['keyup', 'pointerup']) this.#text.addEventListener(type, () => this.#followCaret());
    bench.onChange = () => this.#refresh();
    this.#showText(false);
  }

  open(): void {
    this.bench.isOpen = true;
    this.bench.judge(true);
  }

  close(): void {
    this.bench.isOpen = false;
  }

  frame(): void {
    this.#painting.draw(this.#maze.camera, document.activeElement === this.#text);
  }

  /** Puts a .cub, or a Tiled map that the editor has saved, on the bench. Tells whether it did. */
  async take(file: VisitorFile, readFile: ReadFile): Promise<boolean> {
    try {
      const isTiled = await tiledRoleOf(file);
      if (!this.bench.replace(await (isTiled ? readTiled : readCub)(await bytesOf(file), readFile))) return false;
      await this.bench.judged;
      const fault = this.bench.verdict.faults.find(({ isMild }) => !isMild);
      if (fault) this.#pointOut(fault);
      return true;
    } catch (fault) {
      this.#host.notices.failed(WORDS.notRead, fault);
      return false;
    }
  }

  /** Gives the draft pictures for its header to name. Each replaces any other of its name. */
  async takeTextures(pictures: VisitorFile[]): Promise<void> {
    const { decodeBitmap } = await formats();
    const taken: [string, Uint8Array][] = [];
    for (const file of pictures) {
      try {
        const bytes = await bytesOf(file);
        await decodeBitmap(bytes);
        taken.push([roughName(file.path), bytes]);
      } catch (fault) {
        return this.#host.notices.failed(WORDS.notATexture(file.path), fault);
      }
    }
    const others = Object.entries(this.bench.draft.files).filter(([path]) =>
      taken.every(([name]) => name !== roughName(path)),
    );
    this.bench.edit({ ...this.bench.draft, files: Object.fromEntries([...others, ...taken]) });
    this.#host.notices.show('done', WORDS.tookTextures(taken.length), [WORDS.nameThem]);
  }

  #templateList(): HTMLElement {
    const options = Object.entries(TEMPLATES).map(([value, { name }]) => element('option', { value }, name));
    const list = element(
      'select',
      { 'aria-label': WORDS.fresh },
      element('option', { value: '' }, WORDS.fresh),
      ...options,
    );
    list.addEventListener('change', () => {
      if (list.value && this.bench.replace(TEMPLATES[list.value].draft)) this.#host.notices.clear();
    });
    // Not at the change, or the arrow keys could never get past the first.
    list.addEventListener('blur', () => Object.assign(list, { value: '' }));
    return list;
  }

  #type(): void {
    try {
      this.bench.edit(retyped(this.bench.draft, this.#text.value, this.#text.selectionEnd), 'typing');
      this.#followCaret();
    } catch (fault) {
      this.#host.notices.failed(WORDS.notShown, fault);
      this.#refresh();
    }
  }

  #followCaret(): void {
    const { value, selectionStart } = this.#text;
    const lines = value.slice(0, selectionStart).split('\n');
    const [layout, column] = [new Layout(value), [...lines[lines.length - 1]].length];
    const cell = layout.cellAt(lines.length, column + 1) ?? layout.cellAt(lines.length, column);
    if (cell) this.#painting.goTo(cell);
  }

  #showText(isShown: boolean): void {
    [this.#text.hidden, this.#painting.element.hidden] = [!isShown, isShown];
    for (const [at, mode] of this.#modes.entries()) mode.ariaPressed = String(isShown === (at === 1));
    if (isShown) this.#text.scrollTop = this.#text.scrollHeight;
  }

  /** Selects a fault's character in the text. */
  #pointOut({ line = 1, column = 1, cell }: Fault): void {
    const [text, lines] = [this.#text, this.#text.value.split('\n')];
    const start = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? '')].slice(0, column - 1).join('')].join(
      '\n',
    ).length;
    this.#showText(true);
    text.setSelectionRange(start, start + 1);
    text.scrollTop = (text.scrollHeight * line) / lines.length - text.clientHeight / 2;
    text.focus({ preventScroll: true });
    if (cell) this.#painting.goTo(cell);
  }

  #refresh(): void {
    const { draft, history, verdict } = this.bench;
    const { value, selectionStart } = this.#text;
    if (value !== draft.text)
      Object.assign(this.#text, { value: draft.text }).setSelectionRange(selectionStart, selectionStart);
    this.#showSteps(history);
    this.#painting.aim();
    if (verdict.faults === this.#listed) return;
    this.#listed = verdict.faults;
    const count = verdict.faults.length;
    fill(this.#status, count === 0 ? WORDS.sound : verdict.level ? WORDS.mended(count) : WORDS.stuck);
    const itemOf = (fault: Fault) =>
      element(
        'li',
        { class: fault.isMild && 'mild' },
        button(reasonOf(fault), () => this.#pointOut(fault)),
      );
    fill(this.#faults, ...verdict.faults.toSorted((a, b) => Number(a.isMild) - Number(b.isMild)).map(itemOf));
  }
}
