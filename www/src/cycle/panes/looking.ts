// The controls that change how the picture is looked at, and nothing of the work.
import { type Bitmap, PaletteCycle } from 'retroraster';
import { type Controls, times } from '../../shell/controls';
import { FLOW_WORDS } from '../flow-words';
import type { Studio } from '../studio';
import { MOST_ZOOM } from '../view/viewfinder';
import { readColors } from '../work/read-painting';
import type { Work } from '../work/work';

async function originalOf({ base, source }: Work): Promise<Bitmap> {
  if (source) return readColors(source, source.longestSide);
  const still = new PaletteCycle({ ...base, ranges: [] });
  still.render();
  const bitmap = { width: base.width, height: base.height, data: still.data.slice() };
  still.free();
  return bitmap;
}

/** Adds them, and gives a function that moves the zoom's slider. */
export function addLooking(group: Controls, { desk, easel, screen, panes, notices }: Studio): (zoom: number) => void {
  let wanted: Work['base'] | undefined;
  async function showOriginal(isOn: boolean): Promise<void> {
    const { work } = desk;
    const base = isOn && desk.shown.work === work ? work.base : undefined;
    if (base === wanted) return;
    wanted = base;
    easel.original = undefined;
    const bitmap = base && (await originalOf(work).catch((fault) => notices.failed(FLOW_WORDS.original, fault)));
    if (bitmap && base === wanted) easel.original = bitmap;
  }
  const indices = group.toggle({
    label: FLOW_WORDS.indices,
    value: false,
    apply: (showsIndices) => Object.assign(easel, { showsIndices }),
  });
  const original = group.toggle({ label: FLOW_WORDS.original, value: false, apply: showOriginal });
  group.pair(indices, original);
  const zoom = group.slider({
    label: FLOW_WORDS.zoom,
    min: 0,
    max: Math.log2(MOST_ZOOM),
    step: 0.25,
    value: 0,
    format: (doublings) => times(2 ** doublings),
    apply: (doublings) => Object.assign(screen, { zoom: 2 ** doublings }),
  });

  let { sheet } = desk;
  desk.listen(() => {
    if (sheet !== desk.sheet) zoom.value = 0;
    sheet = desk.sheet;
    showOriginal(original.value);
  });
  // With their switches out of sight, they would only puzzle.
  panes.listen(() => {
    if (group.element.hidden) indices.value = original.value = false;
  });
  return (factor) => Object.assign(zoom, { value: Math.log2(factor) });
}
