// Runs other programs from the project's root.
import { spawn, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const running = new Set();

/** Stops the script, and what it started, with a message for the person who ran it. */
export function fail(message) {
  for (const child of running) child.kill();
  console.error(`\n${message}`);
  process.exit(1);
}

const failure = (program, args, ...reasons) =>
  [`Failed: ${[program, ...args].join(' ')}`, ...reasons.filter(Boolean)].join('\n');

/** Says how far a long job is. */
export const say = (news) => console.log(`${Math.round(process.uptime()).toString().padStart(4)} s  ${news}`);

/** Runs a program in plain view. If it fails, stops the script and gives `advice`. */
export function run(program, args, { advice, ...options } = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (status !== 0) fail(failure(program, args, error?.message, advice));
}

/** As `run`, but beside other work, and its output is shown only if it fails. `onOutput` hears it as it comes. */
export async function runQuietly(program, args, { advice, onOutput, ...options } = {}) {
  const child = spawn(program, args, { cwd: root, stdio: ['ignore', 'pipe', 'pipe'], ...options });
  running.add(child);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
      onOutput?.(text);
    });
  }
  const end = await new Promise((resolve) => child.on('error', resolve).on('close', resolve));
  running.delete(child);
  if (end === 0) return;
  // Through a pipe, an exit would cut long output short. What a carriage return overwrites is a progress bar.
  await new Promise((done) => process.stderr.write(output.replace(/[^\r\n]*\r(?!\n)/g, ''), done));
  fail(failure(program, args, end?.message, advice));
}

/** Runs a Node program that an npm package ships, given by its path under node_modules. */
export const runTool = (path, args, runner = run) =>
  runner(process.execPath, [join(root, 'node_modules', path), ...args]);

/** What a program prints, or null if it is missing or fails. */
export function outputOf(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : null;
}

/** The version that a program reports after its name, if it runs. */
export const versionOf = (program) => outputOf(program, ['--version'])?.split(' ')[1];

export const isOlder = (version, least) => version.localeCompare(least, 'en', { numeric: true }) < 0;
