import { type Controls, LABELS, times } from '../shell/controls';
import { EXPLAIN } from '../shell/drawers';
import type { Host, Scene, Tab } from '../shell/tab';
import { cycleProgram } from './code';
import { FLOW_WORDS } from './flow-words';
import { addColors } from './panes/colors';
import { Editor } from './panes/editor';
import { addGallery } from './panes/gallery';
import { addLooking } from './panes/looking';
import { type Pane, Panes } from './panes/panes';
import { addRegionControls } from './panes/region';
import { addSource } from './panes/source';
import type { Strip } from './panes/strip';
import { addTools } from './panes/tools';
import { addSaving } from './save/saving';
import type { Studio } from './studio';
import { Easel } from './view/easel';
import { Progress } from './view/progress';
import { Screen } from './view/screen';
import { ABOUT, WORDS } from './words';
import { clockTime, MIDNIGHT, NOON, SUNSET } from './work/daylight';
import { Desk } from './work/desk';
import { Sheet } from './work/sheet';
import { workOn } from './work/work';

/** What lies on the desk until the address and the store have said what to show. */
const BLANK = { width: 1, height: 1, indices: new Uint8Array(1), palette: new Uint8Array(4), ranges: [] };

function addPlayback(group: Controls, easel: Easel, strip: Strip): void {
  const set = (property: 'playing' | 'speed' | 'blend') => (value: boolean | number) =>
    Object.assign(easel.cycle, { [property]: value });
  group.pair(
    group.toggle({ key: 'cycling', label: WORDS.cycling, value: true, apply: set('playing') }),
    group.toggle({ key: 'blend', label: WORDS.blend, value: false, apply: set('blend') }),
  );
  group.slider({
    key: 'speed',
    label: LABELS.speed,
    min: 0,
    max: 4,
    step: 0.1,
    value: 1,
    format: times,
    apply: set('speed'),
  });
  group.toggle({
    key: 'strip',
    label: WORDS.strip,
    value: true,
    apply(isOn) {
      strip.element.hidden = !isOn;
      strip.isBlank = true;
    },
  });
}

async function start(host: Host): Promise<Scene> {
  const { below, canvas, controls, notices, refreshCode } = host;
  const progress = new Progress();
  canvas.after(progress.element);
  const desk = new Desk(new Sheet(workOn(BLANK, '')), notices, progress);
  const easel = new Easel(desk.shown.picture);
  desk.listen(() => {
    easel.picture = desk.shown.picture;
    refreshCode();
  });
  const panes = new Panes(desk);
  const screen = new Screen(host, desk, easel, {
    picked(entry) {
      if (panes.current === 'flow') return;
      panes.show('palette');
      editor.swatches.toggle(entry);
    },
    zoomed: (zoom) => showZoom(zoom),
  });
  const studio: Studio = { desk, easel, screen, panes, notices, progress };

  controls.element.classList.add('studio');
  controls.element.append(panes.element);
  const groupIn = (title: Parameters<Controls['group']>[0], ...own: Pane[]) => panes.add(controls.group(title), ...own);
  const [picture, playback] = [groupIn(WORDS.picture, 'play'), groupIn(WORDS.playback, 'play')];
  const [tools, region] = [groupIn(FLOW_WORDS.tools, 'flow'), groupIn(FLOW_WORDS.motion, 'flow')];
  const editor = new Editor(groupIn(WORDS.editor, 'palette'), studio);
  const [hours, colors] = [groupIn(WORDS.hours, 'play', 'palette'), groupIn(WORDS.recolor, 'palette')];
  const showZoom = addLooking(groupIn(LABELS.view, 'flow', 'palette'), studio);
  const { strip } = editor;
  below.append(strip.element);
  panes.add(host.files, 'play');

  addPlayback(playback, easel, strip);
  hours.slider({
    key: 'hour',
    label: WORDS.hour,
    min: NOON,
    max: MIDNIGHT,
    step: 0.25,
    value: SUNSET,
    format: clockTime,
    apply(hour) {
      easel.hour = hour;
      editor.showColors();
    },
  });
  addTools(tools, studio, addRegionControls(region, desk));
  addColors(colors, studio, editor.swatches);
  addSaving(groupIn(WORDS.saving, 'save'), studio);
  panes.show('play');
  const opener = await addGallery(picture, host, studio);
  addSource(picture, studio);

  return {
    frame(seconds) {
      screen.play(seconds);
      if (!strip.element.hidden && (easel.cycle.changed || strip.isBlank)) strip.draw(easel.cycle.shownPalette);
    },
    size: () => easel.cycle,
    program: () => cycleProgram(easel),
    drawers: { explain: { ...EXPLAIN, load: () => import('./explain').then(({ explain }) => explain(host, studio)) } },
    opener,
  };
}

/** The cycling picture and its studio. */
export const tab: Tab = { ...ABOUT, shape: { wide: 1.6, narrow: 1.6 }, drawsFinely: true, start };
