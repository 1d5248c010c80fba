import type { CycleRange, IndexedBitmap } from 'retroraster';
import { RANGES } from '../art/sunset/palette';
import { drawSunset } from '../art/sunset/picture';
import { LABELS, times } from '../shell/controls';
import { bytesOf, isPicture, type VisitorFile } from '../shell/files';
import type { Words } from '../shell/language';
import { formats } from '../shell/lazy';
import { reasonOf } from '../shell/notices';
import { Opener } from '../shell/opener';
import { baseName } from '../shell/paths';
import type { Host, Scene, Tab } from '../shell/tab';
import { cycleCode } from './code';
import { clockTime, daylightFor, MIDNIGHT, NOON, SUNSET, SUNSET_DAYLIGHT } from './daylight';
import { Easel } from './easel';
import { Editor } from './editor';
import { describe } from './ranges';
import { addSaving } from './saving';
import { ABOUT, RANGE_NAMES, WORDS } from './words';

const BASE_WIDTH = 192;
const SUNSET_NAMES = Object.fromEntries(RANGES.map((range, index) => [describe(range), RANGE_NAMES[index]]));

const sunsetEasel = (width: number, ranges = RANGES) =>
  new Easel({ ...drawSunset(width / BASE_WIDTH), ranges }, 'sunset', SUNSET_DAYLIGHT);

function start(host: Host): Scene {
  const { below, canvas, controls, display, notices, refreshCode } = host;
  /** The ranges that the visitor has given each file, which a look at another in the list must not lose. */
  const edits = new WeakMap<VisitorFile, CycleRange[]>();
  let openFile: VisitorFile | undefined;
  let easel = sunsetEasel(BASE_WIDTH);
  const editor = new Editor(controls.group(WORDS.editor, below), {
    rangesChanged(ranges) {
      easel.setRanges(ranges);
      if (openFile) edits.set(openFile, ranges);
      refreshCode();
    },
    pointOut: (entries) => easel.pointOut(entries),
  });
  const { strip } = editor;
  below.prepend(strip.element);
  editor.edit(easel.picture, SUNSET_NAMES);

  const group = controls.group(WORDS.playback);
  const set = (property: 'playing' | 'speed' | 'blend') => (value: boolean | number) =>
    Object.assign(easel.cycle, { [property]: value });
  group.toggle({ key: 'cycling', label: WORDS.cycling, value: true, apply: set('playing') });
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
  let hour = SUNSET;
  group.slider({
    key: 'hour',
    label: WORDS.hour,
    min: NOON,
    max: MIDNIGHT,
    step: 0.25,
    value: SUNSET,
    format: clockTime,
    apply(value) {
      hour = value;
      easel.setHour(hour);
    },
  });
  group.toggle({ key: 'blend', label: WORDS.blend, value: false, apply: set('blend') });
  const hasStrip = group.toggle({
    key: 'strip',
    label: WORDS.strip,
    value: true,
    apply(isOn) {
      strip.element.hidden = !isOn;
      strip.isBlank = true;
    },
  });
  const width = group.choice({
    key: 'width',
    label: LABELS.resolution,
    value: BASE_WIDTH,
    choices: [1, 2, 3].map((detail) => [BASE_WIDTH * detail, `${BASE_WIDTH * detail}×${120 * detail}`]),
    apply: (value) =>
      !openFile && value !== easel.picture.width && replaceEasel(sunsetEasel(value, easel.picture.ranges)),
  });
  addSaving(controls.group(WORDS.saving), notices, () => ({
    name: easel.name,
    source: easel.picture,
    asShown: easel.asShown(),
    blend: easel.cycle.blend,
  }));

  function replaceEasel(next: Easel): void {
    const { time, playing, speed, blend } = easel.cycle;
    Object.assign(next.cycle, { time, playing, speed, blend });
    next.setHour(hour);
    easel.free();
    easel = next;
    refreshCode();
  }

  function showFile(file: VisitorFile, picture: IndexedBitmap): void {
    const name = `${baseName(file.path).replace(/\.[^.]*$/, '')}-cycling`;
    replaceEasel(new Easel(picture, name, daylightFor(picture.palette)));
    editor.edit(picture);
    openFile = file;
    // A visitor's picture has the resolution that it came with.
    width.row.hidden = true;
  }

  const opener = new Opener(host, {
    back: WORDS.back,
    showOwnScene() {
      replaceEasel(sunsetEasel(width.value));
      editor.edit(easel.picture, SUNSET_NAMES);
      openFile = undefined;
      width.row.hidden = false;
    },
    roleOf: (file) => (isPicture(file) || /\.js(on)?$/i.test(file.path) ? 'picture' : 'unknown'),
    async read(file) {
      const { decodeIndexed } = await formats();
      const warnings: Words[] = [];
      const picture = await decodeIndexed(await bytesOf(file), { onWarning: (each) => warnings.push(reasonOf(each)) });
      const ranges = edits.get(file) ?? picture.ranges;
      const remarks = ranges.length === 0 ? [WORDS.noRanges] : [];
      return { show: () => showFile(file, { ...picture, ranges }), warnings, remarks };
    },
  });

  canvas.classList.add('picks');
  canvas.addEventListener('click', (event) => {
    const entry = easel.entryAt(event, display);
    if (entry !== undefined) editor.pick(entry);
  });

  return {
    frame(seconds) {
      easel.play(seconds, display);
      if (hasStrip.value && (easel.cycle.changed || strip.isBlank)) strip.draw(easel.cycle.shownPalette);
    },
    size: () => easel.cycle,
    code: () => cycleCode(easel.cycle),
    opener,
  };
}

/** The cycling picture and its editor. */
export const tab: Tab = { ...ABOUT, shape: { wide: 1.6, narrow: 1.6 }, start };
