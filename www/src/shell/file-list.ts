import { element, fill } from './dom';
import type { VisitorFile } from './files';
import type { Phrase } from './language';
import { shortPaths } from './paths';

/** A list of the files that came together, as wide as the panel. It shows when there are two or more. */
export class FileList {
  readonly #label = element('label', { for: 'file-list' });
  readonly #select = element('select', { id: 'file-list' });
  readonly element = element('div', { class: 'control file-list', hidden: true }, this.#label, this.#select);
  #files: readonly VisitorFile[] = [];

  constructor(choose: (file: VisitorFile) => void) {
    this.#select.addEventListener('change', () => choose(this.#files[this.#select.selectedIndex]));
  }

  show(label: Phrase, files: readonly VisitorFile[], chosen: VisitorFile): void {
    if (files !== this.#files) fill(this.#select, ...shortPaths(files).map((path) => element('option', {}, path)));
    this.#files = files;
    fill(this.#label, label);
    this.#select.selectedIndex = files.indexOf(chosen);
    this.#select.title = chosen.path;
    this.element.hidden = files.length < 2;
  }

  hide(): void {
    this.element.hidden = true;
  }
}
