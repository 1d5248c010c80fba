// The keep's quest, played with keys and with thumbs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { between, FRAME, SCREENS, useSite } from '../support/page.mjs';

const visit = useSite();
const STILL = { ...SCREENS.desktop, reducedMotion: 'reduce' };
const [GOLD, ALARM, PLAIN, MAP_WALL] = [0xffdf5e, 0xff7d5c, 0xfffbea, 0xc0cbdc];
const KEY_SLOT = [0.94, 0.93, 1, 1];
const MESSAGE = [0, 0.93, 0.4, 1];
const BANNER = [0.3, 0.28, 0.7, 0.4];
const STRIDE = 2.7 * FRAME;

/** Each holds a way, given as east and south, for a time. */
const byKeys = (page) => (east, south, seconds) => page.holdKey(east ? 'a d'[1 + east] : 'w s'[1 + south], seconds);
const byThumbs = (page) => async (east, south, seconds) => {
  await page.touch('left', page.control('Thumb stick'), 0.5 + east * 0.47, 0.5 + south * 0.47);
  await page.run(seconds);
  await page.lift();
};

/** Gives `walk(route)`, which goes from place to place, facing north all the way. */
function walkerFromStart(hold) {
  const at = { x: 12.5, y: 18.6 };
  return async (route) => {
    for (const [x, y] of route.split(' ').map((place) => place.split(',').map(Number))) {
      const [east, south] = [Math.round((x - at.x) / STRIDE), Math.round((y - at.y) / STRIDE)];
      if (east) await hold(Math.sign(east), 0, Math.abs(east) * FRAME);
      if (south) await hold(0, Math.sign(south), Math.abs(south) * FRAME);
      at.x += east * STRIDE;
      at.y += south * STRIDE;
    }
  };
}

for (const [name, screen, holdOf] of [
  ['keys', SCREENS.desktop, byKeys],
  ['thumbs', SCREENS.phone, byThumbs],
]) {
  test(`the quest can be won by ${name}: up the stairs, off the gallery, and up the lift`, () =>
    visit('#raycast?minimap=0', screen, async (page) => {
      const hold = holdOf(page);
      const walk = walkerFromStart(hold);
      await page.run(FRAME);
      await walk('12.5,16.5 10.5,16.5 10.5,11.5 6.5,11.5 6.5,6');
      assert.equal((await page.look()).share(GOLD, KEY_SLOT), 0);
      await walk('6.5,5');
      between((await page.look()).share(GOLD, KEY_SLOT), 0.02);
      await walk('6.5,7.5 8.5,7.5 8.5,4.5 16.5,4.5 16.5,7.5 17.5,7.5');
      await page.run(1.3);
      await walk('17.5,5.5 18.5,5.5');
      assert.equal((await page.look(0.6)).share(GOLD, BANNER), 0);
      await walk('21.2,5.5');
      between((await page.look()).share(GOLD, BANNER), 0.1);
      await page.sees('.caption button');
      await page.button('Play again')[screen.hasTouch ? 'tap' : 'click']();
      const fresh = await page.look();
      assert.deepEqual([fresh.share(GOLD, BANNER), fresh.share(GOLD, KEY_SLOT)], [0, 0]);
      assert.equal(await page.text('.caption'), '');
    }));
}

test('the gold door says that it is locked to someone with no key', () =>
  visit('#raycast', SCREENS.desktop, async (page) => {
    const walk = walkerFromStart(byKeys(page));
    await page.run(FRAME);
    await walk('12.5,9.5 16.5,9.5 16.5,7.5 17.5,7.5');
    assert.equal((await page.look(1.3)).share(ALARM, MESSAGE), 0);
    await walk('17.5,5.5 21.2,5.5');
    between((await page.look()).share(ALARM, MESSAGE), 0.05);
  }));

test('Heights flattens the keep and brings it back, and the message follows', () =>
  visit('#raycast', STILL, async (page) => {
    const tall = await page.look();
    const flat = await page.set('Heights', false);
    await page.page.waitForFunction(() => location.hash === '#raycast?heights=0', null, { polling: 20 });
    between(flat.change(tall), 0.7);
    between(flat.share(PLAIN, MESSAGE), 0.04, tall.share(PLAIN, MESSAGE) * 0.8);
    assert.equal((await page.set('Heights', true)).change(tall), 0);
  }));

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`a thrown ember leaves soot on the wall, until Restart, on a ${name}`, () =>
    visit('#raycast?lights=0&minimap=0', screen, async (page) => {
      const WALL = [0.35, 0.3, 0.6, 0.7];
      const faceTheWall = async () => {
        await page.holdKey('ArrowLeft', 0.65);
        return page.look();
      };
      await page.run(FRAME);
      const clean = await faceTheWall();
      if (screen.hasTouch) await page.button('Throw').tap();
      else await page.page.keyboard.press('Space');
      const marked = await page.look(2);
      between(marked.change(clean, WALL), 0.02, 0.5);
      between(marked.brightness(WALL), 0, clean.brightness(WALL) - 1);
      await page.button('Restart').click();
      assert.equal((await faceTheWall()).change(clean, WALL), 0);
    }));
}

test('M shows the explored map, which grows with a look round and outlasts a switch', () =>
  visit('#raycast?minimap=0', SCREENS.desktop, async (page) => {
    await page.run(FRAME);
    await page.page.keyboard.press('m');
    const walls = (picture) => picture.share(MAP_WALL, [0, 0, 0.42, 0.66]);
    const first = walls(await page.look(0.3));
    assert.equal(await page.control('Explored map').isChecked(), true);
    await page.holdKey('ArrowLeft', 2.6);
    const later = walls(await page.look(0.3));
    between(first, 0.01, later * 0.9);
    assert.equal(walls(await page.set('Lights', false)), later);
  }));

test('the HUD changes language with the page', () =>
  visit('#raycast', STILL, async (page) => {
    const english = await page.look();
    await page.button('한국어').click();
    const korean = await page.look();
    between(korean.change(english, MESSAGE), 0.15);
    between(korean.share(PLAIN, MESSAGE), 0.04);
    assert.equal(korean.change(english, [0, 0, 1, 0.9]), 0);
  }));
