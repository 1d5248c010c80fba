// Which picture is on the desk: one of the page's scenes, a file, or a work that the browser has kept.
import { type Controls, LABELS } from '../../shell/controls';
import { element, fill } from '../../shell/dom';
import { isPicture, type VisitorFile } from '../../shell/files';
import { Opener } from '../../shell/opener';
import type { Host } from '../../shell/tab';
import { SCENE_IDS, SCENES, type SceneId, SUNSET_WIDTH, sceneWork } from '../scenes';
import type { Studio } from '../studio';
import { WORDS } from '../words';
import { readWork } from '../work/read-painting';
import { Sheet } from '../work/sheet';
import { titleOf, withBase } from '../work/work';

const WHEN = new Intl.DateTimeFormat(undefined, {
  month: 'numeric',
  day: 'numeric',
  hour: 'numeric',
  minute: 'numeric',
});

/** Adds the controls, and puts back on the desk what was there when the page was left. */
export async function addGallery(
  group: Controls,
  host: Host,
  { desk, notices, progress, panes }: Studio,
): Promise<Opener> {
  const { keeper } = desk;
  const last = await keeper.resume().catch(() => undefined);
  /** So that a look at another file of the list loses nothing. */
  const sheetsOfFiles = new WeakMap<VisitorFile, Sheet>();
  const keptNote = () =>
    desk.sheet.isEdited && !keeper.isAtRisk(desk.sheet) ? [WORDS.keptAs(titleOf(desk.work))] : [];

  function open(sheet: Sheet): void {
    const notes = keptNote();
    desk.open(sheet);
    if (notes.length > 0) notices.show('done', notes[0]);
  }
  const sheetOf = (id: SceneId) => new Sheet(sceneWork(id, width.value));
  async function choose(id: string): Promise<void> {
    const sheet = SCENE_IDS.includes(id as SceneId) ? sheetOf(id as SceneId) : await keeper.find(id);
    notices.clear();
    if (sheet) open(sheet);
    else notices.show('warning', WORDS.gone);
    opener.leave(!desk.work.scene);
  }
  const tryChoosing = (id: string) => choose(id).catch((fault) => notices.failed(WORDS.notOpened, fault));

  const opener = new Opener(host, {
    back: WORDS.back,
    showOwnScene: () => open(sheetOf('sunset')),
    roleOf: (file) => (isPicture(file) || /\.js(on)?$/i.test(file.path) ? 'picture' : 'unknown'),
    async read(file) {
      const { work, warnings } = await readWork(file, progress);
      const sheet = sheetsOfFiles.get(file) ?? new Sheet(work);
      const { base, regions, source } = sheet.work;
      const isStill = base.ranges.length + regions.length === 0;
      const remarks = [
        ...(source ? [WORDS.reduced(base.palette.length / 4, base.width, base.height)] : []),
        ...(isStill ? [WORDS.noRanges] : []),
        ...(sheet === desk.sheet ? [] : keptNote()),
      ];
      const show = () => {
        sheetsOfFiles.set(file, sheet);
        desk.open(sheet);
        panes.show('play');
      };
      return { show, warnings, remarks };
    },
  });

  let hasStarted = false;
  const isVisitors = () => hasStarted && !desk.isTelling;
  const list = group.list(WORDS.scene);
  list.select.addEventListener('change', () => tryChoosing(list.select.value));
  const scene = group.unseen<SceneId>(
    { key: 'scene', value: 'sunset', apply: (id) => isVisitors() && tryChoosing(id) },
    SCENE_IDS,
  );
  const width = group.choice({
    key: 'width',
    label: LABELS.resolution,
    value: SUNSET_WIDTH,
    choices: [1, 2, 3].map((detail) => [SUNSET_WIDTH * detail, `${SUNSET_WIDTH * detail}×${120 * detail}`]),
    apply(value) {
      if (!isVisitors() || desk.work.scene !== 'sunset') return;
      const fresh = sceneWork('sunset', value);
      const { width, height, indices } = fresh.base;
      if (desk.sheet.isEdited) desk.edit(withBase(desk.work, { ...desk.work.base, width, height, indices }));
      else desk.open(new Sheet(fresh));
    },
  });
  const discard = group.button(WORDS.discard, () => {
    const { sheet, work } = desk;
    if (!notices.confirm(WORDS.reallyDiscard(titleOf(work)))) return;
    keeper.delete(sheet);
    desk.open(sheetOf(scene.value));
    notices.clear();
    opener.leave(false);
  });

  // An address that names another scene is a link to that scene.
  desk.open(last && (last.work.scene ?? 'sunset') === scene.value ? last : sheetOf(scene.value));
  opener.leave(!desk.work.scene);
  let listed = '';
  desk.listen(() => {
    const { work, sheet } = desk;
    const shown = sheet.listing?.id ?? (sheet.isEdited ? '' : (work.scene ?? ''));
    const works = keeper.listings.map(({ id, name, time }) => [id, `${name} · ${WHEN.format(time)}`]);
    if (!shown) works.unshift(['', work.name]);
    if (listed !== JSON.stringify(works)) {
      const options = works.map(([value, name]) => element('option', { value }, name));
      const scenes = SCENE_IDS.map((value) => element('option', { value }, SCENES[value].name));
      fill(
        list.select,
        ...scenes,
        ...(works.length > 0 ? [element('optgroup', { label: WORDS.yourWork }, ...options)] : []),
      );
      listed = JSON.stringify(works);
    }
    list.select.value = shown;
    scene.value = SCENE_IDS.find((id) => id === work.scene) ?? 'sunset';
    width.row.hidden = work.scene !== 'sunset';
    if (!width.row.hidden) width.value = work.base.width;
    discard.hidden = !sheet.isEdited;
  });
  hasStarted = true;
  return opener;
}
