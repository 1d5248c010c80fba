// `npm start`, but for its build, which the other tests stand on.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { networkInterfaces } from 'node:os';
import { test } from 'node:test';
import { root } from '../../scripts/run.mjs';

const START = ['scripts/start.mjs', '--no-build'];

/** Starts the server for the length of a test, and gives what it prints. */
async function start(context, ...flags) {
  const server = spawn(process.execPath, [...START, ...flags], { cwd: root, stdio: ['ignore', 'pipe', 'inherit'] });
  context.after(() => server.kill());
  let output = '';
  for await (const chunk of server.stdout.iterator({ destroyOnReturn: false })) {
    output += chunk;
    if (output.includes('Ctrl-C')) break;
  }
  return output;
}

test('it prints an address that serves the page, and says how a phone can open it', async (context) => {
  const output = await start(context, '--port', '0');
  const [address] = output.match(/http:\/\/127\.0\.0\.1:\d+\//);
  assert.match(await (await fetch(address)).text(), /<title>retroraster/);
  for (const file of ['main.js', 'style.css']) assert.equal((await fetch(address + file)).status, 200);
  assert.match(output, /npm start -- --lan/);
  assert.doesNotMatch(output, /On this network/);
});

test("--lan prints the computer's own addresses", async (context) => {
  const output = await start(context, '--lan', '--port', '0');
  const own = Object.values(networkInterfaces())
    .flat()
    .filter(({ family, internal }) => family === 'IPv4' && !internal);
  for (const { address } of own) assert.ok(output.includes(`On this network: http://${address}:`), output);
  if (own.length === 0) assert.match(output, /on no network/);
});

test('a wrong option is named', () => {
  for (const [flag, message] of [
    ['--port=http', /--port takes a number/],
    ['--wan', /--wan.*Usage/s],
  ]) {
    const { status, stderr } = spawnSync(process.execPath, [...START, flag], { cwd: root, encoding: 'utf8' });
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});
