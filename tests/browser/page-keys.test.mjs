// Who gets the keys: the game after a pointer has used a control, and the control after Tab has reached it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { between, SCREENS, useSite } from '../support/page.mjs';

const visit = useSite();
const ROOM = 'F 9,9,9\nC 99,99,99\n\n11111\n10001\n10001\n10N01\n11111\n';
const BUBBLE = 0x3fa9f5;
const scrolled = ({ page }) => page.evaluate(() => scrollY);

test('after a click on a slider, a switch or a list, the arrows drive and the control stays as it is', () =>
  visit('#mode7', SCREENS.desktop, async (page) => {
    for (const label of ['Camera height', 'Fog', 'Scanline effect']) {
      const control = page.control(label);
      await page.control('Autopilot').check();
      await control.click();
      if (label === 'Scanline effect') {
        // While the list is open, the keys are its own.
        for (const key of ['ArrowDown', 'Enter']) await page.page.keyboard.press(key);
        assert.equal(await control.inputValue(), 'heat');
      }
      const read = () => control.evaluate(({ value, checked }) => [value, checked]);
      const before = await read();
      await page.holdKey('ArrowUp', 0.2);
      await page.page.keyboard.press('Space');
      assert.deepEqual(await read(), before, label);
      assert.equal(await page.control('Autopilot').isChecked(), false, label);
    }
  }));

test('after a click, Tab goes on from that control, and the next one keeps its keys', () =>
  visit('#mode7', SCREENS.desktop, async (page) => {
    await page.control('Camera height').click();
    for (const key of ['Tab', 'Tab', 'ArrowUp', 'ArrowUp']) await page.page.keyboard.press(key);
    await page.run(0.1);
    assert.equal(await page.control('Speed').inputValue(), '1.2');
    assert.equal(await page.control('Autopilot').isChecked(), true);
  }));

test('Space and Enter after a click on "Start a race" neither start another nor scroll', () =>
  visit('#mode7', SCREENS.desktop, async (page) => {
    for (const key of ['Space', 'Enter']) {
      await page.button('Start a race').click();
      const racing = await page.look(4);
      await page.page.keyboard.press(key);
      // A countdown would put its plate there.
      between(
        (await page.look()).brightness([0.47, 0.38, 0.53, 0.46]) / racing.brightness([0.47, 0.38, 0.53, 0.46]),
        0.9,
        1.1,
      );
      assert.equal(await page.page.evaluate(() => document.activeElement.tagName), 'CANVAS');
      assert.equal(await scrolled(page), 0);
    }
  }));

test('after a map is chosen from the list, W walks and does not choose another', () =>
  visit('#raycast', SCREENS.desktop, async (page) => {
    await page.drop({ 'maps/a.cub': ROOM, 'maps/b.cub': ROOM, 'maps/wide.cub': ROOM });
    await page.notice('Opened a.cub');
    await page.control('Map').click();
    for (const key of ['ArrowDown', 'Enter']) await page.page.keyboard.press(key);
    await page.notice('Opened b.cub');
    const start = await page.look();
    await page.holdKey('w', 0.4);
    between((await page.look()).change(start), 0.1);
    assert.equal(await page.control('Map').inputValue(), 'b.cub');
  }));

test("Space drops a bubble after a click on the arena's tab, and after Restart by the keyboard and a step", () =>
  visit('#mode7', SCREENS.desktop, async (page) => {
    const bubbles = async () => (await page.look(0.3)).share(BUBBLE, [0, 0.13, 0.4, 0.3]);
    await page.goTo('arena');
    assert.equal(await bubbles(), 0);
    await page.holdKey('Space', 0.05);
    await page.holdKey('ArrowDown', 0.1);
    between(await bubbles(), 0.002);
    assert.equal(await scrolled(page), 0);

    await page.control('As in a terminal (51×42)').dblclick();
    for (const key of ['Tab', 'Tab', 'Space']) await page.page.keyboard.press(key);
    assert.equal(await bubbles(), 0);
    for (const key of ['ArrowRight', 'Space', 'ArrowLeft']) await page.holdKey(key, 0.25);
    between(await bubbles(), 0.002);
  }));
