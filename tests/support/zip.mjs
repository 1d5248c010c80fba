import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';

/** Unpacks a zip of one folder into `parent`, and gives that folder's path. */
export function unzipInto(parent, bytes) {
  const files = Object.entries(unzipSync(bytes));
  for (const [path, content] of files) {
    mkdirSync(dirname(join(parent, path)), { recursive: true });
    writeFileSync(join(parent, path), content);
  }
  return join(parent, files[0][0].split('/')[0]);
}
