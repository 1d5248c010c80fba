import { button, element, fill } from './dom';
import { tokensOf } from './highlight';
import { downloaded, reloadIfReachable } from './lazy';
import type { Notices } from './notices';
import type { Program } from './program';

const COPY = { en: 'Copy', ko: '복사' };
const WORDS = {
  download: { en: 'Download this as a project', ko: '프로젝트로 내려받기' },
  needs: {
    en: 'The code needs the library and the pictures that it names. The project has both, and opens with a double click.',
    ko: '이 코드에는 라이브러리와 코드에 적힌 그림이 필요합니다. 프로젝트에는 둘 다 들어 있어 더블 클릭만으로 열립니다.',
  },
  unsaved: { en: 'Could not make the project', ko: '프로젝트를 만들지 못했습니다' },
};

/** The program for the scene on show, with buttons that copy it and that save it with all that it needs. */
export class CodeCard {
  readonly #code = element('code');
  readonly #copy = button(COPY, () => this.#copyCode(), { 'aria-live': 'polite' });
  readonly #save = button(WORDS.download, () => this.#saveProject(), { class: 'primary' });
  readonly element = element(
    'section',
    { class: 'code-card' },
    element(
      'header',
      {},
      element('h2', {}, { en: 'The code, with your values', ko: '지금 설정 그대로의 코드' }),
      this.#copy,
    ),
    element('div', { class: 'needs' }, element('p', {}, WORDS.needs), this.#save),
    element('pre', { tabindex: 0 }, this.#code),
  );
  readonly #program: () => Program | undefined;
  readonly #notices: Notices;
  #isSaving = false;

  constructor(program: () => Program | undefined, notices: Notices) {
    this.#program = program;
    this.#notices = notices;
  }

  /** Brings the card up to date, and gives what it shows. */
  refresh(): Program | undefined {
    const program = this.#program();
    if (program && program.code !== this.#code.textContent) {
      const tokens = tokensOf(program.code);
      fill(this.#code, ...tokens.map(({ text, kind }) => (kind ? element('span', { class: kind }, text) : text)));
    }
    return program;
  }

  async #saveProject(): Promise<void> {
    if (this.#isSaving) return;
    this.#isSaving = true;
    try {
      const { saveProject } = await downloaded(import('../project/save'));
      const program = this.refresh();
      if (program) await saveProject(program, this.#notices);
    } catch (fault) {
      this.#notices.failed(WORDS.unsaved, fault, reloadIfReachable);
    } finally {
      this.#isSaving = false;
    }
  }

  async #copyCode(): Promise<void> {
    // The camera has moved on since the card was written.
    this.refresh();
    try {
      await navigator.clipboard.writeText(this.#code.textContent ?? '');
      fill(this.#copy, { en: 'Copied', ko: '복사됨' });
    } catch {
      // A page served over plain HTTP, as to a phone on the same network, has no clipboard.
      getSelection()?.selectAllChildren(this.#code);
      fill(this.#copy, { en: 'Selected', ko: '선택됨' });
    }
    setTimeout(() => fill(this.#copy, COPY), 1500);
  }
}
