import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decodeBitmap, decodeIndexed } from 'retroraster/formats';
import { indexed, refused } from '../support/formats/faults.mjs';
import {
  aseprite,
  be32,
  bmp,
  bytes,
  gif,
  hexPixels,
  png,
  pngChunk,
  ramp,
  rangeRecord,
  text,
  xpm,
} from '../support/formats/files.mjs';

const colors = async (file) => hexPixels(await decodeBitmap(file));
const opaque = (palette) => palette.map((rgb) => [...rgb, 255]);
const ROWS = [
  [1, 0, 1],
  [0, 1, 1],
];
const RECORDS = [
  rangeRecord(4096, 1, 0, 1),
  rangeRecord(4096, 0, 2, 3),
  rangeRecord(8192, 3, 4, 5),
  rangeRecord(0, 1, 6, 7),
];
const RANGES = [
  { low: 0, high: 1, rate: 15, mode: 'forward' },
  { low: 4, high: 5, rate: 30, mode: 'reverse' },
];

test('XPM: every way to write a colour', async () => {
  const ways = {
    'c None': '00000000',
    'c #f80': 'ff8800ff',
    'c #12AB34': '12ab34ff',
    'c #fff000800': 'ff0080ff',
    'c #1212ABAB3434': '12ab34ff',
    'c rgb:ff/80/00': 'ff8000ff',
    'c RGB:F/8000/123': 'ff8012ff',
    'c gray37': '5e5e5eff',
    'c Grey50': '7f7f7fff',
    'c light SLATE gray': '778899ff',
    'c wheat2': 'eed8aeff',
    'c green': '00ff00ff',
    's c m white\tc red': 'ff0000ff',
    'm black s ink': '000000ff',
  };
  for (const [way, color] of Object.entries(ways))
    assert.deepEqual(await colors(xpm('1 1 1 1', `  ${way}`, ' ')), [color], way);
});

test('XPM: only the strings count', async () => {
  const body = '/* "9 9" */ "2 1 2 2 0 0 XPMEXT", // it\'s "\n"/* c red",\n"// c blue"\n"///*", "XPMEXT a"};';
  for (const file of [
    `/* XPM */\nstatic char *my 1[] = {${body}`,
    `\ufeffstatic const char * const _[]={${body}`.replaceAll('\n', '\r\n'),
  ]) {
    assert.deepEqual(await colors(text(file)), ['0000ffff', 'ff0000ff']);
  }
});

test('XPM: keys of 8 characters, and more than 256 colours', async () => {
  const keys = Array.from({ length: 300 }, (_, index) => String(index).padStart(8));
  const table = keys.map((key, index) => `${key} c #${index.toString(16).padStart(6, '0')}`);
  assert.deepEqual(await colors(xpm('2 1 300 8', ...table, keys[299] + keys[1])), ['00012bff', '000001ff']);
});

test('XPM: rows that are all one pixel short give the width', async () => {
  const { width, indices, warnings } = await indexed(xpm('3 2 2 1', 'a c red', 'b c blue', 'ba', 'bb'));
  assert.deepEqual([width, indices, warnings], [2, [1, 0, 1, 1], ['corrupt']]);
});

test('XPM: refusals say where', async () => {
  await refused(decodeBitmap(xpm('2 x 1 1')), 'corrupt 3:2');
  await refused(decodeBitmap(xpm('1 1 1 1', '. c blurple', '.')), 'bad-color 4:4', /"blurple"/);
  for (const color of ['rgb:1/2', 'rgb:1/2/3/4', 'rgb:1//3', 'rgb:+1/2/3', 'rgb:12345/2/3', '#1234', '#'])
    await refused(decodeBitmap(xpm('1 1 1 1', `. c ${color}`, '.')), 'bad-color 4:4');
  await refused(decodeBitmap(xpm('2 1 1 1', '. c red', '.x')), 'corrupt 5:3', /"x"/);
  await refused(decodeBitmap(xpm('2 2 1 1', '. c red', '..', '.')), 'corrupt 6:3', /1 pixels, not 2/);
  await refused(decodeBitmap(xpm('2 2 1 1', '. c red', '..')), 'truncated 7:1');
  await refused(decodeBitmap(text('! XPM2\n1 1 1 1')), 'unsupported 1:1', /XPM2/);
  await refused(decodeBitmap(text('#define a_format 1\nstatic char *a_colors[] = {')), 'unsupported 1:1', /XPM1/);
});

test('PNG and BMP keep their indices and palette order at every depth', async () => {
  // Two equal colours, so that indices cannot have come from colours.
  const palette = [
    [9, 8, 7],
    [9, 8, 7],
  ];
  const files = [
    ...[1, 2, 4, 8].map((bits) => png({ rows: ROWS, bits, palette })),
    ...[1, 4, 8].map((bits) => bmp({ rows: ROWS, bits, palette })),
  ];
  files.push(bmp({ rows: ROWS, bits: 8, palette, runs: [1, 0, 2, 1, 0, 0, 0, 3, 1, 0, 1, 0, 0, 1] }));
  for (const file of files) {
    assert.deepEqual(await indexed(file), {
      width: 3,
      height: 2,
      indices: ROWS.flat(),
      palette: opaque(palette),
      ranges: [],
      warnings: [],
    });
  }
});

test("PNG: transparency, and GrafX2's ranges, for which a short palette is padded", async () => {
  const { palette, ranges } = await indexed(
    png({ rows: ROWS, palette: ramp(2), chunks: [pngChunk('tRNS', 128), pngChunk('crNg', RECORDS)] }),
  );
  assert.deepEqual([palette.map((color) => color[3]), ranges], [[128, 255, 255, 255, 255, 255], RANGES]);
});

test('PNG and BMP in true colour', async () => {
  assert.deepEqual(await colors(png({ rows: [[[7, 9]]], type: 4 })), ['07070709']);
  assert.deepEqual(await colors(png({ rows: [[[1, 1, 2, 2, 3, 3]]], type: 2, bits: 16 })), ['010203ff']);
  assert.deepEqual(await colors(bmp({ rows: [[3, 2, 1]], width: 1, bits: 24 })), ['010203ff']);
});

test('true colour opens as indexed up to 256 colours, and unseen pixels are one of them', async () => {
  const pixels = [...opaque(ramp(255)), [1, 2, 3, 0], [4, 5, 6, 0], [0, 255, 0, 255]];
  const { indices, palette } = await indexed(png({ rows: [pixels], type: 6 }));
  assert.deepEqual([indices.slice(254), palette], [[254, 255, 255, 0], pixels.slice(0, 256)]);
  await refused(
    decodeIndexed(png({ rows: [[...pixels, [5, 5, 5, 255]]], type: 6 })),
    'too-many-colors',
    /more than 256/,
  );
});

test("GIF: the first frame lies on the screen, with its transparency and GrafX2's ranges", async () => {
  const { indices, palette, ranges } = await indexed(
    gif({ rows: [[1, 2]], left: 1, top: 1, width: 3, height: 2, transparent: 9, records: RECORDS }),
  );
  assert.deepEqual([indices, palette[2], palette[9][3], ranges], [[9, 9, 9, 9, 1, 2], [2, 253, 14, 255], 0, RANGES]);
  assert.deepEqual((await indexed(gif({ rows: [[1]], left: 1 }))).indices, [5, 1]);
});

test('GIF: an unknown extension is skipped', async () => {
  const file = gif({ rows: ROWS, records: RECORDS });
  const start = file.indexOf(bytes(0x21, 0xff, 11));
  const extended = bytes(file.subarray(0, start), [0x21, 0x2a, 2, 'hi', 1, 0x2c, 0], file.subarray(start));
  assert.deepEqual(await indexed(extended), await indexed(file));
});

test("BMP: OS/2 2's header, whole or cut short", async () => {
  const runs = [1, 0, 2, 1, 0, 0, 0, 3, 1, 0, 1, 0, 0, 1];
  for (const headerBytes of [16, 24, 44, 64]) {
    const { indices, palette } = await indexed(bmp({ rows: ROWS, bits: 1, palette: ramp(2), headerBytes }));
    assert.deepEqual([indices, palette], [ROWS.flat(), opaque(ramp(2))]);
    assert.deepEqual(await colors(bmp({ rows: [[3, 2, 1]], width: 1, bits: 24, headerBytes })), ['010203ff']);
  }
  const packed = { rows: ROWS, bits: 8, palette: ramp(2), runs, headerBytes: 64 };
  assert.deepEqual((await indexed(bmp(packed))).indices, ROWS.flat());
  await refused(decodeBitmap(bmp({ ...packed, compression: 3 })), 'unsupported', /Huffman/);
});

test("a pixel's shape comes from PNG, BMP, GIF and Aseprite too, and is absent when square", async () => {
  const picture = { rows: ROWS, bits: 8, palette: ramp(2) };
  const shaped = (width, height) => {
    const screen = gif(picture);
    screen[12] = width && (64 * width) / height - 15;
    return [
      png({ ...picture, chunks: [pngChunk('pHYs', be32(height, width), 0)] }),
      bmp({ ...picture, density: [height * 1000, width * 1000] }),
      screen,
      aseprite({ width: 1, height: 1, aspect: [width, height], chunks: [] }),
    ];
  };
  for (const file of shaped(2, 1)) assert.equal((await decodeBitmap(file)).pixelAspect, 2);
  for (const file of shaped(1, 2)) assert.equal((await decodeIndexed(file)).pixelAspect, 0.5);
  for (const file of [...shaped(3, 3), ...shaped(0, 0), bmp({ ...picture, density: [2835, 2834] })]) {
    assert.deepEqual(Object.keys(await decodeBitmap(file)), ['width', 'height', 'data']);
  }
});

test('CanvasCycle: JSON, bare keys, or a call round them', async () => {
  const cycles = [0, 1, 2, 3, 4, 5].map((reverse) => ({ reverse, rate: 560, low: 0, high: 1 }));
  const json = JSON.stringify({
    name: 'a',
    width: 3,
    height: 2,
    colors: ramp(2),
    cycles: [{ rate: 0, low: 0, high: 1 }, ...cycles],
    pixels: ROWS.flat(),
  });
  const bare = json.replace(/"(\w+)":/g, '$1:').replaceAll('"', "'");
  const ranges = ['forward', 'forward', 'reverse', 'pingpong', 'half-sine', 'sine'].map((mode) => ({
    low: 0,
    high: 1,
    rate: 2,
    mode,
  }));
  for (const file of [json, bare, `\ufeff${json}\r\n`, `CanvasCycle.processImage(${bare});\n`]) {
    assert.deepEqual(await indexed(text(file)), {
      width: 3,
      height: 2,
      indices: ROWS.flat(),
      palette: opaque(ramp(2)),
      ranges,
      warnings: [],
    });
  }
});

test('CanvasCycle: refusals say where, and nothing is evaluated', async () => {
  const scene = (pixels) => decodeIndexed(text(`{width:2,height:1,colors:[[0,0,0]],\n pixels:${pixels}`));
  await refused(scene('[0]}'), 'corrupt 2:2', /1 pixels, but 2×1 needs 2/);
  await refused(scene('[0,256]}'), 'corrupt 2:2', /0 to 255/);
  await refused(scene('[0,'), 'truncated 2:12');
  await refused(scene('Array(2).fill(0)}'), 'corrupt 2:9');
  await refused(scene('['.repeat(100_000)), 'too-large', /nesting/);
});
