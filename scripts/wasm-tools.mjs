// Puts wasm-pack and wasm-bindgen on PATH: the machine's own, their makers' prebuilt ones, or ones compiled here.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fail, isOlder, root, runQuietly, say, versionOf } from './run.mjs';

// Outside the checkout, so that a second clone finds them.
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'retroraster');
const RELEASES = process.env.RETRORASTER_TOOL_MIRROR || 'https://github.com/wasm-bindgen';
const MANIFEST = join(root, 'scripts/tools/Cargo.toml');
const PLATFORM = {
  'darwin arm64': 'aarch64-apple-darwin',
  'darwin x64': 'x86_64-apple-darwin',
  'linux arm64': 'aarch64-unknown-linux-musl',
  'linux x64': 'x86_64-unknown-linux-musl',
  'win32 x64': 'x86_64-pc-windows-msvc',
}[`${process.platform} ${process.arch}`];

export const NO_C_COMPILER = `Rust needs a C compiler and linker. If the message above says that one is missing, install
build-essential (Debian, Ubuntu), \`xcode-select --install\` (macOS) or Visual Studio's C++ build tools (Windows).`;

const pinned = (crate) => readFileSync(MANIFEST, 'utf8').match(new RegExp(`^${crate} = .*"=(.+?)"`, 'm'))[1];

const TOOLS = [
  {
    crate: 'wasm-pack',
    programs: ['wasm-pack'],
    tagPrefix: 'v',
    // The first that takes --profile.
    accepts: (version) => !isOlder(version, '0.14.0'),
  },
  {
    crate: 'wasm-bindgen-cli',
    programs: ['wasm-bindgen', 'wasm-bindgen-test-runner'],
    tagPrefix: '',
    // The generator must match the crate to the last digit.
    accepts: (version) => version === pinned('wasm-bindgen-cli'),
  },
].map((tool) => {
  const [name, version] = [tool.programs[0], pinned(tool.crate)];
  return { ...tool, name, tag: tool.tagPrefix + version, folder: join(CACHE, `${name}-${version}`, 'bin') };
});

const namesOf = (tools) => tools.map(({ name }) => name).join(' and ');
const isReady = ({ name, accepts }) => accepts(versionOf(name) ?? '0');

/** Unpacks the makers' build, if there is one to be had. Whether it runs here is for `isReady` to find. */
async function download({ name, tag, folder }) {
  const address = `${RELEASES}/${name}/releases/download/${tag}/${name}-${tag}-${PLATFORM}.tar.gz`;
  const archive = await fetch(address, { signal: AbortSignal.timeout(60_000) })
    .then((response) => (response.ok ? response.arrayBuffer() : null))
    .catch(() => null);
  if (archive) spawnSync('tar', ['-xzf', '-', '--strip-components=1'], { cwd: folder, input: Buffer.from(archive) });
}

/** Listens to Cargo's progress bar, and says when each quarter of it is full. */
function progressReporter() {
  let said = 0;
  return (text) => {
    const [, done, all] = text.match(/\] (\d+)\/(\d+)/) ?? [];
    const quarters = Math.min(3, Math.floor((4 * done) / all));
    if (!(quarters > said)) return;
    said = quarters;
    say(`The tools: ${done} of ${all} parts compiled`);
  };
}

async function compile(tools) {
  say(`No prebuilt ${namesOf(tools)} could be downloaded. Compiling takes a few minutes, once`);
  const target = join(CACHE, 'compiling');
  const what = tools.flatMap(({ crate, programs }) => [
    `--package=${crate}`,
    ...programs.map((name) => `--bin=${name}`),
  ]);
  await runQuietly('cargo', ['build', '--locked', `--manifest-path=${MANIFEST}`, `--target-dir=${target}`, ...what], {
    env: { ...process.env, CARGO_TERM_PROGRESS_WHEN: 'always', CARGO_TERM_PROGRESS_WIDTH: '80' },
    onOutput: progressReporter(),
    advice: NO_C_COMPILER,
  });
  for (const { programs, folder } of tools) {
    for (const name of programs) {
      const file = process.platform === 'win32' ? `${name}.exe` : name;
      renameSync(join(target, 'debug', file), join(folder, file));
    }
  }
  rmSync(target, { recursive: true, force: true });
}

/** Gets what is missing. If it has to compile, it does `meanwhile` too, so that no core is idle. */
export async function installWasmTools(meanwhile = () => {}) {
  const offPath = TOOLS.filter((tool) => !isReady(tool));
  process.env.PATH = [...offPath.map(({ folder }) => folder), process.env.PATH].join(delimiter);
  const missing = offPath.filter((tool) => !isReady(tool));
  if (missing.length === 0) return;

  say(`Getting ${namesOf(missing)}, into ${CACHE}`);
  for (const { name, folder } of missing) {
    mkdirSync(folder, { recursive: true });
    // wasm-pack asks the network daily for a newer version of itself, unless it finds this file with no date in it.
    if (name === 'wasm-pack') writeFileSync(join(folder, 'wasm-pack.stamp'), '');
  }
  if (PLATFORM) await Promise.all(missing.map(download));
  const unbuilt = missing.filter((tool) => !isReady(tool));
  if (unbuilt.length > 0) await Promise.all([compile(unbuilt), meanwhile()]);
  if (!unbuilt.every(isReady)) fail(`The ${namesOf(unbuilt)} just compiled into ${CACHE} cannot be run from there.`);
}
