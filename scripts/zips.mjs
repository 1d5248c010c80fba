// The zips that the site offers: the package, by itself and in each project, and the manual's sample levels.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { root } from './run.mjs';

/** The files at or below a path of the project, as pairs of a path from `base` and its bytes. */
export function filesAt(base, path = '.') {
  const full = join(root, base, path);
  if (statSync(full).isFile()) return [[path.replaceAll('\\', '/'), readFileSync(full)]];
  return readdirSync(full).flatMap((name) => filesAt(base, join(path, name)));
}

/** A zip of one folder. */
export const zipOf = (name, files) =>
  zipSync(Object.fromEntries(files.map(([path, bytes]) => [`${name}/${path}`, bytes])));

export function zipPackage() {
  // With its scripts, npm would try to build it.
  const { scripts: _, devDependencies: __, ...manifest } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const files = manifest.files.flatMap((path) => filesAt('.', path));
  return zipOf('retroraster', [...files, ['package.json', Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`)]]);
}
