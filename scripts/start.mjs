// Sets up, builds and serves the demo page. A reload shows any change under www/.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { fail, root, run } from './run.mjs';

const USAGE = `Usage: npm start [-- options]
  --lan       let a phone on the same network open the page
  --port N    listen on port N (default: the first free one from 8000)
  --no-build  serve the page with the package as it was last built`;

function readOptions() {
  const flag = { type: 'boolean' };
  try {
    return parseArgs({ options: { lan: flag, port: { type: 'string' }, 'no-build': flag, help: flag } }).values;
  } catch (error) {
    fail(`${error.message}\n\n${USAGE}`);
  }
}

const options = readOptions();
if (options.help) {
  console.log(USAGE);
  process.exit(0);
}
if (options.port !== undefined && !(/^\d+$/.test(options.port) && Number(options.port) <= 65535)) {
  fail(`--port takes a number from 0 to 65535, not "${options.port}".`);
}

if (!options['no-build']) run(process.execPath, ['scripts/build.mjs']);

// Imported late, because the build may be what installs the bundler.
const { context } = await import('esbuild');
const { SITE_OPTIONS } = await import('./build-site.mjs');
const site = await context({ ...SITE_OPTIONS, sourcemap: true, write: false });
const address = { host: options.lan ? '0.0.0.0' : '127.0.0.1', ...(options.port && { port: Number(options.port) }) };
// The manual and the package's zip are as they were last built.
const servedir = join(root, 'www/dist');
mkdirSync(servedir, { recursive: true });
const { hosts, port } = await site
  .serve({ ...address, servedir })
  .catch((error) => fail(`Cannot serve the page: ${error.message}`));

console.log(`\nThe page is at http://127.0.0.1:${port}/`);
const others = hosts.filter((host) => !host.startsWith('127.'));
for (const host of others) console.log(`On this network: http://${host}:${port}/`);
if (!options.lan) console.log('To open it on a phone, run: npm start -- --lan');
else if (others.length === 0) console.log('This computer is on no network, so a phone cannot reach it.');
console.log('Press Ctrl-C to stop.');
