// Files in several drops, lists of them, and notices that claim only what happened.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { png } from '../support/formats/files.mjs';
import { between, SCREENS, useSite } from '../support/page.mjs';

const visit = useSite();
const OVAL = 'The karts follow an oval. Under “Course” you can draw their way.';
const NEAR_GROUND = [0, 0.55, 1, 0.8];
const square = (color) =>
  png({
    rows: Array(64).fill(Array(64).fill(0)),
    palette: [
      [color >> 16, (color >> 8) & 255, color & 255],
      [0, 0, 0],
    ],
  });
const scene = (north, grid = '111\n1N1\n111\n') =>
  `NO ${north}\n${['SO', 'WE', 'EA'].map((side) => `${side} ./art/wall.png\n`).join('')}F 1,2,3\nC 4,5,6\n\n${grid}`;
const project = (name, files) =>
  Object.fromEntries(
    Object.entries({ 'art/wall.png': square(1), 'art/north.png': square(2), ...files }).map(([path, bytes]) => [
      `${name}/${path}`,
      bytes,
    ]),
  );
const tileset = (image) =>
  `<tileset name="t" tilewidth="64" tileheight="64" tilecount="1" columns="1"><image source="${image}"/></tileset>`;
const tiledMap = (source) =>
  `<map orientation="orthogonal" width="3" height="3" tilewidth="64" tileheight="64"><tileset firstgid="1" source="${source}"/><layer width="3" height="3"><data encoding="csv">${Array(9).fill(1)}</data></layer></map>`;

test('Strict refuses a path that the command would refuse, and otherwise the stand-in is named', () =>
  visit('#raycast', SCREENS.desktop, async (page) => {
    for (const [index, path] of ['./no_such_folder/north.png', './art/North.png', '.\\art\\north.png'].entries()) {
      await page.drop(project(`p${index}`, { 'maps/a.cub': scene(path) }));
      assert.ok((await page.notice('Opened a.cub')).includes(`p${index}/art/north.png stands in for ${path}.`));
      await page.sees('.notice.warning');
      await page.control('Strict check').check();
      assert.match(await page.notice('Could not open a.cub'), /Line 1, column 4.*folders and the letter case/);
      await page.control('Strict check').uncheck();
      await page.notice('Opened a.cub');
    }
  }));

test('Strict takes no texture from an earlier project, and no name but .cub', () =>
  visit('#raycast?strict=1', SCREENS.desktop, async (page) => {
    const sound = scene('./art/north.png');
    await page.drop(project('cub3D', { 'a.cub': sound }));
    assert.equal(await page.notice('Opened'), 'Opened a.cub×');
    await page.drop({ 'cub3D/a.cub': sound, 'cub3D/art/wall.png': square(1) });
    assert.match(await page.notice('Could not open a.cub'), /north\.png is left from an earlier map/);
    await page.control('Strict check').uncheck();
    assert.match(await page.notice('Opened a.cub'), /north\.png, left from an earlier map, stands in/);
    await page.control('Strict check').check();
    await page.notice('Could not open');

    for (const name of ['A.CUB', 'a.txt', '.cub']) {
      await page.drop(project('other', { [name]: sound }));
      assert.match(await page.notice(`Could not open ${name}`), /ends in \.cub/);
    }
    await page.drop({ 'b.cub': sound, 'wall.png': square(1), 'north.png': square(2) });
    assert.match(await page.notice('Could not open b.cub'), /whole folder/);
    await page.drop({ 'art/wall.png': square(1), 'art/north.png': square(2) });
    assert.equal(await page.notice('Opened'), 'Opened b.cub×');
  }));

test('with Strict on, a folder opens its first map that passes, and lists all of them by their whole names', () =>
  visit('#raycast?strict=1', SCREENS.desktop, async (page) => {
    const bonus = scene('./art/north.png', '11111\n1ND01\n11111\n');
    const long = 'the_subject_s_own_example.cub';
    await page.drop(project('cub3D', { 'maps/bonus.cub': bonus, [`maps/${long}`]: scene('./art/north.png') }));
    assert.match(await page.notice(`Opened ${long}`), /There are 2 maps.*bonus\.cub did not open\. Line 9/);
    await page.sees('.file-list select');
    const spare = await page.control('Map').evaluate((list) => {
      const context = Object.assign(new OffscreenCanvas(1, 1).getContext('2d'), { font: getComputedStyle(list).font });
      return list.clientWidth - context.measureText(list.value).width;
    });
    between(spare, 26);
    await page.drop(project('cub3D', { 'maps/bonus1.cub': bonus, 'maps/bonus2.cub': bonus }));
    assert.match(await page.notice('Could not open bonus1.cub'), /There are 2 maps/);
    await page.sees('.file-list select');
  }));

test('a file that the map does not use is not called opened, and a new version of one that it uses is', () =>
  visit('#raycast', SCREENS.desktop, async (page) => {
    await page.drop(project('cub3D', { 'a.cub': scene('./art/north.png') }));
    await page.notice('Opened a.cub');
    await page.drop({ 'notes.txt': 'hello' });
    assert.match(await page.notice('Could not open notes.txt'), /neither a \.cub map, a Tiled map nor a texture/);
    await page.drop({ 'door.png': square(3) });
    await page.notice('Kept door.png for later');
    await page.drop({ 'north.png': square(0xff0000) });
    assert.match(await page.notice('Opened a.cub'), /same map, now with north\.png/);
    between((await page.look()).colors([0.5, 0.5, 0.51, 0.51])[0] >> 16, 200);
    await page.drop({ 'b.txt': scene('door.png') });
    await page.notice('Opened b.txt');
  }));

test('a Tiled map, its tileset and its picture open in each of their six orders', () =>
  visit('#mode7?speed=0&fog=0', SCREENS.desktop, async (page) => {
    for (const [index, order] of ['012', '021', '102', '120', '201', '210'].entries()) {
      const color = 0x800080 + index;
      const files = [
        [`${order}.tmx`, tiledMap(`${order}.tsx`)],
        [`${order}.tsx`, tileset(`${order}.png`)],
        [`${order}.png`, square(color)],
      ];
      const said = [];
      for (const place of order) {
        await page.drop(Object.fromEntries([files[place]]));
        said.push(await page.notice(order));
      }
      assert.equal(said[2], `Opened ${order}.tmx${OVAL}×`);
      if (order === '021') assert.match(said[1], /Opened 021\.png.*021\.tmx still needs 021\.tsx/);
      between((await page.look()).share(color, NEAR_GROUND), 0.4);
    }
  }));

test('a folder of Tiled maps gets a list, which Back takes away', () =>
  visit('#mode7?speed=0&fog=0', SCREENS.desktop, async (page) => {
    const files = Object.entries({ plum: 0x800080, teal: 0x008080 }).flatMap(([name, color]) => [
      [`game/maps/${name}.tmx`, tiledMap(`../sets/${name}.tsx`)],
      [`game/sets/${name}.tsx`, tileset(`${name}.png`)],
      [`game/sets/${name}.png`, square(color)],
    ]);
    await page.pick('Open a folder', Object.fromEntries(files));
    assert.match(await page.notice('Opened plum.tmx'), /There are 2 maps/);
    await page.page.evaluate(() => scrollTo(0, 0));
    await page.sees('.file-list select');
    await page.set('Map', 'teal.tmx');
    assert.equal(await page.notice('Opened teal.tmx'), `Opened teal.tmx${OVAL}×`);
    between((await page.look()).share(0x008080, NEAR_GROUND), 0.4);
    await page.button('Back to the circuit').click();
    await page.control('Map').waitFor({ state: 'hidden' });
  }));

test('of several pictures, a broken first one does not block the next, and a look at another loses no range', () =>
  visit('#mode7', SCREENS.desktop, async (page) => {
    for (const tab of ['mode7', 'cycle']) {
      await page.goTo(tab);
      await page.drop({ 'a.png': square(1).subarray(0, 40), 'b.png': square(2), 'c.png': square(3) });
      assert.match(await page.notice('Opened b.png'), /There are 3 files.*a\.png did not open/);
    }
    for (const name of ['Palette', 'Entry 0, #000002', 'Entry 1, #000000', 'Make a range', 'Show']) {
      await page.button(name).click();
    }
    for (const name of ['c.png', 'b.png']) {
      await page.set('Picture', name);
      await page.notice(`Opened ${name}`);
    }
    assert.match(await page.text('.strip'), /Range 10–1/);
  }));
