// The work on show. Every part of the studio edits it here, and hears of every change.
import { NotDownloaded, reloadIfReachable } from '../../shell/lazy';
import type { Notices } from '../../shell/notices';
import { Refusal } from '../../shell/refusal';
import { FLOW_WORDS, regionName } from '../flow-words';
import type { Progress } from '../view/progress';
import { WORDS } from '../words';
import { type Composition, compose, unflowed, withRoom } from './compose';
import { Keeper } from './keeper';
import type { Sheet } from './sheet';
import type { Region, Work } from './work';

export class Desk {
  readonly keeper: Keeper;
  #sheet: Sheet;
  /** It lags behind the work while regions are being laid. */
  #shown: Composition;
  #settled: Promise<Composition>;
  #chosenId: number | undefined;
  #laying = new AbortController();
  #isTelling = false;
  readonly #listeners: (() => void)[] = [];
  readonly #notices: Notices;
  readonly #progress: Progress;

  constructor(sheet: Sheet, notices: Notices, progress: Progress) {
    this.#sheet = sheet;
    this.#shown = unflowed(sheet.work);
    this.#settled = Promise.resolve(this.#shown);
    this.#notices = notices;
    this.#progress = progress;
    this.keeper = new Keeper({
      listChanged: () => this.#tell(),
      failed: (fault) => notices.failed(WORDS.notKept, fault, undefined, [WORDS.savePngInstead]),
    });
  }

  get sheet(): Sheet {
    return this.#sheet;
  }

  get work(): Work {
    return this.#sheet.work;
  }

  get shown(): Composition {
    return this.#shown;
  }

  /** The region that the tools and the Flow pane work on. */
  get region(): Region | undefined {
    return this.work.regions.find(({ id }) => id === this.#chosenId);
  }

  /** Whether listeners are running. Controls that are only catching up with the work must not act. */
  get isTelling(): boolean {
    return this.#isTelling;
  }

  /** `listener` runs now, and after each change. */
  listen(listener: () => void): void {
    this.#listeners.push(listener);
    this.#tell([listener]);
  }

  /** The composition of the work as it is, once that is ready. */
  async settled(): Promise<Composition> {
    for (let waited: unknown; waited !== this.#settled; ) {
      waited = this.#settled;
      await waited;
    }
    if (this.#shown.parts.length < this.work.regions.length) throw new Refusal(FLOW_WORDS.notLaid);
    return this.#shown;
  }

  choose(id: number | undefined): void {
    if (this.#isTelling) return;
    this.#chosenId = id;
    this.#tell();
  }

  /** Puts another work on show, unless the artist would rather not lose this one. */
  open(sheet: Sheet): void {
    if (sheet !== this.#sheet && this.keeper.isAtRisk(this.#sheet)) {
      if (!this.#notices.confirm(WORDS.leaveUnkept)) {
        this.#tell();
        throw new Refusal(WORDS.stayed);
      }
      this.keeper.letGo(this.#sheet);
    }
    this.#sheet = sheet;
    this.#chosenId = undefined;
    this.#shown = unflowed(sheet.work);
    this.#changed();
  }

  /** Edits of the same `kind` in quick succession are undone together. */
  edit(work: Work, kind?: string): void {
    if (this.#isTelling || work === this.work) return;
    this.#sheet.edit(work, kind);
    this.#changed();
  }

  /** An edit that takes a while to work out. It is dropped if the artist has gone on to another work. */
  async editLater(job: () => Promise<(work: Work) => Work>): Promise<boolean> {
    const sheet = this.#sheet;
    const change = await job();
    if (sheet === this.#sheet) this.edit(change(this.work));
    return sheet === this.#sheet;
  }

  travel(isRedo: boolean): void {
    this.#sheet.travel(isRedo);
    this.#changed();
  }

  #changed(): void {
    this.#laying.abort();
    this.#laying = new AbortController();
    this.keeper.keep(this.#sheet, !this.work.scene);
    if (this.work.regions.length > 0) this.#settled = this.#lay(this.#laying.signal);
    else {
      this.#show(unflowed(this.work));
      this.#settled = Promise.resolve(this.#shown);
    }
    this.#tell();
  }

  async #lay(signal: AbortSignal): Promise<Composition> {
    try {
      const job = (report: (fraction: number) => void) => compose(this.work, this.#shown, report, signal);
      const composition = await this.#progress.during(FLOW_WORDS.laying, job);
      if (!signal.aborted) this.#show(composition);
    } catch (fault) {
      // The work is kept, so a reload loses nothing.
      const retry = fault instanceof NotDownloaded ? reloadIfReachable : undefined;
      if (!signal.aborted) this.#notices.failed(FLOW_WORDS.notLaid, fault, retry);
    }
    this.#tell();
    return this.#shown;
  }

  #show(composition: Composition): void {
    const lacksRoom = ({ parts }: Composition) => parts.find(({ needed }) => needed);
    const [before, part] = [lacksRoom(this.#shown), lacksRoom(composition)];
    this.#shown = composition;
    if (part) {
      const offer = {
        label: FLOW_WORDS.merge,
        action: () => this.#makeRoom().catch((fault) => this.#notices.failed(FLOW_WORDS.full, fault)),
      };
      this.#notices.show(
        'warning',
        FLOW_WORDS.full,
        [FLOW_WORDS.needs(regionName(part.region), part.needed ?? 0)],
        offer,
      );
    } else if (before) this.#notices.clear();
  }

  async #makeRoom(): Promise<void> {
    const shown = await this.settled();
    const work = await withRoom(shown);
    if (!work) this.#notices.show('warning', FLOW_WORDS.full, [FLOW_WORDS.noMoreRoom]);
    else if (shown.work === this.work) this.edit(work);
  }

  #tell(listeners = this.#listeners): void {
    const was = this.#isTelling;
    this.#isTelling = true;
    try {
      for (const listener of listeners) listener();
    } finally {
      this.#isTelling = was;
    }
  }
}
