// The draft on the bench. Every edit goes through here, and is then judged, shown in the maze and kept.
import type { CubOptions } from 'retroraster/formats';
import { History } from '../../shell/history';
import type { Notices } from '../../shell/notices';
import { Refusal } from '../../shell/refusal';
import { type Draft, LONGEST_SIDE, LONGEST_TEXT } from './draft';
import { type Built, furnish } from './furnish';
import { judge, type Verdict } from './judge';
import { Keeping } from './keeping';
import { Layout } from './layout';
import { TEMPLATES } from './templates';
import { WORDS } from './words';

/** What the editor needs of the tab. */
export interface Workshop {
  options(): Required<CubOptions>;
  /** Makes a level the maze's. The walker stays where it is, unless `isNew` or it no longer can. */
  walk(built: Built, isNew: boolean): void;
}

function checkSize({ text }: Draft): void {
  const layout = text.length > LONGEST_TEXT ? undefined : new Layout(text);
  if (!layout || Math.max(layout.width, layout.rows.length) > LONGEST_SIDE) throw new Refusal(WORDS.tooLarge);
}

export class Bench {
  readonly history = new History<Draft>(TEMPLATES.hall.draft);
  verdict: Verdict = { faults: [] };
  /** What the verdict's level and the draft's marks make. */
  built: Built | undefined;
  /** Settles when the verdict is the draft's. */
  judged = Promise.resolve();
  isOpen = false;
  onChange = () => {};
  readonly #workshop: Workshop;
  readonly #notices: Notices;
  readonly #keeping = new Keeping(() => this.recall());
  /** Drafts that are in a file or a template, and so cannot be lost. */
  readonly #filed = new WeakSet<Draft>(Object.values(TEMPLATES).map(({ draft }) => draft));
  #keptAt = 0;
  #isNew = true;

  constructor(workshop: Workshop, notices: Notices) {
    this.#workshop = workshop;
    this.#notices = notices;
  }

  get draft(): Draft {
    return this.history.work;
  }

  /** Takes up what the browser has kept, if that is not what this page last wrote. */
  async recall(): Promise<void> {
    const kept = await this.#keeping.read().catch((fault) => this.#notices.failed(WORDS.notKept, fault));
    if (!kept || kept.time <= this.#keptAt) return;
    if (kept.isFiled) this.#filed.add(kept.draft);
    if (this.#keptAt === 0) this.history.work = kept.draft;
    else this.history.edit(kept.draft, 'elsewhere');
    this.#keptAt = kept.time;
    this.judge();
  }

  /** Edits of the same `kind` in quick succession are undone together. */
  edit(draft: Draft, kind?: string): void {
    if (draft === this.draft) return;
    checkSize(draft);
    this.history.edit(draft, kind);
    this.#changed();
  }

  /** Shows a stroke that is under way, as a part of the edit that began it. */
  amend(draft: Draft): void {
    if (draft === this.draft) return;
    this.history.work = draft;
    this.#changed();
  }

  /** Puts a template or a file on the bench, unless the visitor would rather keep this draft. Tells which. */
  replace(draft: Draft): boolean {
    checkSize(draft);
    if (!this.#filed.has(this.draft) && !this.#notices.confirm(WORDS.replace)) return false;
    this.#filed.add(draft);
    this.edit(draft);
    this.judge(true);
    return true;
  }

  travel(isRedo: boolean): void {
    this.history.travel(isRedo);
    this.#changed();
  }

  /** Notes that a draft is now whole in a file. */
  markFiled(draft: Draft): void {
    this.#filed.add(draft);
    this.#keep();
  }

  /** Judges the draft and walks it. One job runs at a time, and a draft that has been overtaken is passed over. */
  judge(isNew = false): void {
    const { draft } = this;
    this.#isNew ||= isNew;
    this.onChange();
    const job = async () => {
      if (draft !== this.draft) return;
      const verdict = await judge(draft, this.#workshop.options(), () => draft === this.draft);
      if (draft !== this.draft) return;
      [this.verdict, this.built] = [verdict, verdict.level && furnish(verdict.level, draft)];
      this.onChange();
      if (!this.built || !this.isOpen) return;
      this.#workshop.walk(this.built, this.#isNew);
      this.#isNew = false;
    };
    this.judged = this.judged.then(job).catch((fault) => this.#notices.failed(WORDS.notShown, fault));
  }

  #changed(): void {
    this.#keep();
    this.judge();
  }

  #keep(): void {
    this.#keptAt = Math.max(Date.now(), this.#keptAt + 1);
    const kept = { draft: this.draft, isFiled: this.#filed.has(this.draft), time: this.#keptAt };
    this.#keeping.write(kept).catch((fault) => this.#notices.failed(WORDS.notKept, fault));
  }
}
