import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { decodeIndexed, encodePng } from 'retroraster/formats';
import { ase, aseprite, ramp } from '../support/formats/files.mjs';
import { between, SCREENS, useSite } from '../support/page.mjs';

const visit = useSite();
const [FALL, FIRE, MOON] = [
  [0.27, 0.3, 0.32, 0.6],
  [0.77, 0.78, 0.79, 0.84],
  [0.5, 0, 1, 0.5],
];
const ROUND_THE_FALL = [
  [0.245, 0.23],
  [0.345, 0.23],
  [0.36, 0.66],
  [0.22, 0.66],
];

/** A painting of many thousands of colours. */
function glow(width, height, blue = 200) {
  const color = (at) => [((at % width) * 255) / width, (at * 255) / width / height, blue, 255];
  return encodePng({ width, height, data: new Uint8Array(width * height * 4).map((_, at) => color(at >> 2)[at & 3]) });
}

/** Waits until the strip lists the regions and no work is under way, and looks. */
async function settled(page, strip) {
  await page.page.locator('.strip', { hasText: strip }).waitFor();
  await page.page.locator('.working').waitFor({ state: 'hidden' });
  return page.look();
}

const motion = async (page, area) => (await page.look()).change(await page.look(0.2), area);
const listed = (page, name) => page.control('On show').locator('option', { hasText: name });

async function flowTheFall(page, hasTouch) {
  await page.button('Flow').click();
  await page.look();
  await page.stroke(ROUND_THE_FALL, hasTouch);
  await settled(page, 'Waterfall 1');
}

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`on a ${name}, a lasso sets a part moving at once, and the work outlives a reload and another picture`, () =>
    visit('#cycle?scene=glade', screen, async (page) => {
      await flowTheFall(page, screen.hasTouch);
      between(await motion(page, FALL), 0.5);
      assert.equal(await motion(page, MOON), 0);
      await page.button('New').click();
      await page.set('Preset', 'Fire');
      await page.button('Brush').click();
      await page.stroke(
        [
          [0.78, 0.75],
          [0.78, 0.85],
        ],
        screen.hasTouch,
      );
      await settled(page, 'Fire 2');
      assert.equal(await page.control('Direction').inputValue(), '270');
      await page.button('Arrow').click();
      await page.stroke(
        [
          [0.6, 0.8],
          [0.7, 0.8],
          [0.8, 0.8],
        ],
        screen.hasTouch,
      );
      assert.equal(await page.control('Direction').inputValue(), '0');
      await page.control('Zoom').scrollIntoViewIfNeeded();
      await page.sees('.screen canvas');
      await page.button('Remove').click();
      await settled(page, /^Waterfall 1[^F]*$/);
      assert.equal(await motion(page, FIRE), 0);
      await page.button('Undo').click();
      await settled(page, 'Fire 2');

      await listed(page, 'glade').waitFor({ state: 'attached' });
      page.page.on('dialog', (dialog) => dialog.accept());
      await page.page.waitForTimeout(300);
      await page.page.reload();
      await page.started();
      const dusk = await settled(page, 'Fire 2');
      const night = await page.set('Time of day', 24);
      between(night.brightness(MOON), 0, dusk.brightness(MOON) * 0.5);
      between(night.brightness(FIRE), dusk.brightness(FIRE) * 0.85);

      await page.drop({ 'glow.png': await glow(64, 40) });
      assert.match(await page.notice('Opened glow.png'), /96 colours.*glade is kept in this browser/);
      await page.button('Back to the sunset').click();
      await settled(page, 'Lake');
      await page.control('On show').selectOption(await listed(page, 'glade ·').getAttribute('value'));
      await settled(page, 'Fire 2');
      await page.button('Delete this work').click();
      await listed(page, 'glade ·').waitFor({ state: 'detached' });
      await settled(page, 'Nothing cycles');
    }));
}

test('the PNG holds the regions, the web page plays from disk, and the video is whole loops', () =>
  visit('#cycle?scene=glade', SCREENS.desktop, async (page) => {
    const title = '</title><script>throw 1</script> "폭포"';
    await flowTheFall(page);
    await page.set('Pace', 2);
    await page.button('Save').click();
    await page.control('Title').fill(title);
    const [saved, html] = [await page.download('Save PNG'), await page.download('Save web page')];
    assert.match(
      await page.control('Embed').inputValue(),
      /^<iframe src="glade.html" title="[^"]*" width="640" height="400"/,
    );
    await page.set('Video size', 'Up to 720p');
    const video = await page.download('Save video');
    const facts = await page.page.evaluate(async (base64) => {
      const src = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))]));
      const player = Object.assign(document.createElement('video'), { src });
      await new Promise((resolve, reject) => Object.assign(player, { onloadedmetadata: resolve, onerror: reject }));
      return [player.videoWidth, player.videoHeight, Math.round(player.duration * 20) / 20];
    }, video.bytes.toString('base64'));
    assert.deepEqual(facts, [960, 600, 4]);

    await page.page.evaluate(() => Object.assign(window, { VideoEncoder: undefined }));
    await page.set('Video size', 'Up to 2160p');
    await page.button('Save video').click();
    assert.match(await page.notice('Could not save'), /cannot encode a video/);

    await page.drop({ 'again.png': saved.bytes });
    await page.notice('Opened again.png');
    await settled(page, 'Waterfall 148 entries · 32/s');
    assert.equal(await page.control('Title').inputValue(), title);
    const broken = { ...(await decodeIndexed(saved.bytes)), attachment: new TextEncoder().encode('{"version":1}') };
    await page.drop({ 'broken.png': await encodePng(broken) });
    assert.match(await page.notice('Opened broken.png'), /regions are damaged/);
    between(await motion(page, FALL), 0.5);

    const [path] = page.write({ 'glade.html': html.bytes });
    const requests = page.requests.length;
    await page.page.goto(pathToFileURL(path).href);
    await page.page.waitForFunction(() => window.runFrames(1) ?? document.querySelector('canvas').width > 300, null, {
      polling: 20,
    });
    between((await page.look(0.1, 'canvas')).change(await page.look(0.1, 'canvas'), FALL), 0.5);
    assert.deepEqual([await page.page.title(), page.requests.splice(requests)], [title, [pathToFileURL(path).href]]);
  }));

test('a painting of 1920 by 1080 is reduced and flows while frames go on, with progress, and a full palette offers a merge', () =>
  visit('#cycle', SCREENS.desktop, async (page) => {
    await page.page.evaluate(() => {
      const bar = document.querySelector('.working');
      window.halfway = new Set();
      setInterval(() => bar.lastChild.value % 1 > 0 && window.halfway.add(bar.textContent));
    });
    await page.drop({ 'large.png': await glow(1920, 1080) });
    await page.notice('96 colours, at 1920×1080');
    await page.set('Colours', '256');
    await page.page.locator('.swatches button').nth(255).waitFor({ state: 'attached' });
    await page.button('Flow').click();
    await page.button('Select').click();
    await page.notice('The palette is full');
    await page.button('Merge the closest colours').click();
    await settled(page, 'Waterfall 1');
    assert.deepEqual(await page.page.evaluate(() => [...window.halfway]), ['Choosing colours', 'Making it flow']);
    between(await motion(page, MOON), 0.5);

    await page.button('Show').click();
    await page.set('Colours', '64');
    await page.page.locator('.swatches button').nth(200).waitFor({ state: 'detached' });
    await page.pick('Update the painting', { 'small.png': await glow(96, 54, 10) });
    await page.notice('now lies under your regions');
    await page.button('Undo').click();
    await page.set('Longest side', '320');
    await page.page.waitForFunction(
      () => window.runFrames(12) ?? document.querySelector('.frame-size').textContent === '320×180',
      null,
      { polling: 100 },
    );
    await settled(page, 'Waterfall 1');
  }));

test("a layer and the wand select, the switches show the indices and the original, and an hour's palette is edited and imported", () =>
  visit('#cycle', SCREENS.desktop, async (page) => {
    const [LEFT, RIGHT] = [
      [0.05, 0.1, 0.45, 0.9],
      [0.55, 0.1, 0.95, 0.9],
    ];
    const half = (left, right) => Array(40).fill(Array.from({ length: 64 }, (_, x) => (x < 32 ? left : right)));
    const palette = [[0, 0, 0], [40, 90, 200], [200, 120, 40], ...ramp(3)];
    const layers = [ase.layer({ name: 'rock' }), ase.layer({ name: '<b>water' })];
    const cels = [half(2, 2), half(1, 0)].map((rows, layer) => ase.cel({ layer, rows }));
    await page.drop({
      'pond.aseprite': aseprite({ width: 64, height: 40, chunks: [ase.palette(palette), ...layers, ...cels] }),
    });
    await page.notice('Opened pond.aseprite');
    await page.page.locator('.notice > button').click();
    await page.button('Flow').click();
    await page.set('Outline', false);
    await page.set('Layer', '<b>water');
    await page.button('Select').click();
    await settled(page, 'Waterfall 1');
    assert.deepEqual([(await motion(page, LEFT)) > 0.5, await motion(page, RIGHT)], [true, 0]);
    assert.equal(new Set((await page.set('Indices', true)).colors(LEFT)).size, 8);
    await page.set('Original', true);
    assert.equal((await page.look()).share(0x285ac8, LEFT), 1);
    await page.set('Zoom', 2);
    await page.button('Pan').click();
    await page.stroke([
      [0.9, 0.5],
      [0.5, 0.5],
      [0.1, 0.5],
    ]);
    assert.equal((await page.look()).share(0xc87828, [0.02, 0.02, 0.98, 0.98]), 1);
    await page.set('Original', false);
    await page.set('Indices', false);
    await page.button('Wand').click();
    await page.stroke([[0.5, 0.5]]);
    await settled(page, '16 entries');
    await page.button('Undo').click();
    await page.set('Zoom', 0);
    await settled(page, '8 entries');

    await page.button('Palette').click();
    await page.set('Time of day', 24);
    await page.stroke([[0.8, 0.5]]);
    await page.button('Keep bright').click();
    await page.button('Entry 2, #c87828').waitFor();
    await page.control('Colour').fill('#00ff00');
    await page.button('Entry 2, #00ff00').waitFor();
    await page.pick('Import a palette', { 'night.hex': '\ufeff000000\r\n102030\r\n' });
    await page.notice('night.hex is now the palette of 24:00');
    await page.button('Entry 1, #102030').waitFor();
    await page.button('Select none').click();
    await page.page.locator('.swatches button').nth(2).click();
    await page.page
      .locator('.swatches button')
      .nth(0)
      .click({ modifiers: ['Shift'] });
    await page.button('Spread a ramp').click();
    await page.button('Entry 1, #008000').waitFor();
    await page.set('Time of day', 18);
    await page.button('Entry 1, #285ac8').waitFor();
  }));

test('where the browser keeps nothing, the page says so, and asks before another picture takes the work away', () =>
  visit('#cycle?scene=glade', SCREENS.desktop, async (page) => {
    await page.page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('full', 'QuotaExceededError');
      };
    });
    await flowTheFall(page);
    await page.notice('not keeping your work');
    page.page.once('dialog', (dialog) => dialog.dismiss());
    await page.drop({ 'glow.png': await glow(64, 40) });
    await page.notice('You chose to stay');
    between(await motion(page, FALL), 0.5);
  }));

test('the street and the cave move, and each has an address', () =>
  visit('#cycle', SCREENS.desktop, async (page) => {
    for (const [label, scene, name, area] of [
      ['Rainy street', 'street', 'Puddles', [0.2, 0.8, 0.26, 0.95]],
      ['Fire in a cave', 'cave', 'Flames', [0.33, 0.7, 0.37, 0.78]],
    ]) {
      await page.set('On show', label);
      await settled(page, name);
      between(await motion(page, area), 0.3);
      await page.page.waitForFunction((hash) => location.hash === hash, `#cycle?scene=${scene}`, { polling: 20 });
    }
  }));
