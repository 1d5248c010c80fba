import type { Level } from 'retroraster';
import { element, fill } from '../shell/dom';
import { baseName, bytesOf, readerFor, type VisitorFile } from '../shell/files';
import type { Words } from '../shell/language';
import { Refusal, reasonOf } from '../shell/notices';
import type { Host } from '../shell/tab';
import { WORDS } from './words';

const isScene = ({ path }: VisitorFile) => /\.cub$/i.test(path);
/** Students keep maps that are meant to fail beside their good ones. */
const isMeantToFail = ({ path }: VisitorFile) => /bad|invalid|error|wrong|fail/i.test(path);
const MOST_TRIES = 20;

function withoutSharedFolders(files: VisitorFile[]): string[] {
  const paths = files.map(({ path }) => path.split('/'));
  const isShared = (depth: number) =>
    paths.every((parts) => depth < parts.length - 1 && parts[depth] === paths[0][depth]);
  let depth = 0;
  while (paths.length > 0 && isShared(depth)) depth++;
  return paths.map((parts) => parts.slice(depth).join('/'));
}

/** The visitor's .cub files and textures, with the controls that choose a map and how it is read. */
export class VisitorLevels {
  readonly #host: Host;
  readonly #show: (level: Level | null) => void;
  readonly #list = element('select', { id: 'visitor-map' });
  readonly #listRow = element(
    'div',
    { class: 'control choice' },
    element('label', { for: 'visitor-map' }, WORDS.map),
    this.#list,
  );
  readonly #back: HTMLElement;
  readonly #strict;
  readonly #facing;
  #files: VisitorFile[] = [];
  #scenes: VisitorFile[] = [];
  #loads = 0;

  /** `show` gets each level that loads, and `null` when the visitor goes back to the built-in one. */
  constructor(host: Host, show: (level: Level | null) => void) {
    this.#host = host;
    this.#show = show;
    const reload = () => this.#scenes.length > 0 && this.#load();
    this.#back = host.files.button(WORDS.back, () => {
      this.#loads++;
      this.#offer([]);
      show(null);
      host.notices.clear();
    });
    host.files.element.append(this.#listRow);
    this.#strict = host.files.toggle({ key: 'strict', label: WORDS.strict, value: false, apply: reload });
    this.#facing = host.files.toggle({ key: 'facing', label: WORDS.facing, value: false, apply: reload });
    this.#list.addEventListener('change', reload);
    this.#offer([]);
  }

  /** The name of the chosen map, and the options that it is read with. */
  get chosen() {
    const options = { strict: this.#strict.value, walls: this.#facing.value ? 'facing' : 'looking' } as const;
    return { name: baseName(this.#scenes[this.#list.selectedIndex]?.path ?? 'maze.cub'), options };
  }

  /** Earlier files stay, so that a map and its textures may come in separate drops, in either order. */
  async open(dropped: VisitorFile[]): Promise<void> {
    const paths = new Set(dropped.map(({ path }) => path));
    this.#files = [...dropped, ...this.#files.filter(({ path }) => !paths.has(path))];
    const scenes = dropped.filter(isScene);
    scenes.sort((a, b) => Number(isMeantToFail(a)) - Number(isMeantToFail(b)) || a.path.localeCompare(b.path));
    if (scenes.length > 0) this.#offer(scenes);
    if (this.#scenes.length === 0) throw new Refusal(WORDS.noScene);
    if (scenes.length > 1) this.#list.selectedIndex = await this.#firstSound();
    await this.#load(scenes.length > 1 ? [WORDS.severalMaps(scenes.length)] : []);
  }

  #offer(scenes: VisitorFile[]): void {
    this.#scenes = scenes;
    fill(this.#list, ...withoutSharedFolders(scenes).map((path) => element('option', {}, path)));
    this.#listRow.hidden = scenes.length < 2;
    this.#back.hidden = scenes.length === 0;
  }

  async #firstSound(): Promise<number> {
    const { parseCub } = await import('retroraster/formats');
    for (const [index, scene] of this.#scenes.slice(0, MOST_TRIES).entries()) {
      if (
        await bytesOf(scene)
          .then(parseCub)
          .catch(() => null)
      )
        return index;
    }
    return 0;
  }

  async #load(remarks: Words[] = []): Promise<void> {
    const { notices, refreshCode } = this.#host;
    const scene = this.#scenes[this.#list.selectedIndex];
    const { name, options } = this.chosen;
    const turn = ++this.#loads;
    try {
      const { loadCub } = await import('retroraster/formats');
      const { level, warnings } = await loadCub(await bytesOf(scene), readerFor(this.#files, scene.path), options);
      if (turn !== this.#loads) return;
      this.#show(level);
      const hint = warnings.some(({ code }) => code === 'missing-file') ? [WORDS.addTextures] : [];
      notices.opened(name, [...hint, ...warnings.map(reasonOf)], remarks);
    } catch (fault) {
      if (turn === this.#loads) notices.refused(name, fault);
    }
    refreshCode();
  }
}
