import type { IndexedBitmap } from 'retroraster';
import type { FormatWarning } from 'retroraster/formats';
import type { Shaped } from '../pixel-shape';
import type { Controls } from '../shell/controls';
import { download, element } from '../shell/dom';
import { formats, retryWithFormats } from '../shell/lazy';
import { type Notices, reasonOf } from '../shell/notices';
import { withSquarePixels } from './stretch';
import { WORDS } from './words';

/** What there is to save. */
export interface Work {
  /** A file name without its ending. */
  name: string;
  /** The picture with its own palette and rates, for the PNG. */
  source: IndexedBitmap & Shaped;
  /** The picture at the chosen speed and time of day, for the GIF. */
  asShown: IndexedBitmap & Shaped;
  blend: boolean;
}

/** Adds the controls that save the picture as a looping GIF, or as a PNG that keeps its ranges. */
export function addSaving(group: Controls, notices: Notices, work: () => Work): void {
  let running: AbortController | undefined;
  const progress = element('progress', { 'aria-label': WORDS.progress });
  const choices = [1, 2, 3, 4].map((each) => [each, `${each}×`] as const);
  const scale = group.choice({ key: 'gif-scale', label: WORDS.scale, value: 1, choices });
  const buttons = [group.button(WORDS.saveGif, () => save('gif')), group.button(WORDS.savePng, () => save('png'))];
  const cancel = group.button(WORDS.cancel, () => running?.abort());
  group.element.append(progress);

  function setRunning(controller: AbortController | undefined): void {
    running = controller;
    progress.value = 0;
    progress.hidden = cancel.hidden = !controller;
    for (const each of buttons) each.disabled = controller !== undefined;
  }

  async function save(kind: 'gif' | 'png'): Promise<void> {
    const { name, source, asShown, blend } = work();
    const file = `${name}.${kind}`;
    const controller = new AbortController();
    const { signal } = controller;
    const warnings: FormatWarning[] = [];
    const onWarning = (warning: FormatWarning) => warnings.push(warning);
    const onProgress = (value: number) => Object.assign(progress, { value });
    const retry = retryWithFormats(() => save(kind));
    setRunning(controller);
    try {
      const { encodeGif, encodePng } = await formats();
      const bytes = await (kind === 'gif'
        ? encodeGif(withSquarePixels(asShown), { scale: scale.value, blend, signal, onProgress, onWarning })
        : encodePng(source, { onWarning }));
      signal.throwIfAborted();
      download(file, bytes, `image/${kind}`);
      const losses = [...warnings.map(reasonOf), ...(kind === 'png' && source.pixelAspect ? [WORDS.shapeLost] : [])];
      notices.show(losses.length > 0 ? 'warning' : 'done', WORDS.saved(file), losses);
    } catch (fault) {
      if (!signal.aborted) notices.failed(WORDS.unsaved(file), fault, retry);
    }
    setRunning(undefined);
  }

  setRunning(undefined);
}
