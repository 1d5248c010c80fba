import * as check from '../check.js';
import { type Bytes, FILE_BYTES, takeFile, viewOf } from './arguments.js';
import type { FormatWarning, WarningOptions } from './errors.js';
import { attempt, load, reporter } from './module.js';

/** Gives the contents of a file that a scene, a map, an atlas or a font names, and throws or rejects if there is none. */
export type ReadFile = (path: string) => Promise<Bytes> | Bytes;

/** A file's bytes, or why there are none. */
type Found = Uint8Array | string;

/**
 * Runs a reader, which cannot wait, until it has every file that it asks for. It asks for all that it knows of in
 * each run, so they are fetched together and four runs are enough.
 * @internal
 */
export async function withFiles<T>(readFile: ReadFile, read: (lookUp: (path: string) => Found) => T): Promise<T> {
  check.callback(readFile, 'readFile');
  await load();
  const files = new Map<string, Found>();
  for (;;) {
    const wanted: string[] = [];
    const lookUp = (path: string) => {
      if (!files.has(path)) wanted.push(path);
      return files.get(path) ?? '';
    };
    try {
      const result = attempt(() => read(lookUp));
      if (wanted.length === 0) return result;
    } catch (error) {
      if (wanted.length === 0) throw error;
    }
    await Promise.all([...new Set(wanted)].map(async (path) => files.set(path, await find(readFile, path))));
  }
}

/**
 * Runs a reader of files that may name no others, and so need no `readFile`, and reports its warnings.
 * @internal
 */
export async function withPictures<T>(
  read: (file: Uint8Array, lookUp: (path: string) => Found) => { value: T; warnings: FormatWarning[] },
  bytes: Bytes,
  readFile: ReadFile | null | undefined,
  options: WarningOptions,
): Promise<T> {
  const report = reporter(check.options(options, 'options', ['onWarning']));
  const file = takeFile(bytes);
  const refuse = () => Promise.reject(new Error('pass a readFile that fetches it'));
  return report(await withFiles(readFile ?? refuse, (lookUp) => read(file, lookUp)));
}

async function find(readFile: ReadFile, path: string): Promise<Found> {
  let bytes: Bytes | undefined;
  try {
    bytes = await readFile(path);
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
  if (bytes === undefined || bytes === null) return 'there is no such file';
  // One byte past the limit is enough for the reader to refuse it.
  return viewOf(bytes, 'the result of readFile').slice(0, FILE_BYTES + 1);
}
