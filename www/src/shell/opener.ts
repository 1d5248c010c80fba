// Opens a visitor's files for any tab: which of them to show, where a map's other files are, and what to say of it.
import type { FormatWarning, ReadFile } from 'retroraster/formats';
import { excerptOf } from './excerpt';
import { FileList } from './file-list';
import { bytesOf, type VisitorFile } from './files';
import type { Phrase, Words } from './language';
import { UNREADABLE } from './late-opener';
import { retryWithFormats } from './lazy';
import { type Offer, reasonOf } from './notices';
import { WORDS } from './opener-words';
import { baseName } from './paths';
import { type Finding, Shelf } from './shelf';
import type { Host } from './tab';

/** A `map` names other files, a `picture` opens by itself, and a `part` is of use only to a map. */
export type Role = 'map' | 'picture' | 'part' | 'unknown';

/** A file that has been read. */
export interface Reading {
  show(): void;
  /** What had to be guessed or left out. */
  warnings: Words[];
  /** What else is worth knowing. */
  remarks?: Words[];
}

/** How a tab reads files. */
export interface Reader {
  /** The label of the button that leads back to the tab's own scene. */
  back: Phrase;
  showOwnScene(): void;
  roleOf(file: VisitorFile): Role | Promise<Role>;
  /** Whether to try a file after the others. */
  isDoubtful?(file: VisitorFile): boolean;
  /** Whether no file may stand in for another. */
  isStrict?(): boolean;
  read(file: VisitorFile, readFile: ReadFile): Promise<Reading>;
  /** Hears of the file that the visitor is told about, whether it opened or not. What it gives is offered with a refusal. */
  settled?(file: VisitorFile, readFile: ReadFile, isOpen: boolean): Offer | undefined;
}

/** Files that came together, and the one of them that was last asked for. */
interface Choice {
  files: VisitorFile[];
  areMaps: boolean;
  chosen: VisitorFile;
  /** The path for want of which it did not open. */
  lacks?: string;
}

/** It has a reading, or else a fault. */
interface Attempt {
  file: VisitorFile;
  findings: Finding[];
  readFile: ReadFile;
  excerpt?: HTMLElement;
  reading?: Reading;
  fault?: unknown;
}

const MOST_TRIES = 50;
const byName = new Intl.Collator('en', { numeric: true }).compare;

function missingPath(fault: unknown): string | undefined {
  const { code, path }: Partial<FormatWarning> = Object(fault);
  return code === 'missing-file' ? path : undefined;
}

/** What to do about a file that a map lacks. */
function adviceOn({ fault, findings }: Attempt): Words[] {
  const path = missingPath(fault);
  if (!path) return [];
  const finding = findings.find((each) => each.path === path);
  if (!finding) return [WORDS.dropTheRest];
  if (finding.match === 'exact') return [];
  return finding.match === 'loose' ? [WORDS.dropTheFolder] : [WORDS.mayNotStandIn(finding)];
}

/** Adds a list of files and a way back to the tab's pickers, and opens whatever the visitor brings. */
export class Opener {
  readonly #host: Host;
  readonly #reader: Reader;
  readonly #shelf = new Shelf();
  readonly #list = new FileList((file) => this.#choose(file));
  readonly #back: HTMLElement;
  #listed: Choice | undefined;
  /** The maps that a later drop may bring files for. */
  #maps: Choice | undefined;
  #queue = Promise.resolve();
  #retry: (() => void) | undefined;

  constructor(host: Host, reader: Reader) {
    this.#host = host;
    this.#reader = reader;
    this.#back = host.files.button(reader.back, () => this.#inTurn(async () => this.#close()));
    this.#back.hidden = true;
    host.files.element.firstElementChild?.after(this.#list.element);
  }

  open(dropped: VisitorFile[]): Promise<void> {
    return this.#inTurn(async () => {
      const { map, picture, part, unknown } = await this.#sortOut(dropped);
      this.#shelf.add(dropped, map.length > 0);
      if (map.length > 0) return this.#openFirst(map, true);
      if (await this.#completeMap(dropped)) return;
      if (picture.length > 0 || part.length === 0) return this.#openFirst(picture[0] ? picture : unknown, false);
      const headline = WORDS.kept(baseName(part[0].path), part.length - 1);
      this.#host.notices.show('warning', headline, [this.#reminder() ?? WORDS.dropTheMap]);
    });
  }

  /** Reads the chosen file again, after a change in how it is read. */
  reread(): void {
    if (this.#listed) this.#choose(this.#listed.chosen);
  }

  /** For a tab that has gone on to something else by itself. With `isAway`, the way back to its own scene shows. */
  leave(isAway: boolean): void {
    this.#listed = this.#maps = undefined;
    this.#list.hide();
    this.#back.hidden = !isAway;
  }

  /** One job at a time, so that the last thing asked for is the one left on show. */
  #inTurn(job: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue
      .then(() => {
        this.#retry = retryWithFormats(() => this.#inTurn(job));
        return job();
      })
      .then(this.#host.refreshCode, (fault) => this.#host.notices.failed(UNREADABLE, fault, this.#retry));
    return this.#queue;
  }

  async #sortOut(files: VisitorFile[]): Promise<Record<Role, VisitorFile[]>> {
    const sorted: Record<Role, VisitorFile[]> = { map: [], picture: [], part: [], unknown: [] };
    const doubt = (file: VisitorFile) => Number(this.#reader.isDoubtful?.(file) ?? false);
    for (const file of files.toSorted((a, b) => doubt(a) - doubt(b) || byName(a.path, b.path))) {
      sorted[await this.#reader.roleOf(file)].push(file);
    }
    return sorted;
  }

  /** Shows the first file that opens. If none does, the first one's reason leads. */
  async #openFirst(files: VisitorFile[], areMaps: boolean): Promise<void> {
    const attempts: Attempt[] = [];
    for (const file of files.slice(0, MOST_TRIES)) {
      attempts.push(this.#show(await this.#read(file)));
      if (attempts.at(-1)?.reading) break;
    }
    const best = attempts.find(({ reading }) => reading) ?? attempts[0];
    const others = attempts.filter((each) => each !== best);
    const refusals = others.map(({ file, fault }) => WORDS.alsoRefused(baseName(file.path), reasonOf(fault)));
    // A map that fails may yet open, with more files or by other rules. A picture that fails changes nothing.
    const isListed = areMaps || best.reading;
    if (isListed) this.#settle({ files, areMaps, chosen: best.file }, best);
    const several = (areMaps ? WORDS.severalMaps : WORDS.severalPictures)(files.length);
    const remarks = [isListed && files.length > 1 && several, !areMaps && this.#reminder()];
    this.#report(
      best,
      remarks.filter((remark) => typeof remark === 'object'),
      refusals,
    );
  }

  /** Opens the last map again if it names any of these files, and tells whether it does. */
  async #completeMap(dropped: VisitorFile[]): Promise<boolean> {
    if (!this.#maps) return false;
    const attempt = await this.#read(this.#maps.chosen);
    const used = attempt.findings.filter(({ file }) => dropped.includes(file)).map(({ file }) => file.path);
    if (used.length === 0) return false;
    const wasOpen = !this.#maps.lacks && attempt.reading;
    this.#conclude(this.#maps, attempt, wasOpen ? [WORDS.reopened(used[0], used.length - 1)] : []);
    return true;
  }

  #choose(file: VisitorFile): void {
    const choice = this.#listed;
    if (!choice) return;
    choice.chosen = file;
    this.#inTurn(async () => {
      // Someone who arrows down the list has passed this one by.
      if (choice === this.#listed && choice.chosen === file) this.#conclude(choice, await this.#read(file));
    });
  }

  #conclude(choice: Choice, read: Attempt, remarks: Words[] = []): void {
    const attempt = this.#show(read);
    this.#settle(choice, attempt);
    this.#report(attempt, remarks);
  }

  async #read(file: VisitorFile): Promise<Attempt> {
    const isStrict = this.#reader.isStrict?.() ?? false;
    const findings: Finding[] = [];
    const readFile = (path: string) => {
      const finding = this.#shelf.find(file.path, path, isStrict);
      if (finding) findings.push(finding);
      if (!finding || (isStrict && finding.match !== 'exact')) throw new Error('it is not among the opened files');
      return bytesOf(finding.file);
    };
    try {
      return { file, findings, readFile, reading: await this.#reader.read(file, readFile) };
    } catch (fault) {
      return { file, findings, readFile, fault, excerpt: await excerptOf(file, fault) };
    }
  }

  /** A renderer may refuse what a reader took. */
  #show(attempt: Attempt): Attempt {
    try {
      attempt.reading?.show();
      return attempt;
    } catch (fault) {
      return { ...attempt, reading: undefined, fault };
    }
  }

  #settle(choice: Choice, { fault }: Attempt): void {
    choice.lacks = missingPath(fault);
    this.#listed = choice;
    // A map that lacks files goes on waiting behind a picture, which may well be one of them.
    if (choice.areMaps) this.#maps = choice;
    else if (!this.#maps?.lacks) this.#maps = undefined;
    this.#list.show(choice.areMaps ? WORDS.map : WORDS.picture, choice.files, choice.chosen);
    this.#back.hidden = false;
  }

  #reminder(): Phrase | undefined {
    return this.#maps?.lacks ? WORDS.stillNeeds(baseName(this.#maps.chosen.path), this.#maps.lacks) : undefined;
  }

  #report(attempt: Attempt, remarks: Words[] = [], refusals: Words[] = []): void {
    const { file, reading, findings, fault, excerpt } = attempt;
    const offer = this.#reader.settled?.(file, attempt.readFile, reading !== undefined);
    const { notices } = this.#host;
    const name = baseName(file.path);
    if (!reading) {
      const details = [...(excerpt ? [excerpt] : []), ...adviceOn(attempt), ...remarks, ...refusals];
      notices.failed(WORDS.refused(name), fault, this.#retry, details, offer);
      return;
    }
    const standIns = findings.filter(({ match }) => match !== 'exact');
    const isSound = reading.warnings.length + refusals.length === 0 && standIns.every(({ match }) => match === 'loose');
    const details = [remarks, reading.remarks ?? [], reading.warnings, standIns.map(WORDS.stoodIn), refusals];
    notices.show(isSound ? 'done' : 'warning', WORDS.opened(name), details.flat());
  }

  #close(): void {
    this.#host.notices.clear();
    this.#reader.showOwnScene();
    this.leave(false);
  }
}
