// What the page shows and says must be where the visitor is looking.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { png } from '../support/formats/files.mjs';
import { SCREENS, SMALL_SCREENS, useSite } from '../support/page.mjs';

const visit = useSite();
const TOUCH_AND_MOUSE = { desktop: SCREENS.desktop, ...SMALL_SCREENS };
const SMALL_WINDOWS = Object.values(SMALL_SCREENS).map(({ viewport }) => [
  `window ${viewport.width} wide`,
  { viewport },
]);

for (const [name, screen] of [...Object.entries(TOUCH_AND_MOUSE), ...SMALL_WINDOWS]) {
  test(`on a ${name}, each picture, its controls and its hints fit the first screen, and full screen`, () =>
    visit('#mode7', screen, async (page) => {
      for (const tab of ['mode7', 'cycle', 'raycast', 'arena', 'flight']) {
        await page.goTo(tab);
        const hints = screen.hasTouch ? ['.touch-hint', '.stick', '.pad-button'] : ['.key-hints li'];
        const parts = ['.screen canvas', '.tools button', ...(tab === 'cycle' ? [] : hints)];
        for (const isFull of [true, false]) {
          for (const part of parts) await page.sees(part);
          await page.fullScreen(isFull);
        }
        if (name === 'desktop') await page.sees('.panel :is(button, input, select):visible');
        if (tab === 'raycast') assert.match(await page.text('.touch-hint'), /Drag the picture to look/);
        assert.equal(await page.page.evaluate(() => document.documentElement.scrollWidth), screen.viewport.width);
      }
    }));
}

for (const [name, screen] of Object.entries(TOUCH_AND_MOUSE)) {
  test(`on a ${name}, a notice is in sight wherever the page is scrolled, and in full screen`, () =>
    visit('#raycast', screen, async (page) => {
      await page.pick('Open files', { 'open.cub': 'F 1,2,3\nC 4,5,6\n\n111\n1N1\n111\n' });
      await page.notice('Opened open.cub');
      await page.control('Strict check').click();
      await page.notice('Could not open open.cub');
      await page.page.evaluate(() => scrollTo(0, document.body.scrollHeight));
      await page.sees('.notice');
      await page.fullScreen();
      await page.drop({ 'notes.txt': 'hello' });
      await page.notice('Could not open notes.txt');
      await page.fullScreen(false);
      await page.sees('.notice');

      await page.goTo('cycle');
      await page.button('Save').click();
      await page.download('Save PNG');
      await page.notice('Saved sunset.png');
    }));
}

test('good news goes by itself, and bad news stays', () =>
  visit('#mode7', SCREENS.desktop, async (page) => {
    await page.drop({ 'field.png': png({ rows: Array(128).fill(Array(128).fill(0)), palette: [[1, 2, 3]] }) });
    await page.notice('Opened');
    await page.run(11);
    assert.equal(await page.text('.notices'), '');
    await page.drop({ 'empty.png': '' });
    await page.notice('Could not open');
    await page.run(12);
    await page.sees('.notice');
  }));

for (const [name, screen] of [
  ['desktop', SCREENS.desktop],
  ['phone', { ...SCREENS.phone, deviceScaleFactor: 3 }],
]) {
  test(`on a ${name}, every pixel is the same size, minimaps too, unless that would leave less than four fifths`, () =>
    visit('#mode7', screen, async (page) => {
      const scales = [];
      for (const tab of ['mode7', 'cycle', 'raycast', 'arena', 'flight']) {
        await page.goTo(tab);
        if (tab === 'flight') await page.control('Minimap').check();
        await page.run(0.2);
        const [width, height] = (await page.text('.frame-size')).split('×').map(Number);
        const shot = PNG.sync.read(await page.page.locator('.screen canvas').screenshot());
        const pixels = new Uint32Array(Uint8Array.from(shot.data).buffer);
        const scale = Math.floor(Math.min(shot.width / width, shot.height / height));
        // Colours change only on the lines of one grid.
        const [columns, rows] = [new Set(), new Set()];
        // The screenshot's rim may hold a little of the page.
        for (let y = 8; y < shot.height - 8; y++) {
          for (let x = 8, at = y * shot.width + x; x < shot.width - 8; x++, at++) {
            if (pixels[at] !== pixels[at - 1]) columns.add(x % scale);
            if (pixels[at] !== pixels[at - shot.width]) rows.add(y % scale);
          }
        }
        scales.push(columns.size === 1 && rows.size === 1 ? scale : 'uneven');
      }
      assert.deepEqual(scales, name === 'desktop' ? [6, 5, 3, 3, 3] : [7, 6, 3, 4, 3]);
    }));
}
