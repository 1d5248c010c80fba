// The controls that recolour the selected entries, in the palette of the hour on show.
import type { Controls } from '../../shell/controls';
import type { Studio } from '../studio';
import { WORDS } from '../words';
import { clockTime, isSameHour, SUNSET } from '../work/daylight';
import { USUAL_REDUCTION } from '../work/read-painting';
import { readPalette } from '../work/read-palette';
import { type Colors, colorOf, recolored, spread, withoutHour } from '../work/recolor';
import { hexOf, type Swatches } from './swatches';

export function addColors(group: Controls, { desk, easel, notices }: Studio, swatches: Swatches): void {
  const recolor = (colors: Colors, kind?: string) =>
    desk.edit(recolored({ ...desk.shown, work: desk.work }, easel.hour, colors), kind);
  const each = (color: (entry: number) => number[]) => new Map(swatches.selected.map((entry) => [entry, color(entry)]));

  const { input } = group.field(WORDS.color, { type: 'color' });
  input.addEventListener('input', () => {
    const channels = [1, 3, 5].map((at) => Number.parseInt(input.value.slice(at, at + 2), 16));
    recolor(
      each((entry) => [...channels, easel.cycle.palette[entry * 4 + 3] || 255]),
      `color ${swatches.selected}`,
    );
  });
  const even = group.button(WORDS.spread, () => recolor(spread(easel.cycle.palette, swatches.selected)));
  const bright = group.button(WORDS.keepBright, () => recolor(each((entry) => colorOf(easel.picture.palette, entry))));
  group.picker(WORDS.importPalette, {}, async ([file]) => {
    const { base, source = USUAL_REDUCTION } = desk.work;
    try {
      const colors = await readPalette({ path: file.name, file }, base, source.longestSide);
      if (base !== desk.work.base) return;
      recolor(colors);
      notices.show('done', WORDS.imported(file.name, clockTime(easel.hour)), [
        WORDS.entriesSet(colors.size, base.palette.length / 4),
      ]);
    } catch (fault) {
      notices.failed(WORDS.notImported(file.name), fault);
    }
  });
  const reset = group.button(WORDS.resetHour, () => desk.edit(withoutHour(desk.work, easel.hour)));

  // The swatches tell of each change of selection, colour or hour.
  function refresh(): void {
    const [{ selected }, { hour }] = [swatches, easel];
    input.disabled = selected.length === 0;
    if (!input.disabled && desk.shown.work === desk.work)
      input.value = hexOf(colorOf(easel.cycle.palette, selected[0]).slice(0, 3));
    even.disabled = selected.length < 3;
    bright.disabled = input.disabled || hour === SUNSET;
    reset.disabled = hour === SUNSET || !desk.work.base.hours?.some((key) => isSameHour(key.hour, hour));
  }
  swatches.element.addEventListener('change', refresh);
  refresh();
}
