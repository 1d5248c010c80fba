import { button, element, fill } from './dom';

const COPY = { en: 'Copy', ko: '복사' };
const TOKENS =
  /(\/\/.*)|('[^'\n]*')|\b(import|from|const|let|await|async|new|for|of|if|null|true|false)\b|\b(\d[\d.]*)/g;
const TOKEN_CLASSES = ['comment', 'string', 'keyword', 'number'];

function highlight(code: string): (Node | string)[] {
  // `split` yields the plain text, then one slot for each of the pattern's groups.
  return code.split(TOKENS).flatMap((piece, index) => {
    const kind = TOKEN_CLASSES[(index % (TOKEN_CLASSES.length + 1)) - 1];
    if (!piece) return [];
    return kind ? element('span', { class: kind }, piece) : piece;
  });
}

/** The program for the scene on show, with a button that copies it. */
export class CodeCard {
  readonly #code = element('code');
  readonly #copy = button(COPY, () => this.#copyCode(), { 'aria-live': 'polite' });
  readonly element = element(
    'section',
    { class: 'code-card' },
    element(
      'header',
      {},
      element('h2', {}, { en: 'The code, with your values', ko: '지금 설정 그대로의 코드' }),
      this.#copy,
    ),
    element('pre', { tabindex: 0 }, this.#code),
  );

  show(code: string): void {
    if (code !== this.#code.textContent) fill(this.#code, ...highlight(code));
  }

  async #copyCode(): Promise<void> {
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

/** A colour as a program writes it. */
export const hex = (color: unknown): string => `'#${Number(color).toString(16).padStart(6, '0')}'`;
