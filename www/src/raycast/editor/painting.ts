// The board and its brushes.
import type { Camera } from 'retroraster';
import { Board } from '../../drawer/board';
import { clamp, distance, type Point } from '../../math';
import { element, fill } from '../../shell/dom';
import type { Bench } from './bench';
import { BRUSHES, type Brush, painted } from './brushes';
import { keyOf, LONGEST_SIDE } from './draft';
import { Layout } from './layout';
import { canvasOf, PlanView } from './plan-view';
import { WORDS } from './words';

function iconOf({ icon }: Brush): HTMLCanvasElement {
  const canvas = element('canvas', { width: 44, height: 44, 'aria-hidden': 'true' });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  if (typeof icon === 'string') context.drawImage(canvasOf(icon), 10, 20, 44, 44, 0, 0, 44, 44);
  else {
    const font = '700 38px system-ui, sans-serif';
    Object.assign(context, { fillStyle: icon.color, font, textAlign: 'center' }).fillText(icon.sign, 22, 36);
  }
  return canvas;
}

export class Painting {
  /** The brushes, and what is said of them. */
  readonly element = element('div');
  readonly #bench: Bench;
  readonly #board: Board;
  readonly #view: PlanView;
  readonly #spoken = element('p', { class: 'spoken', role: 'status' });
  #brush = BRUSHES[0];
  #cursor: Point = { x: 1, y: 1 };
  #isClose = false;
  /** The cells of the stroke under way, each of which is painted once. */
  #stroke: Set<string> | undefined;
  #hasEdited = false;

  /** The board goes into `parent`. */
  constructor(parent: HTMLElement, bench: Bench) {
    this.#bench = bench;
    this.#board = new Board(parent, WORDS.board, {
      draw: (place, last) => this.#drag(place, last),
      lift: () => this.#lift(),
      nudge: (across, down, hasShift) => this.#nudge(across, down, hasShift),
      press: () => this.#press([this.#cursor]),
    });
    this.#view = new PlanView(this.#board);
    const choices = BRUSHES.map((brush) => {
      const input = element('input', { type: 'radio', name: 'brush', checked: brush === this.#brush });
      input.addEventListener('change', () => {
        this.#brush = brush;
      });
      return element('label', {}, input, iconOf(brush), brush.name);
    });
    const brushes = element('div', { class: 'brushes', role: 'radiogroup', 'aria-label': WORDS.brushes }, ...choices);
    this.element.append(brushes, element('p', { class: 'hint' }, WORDS.tapAgain));
    parent.append(this.#spoken);
  }

  set isClose(isClose: boolean) {
    this.#isClose = isClose;
    this.aim();
  }

  /** Moves the cursor, which a close-up follows. */
  goTo(cell: Point): void {
    this.#cursor = cell;
    this.aim();
  }

  /** Fits the board to the draft. It holds still under a stroke. */
  aim(): void {
    if (!this.#stroke) this.#view.aim(new Layout(this.#bench.draft.text), this.#isClose ? this.#cursor : undefined);
  }

  draw(camera: Camera, showsCursor: boolean): void {
    const { draft, verdict } = this.#bench;
    this.#view.draw(draft, verdict, camera, showsCursor || this.#board.hasKeys ? this.#cursor : undefined);
  }

  #drag(place: Point, last?: Point): void {
    if (last && this.#brush.isForTaps) return;
    const from = last ?? place;
    // A quick hand passes several cells between two events.
    const steps = Math.ceil(distance(from, place)) || 1;
    const along = (share: number) => ({
      x: from.x + (place.x - from.x) * share,
      y: from.y + (place.y - from.y) * share,
    });
    this.#paint(Array.from({ length: steps }, (_, step) => this.#view.cellAt(along((step + 1) / steps))));
  }

  #paint(cells: Point[]): void {
    const stroke = this.#stroke ?? new Set();
    this.#stroke = stroke;
    this.#cursor = cells[cells.length - 1];
    const fresh = cells.filter(({ x, y }) => !stroke.has(keyOf(x, y)) && stroke.add(keyOf(x, y)));
    const next = fresh.length > 0 ? painted(this.#bench.draft, this.#brush, fresh) : this.#bench.draft;
    const hadEdited = this.#hasEdited;
    this.#hasEdited ||= next !== this.#bench.draft;
    if (hadEdited) this.#bench.amend(next);
    else this.#bench.edit(next);
  }

  #lift(): void {
    [this.#stroke, this.#hasEdited] = [undefined, false];
    this.aim();
  }

  #press(cells: Point[]): void {
    this.#paint(cells);
    this.#lift();
    this.#speak();
  }

  #nudge(across: number, down: number, hasShift: boolean): void {
    const { width, rows } = new Layout(this.#bench.draft.text);
    const last = Math.min(LONGEST_SIDE - 1, Math.max(width, rows.length) + 1);
    this.goTo({ x: clamp(this.#cursor.x + across, 0, last), y: clamp(this.#cursor.y + down, 0, last) });
    if (hasShift) this.#press([this.#cursor]);
    else this.#speak();
  }

  #speak(): void {
    const [layout, { x, y }] = [new Layout(this.#bench.draft.text), this.#cursor];
    fill(this.#spoken, WORDS.cursor(layout.head.length + y + 1, x + 1, layout.at(x, y)));
  }
}
