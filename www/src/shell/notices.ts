import type { FormatWarning } from 'retroraster/formats';
import { button, type Child, element, fill } from './dom';
import { KOREAN_REASONS } from './korean-reasons';
import { type Phrase, say, type Words } from './language';
import { NotDownloaded } from './lazy';
import { Refusal } from './refusal';

const MOST_DETAILS = 40;
const SECONDS_A_LINE = 5;

/** A button that goes with a message. */
export interface Offer {
  label: Phrase;
  action: () => void;
}

/** The reason for a thrown error or a reader's warning, with its line and column if it has them. */
export function reasonOf(fault: unknown): Phrase {
  if (fault instanceof Refusal) return fault.phrase;
  const { message: whole = String(fault), code, line, column }: Partial<FormatWarning> = Object(fault);
  // A leak also names its place in the grid, which beside the place in the file would only confuse.
  const message = code === 'open-grid' ? whole.replace(/row \d+, column \d+/, 'this cell') : whole;
  // The readers speak English, and their message holds the particulars.
  const korean = code && code in KOREAN_REASONS ? `${KOREAN_REASONS[code]} (${message})` : message;
  if (!line) return { en: message, ko: korean };
  return {
    en: `Line ${line}${column ? `, column ${column}` : ''}: ${message}`,
    ko: `${line}행${column ? ` ${column}열` : ''}: ${korean}`,
  };
}

/** A tab's one message. It lies over the top of the picture, and follows the window. Screen readers announce it. */
export class Notices {
  readonly element = element('div', { class: 'notices', role: 'status' });
  #secondsLeft = Number.POSITIVE_INFINITY;

  /** Good news goes by itself, once there has been time to read it. Anything else stays until it is dismissed. */
  show(kind: 'done' | 'warning' | 'error', headline: Words, details: Child[] = [], offer?: Offer): void {
    const more = details.length - MOST_DETAILS;
    const shown =
      more > 1 ? [...details.slice(0, MOST_DETAILS), { en: `and ${more} more`, ko: `외 ${more}건` }] : details;
    const body = element('div', {}, element('strong', {}, headline));
    if (shown.length > 0) body.append(element('ul', {}, ...shown.map((detail) => element('li', {}, detail))));
    if (offer) body.append(button(offer.label, offer.action, { class: 'primary' }));
    const dismiss = button('×', () => this.clear(), { 'aria-label': { en: 'Dismiss', ko: '닫기' } });
    fill(this.element, element('div', { class: `notice ${kind}` }, body, dismiss));
    this.#secondsLeft = kind === 'done' ? SECONDS_A_LINE * (1 + shown.length) : Number.POSITIVE_INFINITY;
  }

  /** Shows an error with its reason. If a download is to blame, it offers `retry`, and otherwise `other`. */
  failed(headline: Words, fault: unknown, retry?: () => void, remarks: Child[] = [], other?: Offer): void {
    const label = { en: 'Try again', ko: '다시 시도' };
    const offer = retry && fault instanceof NotDownloaded ? { label, action: retry } : other;
    this.show('error', headline, [reasonOf(fault), ...remarks], offer);
  }

  /** Asks before something is lost for good. */
  confirm(question: Phrase): boolean {
    return window.confirm(say(question));
  }

  advance(seconds: number): void {
    this.#secondsLeft -= seconds;
    if (this.#secondsLeft < 0) this.clear();
  }

  clear(): void {
    fill(this.element);
    this.#secondsLeft = Number.POSITIVE_INFINITY;
  }
}
