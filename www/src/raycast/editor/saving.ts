// The editor's buttons that save.
import type { Controls } from '../../shell/controls';
import { download } from '../../shell/dom';
import type { Notices } from '../../shell/notices';
import { Refusal } from '../../shell/refusal';
import { type Folder, saveZip } from '../../shell/zip';
import type { Bench } from './bench';
import { writeCub } from './cub-file';
import { hasMarks } from './draft';
import { writeTiled } from './tiled-map';
import { WORDS } from './words';

/** A map with no other files is saved as it is. Gives the saved file's name. */
function save(name: string, folder: Folder): string {
  const [[path, text], ...others] = Object.entries(folder);
  if (others.length > 0) saveZip(name, folder);
  else download(path, new TextEncoder().encode(String(text)), 'text/plain');
  return others.length > 0 ? `${name}.zip` : path;
}

export function addSaving(controls: Controls, bench: Bench, notices: Notices): void {
  const hasErrors = () => bench.verdict.faults.some(({ isMild }) => !isMild);
  const guarded = (job: () => unknown) => () =>
    bench.judged.then(job).catch((fault) => notices.failed(WORDS.unsaved, fault));

  async function saveTiled(): Promise<void> {
    const { draft, built } = bench;
    if (!built || hasErrors()) throw new Refusal(WORDS.mendFirst);
    notices.show('done', WORDS.saved(save('level-tiled', await writeTiled(draft, built))), [WORDS.reopen]);
    bench.markFiled(draft);
  }

  function saveCub(): void {
    const headline = WORDS.saved(save('level-cub', writeCub(bench.draft)));
    notices.show(hasErrors() ? 'warning' : 'done', headline, [hasErrors() ? WORDS.savedFaulty : WORDS.reopen]);
    if (!hasMarks(bench.draft)) bench.markFiled(bench.draft);
  }

  const anyway = { label: WORDS.saveAnyway, action: guarded(saveCub) };
  controls.button(WORDS.saveTiled, guarded(saveTiled));
  controls.button(
    WORDS.saveCub,
    guarded(() =>
      hasMarks(bench.draft) ? notices.show('warning', WORDS.doesNotFit, [WORDS.cubLacks], anyway) : saveCub(),
    ),
  );
}
