import assert from 'node:assert/strict';
import { test } from 'node:test';
import { between, SCREENS, useSite } from '../support/page.mjs';

const visit = useSite();
const ROOM = 'F 9,9,9\nC 99,99,99\n\n1111111\n1000001\n1000001\n100N001\n1111111\n';

async function sum(page, name) {
  await page.run(0.2);
  return page.text(`[data-sum=${name}]`);
}

/** Points at the picture's middle, or thereabouts. */
async function point(page, hasTouch, across, down) {
  const { x, y, width, height } = await page.page.locator('.screen canvas').boundingBox();
  await (hasTouch
    ? page.page.touchscreen.tap(x + width * across, y + height * down)
    : page.page.mouse.click(x + width * across, y + height * down));
  await page.run(0.2);
}

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`on a ${name}, a row of the race is taken apart, beside the picture`, () =>
    visit('#mode7?speed=0', screen, async (page) => {
      assert.equal(page.requests.filter((url) => /explain|editor/.test(url)).length, 0);
      await page.openDrawer('Explain');
      await point(page, screen.hasTouch, 0.5, 0.502);
      for (const part of ['.screen canvas', '.marker', '.diagram', '[data-sum=depth]']) await page.sees(part);
      assert.equal(
        await sum(page, 'depth'),
        name === 'phone' ? '16.0 × 70.0 ÷ (60.5 − 43.2) = 64.7' : '16.0 × 70.0 ÷ (50.5 − 36.0) = 77.2',
      );
      const near = await page.look(0.05, '.diagram');
      await page.control('Row').press('End');
      assert.match(await sum(page, 'step'), /^1[47]\.\d ÷ 70\.0 = 0\.2\d/);
      between((await page.look(0.05, '.diagram')).change(near), 0.1);
      await page.control('Row').press('Home');
      assert.equal(await sum(page, 'depth'), '–');
      assert.match(await page.text('.remark'), /above the horizon/);
      await page.set('Hills', 9);
      await sum(page, 'depth');
      assert.match(await page.text('.remark'), /many depths/);
      await page.button('Explain').click();
      assert.equal(await page.page.locator('.marker, .drawer:visible').count(), 0);
    }));

  test(`on a ${name}, a ray is stepped to its wall, and the fisheye comes and goes`, () =>
    visit('#raycast?fov=90&minimap=0&fog=0', screen, async (page) => {
      await page.drop({ 'room.cub': ROOM });
      await page.page.locator('.notice > button').click();
      await page.openDrawer('Explain');
      await point(page, screen.hasTouch, 0.501, 0.5);
      assert.deepEqual(
        [await page.control('Column').inputValue(), await page.page.evaluate(() => document.pointerLockElement)],
        ['160', null],
      );
      await page.set('Column', 300);
      assert.equal(await sum(page, 'depth'), '3.33 × cos(41.3°) = 2.50');
      assert.equal(await sum(page, 'height'), '160.0 ÷ 2.50 = 64.0 px');
      assert.equal(await sum(page, 'side'), 'y: an east–west line → (5, 0)');
      await page.set('Hop', 2);
      assert.deepEqual(
        [await sum(page, 'sides'), await sum(page, 'side'), await sum(page, 'depth')],
        ['x 0.76 < y 2.00', 'x: a north–south line → (4, 2)', '–'],
      );
      const straight = await page.set('Hop', 5);
      between((await page.set('Put the fisheye back', true)).change(straight, [0.8, 0, 1, 1]), 0.1);
      assert.equal(await sum(page, 'depth'), '3.33 × 1 = 3.33');
      await page.button('Explain').click();
      await page.button('Explain').click();
      await page.page.locator('.marker').waitFor();
      assert.equal((await page.look(0.2)).change(straight), 0);
    }));
}

test('a pixel is followed to the colour that the picture has there, in Korean too', () =>
  visit('#cycle?open=explain&strip=0', SCREENS.desktop, async (page) => {
    await page.page.locator('.marker').waitFor({ state: 'attached' });
    await page.run(1.3);
    await page.button('Pause').click();
    for (const [column, row, moves] of [
      [45, 60, true],
      [96, 90, true],
      [100, 5, false],
    ]) {
      await page.set('Column', column);
      const picture = await page.set('Row', row);
      const [, entry, color] = (await sum(page, 'color')).match(/palette\[(\d+)\] = #(\w+)/);
      const [x, y] = [(column + 0.5) / 192, (row + 0.5) / 120];
      assert.equal(picture.colors([x, y, x + 1e-6, y + 1e-6])[0], Number.parseInt(color, 16));
      assert.equal(!(await sum(page, 'index')).endsWith(`= ${entry}`), moves);
    }
    await point(page, false, 0.502, 0.502);
    assert.equal(await page.control('Column').inputValue(), '96');
    await page.button('한국어').click();
    assert.match(await sum(page, 'entry'), /번 색/);
  }));
