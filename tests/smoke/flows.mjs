// The page's main flows, in real time and by real clicks and keys, for any browser of browsers.mjs.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { png } from '../support/formats/files.mjs';
import { isInSight } from '../support/page.mjs';
import { until } from './browsers.mjs';

/** Runs in the page: the share of the canvas's pixels that have a colour. */
function shareOf(red, green, blue) {
  const canvas = document.querySelector('.screen canvas');
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  let count = 0;
  for (let at = 0; at < data.length; at += 4)
    if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) count++;
  return count / (data.length / 4);
}

/** Runs in the page: a selector for the button or the control with a label. */
function selectorOf(label) {
  const found = [...document.querySelectorAll('label, button')].find(({ textContent }) => textContent === label);
  if (!found) return null;
  (found.control ?? found).dataset.label = label;
  return `[data-label="${label}"]`;
}

export class Visitor {
  constructor(browser, site, test) {
    Object.assign(this, { browser, site, folder: mkdtempSync(join(tmpdir(), 'retroraster-smoke-')) });
    test.after(() => rmSync(this.folder, { recursive: true }));
  }

  async open(hash) {
    await this.browser.open('about:blank');
    await this.browser.open(this.site + hash);
    await until(() => this.read('.code-card code'), 'the tab to start');
  }

  read(selector, property = 'textContent') {
    return this.browser.evaluate((query, name) => document.querySelector(query)?.[name], selector, property);
  }

  control(label) {
    return until(() => this.browser.evaluate(selectorOf, label), label);
  }

  async click(label) {
    await this.browser.click(await this.control(label));
  }

  /** Holds a key down until `isDone` says so. */
  async hold(key, isDone = () => true) {
    await this.browser.keyDown(key);
    await until(isDone, `"${key}" to work`).finally(() => this.browser.keyUp(key));
  }

  pick(name, bytes) {
    writeFileSync(join(this.folder, name), bytes);
    return this.browser.pickFiles('input[type=file]', [join(this.folder, name)]);
  }

  async sees(selector) {
    const script = new Function('query', `return (${isInSight})(document.querySelector(query))`);
    assert.ok(await this.browser.evaluate(script, selector), `${selector} is out of sight`);
  }

  async notice(text) {
    await until(async () => (await this.read('.notice'))?.includes(text), text);
    await this.sees('.notice');
  }

  shows(color, least) {
    return until(async () => (await this.browser.evaluate(shareOf, ...color)) > least, `the colour ${color}`);
  }
}

const [TEAL, PLUM] = [
  [0, 128, 128],
  [128, 0, 128],
];
const square = (color) => png({ rows: Array(64).fill(Array(64).fill(0)), palette: [color] });

/** Each flow by its title. */
export const FLOWS = {
  async 'after a click the keys drive, and after Tab they work the slider'(page) {
    await page.open('#mode7?lang=en');
    for (const part of ['.screen canvas', '.tools', '.key-hints']) await page.sees(part);
    const [height, speed, autopilot] = [
      await page.control('Camera height'),
      await page.control('Speed'),
      await page.control('Autopilot'),
    ];
    await page.click('Camera height');
    const clicked = await page.read(height, 'value');
    await page.hold('ArrowUp', async () => !(await page.read(autopilot, 'checked')));
    assert.equal(await page.read(height, 'value'), clicked);

    await page.click('Autopilot');
    await page.hold(' ');
    await page.click('Camera height');
    for (const key of ['Tab', 'Tab']) await page.hold(key);
    await page.hold('ArrowUp', async () => (await page.read(speed, 'value')) > 1);
    assert.equal(await page.read(autopilot, 'checked'), true);
  },

  async "after a click on the arena's tab, Space drops a bubble and the needle is offered in sight"(page) {
    await page.open('#cycle?lang=en');
    await page.browser.click('nav a[href^="#arena"]');
    await page.control('Restart');
    for (const part of ['.screen canvas', '.tools', '.key-hints']) await page.sees(part);
    await page.hold(' ');
    await until(async () => (await page.read('.caption')).includes('use your needle'), 'the needle');
    await page.sees('.caption p');
    assert.equal(await page.read('html', 'scrollTop'), 0);
  },

  async 'an SVG with only a viewBox, and a Tiled map that follows its picture, become the track'(page) {
    await page.open('#mode7?lang=en&speed=0&fog=0');
    const shape = '<rect width="4" height="3" fill="teal"/>';
    await page.pick('logo.svg', `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3">${shape}</svg>`);
    await page.notice('Opened logo.svg');
    await page.shows(TEAL, 0.1);

    await page.pick('plum.png', square(PLUM));
    await page.notice('Opened plum.png');
    await page.click('Back to the circuit');
    const size = 'width="3" height="3"';
    const tileset = '<tileset firstgid="1" tilewidth="64" tileheight="64"><image source="plum.png"/></tileset>';
    const layer = `<layer ${size}><data encoding="csv">${Array(9).fill(1)}</data></layer>`;
    await page.pick(
      'town.tmx',
      `<map orientation="orthogonal" ${size} tilewidth="64" tileheight="64">${tileset}${layer}</map>`,
    );
    await page.notice('Opened town.tmx');
    await page.shows(PLUM, 0.1);
  },

  async 'a stand-in texture is named, and Strict refuses it'(page) {
    await page.open('#raycast?lang=en');
    await page.pick('wall.png', square(TEAL));
    await page.notice('Kept wall.png');
    const walls = ['NO', 'SO', 'WE', 'EA'].map((side) => `${side} ./Wall.png\n`).join('');
    await page.pick('room.cub', `${walls}F 1,2,3\nC 4,5,6\n\n111\n1N1\n111\n`);
    await page.notice('wall.png stands in for ./Wall.png');
    await page.click('Strict check');
    await page.notice('Could not open room.cub');
  },

  async 'a ray is explained, and a fault that is typed into the editor is listed'(page) {
    await page.open('#raycast?lang=en&open=explain');
    await until(async () => /px$/.test(await page.read('[data-sum=height]')), 'the sums');
    await page.click('Build');
    await until(async () => /No faults/.test(await page.read('.drawer > :not([hidden])')), 'the verdict');
    await page.click('Type');
    await page.browser.click('textarea');
    await page.hold('x');
    await until(() => page.read('.faults li'), 'a fault');
  },

  async 'Back keeps the language'(page) {
    await page.open('#mode7?lang=en');
    await page.browser.click('nav a[href^="#cycle"]');
    await page.click('한국어');
    await page.control('색 순환');
    await page.browser.evaluate(() => history.back());
    await page.control('카메라 높이');
  },
};
