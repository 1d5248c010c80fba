import type { Listing } from './store';
import type { Work } from './work';

const MOST_STEPS = 200;
/** Edits of one kind that follow more closely than this are one step, as when a slider is dragged. */
const MILLISECONDS_A_GESTURE = 800;

/** One work with its steps to undo and redo. */
export class Sheet {
  work: Work;
  /** Its place in the list of kept works, which it gets when it is first edited. */
  listing: Listing | undefined;
  /** The work as the store has it. */
  kept: Work | undefined;
  readonly past: Work[] = [];
  readonly future: Work[] = [];
  #gesture: { kind?: string; time: number } = { time: 0 };

  constructor(work: Work, listing?: Listing) {
    this.work = work;
    this.listing = listing;
    this.kept = listing && work;
  }

  get isEdited(): boolean {
    return this.listing !== undefined || this.past.length + this.future.length > 0;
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
