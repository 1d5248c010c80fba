// Bundles www/ into www/dist, a static site that works from any sub-folder.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { fontCutter } from './cut-font.mjs';
import { deferRaycaster } from './defer-raycaster.mjs';
import { root } from './run.mjs';
import { zipPackage } from './zips.mjs';

const TARGET = ['es2022', 'safari16.4'];

/** Makes `import text from './file.ts?standalone'` a whole program, for the page to put in a file that it saves. */
const standalone = {
  name: 'standalone',
  setup(site) {
    site.onLoad({ filter: /\.ts$/ }, async ({ path, suffix }) => {
      if (suffix !== '?standalone') return undefined;
      const options = { bundle: true, minify: true, format: 'esm', target: TARGET, write: false };
      const { outputFiles } = await build({ entryPoints: [path], ...options });
      return { contents: outputFiles[0].text, loader: 'text' };
    });
  },
};

export const SITE_OPTIONS = {
  absWorkingDir: join(root, 'www'),
  entryPoints: {
    index: 'index.html',
    icon: 'icon.svg',
    main: 'src/main.ts',
    style: 'style/index.css',
    'font-licence': 'galmuri/dist/LICENSE.txt',
  },
  loader: { '.html': 'copy', '.svg': 'copy', '.txt': 'copy', '.png': 'file' },
  plugins: [fontCutter, standalone, deferRaycaster],
  outdir: 'dist',
  bundle: true,
  // Each tab, and the decoders, download when they are first needed.
  splitting: true,
  format: 'esm',
  target: TARGET,
  charset: 'utf8',
  minify: !process.env.RETRORASTER_PROFILE,
};

export async function buildSite() {
  rmSync(join(root, 'www/dist'), { recursive: true, force: true });
  await build(SITE_OPTIONS);
  writeFileSync(join(root, 'www/dist/retroraster.zip'), zipPackage());
  // Imported late, because it draws with the package, which may be built after this file is loaded.
  await (await import('./manual/build.mjs')).buildManual(TARGET);
}
