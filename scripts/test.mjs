// node scripts/test.mjs [--full] [step…]: runs the named steps, or the usual ones. Each tests the last build.
// With --full the slow steps run too, and a missing browser or checker is a failure instead of a skip.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fail, outputOf, root, run, runTool } from './run.mjs';
import { installLinters, installPackages, setUp, WASM_TARGET } from './setup.mjs';

const cargo = (line, options) => run('cargo', line.split(' '), options);
const checkTypes = (project) => runTool('typescript/bin/tsc', ['--project', project]);

function nodeTests(folder) {
  const names = readdirSync(join(root, folder)).filter((name) => name.endsWith('.test.mjs'));
  const files = names.map((name) => join(folder, name));
  // The timeout is a whole file's. It turns a browser that never answers, or never closes, into a failure.
  run(process.execPath, ['--expose-gc', '--test', '--test-reporter=spec', '--test-timeout=900000', ...files]);
}

/** The kernels read memory unchecked. Valgrind sees a read outside a buffer, even one that changes no pixel. */
function checkMemory() {
  if (outputOf('valgrind', ['--version']) === null) {
    if (isFull) fail('Valgrind is not installed, and a full run skips nothing.');
    return console.log('Skipped: Valgrind is not installed.');
  }
  // A vector load that is only partly inside its buffer is a fault too.
  const valgrind = ['valgrind', '--quiet', '--error-exitcode=1', '--partial-loads-ok=no'];
  const runner = `--config=target.'cfg(not(target_family="wasm"))'.runner=${JSON.stringify(valgrind)}`;
  // With the features of the step `rust`, whose build it shares.
  cargo(`test --features cli --lib ${runner} pixel::`);
}

const STEPS = {
  build: () => run(process.execPath, ['scripts/build.mjs']),
  lint() {
    installLinters();
    runTool('@biomejs/biome/bin/biome', ['check', '--error-on-warnings']);
    cargo('fmt --check --all');
    cargo('fmt --check --manifest-path fuzz/Cargo.toml');
    cargo('fmt --check --manifest-path benches/native/Cargo.toml');
    cargo('clippy --all-targets --features cli -- -D warnings');
    // The crate's unit tests as wasm, and the bindings, which are empty on any other target.
    cargo(`clippy --target ${WASM_TARGET} --workspace --lib --profile test -- -D warnings`);
    cargo('doc --no-deps --lib --features cli', { env: { ...process.env, RUSTDOCFLAGS: '-D warnings' } });
  },
  types: () => checkTypes('www'),
  rust: () => cargo('test --features cli'),
  kernels: () => cargo(`test --target ${WASM_TARGET} --lib`),
  memcheck: checkMemory,
  package: () => nodeTests('tests/package'),
  browser: () => nodeTests('tests/browser'),
  tooling: () => nodeTests('tests/tooling'),
  async install() {
    await installPackages(join(root, 'tests/install'));
    nodeTests('tests/install');
  },
  async smoke() {
    await installPackages(join(root, 'tests/smoke'));
    nodeTests('tests/smoke');
  },
  async examples() {
    await installPackages(join(root, 'examples'));
    checkTypes('examples');
    nodeTests('tests/examples');
  },
  docs: () => nodeTests('tests/docs'),
  release: () => nodeTests('tests/release'),
};
const SLOW = ['release'];

const isFull = process.argv.includes('--full');
const asked = process.argv.slice(2).filter((word) => word !== '--full');
const unknown = asked.find((step) => !Object.hasOwn(STEPS, step));
if (unknown) fail(`There is no step "${unknown}". The steps are: ${Object.keys(STEPS).join(', ')}.`);
if (isFull) process.env.RETRORASTER_NO_SKIPS = '1';

await setUp();
const steps = asked.length > 0 ? asked : Object.keys(STEPS).filter((step) => isFull || !SLOW.includes(step));
const times = [];
for (const step of steps) {
  console.log(`\n== ${step}`);
  const start = performance.now();
  await STEPS[step]();
  times.push(`${step} (${Math.round((performance.now() - start) / 1000)} s)`);
}
console.log(`\nPassed: ${times.join(', ')}`);
