// The built page in Chromium, on a clock that the test turns, so that a slow machine sees the very same frames.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, before } from 'node:test';
import axe from 'axe-core';
import { root } from '../../scripts/run.mjs';
import { launchChromium, serveFolder } from './browser.mjs';

export const SCREENS = {
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
  desktop: { viewport: { width: 1280, height: 800 } },
};

/** A phone as its browser's bars leave it, upright and on its side. */
export const SMALL_SCREENS = {
  'short phone': { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true },
  'phone on its side': { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true },
};

/** The seconds that each frame lasts. */
export const FRAME = 0.05;

function installClock(milliseconds) {
  let waiting = [];
  let now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.runFrames = (count) => {
    for (let frame = 0; frame < count; frame++) {
      const due = waiting;
      waiting = [];
      now += milliseconds;
      for (const callback of due) callback(now);
    }
  };
}

/** Runs in the page: whether all of an element is in the window, with nothing that takes clicks over its middle. */
export function isInSight(element) {
  const { left, top, right, bottom, width } = element.getBoundingClientRect();
  const upper = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  const isClear = element.contains(upper) || getComputedStyle(element).pointerEvents === 'none';
  return width > 0 && left >= 0 && top >= -1 && right <= innerWidth && bottom <= innerHeight + 1 && isClear;
}

/** Runs in the page: the part of a canvas between its clear bars, in its own pixels. */
function pictureIn(selector) {
  const canvas = document.querySelector(selector);
  const spanOf = (x, y, width, height) => {
    const strip = new OffscreenCanvas(width, height).getContext('2d');
    strip.drawImage(canvas, -x, -y);
    const alphas = strip.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 === 3);
    const [first, last] = [alphas.findIndex(Boolean), alphas.findLastIndex(Boolean)];
    return first < 0 ? [0, alphas.length] : [first, last + 1 - first];
  };
  const { width, height } = canvas;
  const [[left, across], [top, down]] = [spanOf(0, height >> 1, width, 1), spanOf(width >> 1, 0, 1, height)];
  return { left, top, across, down, width, height };
}

/** A canvas's pixels. Places and areas are given as shares of its width and height. */
class Picture {
  constructor(width, height, bytes) {
    Object.assign(this, { width, height, pixels: new Uint32Array(new Uint8Array(bytes).buffer) });
  }

  /** The colours of an area, as 0xRRGGBB. */
  colors([left, top, right, bottom] = [0, 0, 1, 1]) {
    const colors = [];
    for (let y = Math.floor(top * this.height); y < bottom * this.height; y++) {
      for (let x = Math.floor(left * this.width); x < right * this.width; x++) {
        const pixel = this.pixels[y * this.width + x];
        colors.push(((pixel & 255) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 255));
      }
    }
    return colors;
  }

  /** The share of an area that has a colour. */
  share(color, area) {
    const colors = this.colors(area);
    return colors.filter((each) => each === color).length / colors.length;
  }

  /** The share of an area in which two pictures differ, by more than `slack` in some channel. */
  change(other, area, slack = 0) {
    const [these, those] = [this.colors(area), other.colors(area)];
    const isApart = (a, b) =>
      a !== b && [0, 8, 16].some((shift) => !(Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)) <= slack));
    return these.filter((color, at) => isApart(color, those[at])).length / these.length;
  }

  /** The share of pixels that differ from the one to their left. */
  detail(area) {
    const colors = this.colors(area);
    return colors.filter((color, at) => color !== colors[at - 1]).length / colors.length;
  }

  /** From 0 to 255. */
  brightness(area) {
    const colors = this.colors(area);
    return colors.reduce((sum, color) => sum + ((color >> 8) & 255), 0) / colors.length;
  }

  /** The middle of all the pixels of a colour in an area. */
  centerOf(color, area = [0, 0, 1, 1]) {
    const width = Math.ceil(area[2] * this.width) - Math.floor(area[0] * this.width);
    const places = this.colors(area).flatMap((each, at) => (each === color ? at : []));
    const mean = (pick) => places.reduce((sum, at) => sum + pick(at), 0) / places.length;
    return {
      x: area[0] + mean((at) => at % width) / this.width,
      y: area[1] + mean((at) => Math.floor(at / width)) / this.height,
    };
  }
}

/** One visitor's window. */
class Visit {
  #fingers = new Map();

  constructor(page, devtools, folder) {
    Object.assign(this, { page, devtools, folder });
  }

  /** Waits for the tab on show to have started. */
  async started() {
    await this.page.locator('.code-card code span').first().waitFor({ state: 'attached' });
  }

  run(seconds) {
    return this.page.evaluate((count) => window.runFrames(count), Math.round(seconds / FRAME));
  }

  /** Runs a frame or more, and gives what the canvas then shows, without the clear bars round it. */
  async look(seconds = FRAME, selector = '.screen canvas') {
    await this.run(seconds);
    const box = await this.page.evaluate(pictureIn, selector);
    const [width, height, base64] = await this.page.evaluate(
      ([query, { left, top, across, down }]) => {
        const canvas = document.querySelector(query);
        const [width, height] = canvas.matches('.screen canvas')
          ? [400, 300]
          : [Math.min(across, 400), Math.min(down, 300)];
        const copy = new OffscreenCanvas(width, height).getContext('2d');
        copy.imageSmoothingEnabled = false;
        copy.drawImage(canvas, left, top, across, down, 0, 0, width, height);
        const { data } = copy.getImageData(0, 0, width, height);
        let text = '';
        for (let at = 0; at < data.length; at += 8192)
          text += String.fromCharCode.apply(null, data.subarray(at, at + 8192));
        return [width, height, btoa(text)];
      },
      [selector, box],
    );
    return new Picture(width, height, Buffer.from(base64, 'base64'));
  }

  control(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** Sets a switch, a slider or a choice by its label, and looks. */
  async set(label, value) {
    if (typeof value === 'boolean') await this.control(label).setChecked(value);
    else if (typeof value === 'number') await this.control(label).fill(String(value));
    else await this.control(label).selectOption({ label: value });
    return this.look();
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  text(selector) {
    return this.page.locator(selector).textContent();
  }

  /** Fails unless the selector matches something, and the visitor can see all that it matches. */
  async sees(selector) {
    const parts = await this.page.locator(selector).all();
    assert.ok(parts.length > 0, `there is no ${selector}`);
    for (const part of parts) assert.ok(await part.evaluate(isInSight), `${selector} is out of sight`);
  }

  /** Waits for a notice that matches, which must be in sight, and gives all of its text. */
  async notice(pattern) {
    const text = await this.page.locator('.notice', { hasText: pattern }).textContent();
    await this.sees('.notice');
    return text;
  }

  /** Clicks a tab's link. */
  async goTo(tab) {
    const link = this.page.locator(`nav a[href^="#${tab}"]`);
    if (await link.getAttribute('aria-current')) return;
    const shown = await this.page.locator('main > div').elementHandle();
    await link.click();
    await shown.waitForElementState('hidden');
    await this.started();
  }

  /** Presses a drawer's button, and waits until that is open. */
  async openDrawer(label) {
    await this.button(label).click();
    await this.page.locator('.drawer > fieldset:visible').waitFor();
    await this.run(0.2);
  }

  /** Fails if axe finds a fault, or the page scrolls sideways. */
  async isAccessible(what) {
    if (!(await this.page.evaluate(() => 'axe' in window))) await this.page.evaluate(axe.source);
    await this.page.evaluate(() => scrollTo(0, 0));
    const { violations } = await this.page.evaluate(() =>
      window.axe.run({ resultTypes: ['violations'], iframes: false }),
    );
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${what}: ${id} at ${nodes[0].html}`),
      [],
    );
    assert.equal(
      await this.page.evaluate(() => document.documentElement.scrollWidth),
      this.page.viewportSize().width,
      what,
    );
  }

  async fullScreen(isOn = true) {
    await this.button('Full screen').click();
    await this.page
      .locator(isOn ? '.console:fullscreen > .notices' : 'main > div > .notices')
      .waitFor({ state: 'attached' });
  }

  async holdKey(key, seconds) {
    await this.page.keyboard.down(key);
    await this.run(seconds);
    await this.page.keyboard.up(key);
  }

  /** Puts a named finger on a place of an element, or moves it there. */
  async touch(finger, locator, across = 0.5, down = 0.5) {
    const { x, y, width, height } = await locator.boundingBox();
    const type = this.#fingers.has(finger) ? 'touchMove' : 'touchStart';
    const id = this.#fingers.get(finger)?.id ?? this.#fingers.size;
    this.#fingers.set(finger, { id, x: x + width * across, y: y + height * down });
    await this.devtools.send('Input.dispatchTouchEvent', { type, touchPoints: [...this.#fingers.values()] });
  }

  /** Draws on the picture, or another canvas, through places given as shares of its sides, by a finger or else the mouse. */
  async stroke(places, hasTouch = false, selector = '.screen canvas') {
    const canvas = this.page.locator(selector);
    const { x, y, width, height } = await canvas.boundingBox();
    const box = await this.page.evaluate(pictureIn, selector);
    for (const [at, place] of places.entries()) {
      const [across, down] = [
        (box.left + place[0] * box.across) / box.width,
        (box.top + place[1] * box.down) / box.height,
      ];
      if (hasTouch) await this.touch('finger', canvas, across, down);
      else await this.page.mouse.move(x + width * across, y + height * down);
      if (!hasTouch && at === 0) await this.page.mouse.down();
    }
    await (hasTouch ? this.lift() : this.page.mouse.up());
  }

  /** Lifts one finger, and leaves the others down. */
  async liftFinger(finger) {
    const touchPoints = [this.#fingers.get(finger)];
    this.#fingers.delete(finger);
    await this.devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints });
  }

  async lift() {
    this.#fingers.clear();
    await this.devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }

  /** Writes files, and gives the paths of the top files and folders. */
  write(files) {
    const folder = mkdtempSync(join(this.folder, 'files-'));
    for (const [path, bytes] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), bytes);
    }
    return [...new Set(Object.keys(files).map((path) => join(folder, path.split('/')[0])))];
  }

  /** Drops real files and folders on the page, as a file manager does. */
  async dropPaths(files) {
    // So that an old notice cannot pass for the answer.
    if (await this.page.locator('.notice').count()) await this.page.locator('.notice > button').click();
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      const data = { items: [], files, dragOperationsMask: 1 };
      await this.devtools.send('Input.dispatchDragEvent', { type, x: 200, y: 300, data });
    }
  }

  drop(files) {
    return this.dropPaths(this.write(files));
  }

  async pick(buttonName, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.button(buttonName).click()]);
    await chooser.setFiles(this.write(files));
  }

  async download(buttonName) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.button(buttonName).click()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
}

/** Starts a browser, and serves the site from a sub-folder. */
export async function openSite() {
  const [browser, server] = await Promise.all([launchChromium(), serveFolder(join(root, 'www'))]);
  const folder = mkdtempSync(join(tmpdir(), 'retroraster-page-'));
  return {
    /** Runs `use` on a new visit. It fails if the page logs an error or asks another origin for anything. */
    async visit(hash, options, use) {
      const context = await browser.newContext({ locale: 'en-US', ...options });
      // A shorter patience makes failures quick while a test is being written.
      context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
      const page = await context.newPage();
      const visit = new Visit(page, await context.newCDPSession(page), folder);
      visit.faults = [];
      visit.requests = [];
      page.on('pageerror', (error) => visit.faults.push(error.stack));
      page.on('console', (message) => message.type() === 'error' && visit.faults.push(message.text()));
      page.on('request', (request) => visit.requests.push(request.url()));
      try {
        await page.addInitScript(installClock, FRAME * 1000);
        await page.goto(`${server.address}dist/${hash}`);
        await visit.started();
        await use(visit);
        assert.deepEqual(visit.faults, []);
        const isOurs = (url) => url.startsWith(`${server.address}dist/`) || url.startsWith('blob:');
        assert.deepEqual(
          visit.requests.filter((url) => !isOurs(url)),
          [],
        );
      } finally {
        await context.close();
      }
    },
    async close() {
      await browser.close();
      server.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Opens the site for the tests of one file, and gives its `visit`. */
export function useSite() {
  let site;
  before(async () => {
    site = await openSite();
  });
  after(() => site.close());
  return (hash, options, use) => site.visit(hash, options, use);
}

/** Asserts that a number lies between two others. */
export function between(value, low, high = Number.POSITIVE_INFINITY) {
  assert.ok(value >= low && value <= high, `${value} is not from ${low} to ${high}`);
}
