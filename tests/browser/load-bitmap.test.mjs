import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { loadBitmap } from 'retroraster';
import { startLibraryPages } from '../support/library-page.mjs';

const TIMEOUT = { timeout: 120_000 };
const open = await startLibraryPages();

const BYTES = [10, 100, 200, 255, 0, 0, 0, 0, 255, 0, 0, 128];
const svg = (size) =>
  `<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg" ${size}><path d="M0 0h2v2H0" fill="red"/><path d="M2 0h2v2H2" fill="blue"/></svg>`;
const FILES = {
  // A browser that heeded this gamma would show other values.
  'art.png': PNG.sync.write({ width: 3, height: 1, data: Buffer.from(BYTES), gamma: 1 }),
  'wide.png': PNG.sync.write(new PNG({ width: 8193, height: 1 })),
  'page.png': '<!doctype html>',
};

async function openWithFiles(t) {
  const page = await open(t);
  for (const [name, body] of Object.entries(FILES)) await page.route(`**/${name}`, (route) => route.fulfill({ body }));
  await page.route('**/cut.png', (route) => route.abort());
  return page;
}

test("an address, a file, an image or a canvas gives the file's own values", TIMEOUT, async (t) => {
  const loaded = await (await openWithFiles(t)).evaluate(async (bytes) => {
    const blob = await (await fetch('art.png')).blob();
    const [pixels, canvas] = [new ImageData(Uint8ClampedArray.from(bytes), 3), new OffscreenCanvas(3, 1)];
    canvas.getContext('2d').putImageData(pixels, 0, 0);
    const stillLoading = Object.assign(new Image(), { src: 'art.png' });
    const sources = [
      stillLoading,
      'art.png',
      new URL('art.png', location),
      blob,
      new File([blob], 'a'),
      canvas,
      await createImageBitmap(pixels),
    ];
    return (await Promise.all(sources.map((source) => loadBitmap(source)))).map(({ width, height, data }) => [
      width,
      height,
      [...data],
    ]);
  }, BYTES);
  assert.deepEqual(loaded, Array(7).fill([3, 1, BYTES]));
});

test('what cannot be read is refused by name', TIMEOUT, async (t) => {
  const messages = await (await openWithFiles(t)).evaluate(() => {
    const sources = ['lost.png', 'cut.png', 'page.png', new File(['/* XPM */'], 'wall.xpm'), 'wide.png', null];
    return Promise.all(sources.map((source) => refusal(() => loadBitmap(source))));
  });
  const expected = [
    /load lost.png: HTTP 404/,
    /load cut.png/,
    /decode page.png/,
    /decode wall.xpm/,
    /^RangeError: the image's width .* 8193/,
    /^TypeError: the image must/,
  ];
  for (const [at, pattern] of expected.entries()) assert.match(messages[at], pattern);
});

for (const [name, size, width, height] of [
  ['a size', 'width="4" height="2"', 4, 2],
  ['only a viewBox', 'viewBox="0 0 4 2"', 4, 2],
  ['a viewBox and percentages', 'width="100%" height="100%" viewBox="0,0,4,2"', 4, 2],
  ['a viewBox and one side', 'height="4" viewBox="0 0 4 2"', 8, 4],
  ['a viewBox and a size in inches', 'width="0.5in" height="0.25in" viewBox="0 0 4 2"', 48, 24],
]) {
  test(`an SVG with ${name} is drawn whole, whatever its type is said to be`, TIMEOUT, async (t) => {
    const [page, body] = [await open(t), svg(size)];
    await page.route('**/art.svg', (route) => route.fulfill({ body, contentType: 'image/svg+xml' }));
    await page.route('**/untyped', (route) => route.fulfill({ body, contentType: 'text/plain' }));
    const [element, ...files] = await page.evaluate(async (body) => {
      const sources = [
        Object.assign(new Image(), { src: 'art.svg' }),
        'art.svg',
        'untyped',
        new File([`\ufeff${body}`], 'a'),
      ];
      const bitmaps = await Promise.all(sources.map((source) => loadBitmap(source)));
      return bitmaps.map(({ width, height, data }) => [width, height, `${data.slice(0, 4)} ${data.slice(-4)}`]);
    }, body);
    const corners = '255,0,0,255 0,0,255,255';
    assert.deepEqual(files, Array(3).fill([width, height, corners]));
    // An element has the size that the browser gave it.
    assert.deepEqual([element[0] / element[1], element[2]], [2, corners]);
  });
}

test("an SVG's address needs no blob: in the page's policy", TIMEOUT, async (t) => {
  const page = await open(t, `<meta http-equiv="content-security-policy" content="img-src 'self'">`);
  await page.route('**/art.svg', (route) =>
    route.fulfill({ body: svg('viewBox="0 0 4 2"'), contentType: 'image/svg+xml' }),
  );
  const load = (file) => page.evaluate((file) => refusal(() => loadBitmap(file ? new Blob([file]) : 'art.svg')), file);
  assert.equal(await load(), undefined);
  assert.match(await load(svg('viewBox="0 0 4 2"')), /Could not decode/, 'the policy is in force');
});

test('a web page that a server sends for a wrong path is named as one', TIMEOUT, async (t) => {
  const page = await open(t);
  await page.route('**/trak.png', (route) => route.fulfill({ body: FILES['page.png'], contentType: 'text/html' }));
  const message = await page.evaluate(() => refusal(() => loadBitmap('trak.png')));
  assert.equal(message, 'TypeError: Could not decode trak.png: it is a web page. Is its path right?');
});

test('an SVG that is broken, too large or in a worker is refused with the reason', TIMEOUT, async (t) => {
  const messages = await (await open(t)).evaluate(
    async (files) => {
      const source = `onmessage = async ({ data }) => {
      const { loadBitmap } = await import('${location}dist/index.js');
      loadBitmap(new Blob([data])).catch((error) => postMessage(String(error)));
    }`;
      const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
      worker.postMessage(files[1]);
      const inWorker = new Promise((done) => worker.addEventListener('message', ({ data }) => done(data)));
      return Promise.all([...files.map((file) => refusal(() => loadBitmap(new File([file], 'a.svg')))), inWorker]);
    },
    [svg('').slice(0, -3), svg('viewBox="0 0 90000 90000"')],
  );
  const expected = [/^TypeError: Could not decode a.svg/, /^RangeError: the image's width .* 90000/, /in a worker/];
  for (const [at, pattern] of expected.entries()) assert.match(messages[at], pattern);
});

test('where a canvas adds noise, the values are exact if WebCodecs can give them', TIMEOUT, async (t) => {
  const loaded = await (await openWithFiles(t)).evaluate(async () => {
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const { getImageData } = prototype;
    prototype.getImageData = function (...area) {
      const image = getImageData.apply(this, area);
      image.data[1] ^= 1;
      return image;
    };
    const exact = [...(await loadBitmap('art.png')).data];
    const { copyTo } = VideoFrame.prototype;
    VideoFrame.prototype.copyTo = function (data) {
      return copyTo.call(this, data, { format: 'BGRA' });
    };
    return [exact, [...(await loadBitmap('art.png')).data]];
  });
  assert.deepEqual(loaded, [BYTES, BYTES.with(1, 101)]);
});

test('in Node it points to decodeBitmap', () => assert.rejects(loadBitmap('art.png'), /use decodeBitmap/));
