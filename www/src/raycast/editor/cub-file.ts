// A draft as a .cub, and back.
import type { ReadFile } from 'retroraster/formats';
import type { Folder } from '../../shell/zip';
import { type Draft, fileAt } from './draft';
import { Layout } from './layout';

/** The paths that a header names. */
const pathsIn = (text: string): string[] =>
  new Layout(text).head.flatMap((line) => line.trim().match(/^\S+\s+(.*\.\w*[a-z]\w*)$/i)?.[1] ?? []);

/** The text, and each texture that it names by a path within its folder. */
export function writeCub(draft: Draft): Folder {
  const folder: Folder = { 'level.cub': draft.text };
  for (const path of pathsIn(draft.text)) {
    const [inside, bytes] = [path.replace(/^(\.\/)+/, ''), fileAt(draft, path)];
    if (bytes && !/^[/\\]|\.\.[/\\]|:/.test(inside)) folder[inside] ??= bytes;
  }
  return folder;
}

/** The draft of a file, faults and all, with those of its textures that are at hand. */
export async function readCub(bytes: Uint8Array, readFile: ReadFile): Promise<Draft> {
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
  const files: Draft['files'] = {};
  for (const path of pathsIn(text)) {
    try {
      files[path] = new Uint8Array((await readFile(path)) as ArrayBuffer);
    } catch {
      // The editor lists it among the faults.
    }
  }
  return { text, marks: {}, files };
}
