import assert from 'node:assert/strict';
import { test } from 'node:test';
import { png } from '../support/formats/files.mjs';
import { between, SCREENS, useSite } from '../support/page.mjs';

const visit = useSite();
const [HAZE, PAINT, ROAD, MINIMAP_DOT] = [0x7fc878, 0xea4a4a, 0x857f9c, 0xff3b4e];
const SKY = [0, 0, 0.6, 0.15];
const HORIZON = [0, 0.36, 0.6, 0.41];
const NEAR_GROUND = [0, 0.55, 1, 0.8];
const TOP_RIGHT = [0.7, 0, 1, 0.4];
const [TEAL, PLUM] = [0x008080, 0x800080];

const square = (side, color) =>
  png({ rows: Array(side).fill(Array(side).fill(0)), palette: [[color >> 16, (color >> 8) & 255, color & 255]] });
/** Where the minimap shows the camera. */
const placeOf = (picture) => picture.centerOf(MINIMAP_DOT, TOP_RIGHT);

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`each control of the kart changes the picture as it says, on a ${name}`, () =>
    visit('#mode7', screen, async (page) => {
      const grid = await page.look();
      between((await page.look(1)).change(grid, NEAR_GROUND), 0.3);
      const still = await page.set('Speed', 0);
      assert.equal((await page.look(1)).change(still), 0);
      const undo = async (label, value) => assert.equal((await page.set(label, value)).change(still), 0, label);

      const kartAt = (picture) => picture.share(PAINT, [0.4, 0.5, 0.6, 1]);
      between(kartAt(await page.set('Camera height', 45)), 0, kartAt(still) / 2);
      between((await page.set('Camera height', 5)).change(still, NEAR_GROUND), 0.5);
      await undo('Camera height', 16);

      // It melts the horizon, and is no broad band.
      between(still.share(HAZE, HORIZON), 0.05, 0.45);
      assert.equal((await page.set('Fog', false)).share(HAZE, HORIZON), 0);
      const sparkling = await page.look();
      between((await page.set('Smooth distance', true)).change(sparkling, HORIZON), 0.2);
      await page.set('Smooth distance', false);
      await undo('Fog', true);

      const bare = await page.set('Minimap', false);
      assert.deepEqual([bare.share(MINIMAP_DOT), bare.change(still, [0, 0, 0.65, 1])], [0, 0]);
      between(bare.change(still, TOP_RIGHT), 0.4);
      await undo('Minimap', true);

      const flat = await page.set('Perspective', false);
      assert.equal(still.share(ROAD, SKY), 0);
      between(flat.share(ROAD, SKY), 0.01);
      between((await page.set('Scanline effect', 'Barrel')).change(flat), 0.3);
      await page.set('Perspective', true);
      between((await page.set('Scanline effect', 'Heat wave')).change(still, NEAR_GROUND), 0.1);
      await undo('Scanline effect', 'None');

      const repeated = await page.set('Outside the map', 'Repeat');
      between(repeated.change(still), 0.005);
      between((await page.set('Outside the map', 'Stretch')).change(repeated), 0.005);
      await undo('Outside the map', 'Grass');

      assert.equal(await page.text('.frame-size'), name === 'phone' ? '160×120' : '160×100');
      between((await page.set('Resolution', '640 wide')).detail(HORIZON), still.detail(HORIZON) * 1.2);
      assert.equal(await page.text('.frame-size'), name === 'phone' ? '640×480' : '640×400');
    }));
}

test('twice the speed for half the time gets as far', async () => {
  const places = [];
  for (const [speed, seconds] of [
    [1, 2],
    [2, 1],
  ]) {
    await visit(`#mode7?speed=${speed}`, SCREENS.desktop, async (page) => {
      places.push(placeOf(await page.look()), placeOf(await page.look(seconds)));
    });
  }
  between(places[1].x - places[0].x, 0.03);
  between(places[3].x - places[1].x, -0.004, 0.004);
});

test('the buffer is 160 wide, and from 60 to 150 high by the shape of the screen', () =>
  visit('#mode7', { viewport: { width: 1280, height: 400 } }, async (page) => {
    await page.run(0.1);
    assert.equal(await page.text('.frame-size'), '160×60');
    await page.page.addStyleTag({ content: '.console { max-height: none } .screen { aspect-ratio: 0.5 }' });
    await page.page.locator('.code-card', { hasText: 'height: 150' }).waitFor();
    await page.run(0.1);
    assert.equal(await page.text('.frame-size'), '160×150');
  }));

test('keys take the wheel, and the autopilot takes it back', () =>
  visit('#mode7', SCREENS.desktop, async (page) => {
    const start = placeOf(await page.look());
    await page.holdKey('ArrowUp', 1.2);
    assert.equal(await page.control('Autopilot').isChecked(), false);
    const straight = placeOf(await page.look());
    between(straight.x - start.x, 0.01);
    between(straight.y - start.y, -0.011, 0.011);
    await page.page.keyboard.down('a');
    await page.holdKey('w', 1.5);
    await page.page.keyboard.up('a');
    const stopped = placeOf(await page.look(4));
    between(straight.y - stopped.y, 0.01);
    assert.deepEqual(placeOf(await page.look(1)), stopped);
    await page.set('Autopilot', true);
    assert.notDeepEqual(placeOf(await page.look(2)), stopped);
  }));

test('after a countdown, one thumb steers while the other holds Gas', () =>
  visit('#mode7', SCREENS.phone, async (page) => {
    await page.button('Start a race').tap();
    await page.sees('.pad-button');
    const start = placeOf(await page.look());
    await page.touch('right', page.button('Gas'));
    assert.deepEqual(placeOf(await page.look(2.5)), start);
    const straight = placeOf(await page.look(1.7));
    between(straight.x - start.x, 0.01);
    await page.touch('left', page.control('Thumb stick'), 0.05, 0.5);
    await page.run(1.5);
    await page.lift();
    const stopped = placeOf(await page.look(4));
    between(straight.y - stopped.y, 0.01);
    assert.deepEqual(placeOf(await page.look(1)), stopped);
  }));

test('"Start a race" starts one, though the page was paused and its speed was 0', () =>
  visit('#mode7?speed=0', SCREENS.desktop, async (page) => {
    await page.button('Pause').click();
    await page.button('Start a race').click();
    const start = placeOf(await page.look());
    await page.set('Autopilot', true);
    between(placeOf(await page.look(4.5)).x - start.x, 0.01);
  }));

test('a short cut over the grass is called a missed part, until a new race', () =>
  visit('#mode7?lang=ko', SCREENS.desktop, async (page) => {
    await page.run(0.05);
    await page.page.keyboard.down('w');
    await page.run(1.5);
    await page.holdKey('a', 0.7);
    for (let second = 0; second < 30 && !(await page.text('.caption')); second++) await page.run(0.5);
    assert.match(await page.text('.caption'), /코스 일부를 건너뛰었습니다/);
    await page.sees('.caption p');
    await page.button('경주 시작').click();
    await page.run(0.05);
    assert.equal(await page.text('.caption'), '');
  }));

test('a tiny picture is enlarged until it is driven on, and a clear one lies on grass that fog reaches', () =>
  visit('#mode7?minimap=0', SCREENS.desktop, async (page) => {
    await page.drop({ 'tile.png': square(16, TEAL) });
    assert.match(await page.notice('Opened tile.png'), /Enlarged 8 times/);
    for (let second = 0; second < 6; second++) between((await page.look(1)).share(TEAL, [0.3, 0.7, 0.7, 1]), 0.15);

    await page.drop({ 'clear.png': png({ rows: Array(900).fill(Array(3600).fill(0)), type: 6, width: 900 }) });
    assert.match(await page.notice('Opened clear.png'), /whole picture is transparent/);
    const clear = await page.look();
    assert.equal(clear.share(0), 0);
    between(clear.share(HAZE, HORIZON), 0.15);
  }));

test('an SVG with only a viewBox is drawn', () =>
  visit('#mode7?speed=0&fog=0', SCREENS.desktop, async (page) => {
    const shape = '<rect width="4" height="3" fill="#008080"/>';
    await page.drop({ 'logo.svg': `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3">${shape}</svg>` });
    assert.doesNotMatch(await page.notice('Opened logo.svg'), /Shrunk/);
    between((await page.look()).share(TEAL, NEAR_GROUND), 0.4);
    await page.drop({ 'cut.svg': `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3">${shape}` });
    await page.notice('Could not open cut.svg');
  }));

test('a picture, a photo and a Tiled map each become the track, and a bad file changes nothing', () =>
  visit('#mode7?speed=0&fog=0', SCREENS.desktop, async (page) => {
    const circuit = await page.look();
    await page.pick('Open files', { 'teal.png': square(200, TEAL) });
    await page.notice('Opened teal.png');
    const teal = await page.look();
    between(teal.share(TEAL, NEAR_GROUND), 0.4);

    await page.drop({ 'cut.png': square(200, PLUM).subarray(0, 60) });
    assert.match(await page.notice('Could not open cut.png'), /ends early/);
    assert.equal((await page.look()).change(teal), 0);

    const photo = await page.page.evaluate(async () => {
      const context = new OffscreenCanvas(2000, 1500).getContext('2d');
      context.fillStyle = '#fff';
      context.fillRect(0, 0, 2000, 1500);
      return [...new Uint8Array(await (await context.canvas.convertToBlob({ type: 'image/jpeg' })).arrayBuffer())];
    });
    await page.drop({ 'IMG_1.JPG': Buffer.from(photo) });
    assert.match(await page.notice('Opened IMG_1.JPG'), /256×192/);
    between((await page.look()).share(0xffffff, NEAR_GROUND), 0.4);

    const tileset = '<tileset firstgid="1" tilewidth="64" tileheight="64"><image source="art/plum.png"/></tileset>';
    const layer = `<layer width="3" height="3"><data encoding="csv">${Array(9).fill(1)}</data></layer>`;
    const map = `<map orientation="orthogonal" width="3" height="3" tilewidth="64" tileheight="64">${tileset}${layer}</map>`;
    await page.drop({ 'town.tmx': map });
    assert.match(await page.notice('Could not open town.tmx'), /plum\.png/);
    await page.drop({ 'plum.png': square(64, PLUM) });
    await page.notice('Opened town.tmx');
    between((await page.look()).share(PLUM, NEAR_GROUND), 0.4);

    await page.button('Back to the circuit').click();
    assert.equal((await page.look()).change(circuit), 0);
  }));

test("Night darkens the circuit and a visitor's track but for the lights, and the day comes back as it was", () =>
  visit('#mode7?speed=0&minimap=0', SCREENS.phone, async (page) => {
    const [BESIDE, AHEAD] = [
      [0.85, 0.6, 1, 0.7],
      [0.4, 0.47, 0.6, 0.53],
    ];
    const day = await page.look();
    assert.doesNotMatch(await page.text('.code-card'), /ambient|beam/);
    await page.control('Night').tap();
    const night = await page.look();
    between(night.brightness(SKY), 0, day.brightness(SKY) / 3);
    between(night.brightness(BESIDE), 0, day.brightness(BESIDE) / 2);
    await page.page.locator('.code-card', { hasText: 'ambient' }).waitFor();
    await page.set('Fog', false);
    assert.equal((await page.set('Fog', true)).change(night), 0);
    assert.equal((await page.set('Night', false)).change(day), 0);

    await page.set('Night', true);
    await page.drop({ 'grey.png': square(400, 0x808080) });
    await page.notice('Opened grey.png');
    const own = await page.look();
    between(own.brightness(AHEAD), own.brightness(BESIDE) * 1.5);
  }));

test('braking hard strikes sparks', () =>
  visit('#mode7?minimap=0', SCREENS.desktop, async (page) => {
    const [SPARK, ROUND_THE_KART] = [0xffd23d, [0.2, 0.65, 0.8, 1]];
    await page.holdKey('ArrowUp', 1.3);
    assert.equal((await page.look()).share(SPARK, ROUND_THE_KART), 0);
    await page.holdKey('ArrowDown', 0.15);
    between((await page.look()).share(SPARK, ROUND_THE_KART), 0.0005);
  }));

test('the HUD changes its language at once, while paused and with no download', () =>
  visit('#mode7', SCREENS.phone, async (page) => {
    await page.run(0.1);
    await page.button('Pause').tap();
    const english = await page.look();
    await page.page.getByRole('button', { name: '한국어' }).tap();
    const korean = await page.look();
    between(korean.change(english, [0.86, 0.88, 1, 1]), 0.2);
    assert.equal(korean.change(english, [0, 0, 1, 0.75]), 0);
    assert.equal(page.requests.filter((url) => /formats|\.bdf/.test(url)).length, 0);
    const link = page.page.locator('footer', { hasText: 'Galmuri' }).getByRole('link');
    assert.match(
      await link.evaluate(async ({ href }) => (await fetch(href)).text()),
      /Lee Minseo.*SIL Open Font License/s,
    );
  }));
