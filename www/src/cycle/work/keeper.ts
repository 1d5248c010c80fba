// Writes each edit to the store as it is made, and finds the works there again.
import { Sheet } from './sheet';
import { changeIndex, deleteWork, type Listing, readIndex, readWork, writeWork } from './store';
import { titleOf } from './work';

/** The one place for a file that is open but not edited. The next file takes it, since the first is still on disk. */
const JUST_OPENED = 'just-opened';

/** What a keeper tells. */
interface Listener {
  listChanged(): void;
  failed(fault: unknown): void;
}

export class Keeper {
  listings: Listing[] = [];
  readonly #listener: Listener;
  /** So that a work has its undo still, when the artist comes back to it. */
  readonly #sheets = new Map<string, Sheet>();
  readonly #unwritten = new Set<Sheet>();
  readonly #refused = new Set<Sheet>();
  #queue = Promise.resolve();
  #jobs = 0;

  constructor(listener: Listener) {
    this.#listener = listener;
    addEventListener('beforeunload', (event) => {
      if (this.#jobs + this.#refused.size > 0) event.preventDefault();
    });
  }

  /** Whether a work's edits are only in this page, because the browser would not keep them. */
  isAtRisk(sheet: Sheet): boolean {
    return this.#refused.has(sheet);
  }

  /** Reads the list, and gives the work that was last on show. */
  async resume(): Promise<Sheet | undefined> {
    const { works, last } = await readIndex();
    this.listings = works;
    return last ? this.find(last) : undefined;
  }

  async find(id: string): Promise<Sheet | undefined> {
    const known = this.#sheets.get(id);
    if (known) return known;
    const [work, { works }] = await Promise.all([readWork(id), readIndex()]);
    return (
      work &&
      new Sheet(
        work,
        works.find((listing) => listing.id === id),
      )
    );
  }

  /** Keeps the work on show. Edits that come faster than the store are written as one. */
  keep(sheet: Sheet, isFile: boolean): void {
    if (this.#unwritten.has(sheet)) return;
    this.#unwritten.add(sheet);
    this.#inTurn(async () => {
      this.#unwritten.delete(sheet);
      if (sheet.isEdited && sheet.work !== sheet.kept) return this.#write(sheet);
      // Nothing of the artist's is lost if this fails.
      await this.#noteOnShow(sheet, isFile).catch(() => {});
    });
  }

  /** Stops guarding edits that the browser would not keep. */
  letGo(sheet: Sheet): void {
    this.#refused.delete(sheet);
  }

  delete(sheet: Sheet): void {
    this.letGo(sheet);
    this.#inTurn(async () => {
      if (!sheet.listing) return;
      await deleteWork(sheet.listing.id);
      this.#sheets.delete(sheet.listing.id);
      await this.#readList();
    });
  }

  #inTurn(job: () => Promise<void>): void {
    this.#jobs++;
    const done = this.#queue.then(job).catch(this.#listener.failed);
    this.#queue = done.then(() => void this.#jobs--);
  }

  async #noteOnShow({ listing, work }: Sheet, isFile: boolean): Promise<void> {
    const last = listing?.id ?? (isFile ? JUST_OPENED : undefined);
    if (last === JUST_OPENED) await writeWork(last, work);
    await changeIndex((index) => ({ ...index, last }));
  }

  async #write(sheet: Sheet): Promise<void> {
    const wasRefused = this.#refused.has(sheet);
    try {
      const { work, listing: old } = sheet;
      // If another tab has written this work since, the two go their own ways.
      const isOurs = (await readIndex()).works.some(({ id, time }) => id === old?.id && time === old.time);
      const id = old && isOurs ? old.id : crypto.getRandomValues(new Uint32Array(2)).join('-');
      const listing = { id, name: titleOf(work), time: Date.now() };
      await writeWork(id, work);
      await changeIndex(({ works }) => ({ works: [listing, ...works.filter((each) => each.id !== id)], last: id }));
      if (old) this.#sheets.delete(old.id);
      this.#sheets.set(id, Object.assign(sheet, { listing, kept: work }));
      this.#refused.delete(sheet);
      await this.#readList();
    } catch (fault) {
      this.#refused.add(sheet);
      if (!wasRefused) throw fault;
    }
  }

  async #readList(): Promise<void> {
    this.listings = (await readIndex()).works;
    this.#listener.listChanged();
  }
}
