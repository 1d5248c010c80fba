import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { loadBitmap } from 'retroraster';
import { startLibraryPages } from '../support/library-page.mjs';

const TIMEOUT = { timeout: 120_000 };
const open = await startLibraryPages();

const BYTES = [10, 100, 200, 255, 0, 0, 0, 0, 255, 0, 0, 128];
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

test('in Node it points to decodeBitmap', () => assert.rejects(loadBitmap('art.png'), /use decodeBitmap/));
