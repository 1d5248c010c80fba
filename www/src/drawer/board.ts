import type { Point } from '../math';
import type { Phrase } from '../shell/language';
import { followPointers } from '../shell/pointers';
import { Diagram } from './diagram';

/** What a hand does on a board. */
export interface Hand {
  /** A stroke has begun at a place, or come to it from `last`. */
  draw(place: Point, last?: Point): void;
  lift(): void;
  /** An arrow key, as −1, 0 or 1 each way. */
  nudge(across: number, down: number, hasShift: boolean): void;
  /** Space or Enter. */
  press(): void;
}

const ARROWS: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A square diagram to draw on, by a pointer, or by the keys once Tab has reached it. */
export class Board extends Diagram {
  constructor(parent: HTMLElement, label: Phrase, hand: Hand) {
    super(parent, 360, 360, { class: 'diagram board', role: 'application', 'aria-label': label, tabindex: 0 });
    followPointers(
      this.element,
      (event, last) => event.isPrimary && hand.draw(this.placeOf(event), last && this.placeOf(last)),
      () => hand.lift(),
    );
    // On the window, and so after the game has had its chance at the key.
    addEventListener('keydown', (event) => {
      const [across, down] = ARROWS[event.code] ?? [];
      const isPress = event.code === 'Space' || event.code === 'Enter';
      if (document.activeElement !== this.element || (across === undefined && !isPress)) return;
      event.preventDefault();
      if (isPress) hand.press();
      else hand.nudge(across, down, event.shiftKey);
    });
  }

  /** Whether the keys' cursor should show. */
  get hasKeys(): boolean {
    return this.element.matches(':focus-visible');
  }
}
