// The keep's night, as a visitor switches it and walks through it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { between, SCREENS, useSite } from '../support/page.mjs';

const visit = useSite();
const STILL = { ...SCREENS.desktop, reducedMotion: 'reduce' };
const ROOM = 'NO a.png\nSO a.png\nWE a.png\nEA a.png\nF 200,200,200\nC 99,99,99\n\n11111\n10001\n10001\n10N01\n11111\n';
const SKY = [0.44, 0.39, 0.52, 0.43];
const BY_THE_FIRE = [0.32, 0.76, 0.4, 0.82];
const OVER_THE_FIRE = [0.27, 0.52, 0.32, 0.6];

/** How much more red than blue an area has, from −255 to 255. */
function warmth(picture, area) {
  const colors = picture.colors(area);
  return colors.reduce((sum, color) => sum + (color >> 16) - (color & 255), 0) / colors.length;
}

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`Lights turns day into a night with warm fires and back, and goes into the address, on a ${name}`, () =>
    visit('#raycast?lights=0', { ...screen, reducedMotion: 'reduce' }, async (page) => {
      const flip = () => page.control('Lights')[screen.hasTouch ? 'tap' : 'click']();
      const day = await page.look();
      await flip();
      const night = await page.look();
      await page.page.waitForFunction(() => location.hash === '#raycast', null, { polling: 20 });
      between(night.brightness([0.4, 0.36, 0.48, 0.5]), 0, day.brightness([0.4, 0.36, 0.48, 0.5]) * 0.7);
      between(warmth(day, BY_THE_FIRE), -255, 0);
      between(warmth(night, BY_THE_FIRE), 20);
      between(night.brightness(), 55);
      await flip();
      assert.equal((await page.look()).change(day), 0);
      await flip();
      assert.equal((await page.look()).change(night), 0);
    }));
}

test('the light flickers and the smoke rises only while time runs', () =>
  visit('#raycast', STILL, async (page) => {
    const first = await page.look();
    assert.equal((await page.look(1)).change(first), 0);
    await page.button('Play').click();
    const levels = [];
    for (let count = 0; count < 8; count++) levels.push((await page.look(0.1)).brightness(BY_THE_FIRE));
    // Enough to see, and too little to be a flash.
    between(Math.max(...levels) / Math.min(...levels), 1.02, 1.25);
    await page.button('Pause').click();
    const paused = await page.look();
    between(paused.change(first, OVER_THE_FIRE), 0.3);
    assert.equal((await page.look(1)).change(paused), 0);
  }));

test('Lights leaves the player where they have walked to', async () => {
  const walkedWith = async (address, finish) => {
    let picture;
    await visit(address, SCREENS.desktop, async (page) => {
      await page.look();
      await page.holdKey('w', 0.5);
      await page.holdKey('ArrowLeft', 0.3);
      await finish(page);
      picture = await page.look();
    });
    return picture;
  };
  const switched = await walkedWith('#raycast', (page) => page.control('Lights').click());
  assert.equal(switched.change(await walkedWith('#raycast?lights=0', () => {})), 0);
});

test('Banded light steps the light, and the code follows both switches', () =>
  visit('#raycast', STILL, async (page) => {
    const code = async (pattern) => page.page.locator('.code-card code', { hasText: pattern }).textContent();
    const shades = (picture) => new Set(picture.colors([0.3, 0.05, 0.65, 0.2])).size;
    const smooth = await page.look();
    assert.doesNotMatch(await code(/ambient: '#[\da-f]{6}'.*lights\.add/s), /lightBands/);
    between(shades(await page.set('Banded light', true)), 2, shades(smooth) / 2);
    await code(/lightBands: 4/);
    assert.equal((await page.set('Banded light', false)).change(smooth), 0);
    await page.set('Lights', false);
    await page.page.locator('.code-card code', { hasNotText: /ambient/ }).waitFor();
  }));

test("night never falls on a visitor's map, and is back with the keep", () =>
  visit('#raycast?bands=1', STILL, async (page) => {
    const night = await page.look();
    await page.drop({ 'room.cub': ROOM });
    await page.notice('Opened room.cub');
    const room = await page.look();
    assert.deepEqual([room.share(0xc8c8c8, [0.3, 0.9, 0.7, 1]), room.share(0x636363, [0.3, 0, 0.6, 0.1])], [1, 1]);
    assert.equal(await page.control('Lights').isVisible(), false);
    await page.page.locator('.code-card code', { hasNotText: /ambient/ }).waitFor();
    await page.button('Back to the keep').click();
    assert.equal((await page.look()).change(night, SKY), 0);
    assert.equal(await page.control('Lights').isChecked(), true);
  }));

test('Textures and Fog work by night too, and leave the lights on', () =>
  visit('#raycast', STILL, async (page) => {
    const AHEAD = [0.45, 0.48, 0.55, 0.52];
    /** Smooth light makes every pixel differ from the last, so only sharp steps count. */
    const edges = (picture) => {
      const reds = picture.colors([0, 0.84, 1, 0.9]).map((color) => color >> 16);
      return reds.filter((red, at) => Math.abs(red - reds[at - 1]) > 10).length;
    };
    const night = await page.look();
    const plain = await page.set('Textures', false);
    between(edges(plain), 0, edges(night) / 4);
    between(warmth(plain, BY_THE_FIRE), 20);
    assert.equal((await page.set('Textures', true)).change(night), 0);
    const clear = await page.set('Fog', false);
    between(clear.brightness(AHEAD), night.brightness(AHEAD) + 1);
    assert.equal(clear.change(night, BY_THE_FIRE), 0);
  }));
