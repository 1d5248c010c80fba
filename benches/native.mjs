// Times a scene in a native Rust program, in turns with the package in a page.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { isDeepStrictEqual } from 'node:util';
import { root, run } from '../scripts/run.mjs';
import { ROUND_MILLISECONDS, ROUNDS, timesOf } from './rounds.mjs';

/** Builds the program in native/, and starts it. */
export function startNative() {
  const target = join(root, 'target/native-bench');
  run('cargo', [
    'build',
    '--quiet',
    '--release',
    '--manifest-path=benches/native/Cargo.toml',
    `--target-dir=${target}`,
  ]);
  const program = spawn(join(target, 'release/retroraster-native-bench'), { stdio: ['pipe', 'pipe', 'inherit'] });
  const answers = createInterface(program.stdout)[Symbol.asyncIterator]();
  const ask = async (json) => {
    program.stdin.write(`${json}\n`);
    return JSON.parse((await answers.next()).value);
  };
  return { ask, stop: () => program.stdin.end() };
}

/** Microseconds a frame for each, once both have drawn the same pixels. `page` has in-browser/beside-native.mjs. */
export async function timeNative({ ask }, page, name, size) {
  const { json, checksums } = await page.evaluate((all) => bench.load(...all), [name, ...size]);
  if (!isDeepStrictEqual(await ask(json), checksums)) throw new Error(`The native ${name} has other pixels`);
  const lapInPage = (milliseconds) => page.evaluate((length) => bench.run(length), milliseconds);
  await lapInPage(5 * ROUND_MILLISECONDS);
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push([await ask(ROUND_MILLISECONDS), await lapInPage(ROUND_MILLISECONDS)]);
  const [native, wasm] = timesOf(rounds);
  return { native, wasm };
}
