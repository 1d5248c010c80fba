// The manual as the site has it.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PAGES } from '../../scripts/manual/pages.mjs';
import { root } from '../../scripts/run.mjs';
import { between, SCREENS, useSite } from '../support/page.mjs';

const visit = useSite();
const folder = join(root, 'www/dist/manual');
const pages = readdirSync(folder).filter((name) => name.endsWith('.html'));
const htmlOf = (name) => readFileSync(join(folder, name), 'utf8');

test('every page is there, is in the contents, and leads only to what exists', () => {
  assert.equal(pages.length, PAGES.length);
  const contents = htmlOf('index.html') + htmlOf('index.ko.html');
  for (const name of pages) {
    assert.ok(contents.includes(`<li><a href="${name}"`), name);
    for (const [, path, anchor] of htmlOf(name).matchAll(/ (?:href|src)="(?!https?:)([^"#]*)#?([^"]*)"/g)) {
      assert.ok(existsSync(join(folder, path)), `${name}: ${path}`);
      if (anchor && path !== '../')
        assert.ok(htmlOf(path || name).includes(`id="${decodeURI(anchor)}"`), `${name}: ${anchor}`);
    }
  }
});

test('every sample that has a frame draws in it', () =>
  visit('', { viewport: { width: 320, height: 200 } }, async (page) => {
    const site = page.page.url();
    const runs = pages.flatMap((name) => [...htmlOf(name).matchAll(/<iframe src="([^"]+)"/g)].map(([, path]) => path));
    between(runs.length, 40);
    for (const run of runs) {
      await page.page.goto(new URL(`manual/${run}`, site).href);
      let hasDrawn = false;
      for (let tries = 0; tries < 200 && !hasDrawn && page.faults.length === 0; tries++)
        hasDrawn = new Set((await page.look(0.05, 'canvas')).colors()).size > 1;
      assert.deepEqual([run, hasDrawn, page.faults], [run, true, []]);
    }
  }));

test('the tutorial’s game can be won', () =>
  visit('', { viewport: { width: 320, height: 200 } }, async (page) => {
    const last = [...htmlOf('tutorial.html').matchAll(/<iframe src="([^"]+)"/g)].at(-1)[1];
    await page.page.route(`**/${last}`, (route) =>
      route.fulfill({
        contentType: 'text/html',
        body: htmlOf(last).replace('</script>\n</html>', 'window.game = { camera, coins };</script>'),
      }),
    );
    await page.page.goto(new URL(`manual/${last}`, page.page.url()).href);
    await page.page.waitForFunction(() => window.game, null, { polling: 20 });
    const left = await page.page.evaluate(() => {
      const { camera, coins } = window.game;
      dispatchEvent(new KeyboardEvent('keydown', { code: 'ArrowUp' }));
      for (let frame = 0, coin = coins[0]; coin && frame < 1000; frame++, coin = coins.find(({ visible }) => visible)) {
        const turn = Math.sin(Math.atan2(coin.y - camera.y, coin.x - camera.x) - camera.angle);
        dispatchEvent(new KeyboardEvent(turn > 0.05 ? 'keydown' : 'keyup', { code: 'ArrowRight' }));
        dispatchEvent(new KeyboardEvent(turn < -0.05 ? 'keydown' : 'keyup', { code: 'ArrowLeft' }));
        window.runFrames(1);
      }
      return coins.filter(({ visible }) => visible).length;
    });
    assert.equal(left, 0);
    await page.holdKey('Enter', 0.1);
    assert.equal(await page.page.evaluate(() => window.game.coins.every(({ visible }) => visible)), true);
  }));

for (const [name, link, some] of [
  ['phone', '설명서', ['tutorial.ko', 'api', 'page', 'performance']],
  ['desktop', 'Manual', ['tutorial', 'stage']],
]) {
  test(`on a ${name}, the page leads to the manual, where axe finds no fault and nothing scrolls sideways`, () =>
    visit(name === 'phone' ? '#mode7?lang=ko' : '', SCREENS[name], async (page) => {
      await page.page.getByRole('link', { name: link }).click();
      await page.page.locator('main h1').waitFor();
      await page.isAccessible('index');
      for (const each of some) {
        await page.page.locator(`nav a[href="${each}.html"]`).click();
        await page.page.waitForURL(`**/${each}.html`);
        await page.isAccessible(each);
      }
    }));
}
