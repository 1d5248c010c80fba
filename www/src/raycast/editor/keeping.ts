// Keeps the draft in the browser, for this tab and for the page's others.
import { Store } from '../../shell/store';
import type { Draft } from './draft';

/** `time` tells which of two records is the newer. */
export interface Kept {
  draft: Draft;
  isFiled: boolean;
  time: number;
}

const [KEY, NAME, LAST_WORDS_VERSION] = ['level', 'retroraster-level', 1];

export class Keeping {
  readonly #store = new Store('raycast');
  readonly #news = new BroadcastChannel(NAME);
  /** A record that cannot be read, as a later version's, is not written over. */
  #mayWrite = true;
  #isWriting = false;
  #unwritten: Kept | undefined;

  /** `onNews` runs when another tab has written. */
  constructor(onNews: () => void) {
    this.#news.addEventListener('message', onNews);
    // The database drops a write that the page does not outlive. This storage takes it at once, but only as text.
    addEventListener('pagehide', () => {
      if (!this.#unwritten) return;
      const { draft, time } = this.#unwritten;
      localStorage.setItem(
        NAME,
        JSON.stringify({ version: LAST_WORDS_VERSION, text: draft.text, marks: draft.marks, time }),
      );
    });
  }

  async read(): Promise<Kept | undefined> {
    const kept = await this.#store.read<Kept>(KEY).catch((fault) => {
      this.#mayWrite = false;
      throw fault;
    });
    const { version, text, marks, time } = JSON.parse(localStorage.getItem(NAME) ?? '{}');
    if (version !== LAST_WORDS_VERSION || (kept && kept.time >= time)) return kept;
    return { draft: { text, marks, files: kept?.draft.files ?? {} }, isFiled: false, time };
  }

  /** While one write is under way, later ones wait, and only the last of them is made. */
  async write(kept: Kept): Promise<void> {
    if (!this.#mayWrite) return;
    this.#unwritten = kept;
    if (this.#isWriting) return;
    this.#isWriting = true;
    try {
      while (this.#unwritten) {
        const newest: Kept = this.#unwritten;
        await this.#store.write(KEY, newest);
        if (this.#unwritten === newest) this.#unwritten = undefined;
        this.#news.postMessage(newest.time);
      }
    } finally {
      this.#isWriting = false;
    }
  }
}
