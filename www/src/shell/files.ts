import type { Format } from 'retroraster/formats';
import { downloaded, formats } from './lazy';
import { Refusal } from './refusal';

/** A file that the visitor dropped or picked. It never leaves the browser. */
export interface VisitorFile {
  /** Its path within what was dropped, with forward slashes. */
  path: string;
  file: Blob;
}

export const MOST_BYTES = 64 * 2 ** 20;
export const MOST_FILES = 20_000;

/** Hidden files and dependencies are never art, and can be most of a project's folder. Students test a map named .cub. */
const isClutter = (name: string) =>
  (name.startsWith('.') && name !== '.cub') || name === 'node_modules' || name === '__MACOSX';

/** Reads a file, unless it is past the readers' limit. */
export async function bytesOf({ file }: VisitorFile): Promise<Uint8Array> {
  if (file.size > MOST_BYTES) throw new Refusal({ en: 'The file is over 64 MiB.', ko: '파일이 64 MiB를 넘습니다.' });
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Refusal({
      en: 'The file has changed or moved since it was opened. Open it again.',
      ko: '파일을 연 뒤에 내용이나 위치가 바뀌었습니다. 다시 열어 주세요.',
    });
  }
}

/** What a file holds, if it can be read and the readers know it. */
export async function formatOf(file: VisitorFile): Promise<Format | null> {
  const { detectFormat } = await formats();
  return bytesOf(file).then(detectFormat, () => null);
}

/** Whether a file is named as a picture is. */
export const isPicture = ({ path }: VisitorFile): boolean =>
  /\.(ase|aseprite|avif|bmp|gif|heic|ico|iff|i?lbm|jpe?g|jxl|png|svg|webp|xpm|xpm42)$/i.test(path);

const isWanted = ({ path }: VisitorFile) => !path.split('/').slice(1).some(isClutter) && !path.startsWith('__MACOSX/');

/** The files themselves, or what is in them if they are one zip. */
export async function unpacked(files: VisitorFile[]): Promise<VisitorFile[]> {
  if (files.length !== 1 || !/\.zip$/i.test(files[0].path)) return files;
  const { unzipped } = await downloaded(import('./zip'));
  return (await unzipped(files[0])).filter(isWanted);
}

/** The files of a picker, or of a drop that has no folder in it. */
export function pickedFiles(files: Iterable<File>): VisitorFile[] {
  const all = [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  return all.filter(isWanted);
}

async function collect(entry: FileSystemEntry, found: VisitorFile[]): Promise<void> {
  if (found.length >= MOST_FILES) {
    throw new Refusal({ en: 'The folder holds over 20,000 files.', ko: '폴더에 든 파일이 20,000개를 넘습니다.' });
  }
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    found.push({ path: entry.fullPath.slice(1), file });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // Chromium gives a folder's entries a hundred at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    for (const child of batch) if (!isClutter(child.name)) await collect(child, found);
  }
}

/** Every file of a drop, folders included. Call it during the event: the browser empties `transfer` afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<VisitorFile[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return pickedFiles(transfer.files);
  const found: VisitorFile[] = [];
  for (const entry of entries) await collect(entry, found);
  return found;
}
