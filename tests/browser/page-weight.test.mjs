// What the first screen downloads, and the raycaster's code, which it leaves for later.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { between, SCREENS, useSite } from '../support/page.mjs';

const BUDGET = 200_000;
const RAYCASTER = /raycaster-\w+\.wasm$/;

const visit = useSite();

test('the first screen needs at most 200,000 bytes, gzipped', (t) =>
  visit('', SCREENS.desktop, async (page) => {
    between((await page.look(1)).detail(), 0.1);
    await page.page.waitForLoadState('networkidle');
    // A browser with no window does not ask for the icon.
    const addresses = new Set([...page.requests, new URL('icon.svg', page.page.url()).href]);
    let total = 0;
    // At the default level, as a server compresses it.
    for (const address of addresses) total += gzipSync(await (await fetch(address)).arrayBuffer()).length;
    t.diagnostic(`${total} bytes in ${addresses.size} files`);
    assert.ok(total <= BUDGET, `${total} bytes is ${total - BUDGET} too many`);
  }));

test("if the raycaster's code does not arrive, its tab says so and can be tried again", () =>
  visit('', SCREENS.desktop, async (page) => {
    for (const refuse of [(route) => route.abort(), (route) => route.fulfill({ status: 404, body: 'Not found' })]) {
      await page.page.route(RAYCASTER, refuse);
      await page.page.locator('nav a[href^="#raycast"]').click();
      assert.match(await page.notice('could not start'), /did not download/);
      await page.goTo('mode7');
      between((await page.look()).detail(), 0.1);
      await page.page.unroute(RAYCASTER);
    }
    await page.goTo('raycast');
    between((await page.look()).detail(), 0.1);
    page.faults = page.faults.filter((fault) => !fault.includes('Failed to load resource'));
  }));
