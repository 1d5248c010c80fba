import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decodeBitmap, decodeIndexed } from 'retroraster/formats';
import { indexed, refused } from '../support/formats/faults.mjs';
import {
  ase,
  aseprite,
  bmp,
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

test('Aseprite: visible layers flatten to their own indices', async () => {
  const cel = (layer, row, more) => ase.cel({ layer, rows: [row], ...more });
  const layers = [{}, {}, { type: 1, flags: 0 }, { level: 1 }, { flags: 65 }, {}].map(ase.layer);
  const cels = [
    cel(0, [1, 1, 1]),
    cel(1, [4, 2, 7, 2], { x: -1 }),
    cel(3, [3, 3, 3, 3]),
    cel(4, [3, 3, 3, 3]),
    cel(5, [5, 5], { z: -9 }),
  ];
  for (const colorChunk of [ase.palette, ase.oldPalette]) {
    const { indices, palette } = await indexed(
      aseprite({ width: 4, height: 1, transparent: 7, chunks: [colorChunk(ramp(8)), ...layers, ...cels] }),
    );
    assert.deepEqual([indices, palette], [[2, 1, 2, 7], opaque(ramp(8)).with(7, [7, 248, 49, 0])]);
  }
  const background = aseprite({
    width: 1,
    height: 1,
    chunks: [ase.palette(ramp(1)), ase.layer({ flags: 9 }), cel(0, [0])],
  });
  assert.deepEqual(await colors(background), ['00ff00ff']);
});

test('Aseprite: tilemap layers, with flips', async () => {
  const tiles = ase.tileset(2, [
    [0, 0, 0, 0],
    [1, 2, 3, 4],
  ]);
  const chunks = [
    ase.palette(ramp(5)),
    tiles,
    ase.layer({ type: 2 }),
    ase.tilemap({ layer: 0, cells: [1, 0x80000001, 0x40000001, 0x20000001] }),
  ];
  assert.equal((await indexed(aseprite({ width: 8, height: 2, chunks }))).indices.join(''), '1221341334431224');
});

test('Aseprite: colour layers blend', async () => {
  const sprite = (top) => {
    const cels = [
      [200, 100, 0, 255],
      [255, 51, 100, 255],
    ].map((pixel, layer) => ase.cel({ layer, rows: [[pixel]] }));
    return aseprite({ width: 1, height: 1, depth: 32, chunks: [ase.layer(), ase.layer(top), ...cels] });
  };
  assert.deepEqual(await colors(sprite({ opacity: 51 })), ['d35a14ff']);
  assert.deepEqual(await colors(sprite({ blend: 1 })), ['c81400ff']);
  await refused(decodeBitmap(sprite({ blend: 12 })), 'unsupported', /"Paint".*Hue/);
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
