// The package and the page in the browsers that are not Chromium.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/run.mjs';
import { serveFolder } from '../support/browser.mjs';
import { needs } from '../support/programs.mjs';
import { assertScene, makeProject, pack, STRICT_POLICY, unbundled } from '../support/project.mjs';
import { BROWSERS, until } from './browsers.mjs';
import { FLOWS, Visitor } from './flows.mjs';

/** Runs in the page: a checksum of the canvas, or null while it shows next to nothing. */
function pictureOnPage() {
  const canvas = document.querySelector('.screen canvas');
  if (!canvas) return null;
  const pixels = new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  return new Set(pixels).size > 16 ? String(pixels.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0)) : null;
}

for (const { name, path, launch } of BROWSERS) {
  test(name, needs(name, path), async (t) => {
    const game = await serveFolder(unbundled(await makeProject(await pack())), { headers: STRICT_POLICY });
    t.after(game.close);
    const site = await serveFolder(join(root, 'www'));
    const siteInFolder = `${site.address}dist/`;
    t.after(site.close);
    const browser = await launch(path);
    t.after(browser.close);
    t.diagnostic(`${name} ${browser.version}`);

    await t.test('the package draws the same frame as Node, in the page and in a worker', async () => {
      await browser.open(game.address);
      const { page, worker } = await until(() => browser.evaluate(() => globalThis.drawn), 'the frame');
      await assertScene(page);
      await assertScene(worker);
    });

    await browser.open(siteInFolder);
    await until(() => browser.evaluate(() => document.querySelector('nav a') !== null), "the page's tabs");
    const tabs = await browser.evaluate(() => [...document.querySelectorAll('nav a')].map(({ hash }) => hash));
    assert.ok(tabs.length >= 3);
    for (const tab of tabs) {
      await t.test(`the page's ${tab} draws and moves`, async () => {
        await browser.open('about:blank');
        await browser.open(siteInFolder + tab);
        const first = await until(() => browser.evaluate(pictureOnPage), 'a picture');
        await until(async () => ![null, first].includes(await browser.evaluate(pictureOnPage)), 'the picture to move');
      });
    }
    for (const [title, flow] of Object.entries(FLOWS)) {
      await t.test(title, (step) => flow(new Visitor(browser, siteInFolder, step)));
    }
  });
}
