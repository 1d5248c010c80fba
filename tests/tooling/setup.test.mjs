// The set-up on machines in various states.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { root } from '../../scripts/run.mjs';
import { lockOf, machine, rustc, rustup, WITH_RUSTUP } from './machine.mjs';

const COMPILE_BINDGEN = 'cargo build wasm-bindgen-cli';
const COMPILE_PACK = 'cargo build wasm-pack';
const NPM_CI = 'npm ci --include=dev --ignore-scripts --dry-run=false';
const ADD_TARGET = 'rustup target add wasm32-unknown-unknown';

async function assertRuns({ setUp }, expected) {
  const { status, ran, stderr } = await setUp();
  assert.deepEqual([status, ran], [0, expected], stderr);
}

describe('the set-up', { skip: process.platform === 'win32' && 'the stand-ins are shell scripts' }, () => {
  test('with nothing to download, compiles the tools once, and says only how far it is', async () => {
    const { setUp } = machine(WITH_RUSTUP);
    const first = await setUp();
    assert.deepEqual([first.status, first.ran], [0, [COMPILE_BINDGEN, COMPILE_PACK, NPM_CI, ADD_TARGET]]);
    assert.match(first.stdout, /No prebuilt wasm-pack and wasm-bindgen .* a few minutes.*\n.* 50 of 100 parts/);
    assert.doesNotMatch(first.stdout + first.stderr, /one of many crates/);
    const second = await setUp();
    assert.deepEqual([second.status, second.ran, second.stdout], [0, [], '']);
  });

  test('takes prebuilt tools where it can, and compiles one that does not run', async () => {
    for (const [bindgen, compiled] of [
      ['echo wasm-bindgen 0.2.99', []],
      ['exit 126', [COMPILE_BINDGEN]],
    ]) {
      const computer = machine(WITH_RUSTUP);
      computer.release('wasm-pack', 'v0.15.9', 'echo wasm-pack 0.15.9');
      computer.release('wasm-bindgen', '0.2.99', bindgen);
      await assertRuns(computer, [...compiled, NPM_CI, ADD_TARGET]);
      await assertRuns(computer, []);
    }
  });

  for (const [pack, bindgen, compiled] of [
    ['0.14.0', '0.2.99', []],
    ['0.100.0', '0.2.9', [COMPILE_BINDGEN]],
    ['0.13.1', '0.2.99', [COMPILE_PACK]],
  ]) {
    test(`with wasm-pack ${pack} and wasm-bindgen ${bindgen} on PATH, gets only what will not do`, async () => {
      const tools = { 'wasm-pack': `echo wasm-pack ${pack}`, 'wasm-bindgen': `echo wasm-bindgen ${bindgen}` };
      const computer = machine({ ...WITH_RUSTUP, ...tools });
      await assertRuns(computer, [...compiled, NPM_CI, ADD_TARGET]);
      await assertRuns(computer, []);
    });
  }

  test('installs the npm packages again after an interrupted install, or when the lock file changes', async () => {
    const computer = machine(WITH_RUSTUP);
    await computer.setUp();
    rmSync(join(computer.home, 'clone/node_modules/.package-lock.json'));
    await assertRuns(computer, [NPM_CI]);
    computer.write('clone/package-lock.json', lockOf('2.0.0'));
    await assertRuns(computer, [NPM_CI]);
  });

  test('adds rustfmt and clippy only where they are missing', async () => {
    const ran = async (programs) => (await machine(programs).setUp('installLinters')).ran;
    assert.deepEqual(await ran(WITH_RUSTUP), ['rustup component add rustfmt clippy']);
    assert.deepEqual(await ran({ ...WITH_RUSTUP, cargo: 'true' }), []);
  });

  test('refuses an old Node before it installs anything', async () => {
    const { write, setUp } = machine(WITH_RUSTUP);
    write('clone/package.json', '{ "engines": { "node": ">=100.1" } }');
    const { status, stderr, ran } = await setUp();
    assert.deepEqual([status, ran], [1, []]);
    assert.match(stderr, /needs 100\.1 or later/);
  });

  for (const [state, programs, advice, expected] of [
    ['no Rust', { rustc: null, rustup: null, cargo: null }, /rustup\.rs/, []],
    ['rustup with no toolchain', { rustc: 'exit 1' }, /rustup default stable/, []],
    ['an old Rust', { rustc: rustc('1.94.1') }, /needs 1\.95 or later\. Run: rustup update/, []],
    ["a distribution's Rust", { rustc: rustc('1.95.0'), rustup: null }, /the way you installed/, []],
    ["another Rust ahead of rustup's", { rustup: rustup('true') }, /first on PATH/, [ADD_TARGET]],
  ]) {
    test(`with ${state}, stops and says what to do`, async () => {
      const { status, stderr, ran } = await machine({ ...WITH_RUSTUP, ...programs }).setUp();
      assert.deepEqual([status, ran], [1, expected]);
      assert.match(stderr, advice);
    });
  }

  test('with no linker, shows all that Cargo said, and says what to do', async () => {
    const cargo = "seq 50000; printf 'Building [> ] 1/9\\rlinker cc not found\\n'; exit 101";
    const { status, stderr } = await machine({ ...WITH_RUSTUP, cargo }).setUp();
    assert.equal(status, 1);
    assert.match(stderr, /^1\n.*\n50000\nlinker cc not found\n\nFailed: cargo build.*C compiler/s);
  });
});

test("the tools' wasm-bindgen is the one that the bindings are locked to", () => {
  const locked = (path, crate) =>
    readFileSync(join(root, path), 'utf8').match(new RegExp(`name = "${crate}"\\s+version = "(.+)"`))[1];
  assert.equal(locked('scripts/tools/Cargo.lock', 'wasm-bindgen-cli'), locked('Cargo.lock', 'wasm-bindgen'));
});
