import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { png } from '../support/formats/files.mjs';
import { between, SCREENS, useSite } from '../support/page.mjs';

const visit = useSite();
const [SKY, GROUND, LEFT, RIGHT] = [
  [0, 0, 1, 0.25],
  [0, 0.45, 1, 1],
  [0, 0.2, 0.1, 0.6],
  [0.9, 0.2, 1, 0.6],
];
const [TEAL, PLUM] = [0x008080, 0x800080];

const rgb = (color) => [color >> 16, (color >> 8) & 255, color & 255];
const picture = (side, colorAt) =>
  png({
    rows: Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => rgb(colorAt(x, y)))),
    type: 2,
  });
const hashOf = (page) => page.page.evaluate(() => document.querySelector('nav a[aria-current]').hash);

test('each control of the flight changes the picture, and goes into the address', () =>
  visit('#flight', SCREENS.desktop, async (page) => {
    await page.look(3.6);
    const still = await page.set('Speed', 0);
    assert.equal((await page.look(1)).change(still), 0);
    for (const [label, value, usual, area] of [
      ['Clouds', false, true, SKY],
      ['Roll', false, true, GROUND],
      ['Sun', 340, 160, [0, 0.2, 1, 0.5]],
      ['Curve of the world', 10, 1, [0, 0.2, 1, 0.5]],
      ['Minimap', true, false, [0.7, 0, 1, 0.4]],
      ['Resolution', '160 wide', '320 wide', GROUND],
    ]) {
      between((await page.set(label, value)).change(still, area), 0.2);
      assert.match(await hashOf(page), /^#flight\?speed=0&\w+=\d+$/);
      assert.equal((await page.set(label, usual)).change(still), 0, label);
    }
  }));

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`on a ${name}, banking takes over from the autopilot and tilts the horizon each way`, () =>
    visit('#flight?clouds=0', screen, async (page) => {
      const tiltAfter = async (key, across) => {
        await page.button('Take off').click();
        await page.page.evaluate(() => scrollTo(0, 0));
        if (screen.hasTouch) await page.touch('thumb', page.page.locator('.stick'), across, 0.5);
        else await page.page.keyboard.down(key);
        const seen = await page.look(1);
        await (screen.hasTouch ? page.lift() : page.page.keyboard.up(key));
        // The sky's foot is brighter than its top.
        return seen.brightness([0, 0, 0.2, 0.1]) - seen.brightness([0.8, 0, 1, 0.1]);
      };
      between(await tiltAfter('ArrowLeft', 0.05), 10);
      between(-(await tiltAfter('ArrowRight', 0.95)), 10);
      await page.control('Autopilot').setChecked(true);
      if (screen.hasTouch) await page.touch('thumb', page.button('Boost'));
      else await page.holdKey('ArrowUp', 0.1);
      await page.run(0.1);
      assert.equal(await page.control('Autopilot').isChecked(), false);
    }));
}

test('Hills raises the race and Lean tilts it, and what cannot be drawn with them switches off', () =>
  visit('#mode7?smooth=1&effect=heat', SCREENS.desktop, async (page) => {
    await page.set('Hills', 30);
    assert.equal(await hashOf(page), '#mode7?hills=30');
    await page.set('Lean', true);
    await page.look(4);
    const leaning = await page.set('Speed', 0);
    const hilly = await page.set('Lean', false);
    between(hilly.change(leaning, LEFT), 0.3);
    between((await page.set('Hills', 0)).change(hilly, RIGHT), 0.1);
    await page.set('Hills', 30);
    await page.set('Lean', true);
    await page.set('Scanline effect', 'Heat wave');
    assert.equal(await hashOf(page), '#mode7?speed=0&effect=heat');
    await page.page.evaluate(() => location.assign('#mode7?hills=9&lean=1&smooth=1&effect=heat&night=1'));
    await page.page.waitForFunction(() => !location.hash.includes('hills'), null, { polling: 20 });
    await page.look();
  }));

test('a second picture can be the heights of the first, and another track is flat of them again', () =>
  visit('#mode7?fog=0&minimap=0&speed=0', SCREENS.desktop, async (page) => {
    const offer = page.button('Use as the heights of field.png');
    await page.drop({ 'field.png': picture(256, () => TEAL) });
    assert.doesNotMatch(await page.notice('Opened field.png'), /heights/);
    const flat = await page.look();
    await page.drop({ 'bumps.png': picture(64, (x, y) => (((x >> 2) + (y >> 2)) % 2) * 0xffffff) });
    assert.match(await page.notice('Opened bumps.png'), /It can be the heights of field.png/);
    await offer.click();
    await page.notice('bumps.png is now the heights of field.png');
    const raised = await page.look();
    assert.equal(await page.control('Hills').inputValue(), '24');
    assert.ok(await offer.isHidden());
    between(raised.change(flat, GROUND), 0.3);
    assert.equal((await page.set('Hills', 0)).change(flat), 0);
    await page.button('Back to the circuit').click();
    await page.drop({ 'plum.png': picture(128, () => PLUM) });
    assert.doesNotMatch(await page.notice('Opened plum.png'), /heights/);
  }));

test('a Tiled map of 65,536 pixels a side is raced on, and its water moves', () =>
  visit('#mode7?fog=0', SCREENS.desktop, async (page) => {
    const size = { tilewidth: 64, tileheight: 64 };
    const animation = [0, 1].map((tileid) => ({ tileid, duration: 1000 }));
    const data = deflateSync(new Uint32Array(1024 ** 2).fill(1)).toString('base64');
    const map = {
      ...{ type: 'map', orientation: 'orthogonal', width: 1024, height: 1024, ...size },
      tilesets: [{ firstgid: 1, ...size, image: 'tiles.png', tiles: [{ id: 0, animation }] }],
      layers: [{ type: 'tilelayer', encoding: 'base64', compression: 'zlib', data }],
    };
    await page.drop({ 'world.tmj': JSON.stringify(map), 'tiles.png': picture(128, (x) => (x < 64 ? TEAL : PLUM)) });
    await page.notice('Opened world.tmj');
    const frames = [await page.look(0.5), await page.look(1)];
    for (const color of [TEAL, PLUM]) between(Math.max(...frames.map((frame) => frame.share(color, GROUND))), 0.5);
    await page.set('Hills', 10);
    await page.button('Back to the circuit').click();
    await page.page.waitForFunction(() => !document.querySelector('.notice'), null, { polling: 20 });
    assert.equal((await page.look()).share(TEAL), 0);
  }));
