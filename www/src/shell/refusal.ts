import type { Phrase } from './language';

/** A failure that the page itself words, in both languages. */
export class Refusal extends Error {
  readonly phrase: Phrase;

  constructor(phrase: Phrase) {
    super(phrase.en);
    this.phrase = phrase;
  }
}
