import type { ReadFile } from 'retroraster/formats';
import { bytesOf, formatOf, isPicture, type VisitorFile } from '../shell/files';
import { formats } from '../shell/lazy';
import { reasonOf } from '../shell/notices';
import { Opener, type Reading, type Role } from '../shell/opener';
import { baseName, isLoose } from '../shell/paths';
import { Refusal } from '../shell/refusal';
import type { Host } from '../shell/tab';
import { tiledRoleOf } from '../shell/tiled-files';
import type { Loaded } from './visitor-place';
import { WORDS } from './words';

async function roleOf(file: VisitorFile): Promise<Role> {
  if (/\.cub$/i.test(file.path)) return 'map';
  if (isPicture(file)) return 'part';
  const inTiled = await tiledRoleOf(file);
  if (inTiled) return inTiled;
  // A map may have the wrong ending. Most of a project's folder, though, is sources, which need not be read.
  const mayBeMap = isLoose(file) || /\.(txt|cub[^/]*)$/i.test(file.path);
  return mayBeMap && (await formatOf(file)) === 'cub' ? 'map' : 'unknown';
}

/** The visitor's .cub and Tiled maps with their files, and the controls that choose a map and how it is read. */
export class VisitorLevels {
  readonly opener: Opener;
  readonly #show: (loaded: Loaded | null) => void;
  readonly #strict;
  readonly #facing;
  /** The name of the map on show. */
  name = 'maze.cub';
  isTiled = false;

  /** `show` gets each level that loads, and `null` when the visitor goes back to the built-in one. */
  constructor(host: Host, show: (loaded: Loaded | null) => void) {
    this.#show = show;
    this.opener = new Opener(host, {
      back: WORDS.back,
      showOwnScene: () => this.#enter(null, 'maze.cub'),
      roleOf,
      // Students keep maps that are meant to fail beside their good ones.
      isDoubtful: ({ path }) => /bad|invalid|error|wrong|fail/i.test(path),
      isStrict: () => this.#strict.value,
      read: (file, readFile) => this.#read(file, readFile),
    });
    const apply = () => this.opener.reread();
    this.#strict = host.files.toggle({ key: 'strict', label: WORDS.strict, value: false, apply });
    this.#facing = host.files.toggle({ key: 'facing', label: WORDS.facing, value: false, apply });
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
      return { show: () => this.#enter(tiled, name), warnings: tiled.warnings.map(reasonOf) };
    }
    if (options.strict && !/.\.cub$/.test(name)) throw new Refusal(WORDS.wrongEnding);
    const { loadCub } = await formats();
    const { level, warnings } = await loadCub(await bytesOf(file), readFile, options);
    const remarks = warnings.some(({ code }) => code === 'missing-file') ? [WORDS.addTextures] : [];
    return { show: () => this.#enter({ level }, name), warnings: warnings.map(reasonOf), remarks };
  }

  #enter(loaded: Loaded | null, name: string): void {
    this.#show(loaded);
    this.isTiled = loaded?.camera !== undefined;
    this.name = name;
  }
}
