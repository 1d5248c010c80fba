// Compiles the crate into build/<module>: the wasm, its generated bindings, and the wasm as a string.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { root, run, runTool } from './run.mjs';
import { WASM_TARGET } from './setup.mjs';

// The kernels are vectorised and inlined by hand, so both modules can be optimised for size.
const RUSTC_FLAGS = {
  renderers: [
    // A small stack puts the data at low addresses, which take fewer bytes to name.
    '-Clink-arg=-zstack-size=131072',
    // Otherwise every binding gets its own copy of wasm-bindgen's checks. Lower, and the kernels slow down.
    '-Cllvm-args=-inlinehint-threshold=100',
  ],
  formats: [],
};
const WASM_OPT_FLAGS = [
  '-O2',
  '--shrink-level=1',
  // The kernels stay functions of their own, so that the engine gives each all of the registers.
  '--one-caller-inline-max-function-size=20',
  // Rebuilding the control flow leaves it smaller.
  '--flatten',
  '--rereloop',
  '-Os',
  '-Os',
  '--low-memory-unused',
  '--zero-filled-memory',
  '--reorder-functions-by-name',
  '--strip-producers',
  '--strip-target-features',
  ...(process.env.RETRORASTER_PROFILE ? ['--debuginfo'] : []),
];

export const MODULES = Object.keys(RUSTC_FLAGS);

function compile(module) {
  // Apart, or each module's build would undo the other's.
  const target = join(root, 'target', module);
  const registry = join(process.env.CARGO_HOME || join(homedir(), '.cargo'), 'registry/src');
  // Panic messages would otherwise carry the builder's home folder.
  const remap = `target.${WASM_TARGET}.rustflags=[${JSON.stringify(`--remap-path-prefix=${registry}=`)}]`;
  const crate = [`--package=retroraster-${module}`];
  const how = ['--profile=wasm', `--target=${WASM_TARGET}`, `--target-dir=${target}`, `--config=${remap}`];
  run('cargo', ['rustc', ...crate, ...how, '--', ...RUSTC_FLAGS[module]]);
  return join(target, WASM_TARGET, `wasm/retroraster_${module}.wasm`);
}

export function buildWasm(module) {
  const folder = join(root, 'build', module);
  const [bound, optimised, embedded] = ['raw_bg.wasm', 'module.wasm', 'embedded.js'].map((name) => join(folder, name));
  const compiled = compile(module);
  const stamp = `// ${createHash('sha256').update(readFileSync(compiled)).update(WASM_OPT_FLAGS.join()).digest('hex')}\n`;
  if (existsSync(embedded) && readFileSync(embedded, 'utf8').startsWith(stamp)) return;

  // The package embeds the module. A path to it would make bundlers look for the file.
  run('wasm-bindgen', [compiled, '--target=web', '--omit-default-module-path', '--out-name=raw', '--out-dir', folder]);
  runTool('binaryen/bin/wasm-opt', [bound, ...WASM_OPT_FLAGS, '-o', optimised]);
  const gzipped = execFileSync(process.execPath, [join(root, 'scripts/zopfli.mjs'), optimised]);
  writeFileSync(join(folder, 'embedded.d.ts'), 'export declare const embedded: string;\n');
  writeFileSync(embedded, `${stamp}export const embedded = '${gzipped.toString('base64')}';\n`);
}
