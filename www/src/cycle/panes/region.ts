// The controls of the chosen region. With none chosen, they set how the next one will move.
import type { FlowDirection, FlowPreset } from 'retroraster/paint';
import { bearing, modulo, TURN } from '../../math';
import type { Size } from '../../pixel-shape';
import { type Controls, times } from '../../shell/controls';
import { element, fill } from '../../shell/dom';
import { FLOW_WORDS, PRESETS, regionName } from '../flow-words';
import type { Desk } from '../work/desk';
import { middleOf, type Runs } from '../work/mask';
import { type Motion, type Region, USUAL_MOTION, withRegion } from '../work/work';

/** Clockwise from the right. */
const USUAL_DEGREES: Record<FlowPreset, number> = {
  waterfall: 90,
  ripples: 90,
  fire: 270,
  rain: 105,
  snow: 90,
  glitter: 90,
};

function lineThrough(mask: Runs, size: Size, degrees: number): FlowDirection {
  const [{ x, y }, reach, angle] = [
    middleOf(mask, size),
    Math.max(size.width, size.height) / 16,
    (degrees * TURN) / 360,
  ];
  return { path: [-reach, reach].map((far) => ({ x: x + Math.cos(angle) * far, y: y + Math.sin(angle) * far })) };
}

export const usualDirection = (preset: FlowPreset, mask: Runs, size: Size) =>
  lineThrough(mask, size, USUAL_DEGREES[preset]);

function degreesOf(direction: FlowDirection): number | undefined {
  if ('from' in direction) return undefined;
  const degrees = (bearing(direction.path[0], direction.path[direction.path.length - 1]) * 360) / TURN;
  return modulo(Math.round(degrees), 360);
}

const SLIDERS = [
  { name: 'speed', min: 0, max: 4, step: 0.1, format: times },
  { name: 'streak', min: 0.3, max: 4, step: 0.1, format: times },
  { name: 'roughness', min: 0, max: 1, step: 0.05, format: (share: number) => `${Math.round(share * 100)}%` },
  { name: 'strength', min: 0.1, max: 3, step: 0.1, format: times },
  { name: 'ramps', min: 1, max: 16, step: 1, format: (ramps: number) => String(ramps * 8) },
] as const;

/** Adds them, and gives a function that tells how a new region moves. */
export function addRegionControls(group: Controls, desk: Desk): () => Motion {
  let next = USUAL_MOTION;
  function amend(change: Partial<Motion>, kind?: string, more?: (region: Region) => Partial<Region>): void {
    const { region, work, isTelling } = desk;
    if (region) desk.edit(withRegion(work, region.id, { ...change, ...more?.(region) }), kind);
    else if (!isTelling) next = { ...next, ...change };
  }
  const aim = (direction: (region: Region) => FlowDirection, kind?: string) =>
    amend({}, kind, (region) => ({ direction: direction(region) }));

  const list = group.list(FLOW_WORDS.region);
  list.select.addEventListener('change', () => desk.choose(Number(list.select.value)));
  const add = group.button(FLOW_WORDS.newRegion, () => desk.choose(undefined));
  const shuffle = group.button(FLOW_WORDS.shuffle, () => amend({}, undefined, ({ seed }) => ({ seed: seed + 1 })));
  const remove = group.button(FLOW_WORDS.removeRegion, () => {
    const { work, region } = desk;
    desk.edit({ ...work, regions: work.regions.filter((each) => each !== region) });
    list.select.focus();
  });
  const preset = group.choice({
    label: FLOW_WORDS.preset,
    value: next.preset,
    choices: PRESETS,
    apply(preset) {
      amend(
        { preset, glows: preset === 'fire', ramps: preset === 'rain' ? 12 : USUAL_MOTION.ramps },
        undefined,
        (old) => {
          // An arrow that the artist has not turned follows the preset: a fire goes up.
          const isUsual =
            'path' in old.direction &&
            old.direction.path.length === 2 &&
            degreesOf(old.direction) === USUAL_DEGREES[old.preset];
          return { touches: [], ...(isUsual && { direction: usualDirection(preset, old.mask, desk.work.base) }) };
        },
      );
      if (!desk.region && !desk.isTelling) desk.choose(undefined);
    },
  });
  const heading = group.slider({
    label: FLOW_WORDS.heading,
    min: 0,
    max: 355,
    step: 5,
    value: USUAL_DEGREES[next.preset],
    format: (degrees) => `${degrees}°`,
    apply: (degrees) => aim(({ mask }) => lineThrough(mask, desk.work.base, degrees), 'heading'),
  });
  const sliders = SLIDERS.map(({ name, ...scale }) =>
    group.slider({
      ...scale,
      label: FLOW_WORDS[name],
      value: next[name],
      apply: (value) => amend({ [name]: value }, name),
    }),
  );
  const outward = group.toggle({
    label: FLOW_WORDS.outward,
    value: false,
    apply: (isOn) =>
      aim(({ mask }) =>
        isOn ? { from: middleOf(mask, desk.work.base) } : lineThrough(mask, desk.work.base, heading.value),
      ),
  });
  const glows = group.toggle({ label: FLOW_WORDS.glows, value: next.glows, apply: (isOn) => amend({ glows: isOn }) });
  group.pair(outward, glows);

  let listed = '';
  desk.listen(() => {
    const { region, work } = desk;
    const names = work.regions.map((each) => [each.id, regionName(each)] as const);
    if (listed !== JSON.stringify(names)) {
      const options = [...names, [0, FLOW_WORDS.nextRegion] as const].map(([value, name]) =>
        element('option', { value }, name),
      );
      fill(list.select, ...options);
      listed = JSON.stringify(names);
    }
    list.select.value = String(region?.id ?? 0);
    const motion = region ?? next;
    preset.value = motion.preset;
    glows.value = motion.glows;
    for (const [at, { name }] of SLIDERS.entries()) sliders[at].value = motion[name];
    outward.value = region !== undefined && 'from' in region.direction;
    heading.value = (region && degreesOf(region.direction)) ?? USUAL_DEGREES[motion.preset];
    const inputs = [heading, outward].flatMap(({ row }) => [...row.querySelectorAll('input')]);
    for (const control of [add, shuffle, remove, ...inputs]) control.disabled = !region;
  });
  return () => next;
}
