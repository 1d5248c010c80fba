import { button, element, fill } from './dom';
import type { Phrase } from './language';
import type { Offer } from './notices';

/** What a game has to say just now, along the foot of the picture. Screen readers announce it. */
export class Caption {
  readonly element = element('div', { class: 'caption', role: 'status' });
  #shown: Phrase | undefined;

  /** Call it in every frame: it writes to the page only when the phrase is another object. */
  show(phrase: Phrase | undefined, offer?: Offer): void {
    if (phrase === this.#shown) return;
    this.#shown = phrase;
    const buttons = offer ? [button(offer.label, offer.action, { class: 'primary' })] : [];
    fill(this.element, ...(phrase ? [element('p', {}, phrase, ...buttons)] : []));
  }
}
