// The controls of the painting under the regions: how it is reduced, and putting a newer one in its place.
import type { Controls } from '../../shell/controls';
import { entriesOf } from '../ranges';
import type { Studio } from '../studio';
import { WORDS } from '../words';
import { readWork, reduce, USUAL_REDUCTION } from '../work/read-painting';
import { colorOf, withHoursOf } from '../work/recolor';
import { type Painting, type Reduction, type Work, withBase } from '../work/work';

/** The work on another version of its painting. Its ranges stay wherever their entries have the same colours. */
function repainted(work: Work, painting: Painting): Work {
  const { base } = work;
  const isAsBefore = (entry: number) => `${colorOf(painting.palette, entry)}` === `${colorOf(base.palette, entry)}`;
  const kept = base.ranges.filter((range) => entriesOf(range).every(isAsBefore));
  const ranges = painting.ranges.length > 0 ? painting.ranges : kept;
  return { ...withBase(work, withHoursOf(base, { ...painting, ranges })), scene: undefined, names: undefined };
}

export function addSource(group: Controls, { desk, notices, progress }: Studio): void {
  const lossesSince = (before: Work) =>
    desk.work.base.ranges.length < before.base.ranges.length ? [WORDS.rangesLeft] : [];

  let latest: Reduction | undefined;
  async function reduceAgain(): Promise<void> {
    const before = desk.work;
    const { source } = before;
    if (!source) return;
    const reduction = { colors: colors.value, longestSide: side.value };
    latest = reduction;
    try {
      const isDone = await desk.editLater(async () => {
        const painting = await reduce(source, reduction, progress);
        return (work) =>
          latest === reduction ? { ...repainted(work, painting), source: { ...source, ...reduction } } : work;
      });
      const losses = lossesSince(before);
      if (isDone && losses.length > 0) notices.show('warning', losses[0]);
    } catch (fault) {
      notices.failed(WORDS.notOpened, fault);
    }
  }
  const choiceOf = (name: keyof Reduction, values: number[]) =>
    group.choice({
      label: WORDS[name],
      value: USUAL_REDUCTION[name],
      choices: values.map((value) => [value, String(value)]),
    });
  const colors = choiceOf('colors', [16, 32, 48, 64, 96, 128, 192, 256]);
  const side = choiceOf('longestSide', [160, 320, 480, 640, 960, 1280, 1920, 4096]);
  for (const { row } of [colors, side]) row.addEventListener('change', reduceAgain);

  group.picker(WORDS.update, {}, async ([file]) => {
    const before = desk.work;
    try {
      const isDone = await desk.editLater(async () => {
        const reduction = { colors: colors.value, longestSide: side.value };
        const { base, source, layers } = (await readWork({ path: file.name, file }, progress, reduction)).work;
        return (work) => ({ ...repainted(work, base), source, layers });
      });
      const losses = lossesSince(before);
      if (isDone) notices.show(losses.length > 0 ? 'warning' : 'done', WORDS.updated(file.name), losses);
    } catch (fault) {
      notices.failed(WORDS.notImported(file.name), fault);
    }
  });

  let shown: Work['source'];
  desk.listen(() => {
    const { source } = desk.work;
    colors.row.hidden = side.row.hidden = !source;
    if (source !== shown) ({ colors: colors.value, longestSide: side.value } = source ?? USUAL_REDUCTION);
    shown = source;
  });
}
