import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decodeIndexed } from 'retroraster/formats';
import { crng, iff, iffChunk, png } from '../support/formats/files.mjs';
import { playGif } from '../support/formats/play-gif.mjs';
import { between, SCREENS, useSite } from '../support/page.mjs';

const visit = useSite();
const SKY = [0.5, 0, 1, 0.22];
const WATERFALL = [0.19, 0.35, 0.24, 0.65];
const [RED, GREEN, BLUE, WHITE] = [0xff0000, 0x00ff00, 0x0000ff, 0xffffff];
/** Four upright stripes, of entries 0 to 3, in the shape of the screen. */
const STRIPES = {
  rows: Array(10).fill(Array.from({ length: 16 }, (_, x) => x >> 2)),
  palette: [WHITE, RED, GREEN, BLUE].map((color) => [color >> 16, (color >> 8) & 255, color & 255]),
};
const stripesOf = (picture) => [0.12, 0.37, 0.62, 0.87].map((x) => picture.colors([x, 0.5, x + 0.01, 0.51])[0]);

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`each control of the sunset changes the picture as it says, on a ${name}`, () =>
    visit('#cycle', screen, async (page) => {
      const strip = () => page.look(0, '.strip canvas').then((picture) => picture.colors());
      const first = await page.look();
      const entries = await strip();
      const later = await page.look(0.3);
      assert.equal(later.change(first, SKY), 0);
      between(later.change(first, WATERFALL), 0.5);
      // 0.3 s at 12 steps a second.
      assert.deepEqual(await strip(), [...entries.slice(-3), ...entries.slice(0, -3)]);

      assert.equal((await page.set('Cycling', false)).change(later), 0);
      assert.equal((await page.look(1)).change(later), 0);
      await page.set('Speed', 0);
      await page.set('Cycling', true);
      assert.equal((await page.look(1)).change(later), 0);

      const blended = await page.set('Blend', true);
      between(blended.change(later, WATERFALL), 0.5);
      assert.equal(blended.change(later, SKY), 0);
      await page.set('Blend', false);

      between((await page.set('Time of day', 12)).brightness(), later.brightness() * 1.4);
      between((await page.set('Time of day', 24)).brightness(), 0, later.brightness() * 0.7);
      assert.equal((await page.set('Time of day', 18)).change(later), 0);

      // One frame at four times the speed takes 3.6 steps to 6.
      await page.set('Speed', 4);
      assert.deepEqual(await strip(), [...entries.slice(-6), ...entries.slice(0, -6)]);

      assert.match(await page.text('.strip'), /Waterfall44–59 · 12\/sLake60–75 · 6\/sGlitter76–83 · 8.4\/sBirds/);
      await page.set('Palette strip', false);
      assert.equal(await page.page.locator('.strip').isVisible(), false);

      between((await page.set('Resolution', '384×240')).detail(SKY), later.detail(SKY) * 1.4);
      assert.equal(await page.text('.frame-size'), '384×240');
    }));

  test(`a dropped PNG gets a new range, and saves as a GIF whose frames differ, on a ${name}`, () =>
    visit('#cycle', screen, async (page) => {
      const press = (locator, options) => (screen.hasTouch ? locator.tap(options) : locator.click(options));
      await page.drop({ 'stripes.png': png(STRIPES) });
      await page.notice('Opened stripes.png');
      assert.deepEqual(stripesOf(await page.look(1)), [WHITE, RED, GREEN, BLUE]);

      const canvas = page.page.locator('.screen canvas');
      const { width, height } = await canvas.boundingBox();
      await press(canvas, { position: { x: width * 0.37, y: height / 2 } });
      assert.match(await page.text('.editor > p'), /entry 1\./);
      await press(page.button('Entry 2, #00ff00'));
      await press(page.button('Entry 3, #0000ff'));
      await press(page.button('Make a range'));
      // The picture is 1 s old, and each look adds 0.05 s.
      assert.deepEqual(stripesOf(await page.set('Steps a second', 1)), [WHITE, BLUE, RED, GREEN]);
      assert.deepEqual(stripesOf(await page.set('Mode', 'Reverse')), [WHITE, GREEN, BLUE, RED]);

      await press(page.button('Save'));
      await page.set('GIF size', '2×');
      const saved = await page.download('Save GIF');
      const gif = playGif(saved.bytes);
      assert.deepEqual([saved.name, gif.width, gif.height, gif.loops], ['stripes-cycling.gif', 32, 20, true]);
      assert.deepEqual(
        gif.frames.map(({ delay, pixels }) => [delay, pixels[0], pixels[8]]),
        [RED, GREEN, BLUE].map((color) => [100, WHITE, color]),
      );
      const { ranges } = await decodeIndexed((await page.download('Save PNG')).bytes);
      assert.deepEqual(
        ranges.map(({ low, high, mode }) => [low, high, mode]),
        [[1, 3, 'reverse']],
      );

      await press(page.button('Palette'));
      await press(page.button('Delete the range'));
      assert.deepEqual(stripesOf(await page.look()), [WHITE, RED, GREEN, BLUE]);
    }));
}

const swatchOf = (page) => (entry) => page.page.locator('.swatches button').nth(entry);

test('a finger selects a run by dragging level and scrolls by swiping, and the keyboard selects with Shift', () =>
  visit('#cycle', SCREENS.phone, async (page) => {
    const swatch = swatchOf(page);
    await page.button('Palette').tap();
    const start = await swatch(14).boundingBox();
    for (const entry of [14, 16, 19]) await page.touch('finger', swatch(entry));
    await page.lift();
    await page.page.getByText('Selected: 14–19 (6 entries)').waitFor();
    assert.deepEqual(await swatch(14).boundingBox(), start);

    for (const down of [0.5, -0.3, -1.5, -3, -5]) await page.touch('finger', swatch(96), 0.5, down);
    await page.lift();
    await page.page.waitForFunction(() => scrollY > 0, null, { polling: 20 });
    assert.equal(await page.text('.editor > p'), 'Selected: 14–19 (6 entries)');
    assert.equal(await page.page.locator('.swatches [aria-pressed=true]').count(), 6);

    await swatch(0).focus();
    for (const key of ['ArrowRight', 'Shift+ArrowRight', 'Shift+ArrowRight']) await page.page.keyboard.press(key);
    assert.equal(await page.text('.editor > p'), 'Selected: 1–3 (3 entries)');
  }));

test('each new range starts afresh, a pressed one grows, and undo and redo take every step', () =>
  visit('#cycle?scene=glade', SCREENS.desktop, async (page) => {
    const swatch = swatchOf(page);
    await page.button('Palette').click();
    for (const first of [0, 8]) {
      for (let entry = first; entry < first + 4; entry++) await swatch(entry).click();
      await page.button('Make a range').click();
    }
    assert.equal(await page.text('.strip'), 'Range 10–3 · 8/sRange 28–11 · 8/s');
    await page.page.locator('.strip button').first().click();
    await swatch(4).click();
    assert.equal(await page.text('.strip'), 'Range 10–4 · 8/sRange 28–11 · 8/s');
    for (const key of ['Control+z', 'Control+z']) await page.page.keyboard.press(key);
    assert.equal(await page.text('.strip'), 'Range 10–3 · 8/s');
    await page.button('Redo').click();
    assert.equal(await page.text('.strip'), 'Range 10–3 · 8/sRange 28–11 · 8/s');
  }));

test('a GIF keeps a slow range slow, and a warning calls a range what the page calls it', () =>
  visit('#cycle', SCREENS.desktop, async (page) => {
    const palette = Array.from({ length: 18 }, (_, entry) => [entry * 14, 0, 0]);
    const rows = [[...palette.keys()]];
    await page.drop({
      'slow.iff': iff({ rows, planes: 5, palette, chunks: [crng(137, 1, 0, 15), crng(27307, 1, 16, 17)] }),
    });
    await page.notice('Opened slow.iff');
    await page.button('Save').click();
    const { frames } = playGif((await page.download('Save GIF')).bytes);
    between(
      frames.reduce((sum, { delay }) => sum + delay, 0),
      3180,
      3200,
    );
    assert.notEqual(frames[0].pixels[16], frames[1].pixels[16]);
    assert.match(
      await page.notice('Saved slow-cycling.gif'),
      /gifRange 2 runs at [\d.]+ steps a second, not 100,[^R]*$/,
    );
  }));

test('an IFF dropped on any tab cycles by its own range, and a damaged picture leaves it playing', () =>
  visit('#mode7', SCREENS.desktop, async (page) => {
    await page.run(0.05);
    // A rate of 16384 is 60 steps a second.
    await page.drop({ 'stripes.iff': iff({ ...STRIPES, planes: 2, chunks: [crng(1092, 1, 0, 3)] }) });
    await page.notice('Opened stripes.iff');
    assert.deepEqual(stripesOf(await page.look(0.3)), [BLUE, WHITE, RED, GREEN]);

    await page.drop({ 'cut.png': png(STRIPES).subarray(0, 60) });
    await page.notice('Could not open cut.png');
    assert.deepEqual(stripesOf(await page.look(0.3)), [GREEN, BLUE, WHITE, RED]);
  }));

test('an Amiga hi-res picture has its true shape on the screen, under a click and in a GIF', () =>
  visit('#cycle', SCREENS.desktop, async (page) => {
    // 32 by 10 pixels, each half as wide as it is high: the shape of the screen. Its lower half is entry 3.
    const rows = Array.from({ length: 10 }, (_, y) => Array(32).fill(y < 5 ? 1 : 3));
    const highResolution = iffChunk('CAMG', [0, 0, 0x80, 0]);
    await page.drop({ 'hires.iff': iff({ ...STRIPES, rows, planes: 2, chunks: [highResolution] }) });
    await page.notice('Opened hires.iff');
    const picture = await page.look();
    for (const color of [RED, BLUE]) between(picture.share(color), 0.49, 0.51);

    const canvas = page.page.locator('.screen canvas');
    const { width, height } = await canvas.boundingBox();
    await canvas.click({ position: { x: width * 0.9, y: height * 0.95 } });
    assert.match(await page.text('.editor > p'), /entry 3\./);

    await page.button('Save').click();
    const { frames, ...gif } = playGif((await page.download('Save GIF')).bytes);
    assert.deepEqual([gif.width, gif.height, frames[0].pixels[9 * 32], frames[0].pixels[10 * 32]], [32, 20, RED, BLUE]);
    await page.download('Save PNG');
    assert.match(await page.notice('Saved hires-cycling.png'), /not their shape/);
  }));

test('a long export shows progress, lets the picture play on, and can be cancelled', () =>
  visit('#cycle?width=576&blend=1&gif-scale=4', SCREENS.desktop, async (page) => {
    const before = await page.look();
    await page.button('Save').click();
    await page.button('Save GIF').click();
    await page.page.locator('progress:not([value="0"])').waitFor();
    between((await page.look()).change(before, WATERFALL), 0.5);
    await page.button('Cancel').click();
    await page.page.locator('progress').waitFor({ state: 'hidden' });
    assert.equal(await page.text('.notices'), '');
  }));
