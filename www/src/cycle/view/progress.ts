import { element, fill } from '../../shell/dom';
import type { Phrase } from '../../shell/language';

/** A bar over the foot of the picture, for whatever long work began last. */
export class Progress {
  readonly #label = element('span');
  readonly #bar = element('progress');
  readonly element = element('label', { class: 'working', hidden: true }, this.#label, this.#bar);
  readonly #jobs: { label: Phrase }[] = [];

  async during<Result>(label: Phrase, job: (report: (fraction: number) => void) => Promise<Result>): Promise<Result> {
    const own = { label };
    this.#jobs.push(own);
    this.#show();
    try {
      return await job((value) => this.#jobs.at(-1) === own && Object.assign(this.#bar, { value }));
    } finally {
      this.#jobs.splice(this.#jobs.indexOf(own), 1);
      this.#show();
    }
  }

  #show(): void {
    this.element.hidden = this.#jobs.length === 0;
    this.#bar.value = 0;
    fill(this.#label, this.#jobs.at(-1)?.label ?? '');
  }
}
