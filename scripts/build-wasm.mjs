// Builds bindings/<module> into build/<module>: the wasm, its generated bindings, and the wasm as a string.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { orderFunctions } from './order-functions.mjs';
import { root, runQuietly, runTool } from './run.mjs';
import { WASM_TARGET } from './setup.mjs';
import { NO_C_COMPILER } from './wasm-tools.mjs';

export const MODULES = ['renderers', 'formats', 'paint'];

const REGISTRY = join(process.env.CARGO_HOME || join(homedir(), '.cargo'), 'registry/src');
// Panic messages would otherwise carry the builder's home folder.
const CARGO_CONFIG = `--config=target.${WASM_TARGET}.rustflags=[${JSON.stringify(`--remap-path-prefix=${REGISTRY}=`)}]`;
const PROFILE = '--profile=wasm';

const IS_PROFILE = Boolean(process.env.RETRORASTER_PROFILE);
// The kernels stay functions of their own, so that the engine gives each all of the registers.
const WASM_OPT_FLAGS = ['--one-caller-inline-max-function-size=20', ...(IS_PROFILE ? ['--debuginfo'] : [])];
const SMALL = [
  '-Oz',
  // Both leave fewer bytes, which compress worse.
  '--skip-pass=memory-packing',
  '--skip-pass=local-cse',
  '--strip-producers',
  '--strip-target-features',
];
/** Every game downloads the renderers, and that has a limit, so they are worth the slower ways to shrink a module. */
const PASSES = {
  renderers: ['-O2', '--flatten', '--rereloop', '-Oz', '--low-memory-unused', ...SMALL],
  formats: SMALL,
  paint: SMALL,
};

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
  const flags = [...WASM_OPT_FLAGS, ...PASSES[module]];
  const stamp = `// ${createHash('sha256').update(readFileSync(bound)).update(flags.join()).digest('hex')}\n`;
  if (existsSync(embedded) && readFileSync(embedded, 'utf8').startsWith(stamp)) return;
  if (!IS_PROFILE) await runQuietly(process.execPath, ['scripts/shrink-wasm.mjs', bound, optimised]);
  await runTool('binaryen/bin/wasm-opt', [IS_PROFILE ? bound : optimised, ...flags, '-o', optimised], runQuietly);
  if (!IS_PROFILE) await orderFunctions(optimised);
  const gzipped = IS_PROFILE
    ? gzipSync(readFileSync(optimised), { level: 9 })
    : execFileSync(process.execPath, [join(root, 'scripts/zopfli.mjs'), optimised]);
  writeFileSync(join(folder, 'embedded.d.ts'), 'export declare const embedded: string;\n');
  writeFileSync(embedded, `${stamp}export const embedded = '${gzipped.toString('base64')}';\n`);
}
