// Lets a Node script or test import the page's TypeScript.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { SITE_OPTIONS } from './build-site.mjs';
import { root } from './run.mjs';

/** The exports of the given files, whose paths start at www/src, as one module. */
export async function importPageSource(...paths) {
  // Inside the project, where `retroraster` resolves to the same built package that the caller imports.
  const outfile = join(root, 'build/page-source', `${paths.join('+').replaceAll('/', '-').slice(0, 200)}.mjs`);
  const contents = paths.map((path) => `export * from './${path}';`).join('\n');
  await build({
    stdin: { contents, resolveDir: join(root, 'www/src') },
    loader: SITE_OPTIONS.loader,
    plugins: SITE_OPTIONS.plugins,
    external: ['retroraster'],
    bundle: true,
    format: 'esm',
    outfile,
  });
  return import(pathToFileURL(outfile));
}
