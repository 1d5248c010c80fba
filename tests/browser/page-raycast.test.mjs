import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { decodeBitmap } from 'retroraster/formats';
import { root } from '../../scripts/run.mjs';
import { png } from '../support/formats/files.mjs';
import { between, SCREENS, useSite } from '../support/page.mjs';

const visit = useSite();
const MINIMAP_DOT = 0xff3b4e;
const TOP_RIGHT = [0.7, 0, 1, 0.4];
const FLOOR = [0.25, 0.84, 0.65, 0.9];
const AHEAD = [0.45, 0.48, 0.55, 0.52];
const placeOf = (picture) => picture.centerOf(MINIMAP_DOT, TOP_RIGHT);

const SIDES = { NO: [255, 0, 0], SO: [0, 255, 0], WE: [0, 0, 255], EA: [255, 255, 0] };
const HEADER = `${Object.keys(SIDES)
  .map((side) => `${side} ./textures/${side}.png\n`)
  .join('')}F 9,9,9\nC 99,99,99\n\n`;
const ROOM = `${HEADER}11111\n10001\n10001\n10N01\n11111\n`;
const TEXTURES = Object.entries(SIDES).map(([side, color]) => [`${side}.png`, png({ rows: [[0]], palette: [color] })]);
/** Which of red, green and blue the wall ahead has. */
const tintAhead = (picture) => [16, 8, 0].map((shift) => Number(((picture.colors(AHEAD)[0] >> shift) & 255) > 128));

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`each control of the maze changes the picture as it says, by day on a ${name}`, () =>
    visit('#raycast?lights=0', screen, async (page) => {
      const first = await page.look();
      between((await page.look(0.3)).change(first, AHEAD), 0.3);
      await page.button('Pause').click();
      const still = await page.look();
      const undo = async (label, value) => assert.equal((await page.set(label, value)).change(still), 0, label);

      between((await page.set('Textures', false)).detail(FLOOR), 0, still.detail(FLOOR) / 4);
      await undo('Textures', true);
      // A wider view shrinks the bright courtyard ahead.
      between((await page.set('Field of view', 110)).brightness(), 0, still.brightness() * 0.9);
      await undo('Field of view', 67);
      const clear = await page.set('Fog', false);
      between(clear.brightness(AHEAD), still.brightness(AHEAD) + 1);
      assert.equal(clear.change(still, FLOOR), 0);
      await undo('Fog', true);
      const bare = await page.set('Minimap', false);
      assert.deepEqual([bare.share(MINIMAP_DOT), bare.change(still, [0, 0, 0.65, 1])], [0, 0]);
      await undo('Minimap', true);
      between((await page.set('Resolution', '160 wide')).detail(), 0, still.detail() * 0.85);

      const { name: file, bytes } = await page.download('Save the frame');
      const frame = await decodeBitmap(bytes);
      assert.deepEqual([file, frame.width], ['retroraster-maze.png', 160]);
      const [corner] = (await page.look()).colors([0.002, 0.002, 0.003, 0.003]);
      assert.deepEqual([...frame.data.slice(0, 3)], [corner >> 16, (corner >> 8) & 255, corner & 255]);
    }));

  test(`a project's folder opens, and its switches change how the map is read, on a ${name}`, () =>
    visit('#mode7', screen, async (page) => {
      await page.drop({
        'cub3D/maps/bad/extra.cub': `DARK 1\n${ROOM}`,
        'cub3D/maps/good/room.cub': ROOM,
        ...Object.fromEntries(TEXTURES.map(([file, bytes]) => [`cub3D/textures/${file}`, bytes])),
      });
      assert.match(await page.notice('Opened room.cub'), /There are 2 maps/);
      assert.deepEqual(tintAhead(await page.look()), [1, 0, 0]);

      const [restart, save] = await Promise.all(
        ['Restart', 'Save the frame'].map((name) => page.button(name).boundingBox()),
      );
      between(Math.max(restart.x + restart.width, save.x + save.width), 0, screen.viewport.width);

      await page.button('Dismiss').click();
      await page.control('NO faces north').check();
      await page.notice('Opened room.cub');
      assert.deepEqual(tintAhead(await page.look()), [0, 1, 0]);

      await page.set('Map', 'bad/extra.cub');
      await page.notice('Opened extra.cub');
      const lenient = await page.look();
      await page.control('Strict check').check();
      assert.match(await page.notice('Could not open extra.cub'), /Line 1, column 1/);
      assert.equal((await page.look()).change(lenient), 0);
    }));
}

test('a map without its textures gets placeholders and a notice, until they are picked', () =>
  visit('#raycast', SCREENS.desktop, async (page) => {
    await page.pick('Open files', { '<b>room.cub': ROOM });
    assert.match(await page.notice('Opened <b>room.cub'), /Placeholders stand in.*Line 1, column 4.*NO\.png/);
    between((await page.look()).detail([0.35, 0.4, 0.65, 0.6]), 0.02);
    await page.pick('Open files', Object.fromEntries(TEXTURES));
    await page.page.locator('.notice.done').waitFor();
    assert.deepEqual(tintAhead(await page.look()), [1, 0, 0]);
  }));

test("the manual's Tiled level opens from any tab, and can be walked through", () =>
  visit('#mode7', SCREENS.desktop, async (page) => {
    await page.dropPaths([join(root, 'docs/cellar')]);
    await page.notice('Opened cellar.tmx');
    await page.page.locator('.code-card code', { hasText: 'camera: { x: 8.5' }).waitFor();
    const first = await page.look();
    await page.holdKey('w', 1);
    const walked = await page.look();
    between(walked.change(first), 0.5);
    await page.button('Back to the keep').click();
    between((await page.look()).change(walked), 0.5);
    assert.equal(await page.control('Heights').isVisible(), true);
  }));

test('the arrow keys and the mouse turn, and C crouches', () =>
  visit('#raycast', SCREENS.desktop, async (page) => {
    await page.drop({ 'room.cub': ROOM, ...Object.fromEntries(TEXTURES) });
    await page.notice('Opened');
    const standing = await page.look();
    await page.page.keyboard.down('c');
    between((await page.look(0.5)).share(0x636363, [0, 0, 0.6, 1]), 0, standing.share(0x636363, [0, 0, 0.6, 1]) * 0.95);
    await page.page.keyboard.up('c');
    await page.holdKey('ArrowRight', 0.65);
    assert.deepEqual(tintAhead(await page.look()), [1, 1, 0]);
    await page.holdKey('ArrowLeft', 1.3);
    assert.deepEqual(tintAhead(await page.look()), [0, 0, 1]);
    const { mouse } = page.page;
    await mouse.move(100, 400);
    await mouse.down();
    await mouse.move(650, 400, { steps: 2 });
    await mouse.up();
    assert.deepEqual(tintAhead(await page.look()), [1, 0, 0]);
  }));

test('one thumb walks while the other looks round', () =>
  visit('#raycast', SCREENS.phone, async (page) => {
    const start = placeOf(await page.look());
    await page.touch('left', page.control('Thumb stick'), 0.5, 0.05);
    const north = placeOf(await page.look(1.7));
    between(start.y - north.y, 0.04);
    between(north.x - start.x, -0.004, 0.004);
    const canvas = page.page.locator('.screen canvas');
    for (const across of [0.2, 0.5, 0.8]) await page.touch('right', canvas, across);
    await page.lift();
    await page.touch('left', page.control('Thumb stick'), 0.5, 0.05);
    const east = placeOf(await page.look(1));
    between(east.x - north.x, 0.02);
    await page.lift();
    assert.deepEqual(placeOf(await page.look(1)), east);
  }));

test('a second finger on the picture takes nothing from the one that looks', () =>
  visit('#raycast', { ...SCREENS.phone, reducedMotion: 'reduce' }, async (page) => {
    const canvas = page.page.locator('.screen canvas');
    await page.drop({ 'room.cub': ROOM, ...Object.fromEntries(TEXTURES) });
    await page.notice('Opened');
    await page.button('Dismiss').tap();
    await page.touch('looking', canvas, 0.2, 0.4);
    await page.touch('resting', canvas, 0.5, 0.8);
    for (let step = 1; step <= 6; step++) {
      await page.touch('looking', canvas, 0.2 + step / 10, 0.4);
      await page.touch('resting', canvas, 0.5 + (step % 2) / 100, 0.8);
    }
    await page.lift();
    assert.deepEqual(tintAhead(await page.look()), [1, 1, 0]);
  }));

test('a tap of Crouch lasts until the next, even while the other thumb is on the stick', () =>
  visit('#raycast', SCREENS.phone, async (page) => {
    await page.drop({ 'room.cub': ROOM, ...Object.fromEntries(TEXTURES) });
    await page.notice('Opened');
    const ceiling = async () => (await page.look(1)).share(0x636363, [0, 0, 0.6, 1]);
    const standing = await ceiling();
    await page.touch('left', page.control('Thumb stick'));
    await page.touch('right', page.button('Crouch'));
    await page.liftFinger('right');
    between(await ceiling(), 0, standing * 0.95);
    assert.equal(await page.button('Crouch').getAttribute('aria-pressed'), 'true');
    await page.lift();
    await page.button('Crouch').tap();
    assert.equal(await ceiling(), standing);
  }));
