// What all of the page's tabs share: addresses, languages and access.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/run.mjs';
import { png } from '../support/formats/files.mjs';
import { between, SCREENS, useSite } from '../support/page.mjs';

const visit = useSite();

/** Every key of every address, with a value that is not its default, and its control. These never change. */
const ADDRESSES = {
  mode7: [
    ['height=30', 'Camera height', '30'],
    ['speed=0.5', 'Speed', '0.5'],
    ['perspective=0', 'Perspective', false],
    ['fog=0', 'Fog', false],
    ['night=1', 'Night', true],
    ['minimap=0', 'Minimap', false],
    ['smooth=1', 'Smooth distance', true],
    ['effect=heat', 'Scanline effect', 'heat'],
    ['outside=wrap', 'Outside the map', 'wrap'],
    ['width=320', 'Resolution', '320'],
  ],
  cycle: [
    ['cycling=0', 'Cycling', false],
    ['speed=2.5', 'Speed', '2.5'],
    ['hour=20.25', 'Time of day', '20.25'],
    ['blend=1', 'Blend', true],
    ['strip=0', 'Palette strip', false],
    ['width=384', 'Resolution', '384'],
    ['gif-scale=3', 'GIF size', '3'],
  ],
  raycast: [
    ['heights=0', 'Heights', false],
    ['automap=1', 'Explored map', true],
    ['lights=0', 'Lights', false],
    ['bands=1', 'Banded light', true],
    ['fov=90', 'Field of view', '90'],
    ['textures=0', 'Textures', false],
    ['fog=0', 'Fog', false],
    ['minimap=0', 'Minimap', false],
    ['width=640', 'Resolution', '640'],
    ['strict=1', 'Strict check', true],
    ['facing=1', 'NO faces north', true],
  ],
  arena: [
    ['width=544', 'Resolution', '544'],
    ['terminal=1', 'As in a terminal (51×42)', true],
  ],
  flight: [
    ['speed=0.5', 'Speed', '0.5'],
    ['sun=90', 'Sun', '90'],
    ['curve=7', 'Curve of the world', '7'],
    ['clouds=0', 'Clouds', false],
    ['roll=0', 'Roll', false],
    ['minimap=1', 'Minimap', true],
    ['width=160', 'Resolution', '160'],
  ],
};
/** The keys that switch some of those off, or move them. Other files' tests set them. */
const RIVALS = { mode7: ['hills', 'lean', 'open'], cycle: ['scene', 'open'], raycast: ['open'] };
const TABS = Object.keys(ADDRESSES);
const addressOf = (tab) => `#${tab}?${ADDRESSES[tab].map(([pair]) => pair).join('&')}`;
const hashBecomes = ({ page }, hash) =>
  page.waitForFunction((wanted) => location.hash === wanted, hash, { polling: 20 });

for (const [tab, settings] of Object.entries(ADDRESSES)) {
  test(`#${tab} writes each setting to its address, which brings back the same picture`, async () => {
    let byHand;
    await visit(`#${tab}`, { ...SCREENS.desktop, reducedMotion: 'reduce' }, async (page) => {
      for (const [, label, value] of settings) {
        const control = page.control(label);
        if (label === 'GIF size') await page.button('Save').click();
        if (typeof value === 'boolean') await control.setChecked(value);
        else if (await control.getAttribute('type')) await control.fill(value);
        else await control.selectOption(value);
      }
      await hashBecomes(page, addressOf(tab));
      byHand = await page.look();
    });
    await visit(addressOf(tab), { ...SCREENS.desktop, reducedMotion: 'reduce' }, async (page) => {
      for (const [, label, value] of settings) {
        const control = page.control(label);
        assert.equal(await (typeof value === 'boolean' ? control.isChecked() : control.inputValue()), value, label);
      }
      assert.equal((await page.look()).change(byHand), 0);
    });
  });
}

test('the manual lists every key of every address', () => {
  const manual = readFileSync(join(root, 'docs/page.md'), 'utf8');
  for (const [tab, settings] of Object.entries(ADDRESSES)) {
    const listed = [...manual.matchAll(new RegExp(`^\\| \`#${tab}\` \\| \`([^\`]+)\``, 'gm'))].map(([, key]) => key);
    assert.deepEqual(listed.sort(), [...settings.map(([pair]) => pair.split('=')[0]), ...(RIVALS[tab] ?? [])].sort());
  }
});

test('an address that is wrong gives the nearest value or the default, and Back returns to the last tab', () =>
  visit('#nowhere?height=999&speed=fast&fog=maybe&effect=<b>&lang=xx', SCREENS.desktop, async (page) => {
    await hashBecomes(page, '#mode7?height=45');
    await page.goTo('cycle');
    await page.page.goBack();
    assert.equal(await page.control('Camera height').inputValue(), '45');
    await page.page.evaluate(() => location.assign('#mode7?speed=2'));
    await page.page.getByText('2.0×').waitFor();
    assert.equal(await page.control('Camera height').inputValue(), '16');
  }));

test('a Korean browser gets Korean, reasons included, and the switch goes into the address', () =>
  visit('', { ...SCREENS.desktop, locale: 'ko-KR' }, async (page) => {
    await page.drop({ '빈 그림.png': '' });
    assert.match(await page.notice('빈 그림.png 파일을 열 수 없습니다'), /빈 파일입니다/);
    assert.equal(await page.control('카메라 높이').inputValue(), '16');
    await page.button('English').click();
    await hashBecomes(page, '#mode7?lang=en');
    await page.notice('Could not open 빈 그림.png');
    assert.equal(await page.page.locator('html').getAttribute('lang'), 'en');
    await page.page.reload();
    assert.equal(await page.control('Camera height').inputValue(), '16');
  }));

test('Back keeps the language that was chosen since, and a new address may still name one', () =>
  visit('#mode7?lang=en', SCREENS.desktop, async (page) => {
    await page.goTo('cycle');
    await page.button('한국어').click();
    await hashBecomes(page, '#cycle?lang=ko');
    await page.page.goBack();
    await hashBecomes(page, '#mode7?lang=ko');
    await page.control('카메라 높이').waitFor();
    await page.page.evaluate(() => location.assign('#arena?lang=en'));
    await page.button('Restart').waitFor();
  }));

test('a tab or the decoders that did not download can be tried again, and the page survives while offline', () =>
  visit('#mode7', SCREENS.desktop, async (page) => {
    const context = page.page.context();
    const failures = () => page.page.waitForEvent('requestfailed', (request) => request.method() === 'HEAD');
    for (const [tab, retry] of [
      ['arena', page.button('Try again')],
      ['cycle', page.page.locator('nav a[href^="#cycle"]')],
    ]) {
      await context.setOffline(true);
      await page.page.locator(`nav a[href^="#${tab}"]`).click();
      assert.match(await page.notice('could not start'), /Check the connection/);
      await Promise.all([failures(), retry.click()]);
      await page.notice('could not start');
      await context.setOffline(false);
      await retry.click();
      await page.started();
      between((await page.look()).detail(), 0.1);
    }
    const dot = { 'dot.png': png({ rows: [[0]], palette: [[1, 2, 3]] }) };
    await context.setOffline(true);
    await page.drop(dot);
    await page.notice('did not download');
    await context.setOffline(false);
    await page.button('Try again').click();
    // A Chromium that remembers the failed import reloads the page, and then wants the file again.
    const isReloaded = await Promise.any([
      page.page.waitForEvent('load').then(() => true),
      page.notice('Opened dot.png').then(() => false),
    ]);
    if (isReloaded) await page.started().then(() => page.drop(dot));
    await page.notice('Opened dot.png');
    page.faults = page.faults.filter((fault) => !fault.includes('ERR_INTERNET_DISCONNECTED'));
  }));

test('with reduced motion each tab starts paused, until Play', () =>
  visit('', { ...SCREENS.desktop, reducedMotion: 'reduce' }, async (page) => {
    for (const tab of TABS) {
      await page.goTo(tab);
      const first = await page.look();
      between(first.detail(), 0.1);
      assert.equal((await page.look(1)).change(first), 0, tab);
      await page.button('Play').click();
      between((await page.look(0.5)).change(first), 0.005);
      await page.button('Pause').click();
    }
  }));

test('the keyboard alone works a slider and a switch, and then does not drive', () =>
  visit('', SCREENS.desktop, async (page) => {
    await page.button('Full screen').focus();
    for (const key of ['Tab', 'ArrowUp', 'Tab', 'Tab', 'Home', 'Tab', 'Tab', 'Tab', 'Tab', 'Space'])
      await page.page.keyboard.press(key);
    await hashBecomes(page, '#mode7?height=17&speed=0&perspective=0');
    await page.run(0.1);
    assert.equal(await page.control('Autopilot').isChecked(), true);
  }));

test('the decoders download only when a file needs them', () =>
  visit('', SCREENS.desktop, async (page) => {
    const hasDecoders = () => page.requests.some((url) => url.includes('/formats-'));
    await page.goTo('arena');
    await page.goTo('cycle');
    assert.equal(hasDecoders(), false);
    await page.drop({ 'dot.png': png({ rows: [[0]], palette: [[1, 2, 3]] }) });
    await page.notice('Opened');
    assert.equal(hasDecoders(), true);
  }));

for (const [name, language] of [
  ['phone', 'ko'],
  ['desktop', 'en'],
]) {
  test(`on a ${name}, no tab scrolls sideways and axe finds no fault`, () =>
    visit(`#mode7?lang=${language}`, SCREENS[name], async (page) => {
      for (const tab of TABS) {
        await page.goTo(tab);
        await page.run(0.1);
        if (tab !== 'arena' && tab !== 'flight') {
          await page.drop({ [`${'long'.repeat(40)}.png`]: 'no picture' });
          await page.notice('long');
        }
        await page.isAccessible(tab);
        for (const opener of await page.page.locator('.drawer-buttons button').allTextContents()) {
          await page.openDrawer(opener);
          await page.isAccessible(`${tab}, ${opener}`);
        }
      }
    }));
}

test('on a phone the screen stays in sight of the last control', () =>
  visit('', SCREENS.phone, async (page) => {
    await page.control('Resolution').scrollIntoViewIfNeeded();
    assert.equal((await page.page.locator('.screen').boundingBox()).y, 0);
  }));
