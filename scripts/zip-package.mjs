// The package as a zip of one folder, which the site offers by itself and in each project.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { root } from './run.mjs';

export function zipPackage() {
  // With its scripts, npm would try to build it.
  const { scripts: _, devDependencies: __, ...manifest } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const isFile = (path) => statSync(join(root, path)).isFile();
  const below = (folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name));
  const paths = manifest.files.flatMap((path) => (isFile(path) ? path : below(path).filter(isFile)));
  const files = paths.map((path) => [`retroraster/${path.replaceAll('\\', '/')}`, readFileSync(join(root, path))]);
  return zipSync({
    ...Object.fromEntries(files),
    'retroraster/package.json': strToU8(`${JSON.stringify(manifest, null, 2)}\n`),
  });
}
