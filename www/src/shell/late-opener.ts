import type { VisitorFile } from './files';
import { downloaded, reloadIfReachable } from './lazy';
import type { Notices } from './notices';
import type { Opener } from './opener';

export const UNREADABLE = { en: 'Could not read the files', ko: '파일을 읽을 수 없습니다' };

/** Stands in for an opener that downloads with the first files, to keep it off the first screen. */
export function lateOpener(notices: Notices, load: () => Promise<Opener>): Pick<Opener, 'open'> {
  let loading: Promise<Opener> | undefined;
  async function open(files: VisitorFile[], isRetry = false): Promise<void> {
    loading ??= downloaded(load());
    try {
      await (await loading).open(files);
    } catch (fault) {
      loading = undefined;
      notices.failed(UNREADABLE, fault, () => open(files, true));
      if (isRetry) await reloadIfReachable();
    }
  }
  return { open };
}
