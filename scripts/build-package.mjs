// Bundles js/ and the compiled modules into dist/, which is what the package exports.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { root, runTool } from './run.mjs';
import { shortNamesOf } from './short-names.mjs';

/** Deletes the declarations that no entry leads to. They describe internals, and refer to files that do not ship. */
function dropInternalTypes(folder) {
  const reached = new Set(['.', 'formats', 'paint'].map((entry) => join(folder, entry, 'index.d.ts')));
  for (const file of reached) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/(?:from |import\(?\s*)['"](\.[^'"]+)\.js['"]/g)) {
      reached.add(join(dirname(file), `${path}.d.ts`));
    }
  }
  for (const name of readdirSync(folder, { recursive: true })) {
    if (name.endsWith('.d.ts') && !reached.has(join(folder, name))) rmSync(join(folder, name));
  }
}

/** Deletes the `#private` marks, which are errors under TypeScript 5's default target. */
function dropPrivateMarks(folder) {
  for (const name of readdirSync(folder, { recursive: true }).filter((each) => each.endsWith('.d.ts'))) {
    const file = join(folder, name);
    writeFileSync(file, readFileSync(file, 'utf8').replace(/^ *#private;\r?\n/gm, ''));
  }
}

export async function buildPackage() {
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  const isProfile = Boolean(process.env.RETRORASTER_PROFILE);
  const shortNames = isProfile ? {} : shortNamesOf(join(root, 'build/renderers/raw_bg.wasm'));
  await build({
    absWorkingDir: root,
    entryPoints: { index: 'js/index.ts', formats: 'js/formats/index.ts', paint: 'js/paint/index.ts' },
    outdir: 'dist',
    bundle: true,
    inject: ['js/host.ts'],
    format: 'esm',
    target: 'es2022',
    // A page with no bundler downloads these files as they are.
    minify: !isProfile,
    mangleProps: new RegExp(`^(${['__wbg_ptr', '__destroy_into_raw', ...Object.keys(shortNames)].join('|')})$`),
    mangleCache: shortNames,
  });
  copyFileSync(join(root, 'build/renderers/module.wasm'), join(root, 'dist/retroraster.wasm'));
  runTool('typescript/bin/tsc', ['--project', '.']);
  dropInternalTypes(join(root, 'dist/types'));
  dropPrivateMarks(join(root, 'dist/types'));
}
