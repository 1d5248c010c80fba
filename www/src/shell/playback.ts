import { button, element, fill, pixelIcon } from './dom';
import type { Phrase } from './language';

const PLAY = ['##.....', '####...', '######.', '#######', '######.', '####...', '##.....'];
const PAUSE = Array<string>(7).fill('.##.##.');

/** A phone has no room for it, and leaves it to screen readers. */
const word = (label: Phrase) => element('span', { class: 'word' }, label);

/** Whether time runs, for all tabs at once. It starts stopped for a visitor who asks for reduced motion. */
export class Playback {
  readonly #buttons: HTMLButtonElement[] = [];
  #paused = matchMedia('(prefers-reduced-motion: reduce)').matches;

  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    if (paused === this.#paused) return;
    this.#paused = paused;
    this.#label();
  }

  /** A new button that pauses and plays. */
  button(): HTMLButtonElement {
    const made = button('', () => {
      this.paused = !this.paused;
    });
    this.#buttons.push(made);
    this.#label();
    return made;
  }

  #label(): void {
    for (const each of this.#buttons) {
      each.classList.toggle('primary', this.#paused);
      if (this.#paused) fill(each, pixelIcon(PLAY), word({ en: 'Play', ko: '재생' }));
      else fill(each, pixelIcon(PAUSE), word({ en: 'Pause', ko: '일시정지' }));
    }
  }
}
