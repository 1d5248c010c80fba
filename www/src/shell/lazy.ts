// The parts of the page that download when they are first needed.
import { Refusal } from './refusal';

/** A part of the page did not arrive. */
export class NotDownloaded extends Refusal {
  constructor() {
    super({
      en: 'A part of this page did not download. Check the connection. Trying again may reload the page, which closes the files that you have opened.',
      ko: '페이지의 일부를 내려받지 못했습니다. 연결 상태를 확인해 주세요. 다시 시도하면 페이지가 새로 고쳐져 열어 둔 파일이 닫힐 수 있습니다.',
    });
  }
}

/** Waits for an `import()`. */
export const downloaded = <Module>(module: Promise<Module>): Promise<Module> =>
  module.catch(() => Promise.reject(new NotDownloaded()));

/** The readers and writers of files. */
export const formats = () => downloaded(import('retroraster/formats'));

/** What reduces pictures and makes them flow. */
export const paint = () => downloaded(import('retroraster/paint'));

/** A browser may remember a failed import until the page reloads. With the site out of reach, that would lose the page. */
export async function reloadIfReachable(): Promise<void> {
  const answer = await fetch(location.pathname, { method: 'HEAD', cache: 'no-store' }).catch(() => undefined);
  if (answer?.ok) location.reload();
}

/** Does again what failed for want of `formats`, once they have downloaded. */
export const retryWithFormats = (job: () => unknown) => () => formats().then(job, reloadIfReachable);
