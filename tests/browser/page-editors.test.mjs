// The level editor and the course, by mouse, thumb and keys.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { png } from '../support/formats/files.mjs';
import { between, SCREENS, useSite } from '../support/page.mjs';

const visit = useSite();
const LEAKY = 'NO wall.png\nF 1,2,3\nC 4,5,6\n\n111111\n100001\n10N000\n110111\n';
const [TEAL, FAULT] = [0x008080, 0xff3b4e];
const teal = png({ rows: Array(256).fill(Array(256).fill(0)), palette: [[0, 128, 128]] });

const textOf = (page) => page.page.locator('textarea').inputValue();
const gridOf = async (page) => (await textOf(page)).split('\n\n')[1];
const says = (page, words) => page.page.locator('.drawer [role=status]', { hasText: words }).waitFor();
const cells = (...places) => places.map((place) => place.map((at) => (at + 0.5) / 14));

/** The verdict comes a moment after an edit, and then the picture. */
async function changesFrom(page, before, least = 0.02) {
  for (let tries = 0; tries < 100; tries++) {
    const picture = await page.look();
    if (picture.change(before) > least) return picture;
  }
  assert.fail('the picture did not change');
}

async function openEditor(page, template) {
  await page.openDrawer('Build');
  await says(page, 'No faults');
  if (template) await page.control('New level…').selectOption({ label: template });
}

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`on a ${name}, a level is painted, walked, undone, kept, saved and opened again`, () =>
    visit('#raycast?minimap=0', screen, async (page) => {
      const paint = async (brush, ...places) => {
        await page.control(brush).check();
        await page.page.locator('.board').scrollIntoViewIfNeeded();
        await page.stroke(cells(...places), screen.hasTouch, '.board');
      };
      await openEditor(page, 'An empty room');
      await page.page.waitForFunction(() => document.querySelector('textarea').value.includes('F 96'), null, {
        polling: 20,
      });
      let picture = await page.look(0.5);
      for (const [brush, ...places] of [
        ['Brick', [1, 3], [6, 3]],
        ['Door', [3, 3]],
        ['Raise', [2, 4], [4, 4]],
        ['Light', [3, 5]],
        ['Sprite', [4, 4]],
      ]) {
        await paint(brush, ...places);
        picture = await changesFrom(page, picture, 0.005);
      }
      await page.sees('.screen canvas');
      const built = await gridOf(page);
      assert.match(built, /\n111D1111\n10002001\n/);
      await paint('Floor', [7, 5], [7, 4]);
      await says(page, '2 to mend');
      between((await page.look(0.05, '.board')).share(FAULT, [0.5, 4 / 14, 8 / 14, 6 / 14]), 0.1);
      await page.button('Undo').click();
      await says(page, 'No faults');

      await page.page.reload();
      await says(page, 'No faults');
      assert.equal(await gridOf(page), built);
      await page.button('Save .cub').click();
      await page.notice('does not fit a .cub');
      assert.equal((await page.download('Save it without them')).name, 'level-cub.zip');
      const saved = await page.download('Save for Tiled');
      picture = await page.look(0.2);
      await page.control('New level…').selectOption({ label: 'Walls lettered N S E W' });
      const other = await changesFrom(page, picture, 0.5);
      await page.drop({ [saved.name]: saved.bytes });
      await page.page.waitForFunction((grid) => document.querySelector('textarea').value.endsWith(grid), built, {
        polling: 20,
      });
      assert.equal((await changesFrom(page, other, 0.5)).change(picture), 0);
    }));

  test(`on a ${name}, a course is drawn on a visitor's picture, and shows on the ground`, () =>
    visit('#mode7?minimap=0&fog=0', screen, async (page) => {
      await page.drop({ 'teal.png': teal });
      assert.match(await page.notice('Opened teal.png'), /Under “Course”/);
      await page.openDrawer('Course');
      const oval = await page.text('.drawer [role=status]');
      await page.stroke(
        [
          [0.5, 0.1],
          [0.9, 0.1],
          [0.9, 0.9],
          [0.1, 0.9],
          [0.1, 0.1],
        ],
        screen.hasTouch,
        '.board',
      );
      await says(page, /A lap is (7[89]|8[012])\d texels/);
      between((await page.look()).share(0xfffbf0, [0.3, 0.4, 0.7, 1]), 0.003);
      await page.button('Undo').click();
      await says(page, oval);
      await page.stroke([[0.2, 0.2]], screen.hasTouch, '.board');
      await says(page, 'too short');
    }));
}

test('the keys alone paint a level and lay a course', () =>
  visit('#raycast', SCREENS.desktop, async (page) => {
    const press = async (keys) => {
      for (const key of keys.split(' ')) await page.page.keyboard.press(key);
    };
    await openEditor(page, 'An empty room');
    await page.button('Undo').focus();
    await press(
      'Tab ArrowDown Space Shift+ArrowRight Tab ArrowRight ArrowRight ArrowRight ArrowRight Shift+Tab ArrowRight Enter',
    );
    assert.match(await gridOf(page), /^11111111\n10000001\n111D0001\n/);
    await says(page, /Line 11, column 4: D/);
    await press('Control+z');
    assert.match(await gridOf(page), /\n11100001\n/);

    await page.goTo('mode7');
    await page.openDrawer('Course');
    await page.button('Full screen').focus();
    await press(`Tab Space ${'ArrowRight '.repeat(10)}Space ${'ArrowDown '.repeat(10)}Space`);
    await says(page, /A lap is 2[3-9]\d texels/);
    assert.equal(await page.control('Autopilot').isChecked(), true);
  }));

test('a leak is given one place and shown, every fault is marked, and typing mends them', () =>
  visit('#raycast?minimap=0&fog=0&lang=ko', SCREENS.desktop, async (page) => {
    await page.drop({ 'leaky.cub': LEAKY });
    assert.deepEqual((await page.notice('leaky.cub')).match(/\d+(행|열)|(row|column) \d+/g), ['7행', '6열']);
    assert.equal(await page.text('.notice mark'), '0');
    await page.button('맵에서 보기').click();
    await page.page.locator('.faults li:not(.mild)').nth(1).waitFor();
    await page.page.locator('textarea:focus').waitFor();
    await page.page.keyboard.type('1');
    await page.page.locator('.faults li:not(.mild)').nth(1).waitFor({ state: 'detached' });
    await page.page.locator('.faults li:not(.mild) button').click();
    await page.page.keyboard.type('1');
    await page.page.locator('.faults li:not(.mild)').waitFor({ state: 'detached' });
    assert.equal(await gridOf(page), '111111\n100001\n10N001\n111111\n');

    const bare = await page.look(0.2);
    await page.drop({ 'wall.png': teal });
    between((await changesFrom(page, bare)).share(0x006969) + (await page.look()).share(TEAL), 0.2);
    const asked = page.page.waitForEvent('dialog').then((dialog) => dialog.dismiss());
    await page.control('새 레벨…').selectOption({ label: '빈 방' });
    await asked;
    assert.match(await textOf(page), /^NO wall.png/);
  }));

test("a Tiled map's polyline is the course", () =>
  visit('#mode7?open=course', SCREENS.desktop, async (page) => {
    const tiles =
      '<tileset firstgid="1" tilewidth="256" tileheight="256"><image source="teal.png"/></tileset><layer width="1" height="1"><data encoding="csv">1</data></layer>';
    const line =
      '<objectgroup><object x="100" y="20"><polyline points="0,0 100,0 100,100 -50,100 -50,0"/></object></objectgroup>';
    await page.drop({
      'teal.png': teal,
      'ring.tmx': `<map orientation="orthogonal" width="1" height="1" tilewidth="256" tileheight="256">${tiles}${line}</map>`,
    });
    await page.notice('follow the map’s polyline');
    await page.run(0.1);
    await says(page, /A lap is 4[5-9]\d texels/);
  }));

test('two tabs share the level, and a reload straight after typing loses nothing', () =>
  visit('#raycast', SCREENS.desktop, async (page) => {
    await openEditor(page, 'An empty room');
    const other = await page.page.context().newPage();
    await other.goto(page.page.url());
    await other.getByRole('button', { name: 'Type' }).click();
    await page.stroke(cells([2, 2]), false, '.board');
    await other.waitForFunction(() => document.querySelector('textarea').value.includes('10100001'));
    await other.locator('textarea').press('Control+End');
    await other.keyboard.type('1111');
    await other.reload();
    await other.waitForFunction(() => /10100001.*\n1111$/s.test(document.querySelector('textarea')?.value));
  }));

test('a file that is refused leaves the level alone, and Build tells when it is not the map that was on show', () =>
  visit('#raycast', SCREENS.desktop, async (page) => {
    await openEditor(page);
    const text = await textOf(page);
    for (const [name, bytes, words] of [
      ['empty.cub', '', 'Could not open empty.cub'],
      ['leaky.cub', LEAKY, 'Could not open leaky.cub'],
      ['photo.jpg', Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 0, 0, 0]), 'photo.jpg cannot be a texture'],
    ]) {
      await page.drop({ [name]: bytes });
      await page.notice(words);
      assert.equal(await textOf(page), text);
    }
    await page.button('Build').click();
    await page.drop({ 'small.cub': 'F 1,2,3\nC 4,5,6\n\n111\n1N1\n111\n' });
    await page.notice('Opened small.cub');
    await page.button('Build').click();
    await page.button('Edit that map instead').click();
    await page.page.waitForFunction(() => document.querySelector('textarea').value.includes('1N1'), null, {
      polling: 20,
    });
  }));

test('on a phone the stick stays in reach of the brushes', () =>
  visit('#raycast', SCREENS.phone, async (page) => {
    await openEditor(page);
    for (const part of ['.stick', '.board', '.brushes']) await page.sees(part);
    const before = await page.look(0.5);
    await page.touch('thumb', page.control('Thumb stick'), 0.5, 0.05);
    between((await page.look(0.5)).change(before), 0.3);
  }));

test('a damaged zip is refused by name', () =>
  visit('#raycast', SCREENS.desktop, async (page) => {
    await page.drop({ 'level.zip': 'PK, but no more' });
    await page.notice('level.zip is damaged');
  }));
