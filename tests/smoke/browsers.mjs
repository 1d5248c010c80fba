// Firefox and WebKit as the system has them, behind one small interface:
// { version, open, evaluate, click, keyDown, keyUp, pickFiles, close }. Clicks and keys are the browser's own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { findProgram } from '../support/browser.mjs';

const WINDOW = { width: 1280, height: 800 };
const WEBDRIVER_KEYS = { ArrowUp: '\uE013', Tab: '\uE004' };

/** Asks until the answer is truthy, for at most a minute. */
export async function until(ask, what) {
  for (const end = Date.now() + 60_000; Date.now() < end; await pause(100)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** Playwright needs a Firefox of its own making. Puppeteer drives a stock one. */
async function launchFirefox(executablePath) {
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: 120_000 });
  const [page] = await browser.pages();
  await page.setViewport(WINDOW);
  return {
    version: await browser.version(),
    open: (address) => page.goto(address),
    evaluate: (script, ...args) => page.evaluate(script, ...args),
    click: (selector) => page.click(selector),
    keyDown: (key) => page.keyboard.down(key),
    keyUp: (key) => page.keyboard.up(key),
    pickFiles: async (selector, paths) => (await page.$(selector)).uploadFile(...paths),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** WebKitGTK speaks classic WebDriver, and has no headless mode, so it gets a virtual screen. */
async function launchWebKit(driverPath) {
  const screen = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1400x1000x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  process.on('exit', () => screen.kill());
  const [number] = await once(screen.stdout, 'data');
  const port = await freePort();
  const env = { ...process.env, DISPLAY: `:${String(number).trim()}`, GDK_BACKEND: 'x11' };
  const driver = spawn(driverPath, [`--port=${port}`], { env, stdio: 'ignore' });
  const stop = () => driver.kill() && screen.kill();

  async function call(method, path, body) {
    const options = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(60_000) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, options);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  try {
    await until(() => call('GET', '/status').catch(() => null), "WebKit's driver");
    const { sessionId, capabilities } = await call('POST', '/session', { capabilities: {} });
    const session = `/session/${sessionId}`;
    const evaluate = (script, ...args) =>
      call('POST', `${session}/execute/sync`, { script: `return (${script})(...arguments)`, args });
    const find = async (value) => {
      const found = await call('POST', `${session}/element`, { using: 'css selector', value });
      return `${session}/element/${Object.values(found)[0]}`;
    };
    const key = (type) => (name) => {
      const actions = [{ type, value: WEBDRIVER_KEYS[name] ?? name }];
      return call('POST', `${session}/actions`, { actions: [{ type: 'key', id: 'keyboard', actions }] });
    };
    await call('POST', `${session}/window/rect`, WINDOW);
    return {
      version: capabilities.browserVersion,
      async open(url) {
        await call('POST', `${session}/url`, { url });
        // The driver may answer before the page has loaded.
        const loaded = () => evaluate(() => document.readyState === 'complete' && location.href).catch(() => false);
        await until(async () => String(await loaded()).startsWith(url.split('#')[0]), url);
      },
      evaluate,
      click: async (selector) => call('POST', `${await find(selector)}/click`, {}),
      keyDown: key('keyDown'),
      keyUp: key('keyUp'),
      pickFiles: async (selector, paths) => call('POST', `${await find(selector)}/value`, { text: paths.join('\n') }),
      close: () => call('DELETE', session).finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}

export const BROWSERS = [
  { name: 'Firefox', path: process.env.FIREFOX ?? findProgram('firefox-esr', 'firefox'), launch: launchFirefox },
  { name: 'WebKit', path: findProgram('Xvfb') && findProgram('WebKitWebDriver'), launch: launchWebKit },
];
