import type { IndexedBitmap } from 'retroraster';
import type { FormatWarning, ProgressOptions } from 'retroraster/formats';
import { clamp } from '../../math';
import type { Controls } from '../../shell/controls';
import { download } from '../../shell/dom';
import type { Phrase, Words } from '../../shell/language';
import { downloaded, formats, retryWithFormats } from '../../shell/lazy';
import { entriesOf, rangeName } from '../ranges';
import type { Studio } from '../studio';
import { WORDS } from '../words';
import { pictureToSave } from '../work/attachment';
import type { Composition } from '../work/compose';
import { titleOf } from '../work/work';
import { withSquarePixels } from './square-pixels';

/** What a writer is given. It adds to `losses` whatever the file could not keep. */
interface Job extends Required<ProgressOptions> {
  shown: Composition;
  /** The picture at the chosen speed and time of day, with square pixels. */
  played: IndexedBitmap;
  losses: Words[];
}

type Writer = (job: Job) => Promise<{ bytes: Uint8Array; ending: string; remarks?: Words[] }>;

const TYPES: Record<string, string> = {
  png: 'image/png',
  gif: 'image/gif',
  html: 'text/html',
  mp4: 'video/mp4',
  webm: 'video/webm',
};

/** The options of a loop that gives the slowest range time for a whole turn, and that names ranges as the page does. */
function loopOptions({ shown, played, losses }: Job) {
  const turns = played.ranges.map(
    (range) => (entriesOf(range).length * (range.mode === 'pingpong' ? 2 : 1)) / Math.abs(range.rate),
  );
  const told = new Set<string>();
  const onWarning = ({ range = 0, rate = 0 }: FormatWarning) => {
    const loss = WORDS.nudged(rangeName(shown, range), rate, played.ranges[range].rate);
    if (!told.has(loss.en)) losses.push(loss);
    told.add(loss.en);
  };
  return { maxSeconds: clamp(Math.max(...turns.filter(Number.isFinite)), 10, 120), onWarning };
}

/** Adds the controls that save the work as a PNG, a GIF, a video or a web page. */
export function addSaving(group: Controls, { desk, easel, notices, progress }: Studio): void {
  const buttons: HTMLButtonElement[] = [];
  let running: AbortController | undefined;
  const addButton = (label: Phrase, write: Writer) => buttons.push(group.button(label, () => save(write)));

  const { input: title } = group.field(WORDS.title, { type: 'text', maxlength: 120 });
  title.addEventListener('input', () => desk.edit({ ...desk.work, title: title.value }, 'title'));
  desk.listen(() => title.value !== desk.work.title && Object.assign(title, { value: desk.work.title }));

  group.note(WORDS.aboutPng);
  addButton(WORDS.savePng, async ({ shown, losses }) => {
    if (shown.picture.pixelAspect) losses.push(WORDS.shapeLost);
    return { bytes: await (await formats()).encodePng(await pictureToSave(shown)), ending: 'png' };
  });

  group.note(WORDS.aboutLoops);
  const scales = [1, 2, 3, 4].map((each) => [each, `${each}×`] as const);
  const scale = group.choice({ key: 'gif-scale', label: WORDS.scale, value: 1, choices: scales });
  addButton(WORDS.saveGif, async (job) => {
    const { played, signal, onProgress } = job;
    const options = { scale: scale.value, blend: easel.cycle.blend, signal, onProgress, ...loopOptions(job) };
    return { bytes: await (await formats()).encodeGif(played, options), ending: 'gif' };
  });

  const sizes = [720, 1080, 2160].map((each) => [each, WORDS.upTo(each)] as const);
  const lines = group.choice({ label: WORDS.videoSize, value: 1080, choices: sizes });
  addButton(WORDS.saveVideo, async (job) => {
    const [{ planLoop }, { encodeVideo }] = await Promise.all([formats(), downloaded(import('./video'))]);
    const { seconds, ranges } = await planLoop(job.played, loopOptions(job));
    const video = await encodeVideo(
      { ...job.played, ranges },
      { ...job, seconds, lines: lines.value, blend: easel.cycle.blend },
    );
    return { ...video, remarks: video.ending === 'webm' ? [WORDS.notMp4] : [] };
  });

  addButton(WORDS.savePage, async ({ shown: { work }, played }) => {
    const { webPage, embedLine } = await downloaded(import('./web-page'));
    const heading = titleOf(work);
    embed.input.value = embedLine(played, heading, `${work.name}.html`);
    embed.row.hidden = false;
    return { bytes: webPage(played, heading, easel.cycle.blend), ending: 'html', remarks: [WORDS.howToEmbed] };
  });
  const cancel = group.button(WORDS.cancel, () => running?.abort());
  const embed = group.field(WORDS.embed, { type: 'text', readonly: true });
  embed.input.addEventListener('focus', () => embed.input.select());
  embed.row.hidden = true;

  function setRunning(controller: AbortController | undefined): void {
    running = controller;
    cancel.hidden = !controller;
    for (const each of buttons) each.disabled = controller !== undefined;
  }

  async function save(write: Writer): Promise<void> {
    const [controller, { name }, losses] = [new AbortController(), desk.work, [] as Words[]];
    const { signal } = controller;
    setRunning(controller);
    try {
      const shown = await desk.settled();
      const played = withSquarePixels(easel.asShown(shown.picture));
      const job = (onProgress: Job['onProgress']) => write({ shown, played, losses, signal, onProgress });
      const { bytes, ending, remarks = [] } = await progress.during(WORDS.progress, job);
      signal.throwIfAborted();
      download(`${name}.${ending}`, bytes, TYPES[ending]);
      notices.show(losses.length > 0 ? 'warning' : 'done', WORDS.saved(`${name}.${ending}`), [...losses, ...remarks]);
    } catch (fault) {
      if (!signal.aborted)
        notices.failed(
          WORDS.unsaved(name),
          fault,
          retryWithFormats(() => save(write)),
        );
    }
    setRunning(undefined);
  }

  setRunning(undefined);
}
