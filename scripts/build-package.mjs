// Bundles js/ and the compiled modules into dist/, which is what the package exports.
import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root, runTool } from './run.mjs';

export async function buildPackage() {
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: { index: 'js/index.ts', formats: 'js/formats/index.ts' },
    outdir: 'dist',
    bundle: true,
    format: 'esm',
    target: 'es2022',
  });
  copyFileSync(join(root, 'build/renderers/module.wasm'), join(root, 'dist/retroraster.wasm'));
  runTool('typescript/bin/tsc', ['--project', '.']);
}
