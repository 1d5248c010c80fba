import assert from 'node:assert/strict';
import { test } from 'node:test';
import { frameAt } from 'retroraster';
import { decodeBitmap, loadAtlas } from 'retroraster/formats';
import { brief, cropped, refused } from '../support/formats/faults.mjs';
import { ase, aseprite, folder, gif, png, ramp, text } from '../support/formats/files.mjs';

/** Each frame's rows. A pixel is its red, which `ramp` makes its index, or a dot if it is transparent. */
const looks = ({ image, frames }) =>
  frames.map(({ crop }) => cropped(image, crop, ([red, , , alpha]) => (alpha ? red.toString(16) : '.')));
const pivots = ({ frames }) => frames.map(({ pivot }) => pivot && [pivot.x, pivot.y]);

const SHEET = png({
  rows: [
    [1, 2, 3, 4],
    [5, 6, 7, 8],
    [9, 10, 11, 12],
  ],
  palette: ramp(16),
});
const box = (x, y, w, h) => ({ x, y, w, h });
const whole = { frame: box(0, 0, 4, 3) };

async function open(file, readFile = folder({ 'sheet.png': SHEET })) {
  const warnings = [];
  const atlas = await loadAtlas(file, readFile, { onWarning: (warning) => warnings.push(brief(warning)) });
  return { ...atlas, warnings };
}
const json = ({ meta, ...rest }) => text(JSON.stringify({ ...rest, meta: { image: 'sheet.png', ...meta } }));
const ASEPRITE = { app: 'https://www.aseprite.org/' };

const sprite = (chunks, later, rest) =>
  aseprite({ width: 3, height: 1, chunks: [ase.oldPalette(ramp(8)), ase.layer(), ...chunks], later, ...rest });

test('every frame of an Aseprite file is a whole canvas, with its own length', async () => {
  const file = sprite(
    [ase.cel({ layer: 0, rows: [[1, 2]] })],
    [
      { milliseconds: 250, chunks: [ase.cel({ layer: 0, x: 2, rows: [[3]] })] },
      { milliseconds: 0 },
      { chunks: [ase.link({ layer: 0, frame: 0, x: 1 })] },
      { chunks: [ase.oldPalette(ramp(16).slice(9)), ase.link({ layer: 0, frame: 3 })] },
    ],
    { speed: 40 },
  );
  const atlas = await loadAtlas(file);
  assert.deepEqual(looks(atlas), ['12.', '..3', '...', '.12', 'ab.']);
  assert.deepEqual(
    atlas.frames.map(({ seconds }) => seconds),
    [0.1, 0.25, 0.04, 0.1, 0.1],
  );
  assert.deepEqual(atlas.frames[0], { name: '0', crop: { x: 0, y: 0, width: 3, height: 1 }, seconds: 0.1 });
  assert.deepEqual(atlas.tags, {});
});

test("an Aseprite file's tags keep their directions and repeats, under any name", async () => {
  const tags = ase.tags(
    { name: '걷기', from: 0, to: 1 },
    { name: '__proto__', from: 1, to: 2, direction: 1, repeat: 2 },
    { name: 'long', from: 2, to: 9, direction: 2 },
    { name: 'back', from: 0, to: 0, direction: 3, repeat: 1 },
    { name: 'back', from: 1, to: 1 },
    { name: 'gone', from: 3, to: 4 },
  );
  const atlas = await open(sprite([tags], [{}, {}]));
  assert.deepEqual(Object.entries(atlas.tags), [
    ['__proto__', { frames: [1, 2], direction: 'reverse', repeat: 2 }],
    ['back', { frames: [0], direction: 'pingpong-reverse', repeat: 1 }],
    ['long', { frames: [2], direction: 'pingpong', repeat: 0 }],
    ['걷기', { frames: [0, 1], direction: 'forward', repeat: 0 }],
  ]);
  assert.deepEqual(atlas.warnings, ['skipped', 'skipped', 'skipped']);
  assert.equal(frameAt(atlas, '__proto__', 0), atlas.frames[2]);
});

test("a frame takes the pivot of the first slice that has one there, or else the canvas's bottom centre", async () => {
  const slices = [
    ase.slice([0, 0, 0, 1, 1]),
    ase.slice([1, 1, -2, 2, 2, 1, 5], [3, 0, 0, 0, 0, 0, 0]),
    ase.slice([2, 0, 0, 1, 1, -7, 0]),
  ];
  assert.deepEqual(pivots(await loadAtlas(sprite(slices, [{}, {}, {}]))), [
    [1.5, 1],
    [2, 3],
    [2, 3],
    [-7, 0],
  ]);
  assert.deepEqual(pivots(await loadAtlas(sprite(slices.slice(0, 1)))), [undefined]);
});

test('a broken Aseprite file is refused with its frame', async () => {
  await refused(loadAtlas(sprite([], [{}], { count: 3 })), 'truncated', /^in frame 3: /);
  await refused(loadAtlas(sprite([], [{ chunks: [ase.link({ layer: 0, frame: 1 })] }])), 'corrupt', /^in frame 2: /);
  await refused(loadAtlas(sprite([], [], { count: 0 })), 'corrupt', /no frames/);
  await refused(loadAtlas(sprite([], [], { width: 1024, height: 1024, count: 65 })), 'too-large', /67108864 pixels/);
  await refused(loadAtlas(sprite([ase.tags({ name: 'a', from: 0, to: 0, direction: 4 })])), 'unsupported', /"a"/);
  await refused(loadAtlas(sprite(Array(257).fill(ase.slice([0, 0, 0, 1, 1, 0, 0])))), 'too-large', /256 slices/);
  const layers = Array(8000).fill(ase.layer());
  await refused(loadAtlas(sprite(layers, Array(5000).fill({}))), 'too-large', /layers/);
});

test("a GIF's frames are composed as a browser composes them", async () => {
  const file = gif({
    rows: [[1, 2, 3]],
    delay: 5,
    later: [
      { rows: [[4, 0]], transparent: 0, dispose: 3, delay: 1 },
      { rows: [[5]], left: 1, dispose: 2, delay: 2 },
      { rows: [[1, 0]], left: 2, palette: ramp(16).slice(14) },
      { rows: [[7]], left: 9, top: 9 },
    ],
  });
  const atlas = await open(file);
  assert.deepEqual(looks(atlas), ['123', '423', '153', '1.f', '1.f']);
  assert.deepEqual(
    atlas.frames.map(({ seconds }) => seconds),
    [0.05, 0.1, 0.02, 0.1, 0.1],
  );
  assert.deepEqual(await open(file.subarray(0, -1)), { ...atlas, warnings: ['truncated'] });
  await refused(loadAtlas(file.subarray(0, -6)), 'truncated', /^in frame 5: /);
});

test('a hash and an array are one atlas, in the order of the file, on its own picture', async () => {
  const frames = { 9: { frame: box(2, 1, 2, 2), duration: 50 }, 'a.png': whole };
  const readFile = folder({ 'art/sheet.png': SHEET });
  const meta = { image: './art\\sheet.png' };
  const atlas = await open(json({ frames, meta }), readFile);
  assert.deepEqual(readFile.asked, ['art/sheet.png']);
  assert.deepEqual(atlas.image, await decodeBitmap(SHEET));
  assert.deepEqual(atlas.frames, [
    { name: '9', crop: { x: 2, y: 1, width: 2, height: 2 }, seconds: 0.05 },
    { name: 'a.png', crop: { x: 0, y: 0, width: 4, height: 3 }, seconds: 0.1 },
  ]);
  const array = Object.entries(frames).map(([filename, frame]) => ({ filename, ...frame }));
  assert.deepEqual(await open(json({ frames: array, meta }), readFile), atlas);
  const retyped = `\ufeff${JSON.stringify({ frames, meta }, null, '\t').replaceAll('\n', '\r\n')}`;
  assert.deepEqual(await open(text(retyped), readFile), atlas);
  const unsorted = `{"frames": {"10": ${JSON.stringify(whole)}, "2": ${JSON.stringify(whole)}}, "meta": {"image": "sheet.png"}}`;
  assert.equal((await open(text(unsorted))).frames[0].name, '10');
});

test('a rotated frame is turned upright, and an empty one is a transparent texel', async () => {
  const rotated = { frame: box(1, 0, 2, 3), rotated: true };
  const atlas = await open(json({ frames: [rotated, whole, { frame: box(0, 0, 0, 0) }, rotated] }));
  assert.deepEqual(looks(atlas), ['48/37/26', '1234/5678/9abc', '.', '48/37/26']);
  assert.deepEqual(atlas.frames[3].crop, atlas.frames[0].crop);
});

test('pivots allow for the trim', async () => {
  const trimmed = { ...whole, trimmed: true, spriteSourceSize: box(6, 1, 4, 3), sourceSize: { w: 10, h: 20 } };
  const frames = [trimmed, whole, { ...trimmed, pivot: { x: 0.2, y: 0.5 } }, { ...whole, anchor: { x: 1, y: 0 } }];
  assert.deepEqual(pivots(await open(json({ frames }))), [
    [-1, 19],
    [2, 3],
    [-4, 9],
    [4, 0],
  ]);
  assert.deepEqual(pivots(await open(json({ frames: [{ ...trimmed, trimmed: false }] }))), [undefined]);

  const slices = [{ keys: [{ frame: 1, bounds: box(2, 3, 4, 4), pivot: { x: 5, y: 1 } }] }];
  const padded = { ...trimmed, spriteSourceSize: box(6, 1, 2, 1) };
  assert.deepEqual(pivots(await open(json({ frames: [trimmed, trimmed, padded], meta: { ...ASEPRITE, slices } }))), [
    [-1, 19],
    [1, 3],
    [2, 4],
  ]);
});

test("Aseprite's frameTags and TexturePacker's animations become tags", async () => {
  const frameTags = [{ name: 'bob', from: 1, to: 2, direction: 'pingpong_reverse', repeat: '3' }];
  const animations = { run: ['c', 'a', 'c'], elsewhere: ['a', 'z'], none: [] };
  const atlas = await open(json({ frames: { a: whole, b: whole, c: whole }, animations, meta: { frameTags } }));
  assert.deepEqual(atlas.tags, {
    bob: { frames: [1, 2], direction: 'pingpong-reverse', repeat: 3 },
    run: { frames: [2, 0, 2], direction: 'forward', repeat: 0 },
  });
  assert.match(atlas.warnings.join(), /^skipped 1:\d+$/);
});

test('several sheets are joined, and an old path on the disk is taken as a name', async () => {
  const readFile = folder({ 'sheet.png': SHEET, 'b.png': png({ rows: [[15]], palette: ramp(16) }) });
  const textures = ['b.png', 'sheet.png'].map((image) => ({ image, frames: [{ frame: box(0, 0, 1, 1) }] }));
  assert.deepEqual(looks(await open(json({ textures }), readFile)), ['f', '1']);
  for (const image of ['C:\\Users\\art\\sheet.png', '/home/art/sheet.png']) {
    assert.equal((await open(json({ frames: [whole], meta: { ...ASEPRITE, image } }))).image.width, 4);
  }
});

test('a hash may have many frames, up to the limit', async () => {
  const many = (count) => json({ frames: Object.fromEntries(Array.from({ length: count }, (_, n) => [n, whole])) });
  assert.equal((await open(many(5000))).frames[4999].name, '4999');
  await assert.rejects(open(many(65537)), { code: 'too-large', message: /65536 frames/ });
  const frameTags = Array.from({ length: 4097 }, () => ({ name: 'a', from: 0, to: 0 }));
  await assert.rejects(open(json({ frames: [whole], meta: { frameTags } })), { code: 'too-large', message: /tags/ });
});

test('broken JSON gets its reason and place', async () => {
  const file = (frame, meta = '"image": "sheet.png"') => text(`{"frames": {"a":\n{${frame}}},\n"meta": {${meta}}}`);
  const good = '"frame": {"x": 0, "y": 0, "w": 4, "h": 3}';
  await refused(open(file(good.replace('4', '5'))), 'corrupt 2:3', /"a" is 5×3 at \(0, 0\).*4×3/);
  await refused(open(file(`${good}, "rotated": true`)), 'corrupt 2:3', /3×4/);
  await refused(open(file(good.replace('4', '-4'))), 'corrupt 2:29', /"w" must be a whole number/);
  await refused(open(file(`"duration": -1, ${good}`)), 'corrupt 2:3', /"duration"/);
  await refused(open(file(`"pivot": [1, 2], ${good}`)), 'corrupt 2:3', /"pivot"/);
  await refused(open(file('"rotated": false')), 'corrupt 2:3', /"frame" is missing/);
  await refused(open(file(good, '"app": "x"')), 'corrupt 3:11', /"image" is missing/);
  await refused(open(file(good).subarray(0, 20)), 'truncated 2:4');
  const lost = await refused(open(file(good, '"image": "b.png"')), 'missing-file 3:11');
  assert.equal(lost.path, 'b.png');
  await refused(loadAtlas(file(good)), 'missing-file 3:11', /readFile/);
  await refused(open(file(good), folder({ 'sheet.png': 'hello' })), 'bad-texture 3:11');
  await refused(open(text('{"name": "game"}')), 'unknown-format 1:3', /no "frames"/);
  await refused(open(Buffer.from(`\ufeff${file(good)}`, 'utf16le')), 'unknown-format 1:1', /UTF-16/);
  await refused(open(SHEET), 'unknown-format', /pass the JSON/);
  assert.deepEqual((await open(file(good, '"image": "sheet.png", "size": {"w": 8, "h": 6}'))).warnings, [
    'corrupt 3:11',
  ]);
});
