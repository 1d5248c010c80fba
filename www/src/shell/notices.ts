import type { FormatWarning } from 'retroraster/formats';
import { button, type Child, element, fill } from './dom';
import { KOREAN_REASONS } from './korean-reasons';
import type { Phrase, Words } from './language';

const MOST_DETAILS = 6;

/** A failure that the page itself words, in both languages. */
export class Refusal extends Error {
  readonly phrase: Phrase;

  constructor(phrase: Phrase) {
    super(phrase.en);
    this.phrase = phrase;
  }
}

/** The reason for a thrown error or a reader's warning, with its line and column if it has them. */
export function reasonOf(fault: unknown): Words {
  if (fault instanceof Refusal) return fault.phrase;
  const { message = String(fault), code, line, column }: Partial<FormatWarning> = Object(fault);
  // The readers speak English, and their message holds the particulars.
  const korean = code && code in KOREAN_REASONS ? `${KOREAN_REASONS[code]} (${message})` : message;
  if (!line) return { en: message, ko: korean };
  return {
    en: `Line ${line}${column ? `, column ${column}` : ''}: ${message}`,
    ko: `${line}행${column ? ` ${column}열` : ''}: ${korean}`,
  };
}

/** The one message under a tab's screen. Screen readers announce it. */
export class Notices {
  readonly element = element('div', { class: 'notices', role: 'status' });

  show(kind: 'done' | 'warning' | 'error', headline: Words, details: Child[] = []): void {
    const more = details.length - MOST_DETAILS;
    const shown =
      more > 1 ? [...details.slice(0, MOST_DETAILS), { en: `and ${more} more`, ko: `외 ${more}건` }] : details;
    const list = element('ul', {}, ...shown.map((detail) => element('li', {}, detail)));
    const dismiss = button('×', () => this.clear(), { 'aria-label': { en: 'Dismiss', ko: '닫기' } });
    const body = element('div', {}, element('strong', {}, headline), ...(shown.length > 0 ? [list] : []));
    fill(this.element, element('div', { class: `notice ${kind}` }, body, dismiss));
  }

  /** Says that a file is now on show, with whatever had to be guessed or left out. A remark is no warning. */
  opened(name: string, warnings: Words[] = [], remarks: Words[] = []): void {
    const headline = { en: `Opened ${name}`, ko: `${name} 파일을 열었습니다` };
    this.show(warnings.length > 0 ? 'warning' : 'done', headline, [...remarks, ...warnings]);
  }

  refused(name: string, fault: unknown): void {
    this.show('error', { en: `Could not open ${name}`, ko: `${name} 파일을 열 수 없습니다` }, [reasonOf(fault)]);
  }

  clear(): void {
    fill(this.element);
  }
}
