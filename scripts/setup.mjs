// Installs what a build needs and the machine lacks. It may import nothing from node_modules.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fail, outputOf, root, run } from './run.mjs';

export const WASM_TARGET = 'wasm32-unknown-unknown';

// Outside the checkout, so that a second clone does not compile the tools again.
const TOOLS = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'retroraster');

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** Installs the locked npm packages of `folder`, unless they are there already. */
export function installPackages(folder = root) {
  const locked = readJson(join(folder, 'package-lock.json')).packages;
  const isInstalled = (name) => {
    const manifest = join(folder, 'node_modules', name, 'package.json');
    return existsSync(manifest) && readJson(manifest).version === locked[`node_modules/${name}`].version;
  };
  if (Object.keys({ ...locked[''].dependencies, ...locked[''].devDependencies }).every(isInstalled)) return;
  console.log('Installing npm packages…');
  run('npm', ['ci', '--include=dev', '--ignore-scripts'], { cwd: folder, shell: process.platform === 'win32' });
}

function installWasmTarget() {
  const libraries = outputOf('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET]);
  if (libraries === null) fail('Rust is not installed. Get it from https://rustup.rs and try again.');
  if (existsSync(libraries)) return;
  if (outputOf('rustup', ['--version']) === null) {
    fail(`This Rust has no ${WASM_TARGET} target. Install it the way you installed Rust, or use https://rustup.rs.`);
  }
  console.log(`Adding Rust's ${WASM_TARGET} target…`);
  run('rustup', ['target', 'add', WASM_TARGET]);
}

function installCargoTool({ program, crate, version }) {
  const isReady = () => {
    const found = outputOf(program, ['--version']);
    return found !== null && (!version || found.split(' ')[1] === version);
  };
  if (isReady()) return;
  const home = join(TOOLS, version ? `${program}-${version}` : program);
  process.env.PATH = join(home, 'bin') + delimiter + process.env.PATH;
  if (isReady()) return;
  console.log(`Compiling ${crate} into ${home}. This takes a few minutes, once…`);
  // Light optimisation: these tools take far longer to compile than to run.
  const env = { ...process.env, CARGO_PROFILE_RELEASE_OPT_LEVEL: '1' };
  run('cargo', ['install', crate, '--root', home, ...(version ? ['--version', version] : [])], { env });
}

export function setUp() {
  installPackages();
  installWasmTarget();
  installCargoTool({ program: 'wasm-pack', crate: 'wasm-pack' });
  // The generator must match the crate to the last digit.
  const [, version] = readFileSync(join(root, 'Cargo.lock'), 'utf8').match(/name = "wasm-bindgen"\s+version = "(.+)"/);
  installCargoTool({ program: 'wasm-bindgen', crate: 'wasm-bindgen-cli', version });
}
