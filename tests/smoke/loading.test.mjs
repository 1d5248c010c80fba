// loadBitmap and Display where browsers differ: SVG files, CSS zoom, and protection against fingerprinting.
import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import puppeteer from 'puppeteer-core';
import { root } from '../../scripts/run.mjs';
import { serveFolder } from '../support/browser.mjs';
import { needs, scratchFolder } from '../support/programs.mjs';
import { BROWSERS, until } from './browsers.mjs';

const SIDE = 65;
const ART = Buffer.from(Array.from({ length: 4 * SIDE ** 2 }, (_, at) => (at % 4 === 3 ? 255 : (at * 37) % 253)));
// Half-transparent and transparent pixels, which a premultiplied frame would darken.
ART.set([255, 0, 0, 128, 0, 0, 0, 0]);

/** Runs in the page. */
async function tryAll() {
  const { Display, init, loadBitmap } = await import('./index.js');
  const { decodeBitmap } = await import('./formats.js');
  const values = (loading) => loading.then(({ width, data }) => `${width}: ${data}`, String);
  const file = await (await fetch('art.png')).arrayBuffer();
  await init();
  const canvas = document.querySelector('canvas');
  const display = new Display(canvas);
  display.present({ width: 8, height: 4, data: new Uint8Array(128) });
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  globalThis.found = {
    png: await values(loadBitmap('art.png')),
    svg: await values(loadBitmap('art.svg')),
    decoded: await values(decodeBitmap(file)),
    store: [canvas.width / devicePixelRatio, canvas.height / devicePixelRatio],
    // The content box starts at (18, 18), past the body's margin and the padding.
    pointed: [19, 97].map((clientX) => display.toFrame({ clientX, clientY: 57 })),
    canvasIsExact: await createImageBitmap(new Blob([file])).then(async (image) => {
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      return `${context.getImageData(0, 0, image.width, image.height).data}` === `${(await decodeBitmap(file)).data}`;
    }),
  };
}

const folder = scratchFolder();
for (const name of ['index.js', 'formats.js']) copyFileSync(join(root, 'dist', name), join(folder, name));
for (const [name, body] of Object.entries({
  'art.png': PNG.sync.write({ width: SIDE, height: SIDE, data: ART }),
  'art.svg': '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><path d="M1 0h1v1H1" fill="red"/></svg>',
  'index.html': `<!doctype html><div style="zoom: 2"><canvas style="width: 40px; height: 20px; padding: 5px; display: block"></canvas></div>
    <script>(${tryAll})().catch((error) => { found = { png: String(error) }; })</script>`,
})) {
  writeFileSync(join(folder, name), body);
}
const site = await serveFolder(folder);
after(site.close);

const foundIn = (page) => until(() => page.evaluate(() => globalThis.found), 'the results');

function assertExact({ png, svg }) {
  assert.ok(png === `${SIDE}: ${[...ART]}`, png.slice(0, 100));
  assert.equal(svg, '2: 0,0,0,0,255,0,0,255');
}

for (const { name, path, launch } of BROWSERS) {
  test(`${name} loads a PNG and an SVG exactly, and follows CSS zoom`, needs(name, path), async (t) => {
    const browser = await launch(path);
    t.after(browser.close);
    await browser.open(site.address);
    const found = await foundIn(browser);
    assertExact(found);
    assert.deepEqual(found.store, [80, 40]);
    assert.deepEqual(found.pointed, [
      { x: 0, y: 3 },
      { x: 7, y: 3 },
    ]);
  });
}

const firefox = BROWSERS.find(({ name }) => name === 'Firefox').path;

async function foundInFirefox(t, extraPrefsFirefox) {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: firefox,
    extraPrefsFirefox,
    timeout: 120_000,
  });
  t.after(() => browser.close());
  const [page] = await browser.pages();
  await page.goto(site.address);
  return foundIn(page);
}

test(
  "with Firefox's fingerprinting protection adding noise, they are still exact",
  needs('Firefox', firefox),
  async (t) => {
    const found = await foundInFirefox(t, {
      'privacy.fingerprintingProtection': true,
      // Some versions have this noise by default, and others only on request.
      'privacy.fingerprintingProtection.overrides': '+CanvasRandomization,-EfficientCanvasRandomization',
    });
    assert.equal(found.canvasIsExact, false, 'the protection is at work');
    assertExact(found);
  },
);

test(
  "under Firefox's resistFingerprinting, loadBitmap points to decodeBitmap, which works",
  needs('Firefox', firefox),
  async (t) => {
    const { png, decoded } = await foundInFirefox(t, { 'privacy.resistFingerprinting': true });
    assert.match(png, /hides an image's pixels.*Use decodeBitmap/);
    assert.ok(decoded === `${SIDE}: ${[...ART]}`);
  },
);
