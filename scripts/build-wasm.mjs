// Builds bindings/<module> into build/<module>: the wasm, its generated bindings, and the wasm as a string.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { root, runQuietly, runTool } from './run.mjs';
import { WASM_TARGET } from './setup.mjs';
import { NO_C_COMPILER } from './wasm-tools.mjs';

export const MODULES = ['renderers', 'formats'];

const REGISTRY = join(process.env.CARGO_HOME || join(homedir(), '.cargo'), 'registry/src');
// Panic messages would otherwise carry the builder's home folder.
const CARGO_CONFIG = `--config=target.${WASM_TARGET}.rustflags=[${JSON.stringify(`--remap-path-prefix=${REGISTRY}=`)}]`;
const PROFILE = '--profile=wasm';

const WASM_OPT_FLAGS = [
  '-Os',
  // The kernels stay functions of their own, so that the engine gives each all of the registers.
  '--one-caller-inline-max-function-size=20',
  ...(process.env.RETRORASTER_PROFILE ? ['--debuginfo'] : []),
];

/** Gives wasm-pack a head start while it is itself being compiled: it will find Cargo's part done. */
export async function compileAhead(modules) {
  for (const module of modules) {
    const args = ['build', `--package=retroraster-${module}`, `--target=${WASM_TARGET}`, PROFILE, CARGO_CONFIG];
    await runQuietly('cargo', args, { advice: NO_C_COMPILER });
  }
}

export async function buildWasm(module) {
  const folder = join(root, 'build', module);
  const [bound, optimised, embedded] = ['raw_bg.wasm', 'module.wasm', 'embedded.js'].map((name) => join(folder, name));
  const output = ['--target=web', '--no-pack', '--out-name=raw', `--out-dir=${folder}`];
  const args = ['build', `bindings/${module}`, PROFILE, ...output, '--', CARGO_CONFIG];
  await runQuietly('wasm-pack', args, { advice: NO_C_COMPILER });

  // wasm-opt is run here and not by wasm-pack, so that it is the locked one, and an unchanged module skips it.
  const stamp = `// ${createHash('sha256').update(readFileSync(bound)).update(WASM_OPT_FLAGS.join()).digest('hex')}\n`;
  if (existsSync(embedded) && readFileSync(embedded, 'utf8').startsWith(stamp)) return;
  await runTool('binaryen/bin/wasm-opt', [bound, ...WASM_OPT_FLAGS, '-o', optimised], runQuietly);
  const gzipped = gzipSync(readFileSync(optimised), { level: 9 });
  writeFileSync(join(folder, 'embedded.d.ts'), 'export declare const embedded: string;\n');
  writeFileSync(embedded, `${stamp}export const embedded = '${gzipped.toString('base64')}';\n`);
}
