// Undo and redo, for anything that is edited by replacing it.
import { button, pixelIcon } from './dom';

const MOST_STEPS = 200;
/** Edits of one kind that follow more closely than this are one step, as when a slider is dragged. */
const MILLISECONDS_A_GESTURE = 800;
const UNDO = ['..#....', '.##....', '######.', '.##..##', '..#...#', '.....##', '..####.'];
const REDO = UNDO.map((row) => [...row].reverse().join(''));
const LABELS = [
  { en: 'Undo', ko: '실행 취소' },
  { en: 'Redo', ko: '다시 실행' },
];

/** One work with its steps to undo and redo. */
export class History<Work> {
  work: Work;
  readonly past: Work[] = [];
  readonly future: Work[] = [];
  #gesture: { kind?: string; time: number } = { time: 0 };

  constructor(work: Work) {
    this.work = work;
  }

  edit(work: Work, kind?: string): void {
    const time = performance.now();
    const goesOn = kind && kind === this.#gesture.kind && time - this.#gesture.time < MILLISECONDS_A_GESTURE;
    if (!goesOn && this.past.push(this.work) > MOST_STEPS) this.past.shift();
    this.future.length = 0;
    this.#gesture = { kind, time };
    this.work = work;
  }

  /** Undoes a step, or with `isRedo` does one again. */
  travel(isRedo: boolean): void {
    const [from, to] = isRedo ? [this.future, this.past] : [this.past, this.future];
    const work = from.pop();
    if (!work) return;
    to.push(this.work);
    this.#gesture = { time: 0 };
    this.work = work;
  }
}

/** Adds the two buttons, which also answer to their keys while they show. Gives what brings them up to date. */
export function addUndoButtons(
  parent: HTMLElement,
  travel: (isRedo: boolean) => void,
): (history: History<unknown>) => void {
  const [undo, redo] = [UNDO, REDO].map((icon, at) =>
    parent.appendChild(
      button(pixelIcon(icon), () => travel(at === 1), { 'aria-label': LABELS[at], title: LABELS[at] }),
    ),
  );
  addEventListener('keydown', (event) => {
    const isTyping = event.target instanceof Element && event.target.matches('input[type=text]');
    if (!(event.ctrlKey || event.metaKey) || isTyping || parent.getClientRects().length === 0) return;
    // The letter where the layout has it, and the key's place under an input method.
    const key = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.slice(3);
    if (key !== 'Z' && key !== 'Y') return;
    event.preventDefault();
    (key === 'Y' || event.shiftKey ? redo : undo).click();
  });
  return ({ past, future }) => {
    undo.disabled = past.length === 0;
    redo.disabled = future.length === 0;
  };
}
