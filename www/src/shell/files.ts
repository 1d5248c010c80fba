import { Refusal } from './notices';

/** A file that the visitor dropped or picked. It never leaves the browser. */
export interface VisitorFile {
  /** Its path within what was dropped, with forward slashes. */
  path: string;
  file: Blob;
}

const MOST_BYTES = 64 * 2 ** 20;
const MOST_FILES = 20_000;

/** The last part of a path. */
export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** Hidden files and dependencies are never art, and can be most of a project's folder. */
const isClutter = (name: string) => name.startsWith('.') || name === 'node_modules' || name === '__MACOSX';

/** Reads a file, unless it is past the readers' limit. */
export async function bytesOf({ file }: VisitorFile): Promise<Uint8Array> {
  if (file.size > MOST_BYTES) throw new Refusal({ en: 'The file is over 64 MiB.', ko: '파일이 64 MiB를 넘습니다.' });
  return new Uint8Array(await file.arrayBuffer());
}

/** The files of a picker, or of a drop that has no folder in it. */
export function pickedFiles(files: Iterable<File>): VisitorFile[] {
  const all = [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  return all.filter(({ path }) => !path.split('/').slice(1).some(isClutter));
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

function partsOf(path: string): string[] {
  const parts: string[] = [];
  // macOS hands over Korean names decomposed, and projects made there are careless of letter case.
  for (const part of path.normalize().toLowerCase().split(/[\\/]/)) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts;
}

/**
 * Finds the file that `owner` means by `path`: from the owner's folder, then from each parent. A picker gives no
 * folders, so failing that it is the file whose path ends most like `path`.
 */
export function findFile(files: readonly VisitorFile[], owner: string, path: string): VisitorFile | undefined {
  const wanted = partsOf(path);
  const named = files
    .map((file) => ({ file, parts: partsOf(file.path) }))
    .filter((each) => each.parts.at(-1) === wanted.at(-1));
  const folders = partsOf(owner).slice(0, -1);
  for (let depth = folders.length; depth >= 0; depth--) {
    const place = partsOf([...folders.slice(0, depth), path].join('/')).join('/');
    const exact = named.find(({ parts }) => parts.join('/') === place);
    if (exact) return exact.file;
  }
  const likeness = (parts: string[]) => {
    let count = 0;
    while (count < wanted.length && parts.at(-1 - count) === wanted.at(-1 - count)) count++;
    return count;
  };
  return named.sort((a, b) => likeness(b.parts) - likeness(a.parts))[0]?.file;
}

/** A `readFile` for the readers of `retroraster/formats`, which looks among `files` for what `owner` names. */
export const readerFor = (files: readonly VisitorFile[], owner: string) => (path: string) => {
  const found = findFile(files, owner, path);
  return found ? bytesOf(found) : Promise.reject(new Error('it is not among the opened files'));
};
