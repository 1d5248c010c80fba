// A fresh clone on a made-up machine. Shell scripts on PATH stand in for npm and the Rust tools.
import { execFile, execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../../scripts/run.mjs';
import { findProgram, serveFolder } from '../support/browser.mjs';
import { scratchFolder } from '../support/programs.mjs';

const LOG = 'echo "$(basename "$0") $*" >> "$HOME/log"';
export const rustc = (version) =>
  `[ "$1" = --version ] && echo "rustc ${version} (0 2026-01-01)" || echo "$HOME/wasm-target"`;
export const rustup = (onAdd) => `[ "$1" = --version ] && exit; ${LOG}; ${onAdd}`;

export const WITH_RUSTUP = {
  rustc: rustc('1.100.0'),
  rustup: rustup('mkdir -p "$HOME/wasm-target"'),
  cargo: `[ "$1" = build ] || exit 1
    for word; do case $word in
      --target-dir=*) out="\${word#*=}/debug"; mkdir -p "$out";;
      --package=*) echo "cargo build \${word#*=}" >> "$HOME/log"; version=0.2.99; [ $word = --package=wasm-pack ] && version=0.15.9;;
      --bin=*) printf '#!/bin/sh\\necho tool %s\\n' $version > "$out/\${word#*=}"; chmod +x "$out/\${word#*=}";;
    esac; done
    echo 'Compiling one of many crates'; printf 'Building [====>    ] 50/100: a\\r'`,
  npm: `${LOG}; mkdir -p node_modules/a; echo '{"version":"1.0.0"}' > node_modules/a/package.json
    : > node_modules/.package-lock.json`,
};

export const lockOf = (version) =>
  JSON.stringify({ packages: { '': {}, 'node_modules/a': { version }, 'node_modules/for-macs': { optional: true } } });

const PLATFORMS = ['x86_64', 'aarch64'].flatMap((chip) => [`${chip}-unknown-linux-musl`, `${chip}-apple-darwin`]);

/** The clone is in a home whose name has a space. The machine has the given programs, and nothing to download yet. */
export function machine(programs) {
  const home = join(scratchFolder(), 'my home');
  const write = (path, text) => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text, { mode: 0o755 });
  };
  for (const [name, script] of Object.entries(programs)) {
    if (script) write(`bin/${name}`, `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}\n`);
  }
  for (const name of ['tar', 'gzip']) symlinkSync(findProgram(name), join(home, 'bin', name));
  write('clone/package.json', '{ "engines": { "node": ">=20.19" } }');
  write('clone/package-lock.json', lockOf('1.0.0'));
  write('clone/Cargo.toml', 'rust-version = "1.95"\n');
  write('clone/scripts/tools/Cargo.toml', 'wasm-bindgen-cli = { version = "=0.2.99" }\nwasm-pack = "=0.15.9"\n');
  for (const name of ['setup.mjs', 'wasm-tools.mjs', 'run.mjs']) {
    cpSync(join(root, 'scripts', name), join(home, 'clone/scripts', name));
  }

  /** Offers a prebuilt program, laid out as its makers' releases are. */
  function release(name, tag, script) {
    const folder = join(home, 'mirror', name, 'releases/download', tag);
    mkdirSync(folder, { recursive: true });
    for (const archive of PLATFORMS.map((platform) => `${name}-${tag}-${platform}`)) {
      write(`${archive}/${name}`, `#!/bin/sh\n${script}\n`);
      execFileSync('tar', ['-czf', join(folder, `${archive}.tar.gz`), archive], { cwd: home });
    }
  }

  /** `ran` is sorted, because some steps run side by side. */
  async function setUp(call = 'setUp') {
    write('log', '');
    const mirror = await serveFolder(join(home, 'mirror'));
    const args = ['--input-type=module', '--eval', `await (await import('./scripts/setup.mjs')).${call}()`];
    const env = { HOME: home, PATH: join(home, 'bin'), RETRORASTER_TOOL_MIRROR: mirror.address.slice(0, -1) };
    const result = await new Promise((resolve) =>
      execFile(process.execPath, args, { cwd: join(home, 'clone'), env }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      ),
    ).finally(mirror.close);
    return { ...result, ran: readFileSync(join(home, 'log'), 'utf8').split('\n').filter(Boolean).sort() };
  }
  return { home, write, release, setUp };
}
