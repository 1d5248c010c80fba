// The code on the page and the project that goes with it, each in an empty folder. All that they use comes from the page.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { root } from '../../scripts/run.mjs';
import { serveFolder } from '../support/browser.mjs';
import { png } from '../support/formats/files.mjs';
import { between, SCREENS, useSite } from '../support/page.mjs';
import { output } from '../support/programs.mjs';
import { unzipInto } from '../support/zip.mjs';

const visit = useSite();
const STILL = {
  ...SCREENS.desktop,
  hasTouch: true,
  reducedMotion: 'reduce',
  permissions: ['clipboard-read', 'clipboard-write'],
};
const stripes = png({
  rows: Array(200).fill(Array.from({ length: 200 }, (_, x) => (x >> 3) % 2)),
  palette: [
    [0, 128, 128],
    [200, 0, 90],
  ],
});
const tileset = '<tileset firstgid="1" tilewidth="200" tileheight="200"><image source="a.png"/></tileset>';
const LARGE_MAP = `<map orientation="orthogonal" width="24" height="1" tilewidth="200" tileheight="200">${tileset}<layer width="24" height="1"><data encoding="csv">${Array(24).fill(1)}</data></layer></map>`;
const ROOM = 'NO a.png\nSO a.png\nWE a.png\nEA a.png\nF 1,2,3\nC 4,5,6\n\n1111\n1001\n1001\n1N01\n1111\n';

/** An address, what its code must say, how much of the picture may differ (the HUD, the rivals), and files to drop first. */
const VIEWS = [
  ['mode7?minimap=0&height=30&hills=12', /heights: .*scale: 12.*height: 3\d/s, 0.3],
  [
    'mode7?minimap=0&night=1&width=320&speed=0.5&outside=wrap',
    /width: 320.*outside: 'wrap'.*ambient: .*seconds \* 0\.5/s,
    0.55,
  ],
  ['mode7?minimap=0&effect=heat&width=320', /row \/ 5 .* \* 7\) \* 5;/, 0.55],
  ['mode7?minimap=0&effect=barrel', /floor\.affine/, 0.3, { "it's <b>.png": stripes }],
  ['mode7?minimap=0', /new TileMap/, 0.3, { 'large.tmx': LARGE_MAP, 'a.png': stripes }],
  ['cycle?speed=2.5&blend=1&hour=22&cycling=0', /speed = 2\.5.*blend = true.*hour = 22/s, 0.02],
  ['raycast?minimap=0&fov=90', /fov: 1\.571/, 0.25],
  ['raycast?minimap=0&lights=0&heights=0', /new Raycaster/, 0.25],
  ['raycast?minimap=0', /new Raycaster/, 0.03, { 'room.cub': ROOM, 'a.png': stripes }],
  ['arena?width=544', /width: 544, height: 448/, 0.05],
  ['flight?sun=90&curve=7&width=160&speed=0', /angle: 1\.57.*curvature: 1 \/ 571/s, 0.4],
];

const frameOn = (page, selector) => page.look(0.05, selector);

for (const [address, values, mayDiffer, files] of VIEWS) {
  test(`#${address}${files ? ` with ${Object.keys(files)[0]}` : ''} gives a project that shows this view from disk, and code that compiles and runs`, () =>
    visit(`#${address}`, STILL, async (page) => {
      if (files) await page.drop(files);
      if (files) await page.notice('Opened');
      await page.run(0.1);
      const shown = await frameOn(page, '.screen canvas');
      await page.button('Copy').click();
      await page.button('Copied').waitFor();
      const code = await page.page.evaluate(() => navigator.clipboard.readText());
      assert.match(code, values);
      assert.match(code, /^\/\/ Needs the retroraster package/);
      const project = unzipInto(
        mkdtempSync(join(page.folder, 'project-')),
        (await page.download('Download this as a project')).bytes,
      );
      await page.notice('Saved retroraster-game.zip');
      const requests = page.requests.length;

      await page.page.context().setOffline(true);
      await page.page.goto(pathToFileURL(join(project, 'index.html')).href);
      await page.page.waitForFunction(() => document.querySelector('canvas')?.width > 300, null, { polling: 20 });
      const first = await frameOn(page, 'canvas');
      between(first.change(shown, undefined, 24), 0, mayDiffer);
      await page.holdKey('ArrowRight', 0.5);
      const turned = await frameOn(page, 'canvas');
      between(turned.change(first), 0.002);
      await page.touch('finger', page.page.locator('canvas'), 0.05, 0.5);
      await page.run(0.5);
      await page.lift();
      between((await frameOn(page, 'canvas')).change(turned), 0.002);
      assert.deepEqual(
        page.requests.splice(requests).filter((url) => !/^(file|data|blob):/.test(url)),
        [],
      );

      const empty = mkdtempSync(join(page.folder, 'card-'));
      cpSync(join(project, 'retroraster'), join(empty, 'node_modules/retroraster'), { recursive: true });
      cpSync(join(project, 'public'), empty, { recursive: true });
      writeFileSync(join(empty, 'main.mts'), code);
      const flags = ['--strict', '--noEmit', '--module', 'nodenext', 'main.mts'];
      assert.equal(await output(empty, process.execPath, join(root, 'node_modules/typescript/bin/tsc'), ...flags), '');
      await build({ absWorkingDir: empty, entryPoints: ['main.mts'], bundle: true, format: 'esm', outfile: 'main.js' });
      writeFileSync(
        join(empty, 'index.html'),
        '<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
      );
      const server = await serveFolder(empty);
      try {
        await page.page.context().setOffline(false);
        await page.page.goto(server.address);
        await page.page.waitForFunction(() => document.querySelector('canvas')?.width > 300, null, { polling: 20 });
        between((await frameOn(page, 'canvas')).change(shown, undefined, 24), 0, mayDiffer);
        page.requests.splice(requests);
      } finally {
        server.close();
      }
    }));
}
