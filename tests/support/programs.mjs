// Other programs, and folders outside the checkout to run them in.
import { execFile } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** The options of a test that needs a program which a user may lack. `npm test -- --full` allows no skip. */
export function needs(name, path) {
  if (path) return {};
  if (process.env.RETRORASTER_NO_SKIPS) throw new Error(`${name} is not installed, and a full run skips nothing`);
  return { skip: `${name} is not installed` };
}

let scratch;
process.on('exit', () => scratch && rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

/** An empty folder outside the checkout, deleted when the tests end. */
export function scratchFolder() {
  scratch ??= realpathSync(mkdtempSync(join(tmpdir(), 'retroraster-')));
  return mkdtempSync(join(scratch, 'folder-'));
}

/** Runs a program in `cwd` and gives what it prints. If it fails, the error holds all that it said. */
export async function output(cwd, program, ...args) {
  // npm is a batch file on Windows, which takes a shell.
  const shell = program === 'npm' && process.platform === 'win32';
  try {
    const words = shell ? args.map((word) => `"${word}"`) : args;
    return (await promisify(execFile)(program, words, { cwd, shell, maxBuffer: 1 << 26 })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}
