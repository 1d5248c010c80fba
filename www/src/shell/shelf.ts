import type { VisitorFile } from './files';
import { findExactly, findLikeliest, isLoose, roughName } from './paths';

/** The file that answers a path in a map. */
export interface Finding {
  path: string;
  file: VisitorFile;
  /**
   * Any but `exact` is a stand-in: a `loose` one has the right name and came with no folder, a `similar` one has
   * another folder or spelling, and an `earlier` one belongs to an earlier map.
   */
  match: 'exact' | 'loose' | 'similar' | 'earlier';
}

/** The files of one drop. */
class Lot {
  /** Whether it belongs to a map. If not, the next map may be the one that it was dropped for. */
  isClaimed = false;
  readonly folders = new Set<string>();
  readonly #byName = new Map<string, VisitorFile[]>();

  constructor(files: readonly VisitorFile[]) {
    for (const file of files) {
      const name = roughName(file.path);
      if (!this.#byName.has(name)) this.#byName.set(name, []);
      this.#byName.get(name)?.push(file);
      const parts = file.path.normalize().split('/');
      for (let depth = 1; depth < parts.length; depth++) this.folders.add(parts.slice(0, depth).join('/'));
    }
  }

  named(path: string): VisitorFile[] {
    return this.#byName.get(roughName(path)) ?? [];
  }
}

/** Every file that a tab has been given, so that a map and the files that it names may come in any order. */
export class Shelf {
  /** The drops of the present project, and those of earlier ones. The newest come first. */
  #present: Lot[] = [];
  #earlier: Lot[] = [];

  /** A drop that has maps starts a new project, with whatever was dropped just before and no map has used. */
  add(files: readonly VisitorFile[], hasMaps: boolean): void {
    this.#present.unshift(new Lot(files));
    if (!hasMaps) return;
    this.#earlier = [...this.#present.filter((lot) => lot.isClaimed), ...this.#earlier];
    this.#present = this.#present.filter((lot) => !lot.isClaimed);
    for (const lot of this.#present) lot.isClaimed = true;
  }

  /** The best answer to a path in the map `owner`. With `prefersExact`, no newer file displaces the right one. */
  find(owner: string, path: string, prefersExact: boolean): Finding | undefined {
    const lots = this.#present.filter((lot) => lot.named(path).length > 0);
    if (lots.length === 0) {
      const leftOver = this.#earlier.flatMap((lot) => lot.named(path));
      const file = findLikeliest(leftOver, owner, path);
      return file && { path, file, match: 'earlier' };
    }
    // A file that is dropped by itself is a new version of its namesakes.
    const isUpdate = !prefersExact && lots[0].named(path).every(isLoose);
    const named = (isUpdate ? lots.slice(0, 1) : lots).flatMap((lot) => lot.named(path));
    const exact = findExactly(named, owner, path, (folder) => this.#present.some((lot) => lot.folders.has(folder)));
    const file = exact ?? findLikeliest(named, owner, path) ?? named[0];
    for (const lot of lots) lot.isClaimed ||= lot.named(path).includes(file);
    if (exact) return { path, file, match: 'exact' };
    const hasRightName = isLoose(file) && path.normalize().endsWith(`/${file.path.normalize()}`);
    return { path, file, match: hasRightName ? 'loose' : 'similar' };
  }
}
