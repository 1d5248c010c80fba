// The tools that select a region's pixels and draw its arrow.
import type { FlowDirection } from 'retroraster/paint';
import { bearing, distance, type Point } from '../../math';
import type { Controls } from '../../shell/controls';
import { button, element, fill } from '../../shell/dom';
import { FLOW_WORDS, TOOLS } from '../flow-words';
import type { Studio } from '../studio';
import { trace } from '../view/overlay';
import type { Tool } from '../view/screen';
import { combined, drawnRuns, isEmpty, type Runs, wandRuns } from '../work/mask';
import { MOST_REGIONS, type Motion, withRegion } from '../work/work';
import { usualDirection } from './region';

type ToolName = keyof typeof TOOLS;

const CURVE_POINTS = 12;

/** A tap is a point to flow out from, a nearly straight stroke a line, and any other a curve without the hand's shake. */
function directionOf(places: Point[], isTap: boolean): FlowDirection {
  const [start, end] = [places[0], places[places.length - 1]];
  const length = places.reduce((sum, place, at) => sum + distance(place, places[at - 1] ?? place), 0);
  if (isTap || length === 0) return { from: start };
  const offLine = (place: Point) =>
    Math.abs(Math.sin(bearing(start, place) - bearing(start, end))) * distance(start, place);
  const isStraight = distance(start, end) > length / 2 && places.every((place) => offLine(place) < length / 16);
  if (isStraight) return { path: [start, end] };
  const path = [start];
  for (const place of places) if (distance(place, path[path.length - 1]) >= length / CURVE_POINTS) path.push(place);
  return path.length > 1 ? { path } : { from: start };
}

/** `motion` is how a new region moves. */
export function addTools(group: Controls, { desk, screen, panes, notices }: Studio, motion: () => Motion): void {
  function select(runs: Runs): void {
    const { work, region } = desk;
    if (isEmpty(runs)) return;
    if (region) desk.edit(withRegion(work, region.id, { mask: combined(region.mask, runs, work.base, !erases.value) }));
    else if (erases.value) notices.show('done', FLOW_WORDS.nothingToErase);
    else if (work.regions.length >= MOST_REGIONS) notices.show('warning', FLOW_WORDS.tooManyRegions(MOST_REGIONS));
    else {
      const id = Math.max(0, ...work.regions.map((each) => each.id)) + 1;
      const direction = usualDirection(motion().preset, runs, work.base);
      desk.edit({ ...work, regions: [...work.regions, { ...motion(), id, mask: runs, direction, touches: [] }] });
      desk.choose(id);
    }
  }

  const selectDrawn = (places: Point[], lineWidth?: number) =>
    select(
      drawnRuns(desk.work.base, (pen) => {
        trace(pen, places);
        if (lineWidth) Object.assign(pen, { lineWidth }).stroke();
        else pen.fill();
      }),
    );
  const tools: Record<ToolName, Tool | undefined> = {
    brush: {
      looksLike: 'brush',
      get width() {
        return size.value;
      },
      // On the middles of pixels, so that the thinnest brush leaves no gaps.
      finish: (places) =>
        selectDrawn(
          places.map(({ x, y }) => ({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 })),
          size.value,
        ),
    },
    lasso: { looksLike: 'lasso', finish: (places) => selectDrawn(places) },
    wand: {
      looksLike: 'nothing',
      finish([{ x, y }]) {
        const { base } = desk.work;
        if (x < 0 || y < 0 || x >= base.width || y >= base.height) return;
        select(wandRuns(base, Math.floor(y) * base.width + Math.floor(x), reach.value));
      },
    },
    arrow: {
      looksLike: 'arrow',
      finish(places, isTap) {
        if (desk.region) desk.edit(withRegion(desk.work, desk.region.id, { direction: directionOf(places, isTap) }));
        else notices.show('done', FLOW_WORDS.selectFirst);
      },
    },
    move: undefined,
  };

  let inHand: ToolName = 'lasso';
  const buttons = (Object.keys(TOOLS) as ToolName[]).map(
    (name) => [name, button(TOOLS[name].label, () => take(name))] as const,
  );
  const hint = element('p', { class: 'hint' });
  group.element.append(element('div', { class: 'tool-row' }, ...buttons.map(([, each]) => each)), hint);
  const size = group.slider({ label: FLOW_WORDS.brushSize, min: 1, max: 128, step: 1, value: 12 });
  const reach = group.slider({ label: FLOW_WORDS.tolerance, min: 0, max: 200, step: 5, value: 50 });
  const erases = group.toggle({ label: FLOW_WORDS.erase, value: false });
  const outlines = group.toggle({
    label: FLOW_WORDS.outline,
    value: true,
    apply: (isOn) => Object.assign(screen, { showsRegion: isOn && panes.current === 'flow' }),
  });
  group.pair(erases, outlines);

  const layer = group.list(FLOW_WORDS.layer);
  const useLayer = button(FLOW_WORDS.useLayer, () => {
    const { layers, base } = desk.work;
    select(layers[layer.select.selectedIndex - 1]?.mask ?? [0, base.indices.length]);
  });
  layer.row.append(useLayer);
  let listed: unknown;
  desk.listen(() => {
    const names = desk.work.layers.map(({ name }) => element('option', {}, name));
    if (listed !== desk.work.layers) fill(layer.select, element('option', {}, FLOW_WORDS.wholePicture), ...names);
    listed = desk.work.layers;
    if (desk.region) return;
    // With no region there is nothing to erase from, and nothing to point.
    erases.value = false;
    if (inHand === 'arrow') take('lasso');
  });

  function take(name: ToolName): void {
    inHand = name;
    for (const [own, each] of buttons) each.ariaPressed = String(own === name);
    fill(hint, TOOLS[name].hint);
    size.row.hidden = name !== 'brush';
    reach.row.hidden = name !== 'wand';
    screen.tool = panes.current === 'flow' ? tools[name] : undefined;
    screen.showsRegion = panes.current === 'flow' && outlines.value;
  }
  panes.listen(() => take(inHand));
}
