// The set-up on machines in various states. Shell scripts on PATH stand in for npm and the Rust tools.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, test } from 'node:test';
import { root } from '../../scripts/run.mjs';
import { scratchFolder } from '../support/programs.mjs';

const LOG = 'echo "$(basename "$0") $*" >> "$HOME/log"';
const rustc = (version) => `[ "$1" = --version ] && echo "rustc ${version} (0 2026-01-01)" || echo "$HOME/wasm-target"`;
const rustup = (onAdd) => `[ "$1" = --version ] && exit; ${LOG}; ${onAdd}`;

const WITH_RUSTUP = {
  rustc: rustc('1.100.0'),
  rustup: rustup('mkdir -p "$HOME/wasm-target"'),
  cargo: `[ "$1" = install ] || exit 1; ${LOG}; mkdir -p "$4/bin"; tool="$4/bin/\${2%-cli}"
    printf '#!/bin/sh\\necho tool %s\\n' "$6" > "$tool"; chmod +x "$tool"`,
  npm: `${LOG}; mkdir -p node_modules/a; echo '{"version":"1.0.0"}' > node_modules/a/package.json
    : > node_modules/.package-lock.json`,
};

const lockOf = (version) =>
  JSON.stringify({ packages: { '': {}, 'node_modules/a': { version }, 'node_modules/for-macs': { optional: true } } });

/** A fresh clone in a home whose name has a space, on a machine with the given programs. */
function machine(programs) {
  const home = join(scratchFolder(), 'my home');
  const write = (path, text) => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text, { mode: 0o755 });
  };
  for (const [name, script] of Object.entries(programs)) {
    if (script) write(`bin/${name}`, `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}\n`);
  }
  write('clone/package.json', '{ "engines": { "node": ">=20.19" } }');
  write('clone/package-lock.json', lockOf('1.0.0'));
  write('clone/Cargo.toml', 'rust-version = "1.95"\n');
  write(
    'clone/Cargo.lock',
    'name = "wasm-bindgen-test"\nversion = "0.3.1"\nname = "wasm-bindgen"\nversion = "0.2.99"\n',
  );
  for (const name of ['setup.mjs', 'run.mjs']) cpSync(join(root, 'scripts', name), join(home, 'clone/scripts', name));

  const setUp = (call = 'setUp') => {
    write('log', '');
    const args = ['--input-type=module', '--eval', `(await import('./scripts/setup.mjs')).${call}()`];
    const env = { HOME: home, PATH: join(home, 'bin'), XDG_CACHE_HOME: '' };
    const result = spawnSync(process.execPath, args, { cwd: join(home, 'clone'), env, encoding: 'utf8' });
    const ran = readFileSync(join(home, 'log'), 'utf8').replaceAll(home, '~').split('\n').filter(Boolean);
    return { ...result, ran };
  };
  return { home, write, setUp };
}

const NPM_CI = 'npm ci --include=dev --ignore-scripts --dry-run=false';
const ADD_TARGET = 'rustup target add wasm32-unknown-unknown';
const GET_BINDGEN = 'cargo install wasm-bindgen-cli --root ~/.cache/retroraster/wasm-bindgen-0.2.99 --version 0.2.99';

describe('the set-up', { skip: process.platform === 'win32' && 'the stand-ins are shell scripts' }, () => {
  test('with only rustup and Node, installs everything once and says what is slow', () => {
    const { setUp } = machine(WITH_RUSTUP);
    const first = setUp();
    assert.deepEqual([first.status, first.ran], [0, [NPM_CI, ADD_TARGET, GET_BINDGEN]]);
    assert.match(first.stdout, /Compiling wasm-bindgen .* a few minutes/);
    const second = setUp();
    assert.deepEqual([second.status, second.ran, second.stdout], [0, [], '']);
  });

  test('uses the wasm-bindgen on PATH only at the locked version', () => {
    const withBindgen = (version) => machine({ ...WITH_RUSTUP, 'wasm-bindgen': `echo wasm-bindgen ${version}` });
    assert.deepEqual(withBindgen('0.2.99').setUp().ran, [NPM_CI, ADD_TARGET]);
    const { setUp } = withBindgen('0.2.9');
    assert.deepEqual(setUp().ran, [NPM_CI, ADD_TARGET, GET_BINDGEN]);
    assert.deepEqual(setUp().ran, []);
  });

  test('installs the npm packages again after an interrupted install, or when the lock file changes', () => {
    const { home, write, setUp } = machine(WITH_RUSTUP);
    setUp();
    rmSync(join(home, 'clone/node_modules/.package-lock.json'));
    assert.deepEqual(setUp().ran, [NPM_CI]);
    write('clone/package-lock.json', lockOf('2.0.0'));
    assert.deepEqual(setUp().ran, [NPM_CI]);
  });

  test('adds rustfmt and clippy only where they are missing', () => {
    assert.deepEqual(machine(WITH_RUSTUP).setUp('installLinters').ran, ['rustup component add rustfmt clippy']);
    assert.deepEqual(machine({ ...WITH_RUSTUP, cargo: 'true' }).setUp('installLinters').ran, []);
  });

  test('refuses an old Node before it installs anything', () => {
    const { write, setUp } = machine(WITH_RUSTUP);
    write('clone/package.json', '{ "engines": { "node": ">=100.1" } }');
    const { status, stderr, ran } = setUp();
    assert.deepEqual([status, ran], [1, []]);
    assert.match(stderr, /needs 100\.1 or later/);
  });

  for (const [state, programs, advice, expected] of [
    ['no Rust', { rustc: null, rustup: null, cargo: null }, /rustup\.rs/, []],
    ['rustup with no toolchain', { rustc: 'exit 1' }, /rustup default stable/, []],
    ['an old Rust', { rustc: rustc('1.94.1') }, /needs 1\.95 or later\. Run: rustup update/, []],
    ["a distribution's Rust", { rustc: rustc('1.95.0'), rustup: null }, /the way you installed/, [NPM_CI]],
    ["another Rust ahead of rustup's", { rustup: rustup('true') }, /first on PATH/, [NPM_CI, ADD_TARGET]],
    ['no linker', { cargo: 'exit 101' }, /Failed: cargo install wasm-bindgen-cli.*C compiler/s, [NPM_CI, ADD_TARGET]],
  ]) {
    test(`with ${state}, stops and says what to do`, () => {
      const { status, stderr, ran } = machine({ ...WITH_RUSTUP, ...programs }).setUp();
      assert.deepEqual([status, ran], [1, expected]);
      assert.match(stderr, advice);
    });
  }
});
