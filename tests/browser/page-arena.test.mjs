import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playRound } from '../support/arena-bot.mjs';
import { between, FRAME, SCREENS, useSite } from '../support/page.mjs';

const visit = useSite();
const [DUCKLING, BUBBLE, CRATE] = [0xffd83d, 0x3fa9f5, 0xe0a05a];
const KEYS = { up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight', act: 'Space' };

/** The area of a tile, in a canvas that may be wider than the garden. */
async function tileFinder(page) {
  const { width, height } = await page.page.locator('.screen canvas').boundingBox();
  const across = height / 14 / width;
  return (column, row) => [0.5 + (column - 8.5) * across, row / 14, 0.5 + (column - 7.5) * across, (row + 1) / 14];
}

const litBranch = (page) =>
  page.page.locator('[data-node][aria-current]').evaluateAll((rows) => rows.map((row) => row.dataset.node));

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`each control of the arena changes the picture as it says, on a ${name}`, () =>
    visit('#arena', screen, async (page) => {
      const first = await page.look();
      await page.run(0.5);
      assert.deepEqual(await litBranch(page), ['choose', 'dig', 'bubbleLeft', 'walkToBox']);
      await page.run(0.7);
      assert.deepEqual(await litBranch(page), ['choose', 'flee', 'threatened', 'runToSafety']);
      await page.button('Pause').click();
      const still = await page.look();

      const coarse = await page.set('As in a terminal (51×42)', true);
      between(coarse.detail() * coarse.width, 30, 53);
      assert.equal(await page.text('.frame-size'), '51×42');
      between((await page.set('Resolution', '136×112')).change(still), 0.2);
      assert.equal(await page.text('.frame-size'), '136×112');
      assert.equal((await page.set('Resolution', '272×224')).change(still), 0);
      // Only the arrow moves.
      between((await page.set('Cat', 'White')).change(still), 0.0005, 0.01);
      await page.button('Restart').click();
      between((await page.look()).change(first), 0.1);
    }));
}

test('by touch, the duckling glides, breaks a box, is trapped, uses its needle, loses and starts again', () =>
  visit('#arena', SCREENS.phone, async (page) => {
    const tile = await tileFinder(page);
    const stick = page.control('Thumb stick');
    const push = async (across, down, seconds) => {
      await page.touch('thumb', stick, across, down);
      await page.run(seconds);
      await page.lift();
    };
    between((await page.look()).share(DUCKLING, tile(1, 2)), 0.15);
    await push(0.95, 0.5, FRAME);
    const halfWay = await page.look();
    for (const column of [1, 2]) between(halfWay.share(DUCKLING, tile(column, 2)), 0.05);
    await push(0.95, 0.5, 0.6);
    await page.button('Bubble').tap();
    await page.run(FRAME);
    await push(0.05, 0.5, 0.6);
    await push(0.5, 0.95, FRAME);
    const waiting = await page.look(0.5);
    between(waiting.share(BUBBLE, tile(3, 2)), 0.1);
    between(waiting.share(CRATE, tile(4, 2)), 0.1);
    assert.equal((await page.look(2.2)).share(CRATE, tile(4, 2)), 0);

    for (const [seconds, status] of [
      [2.6, /use your needle/],
      [1.2, /^$/],
      [2.6, /no needle left/],
      [5, /You lose/],
    ]) {
      await page.button('Bubble').tap();
      await page.run(seconds);
      assert.match(await page.text('.caption'), status);
      if (!status.test('')) await page.sees('.caption p');
    }
    assert.deepEqual(await litBranch(page), []);
    await page.page.locator('.screen canvas').tap();
    between((await page.look()).share(DUCKLING, tile(1, 2)), 0.15);
  }));

test('a round can be won by keys', () =>
  visit('#arena?width=136', SCREENS.desktop, async (page) => {
    const { outcome, moves } = playRound(2, FRAME);
    assert.equal(outcome, 'won');
    // Each new round takes the next seed.
    await page.holdKey('r', FRAME);
    let frames = 0;
    for (const move of moves) {
      if (move) {
        await page.run(frames * FRAME);
        await page.page.keyboard.press(KEYS[move]);
        frames = 0;
      }
      frames++;
    }
    between((await page.look(frames * FRAME + 1)).share(DUCKLING, [0.3, 0.44, 0.7, 0.56]), 0.2);
    assert.match(await page.text('.caption'), /You win/);
    await page.holdKey('Space', FRAME);
    assert.equal(await page.text('.caption'), '');
  }));
