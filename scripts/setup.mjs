// Installs what a build needs and the machine lacks. It may import nothing from node_modules.
import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fail, isOlder, outputOf, root, run, runQuietly, say, versionOf } from './run.mjs';
import { installWasmTools } from './wasm-tools.mjs';

export const WASM_TARGET = 'wasm32-unknown-unknown';

const NO_RUST = `Rust is not on PATH. Get it from https://rustup.rs, then open a new terminal and try again.
If you have rustup but no toolchain, run: rustup default stable`;

const read = (...path) => readFileSync(join(...path), 'utf8');
const hasRustup = () => outputOf('rustup', ['--version']) !== null;

function checkVersions() {
  const leastNode = JSON.parse(read(root, 'package.json')).engines.node.replace('>=', '');
  const { node } = process.versions;
  if (isOlder(node, leastNode)) fail(`This is Node ${node}, and the build needs ${leastNode} or later.`);
  const [, leastRust] = read(root, 'Cargo.toml').match(/^rust-version = "(.+)"/m);
  const rust = versionOf('rustc') ?? fail(NO_RUST);
  if (isOlder(rust, leastRust))
    fail(`This is Rust ${rust}, and the build needs ${leastRust} or later. Run: rustup update`);
}

/** Installs the locked npm packages of `folder`, unless they are there already. */
export async function installPackages(folder = root) {
  const isInstalled = ([path, { version, optional }]) => {
    if (path === '' || optional) return true;
    return (
      existsSync(join(folder, path, 'package.json')) &&
      JSON.parse(read(folder, path, 'package.json')).version === version
    );
  };
  // npm writes this file last, so an install that was interrupted has none.
  const hasFinished = existsSync(join(folder, 'node_modules/.package-lock.json'));
  if (hasFinished && Object.entries(JSON.parse(read(folder, 'package-lock.json')).packages).every(isInstalled)) return;
  say(`Installing the npm packages of ${relative(root, folder) || 'the project'}`);
  // npm is a batch file on Windows, which takes a shell. Under `npm pack --dry-run` the flag would be inherited.
  await runQuietly('npm ci --include=dev --ignore-scripts --dry-run=false', [], { cwd: folder, shell: true });
}

function installWasmTarget() {
  const isReady = () => existsSync(outputOf('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET]) ?? '');
  if (isReady()) return;
  if (hasRustup()) {
    say(`Adding Rust's ${WASM_TARGET} target`);
    run('rustup', ['target', 'add', WASM_TARGET]);
  }
  if (isReady()) return;
  fail(`The rustc on PATH does not come from rustup, and has no ${WASM_TARGET} target.
Add the target the way you installed that Rust, or put the one from https://rustup.rs first on PATH.`);
}

/** Adds rustfmt and clippy, which rustup's minimal profile leaves out. */
export function installLinters() {
  if (['fmt', 'clippy'].every((tool) => outputOf('cargo', [tool, '--version']) !== null)) return;
  if (!hasRustup()) fail('This Rust lacks rustfmt or clippy. Add them the way you installed Rust.');
  run('rustup', ['component', 'add', 'rustfmt', 'clippy']);
}

/** `meanwhile` is work for Cargo alone, to be done if the tools have to be compiled. */
export async function setUp(meanwhile) {
  checkVersions();
  installWasmTarget();
  await Promise.all([installPackages(), installWasmTools(meanwhile)]);
}
