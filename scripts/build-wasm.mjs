// Compiles the crate into build/<module>: the wasm, its generated bindings, and the wasm as a string.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { root, run, runTool } from './run.mjs';

// The renderers are tuned for speed. The decoders run once a file, so their download counts for more.
const OPTIMISATION = { renderers: { rustc: '3', wasmOpt: '-O3' }, formats: { rustc: 's', wasmOpt: '-Os' } };

export const MODULES = Object.keys(OPTIMISATION);

export function buildWasm(module) {
  const { rustc, wasmOpt } = OPTIMISATION[module];
  const folder = join(root, 'build', module);
  const env = {
    ...process.env,
    CARGO_PROFILE_RELEASE_OPT_LEVEL: rustc,
    CARGO_PROFILE_RELEASE_STRIP: 'debuginfo',
    // Apart, or each module's build would undo the other's.
    CARGO_TARGET_DIR: join(root, 'target', module),
  };
  const packFlags = ['--mode', 'no-install', '--target', 'web', '--no-pack', '--out-dir', folder, '--out-name', 'raw'];
  run('wasm-pack', ['--log-level', 'warn', 'build', ...packFlags, '--', '--features', `wasm-${module}`], { env });

  const [compiled, optimised, embedded] = ['raw_bg.wasm', 'module.wasm', 'embedded.js'].map((name) =>
    join(folder, name),
  );
  const stamp = `// ${createHash('sha256').update(readFileSync(compiled)).update(wasmOpt).digest('hex')}\n`;
  if (existsSync(embedded) && readFileSync(embedded, 'utf8').startsWith(stamp)) return;
  runTool('binaryen/bin/wasm-opt', [compiled, wasmOpt, '--strip-producers', '-o', optimised]);
  const base64 = gzipSync(readFileSync(optimised), { level: 9 }).toString('base64');
  writeFileSync(join(folder, 'embedded.d.ts'), 'export declare const embedded: string;\n');
  writeFileSync(embedded, `${stamp}export const embedded = '${base64}';\n`);
}
