// node scripts/test.mjs [step…]: runs the named steps, or all of them. Every step but `build` tests the last build.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fail, root, run, runTool } from './run.mjs';
import { setUp, WASM_TARGET } from './setup.mjs';

const cargo = (line) => run('cargo', line.split(' '));

function nodeTests(folder) {
  const files = readdirSync(join(root, folder)).filter((name) => name.endsWith('.test.mjs'));
  run(process.execPath, ['--expose-gc', '--test', '--test-reporter=spec', ...files.map((name) => join(folder, name))]);
}

const STEPS = {
  build: () => run(process.execPath, ['scripts/build.mjs']),
  lint() {
    cargo('fmt --check');
    cargo('clippy --all-targets --features cli -- -D warnings');
    cargo(`clippy --target ${WASM_TARGET} --lib --profile test --features wasm-renderers,wasm-formats -- -D warnings`);
    runTool('@biomejs/biome/bin/biome', ['check', '--error-on-warnings']);
  },
  types: () => existsSync(join(root, 'www/tsconfig.json')) && runTool('typescript/bin/tsc', ['--project', 'www']),
  rust: () => cargo('test --features cli'),
  kernels: () => cargo(`test --target ${WASM_TARGET} --lib`),
  package: () => nodeTests('tests/package'),
  browser: () => nodeTests('tests/browser'),
};

const asked = process.argv.slice(2);
const unknown = asked.find((step) => !(step in STEPS));
if (unknown) fail(`There is no step "${unknown}". The steps are: ${Object.keys(STEPS).join(', ')}.`);

setUp();
for (const step of asked.length > 0 ? asked : Object.keys(STEPS)) {
  console.log(`\n== ${step}`);
  STEPS[step]();
}
