import type { ReadFile } from 'retroraster/formats';
import { bytesOf, formatOf, isPicture, type VisitorFile } from '../shell/files';
import { formats } from '../shell/lazy';
import { type Offer, reasonOf } from '../shell/notices';
import { Opener, type Reading, type Role } from '../shell/opener';
import { baseName, isLoose } from '../shell/paths';
import { Refusal } from '../shell/refusal';
import type { Host } from '../shell/tab';
import { tiledRoleOf } from '../shell/tiled-files';
import type { Editor } from './editor/editor';
import type { Loaded } from './visitor-place';
import { WORDS } from './words';

type Source = [VisitorFile, ReadFile];

async function roleOf(file: VisitorFile): Promise<Role> {
  if (/\.cub$/i.test(file.path)) return 'map';
  if (isPicture(file)) return 'part';
  const inTiled = await tiledRoleOf(file);
  if (inTiled) return inTiled;
  // A map may have the wrong ending. Most of a project's folder, though, is sources, which need not be read.
  const mayBeMap = isLoose(file) || /\.(txt|cub[^/]*)$/i.test(file.path);
  return mayBeMap && (await formatOf(file)) === 'cub' ? 'map' : 'unknown';
}

/** The visitor's .cub and Tiled maps with their files, the controls that say how they are read, and the way to the editor. */
export class VisitorLevels {
  /** It is there once its drawer has been opened. */
  editor: Editor | undefined;
  readonly opener: Opener;
  readonly #host: Host;
  readonly #show: (loaded: Loaded | null) => void;
  readonly #strict;
  readonly #facing;
  readonly #editButton: HTMLElement;
  /** The .cub files, and the Tiled maps that the editor has saved. */
  readonly #editable = new WeakSet<VisitorFile>();
  /** The map on show, if it can be edited and is not in the editor. */
  #last: Source | undefined;

  /** `show` gets each level that loads, and `null` when the visitor goes back to the built-in one. */
  constructor(host: Host, show: (loaded: Loaded | null) => void) {
    [this.#host, this.#show] = [host, show];
    this.opener = new Opener(host, {
      back: WORDS.back,
      showOwnScene: () => {
        this.#leaveEditor();
        [this.#last, this.#editButton.hidden] = [undefined, true];
        show(null);
      },
      roleOf,
      // Students keep maps that are meant to fail beside their good ones.
      isDoubtful: ({ path }) => /bad|invalid|error|wrong|fail/i.test(path),
      isStrict: () => this.#strict.value,
      read: (file, readFile) => this.#read(file, readFile),
      settled: (...outcome) => this.#offerToEdit(...outcome),
    });
    this.#editButton = host.files.button(WORDS.edit, () => this.#edit(this.#last));
    this.#editButton.hidden = true;
    const apply = () => (this.editor?.bench.isOpen ? this.editor.bench.judge() : this.opener.reread());
    this.#strict = host.files.toggle({ key: 'strict', label: WORDS.strict, value: false, apply });
    this.#facing = host.files.toggle({ key: 'facing', label: WORDS.facing, value: false, apply });
  }

  /** Pictures alone go to the editor while that is open. */
  open(files: VisitorFile[]): Promise<void> {
    return this.editor?.bench.isOpen && files.every(isPicture)
      ? this.editor.takeTextures(files)
      : this.opener.open(files);
  }

  /** Shows a level that is no file's. */
  showBuilt(loaded: Loaded): void {
    this.#show(loaded);
    this.opener.leave(true);
    this.#editButton.hidden = true;
    const last = this.#last;
    this.#last = undefined;
    if (last)
      this.#host.notices.show('warning', WORDS.notThatMap(baseName(last[0].path)), [], {
        label: WORDS.editThat,
        action: () => this.#edit(last),
      });
  }

  /** How maps are read. */
  get options() {
    return { strict: this.#strict.value, walls: this.#facing.value ? 'facing' : 'looking' } as const;
  }

  async #read(file: VisitorFile, readFile: ReadFile): Promise<Reading> {
    const { options } = this;
    const name = baseName(file.path);
    if ((await roleOf(file)) !== 'map') throw new Refusal(WORDS.notAScene);
    if (await tiledRoleOf(file)) {
      const tiled = await (await formats()).loadTiledLevel(await bytesOf(file), readFile);
      if (tiled.properties.editor) this.#editable.add(file);
      return { show: () => this.#show(tiled), warnings: tiled.warnings.map(reasonOf) };
    }
    this.#editable.add(file);
    if (options.strict && !/.\.cub$/.test(name)) throw new Refusal(WORDS.wrongEnding);
    const { loadCub } = await formats();
    const { level, warnings } = await loadCub(await bytesOf(file), readFile, options);
    const remarks = warnings.some(({ code }) => code === 'missing-file') ? [WORDS.addTextures] : [];
    return { show: () => this.#show({ level }), warnings: warnings.map(reasonOf), remarks };
  }

  /** A map that opens goes straight to an editor that is open. One that is refused changes nothing by itself. */
  #offerToEdit(file: VisitorFile, readFile: ReadFile, isOpen: boolean): Offer | undefined {
    const last: Source | undefined = this.#editable.has(file) && file.file.size > 0 ? [file, readFile] : undefined;
    const isEditing = this.editor?.bench.isOpen;
    this.#last = isEditing ? undefined : last;
    this.#editButton.hidden = !this.#last;
    if (isEditing && isOpen && last) this.editor?.take(...last).then((isTaken) => isTaken || this.#leaveEditor());
    else if (isOpen) this.#leaveEditor();
    return last && { label: WORDS.showOnMap, action: () => this.#edit(last) };
  }

  async #edit(source: Source | undefined): Promise<void> {
    this.#last = undefined;
    this.#host.notices.clear();
    await this.#host.showDrawer('build');
    if (source) await this.editor?.take(...source);
  }

  #leaveEditor(): void {
    if (this.editor?.bench.isOpen) this.#host.showDrawer('');
  }
}
