// Runs other programs from the project's root.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Stops the script with a message for the person who ran it. */
export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** Runs a program in plain view. If it fails, stops the script and gives `advice`. */
export function run(program, args, { advice, ...options } = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (status !== 0)
    fail([`Failed: ${[program, ...args].join(' ')}`, error?.message, advice].filter(Boolean).join('\n'));
}

/** Runs a Node program that an npm package ships, given by its path under node_modules. */
export const runTool = (path, args) => run(process.execPath, [join(root, 'node_modules', path), ...args]);

/** What a program prints, or null if it is missing or fails. */
export function outputOf(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : null;
}
