import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decodeBitmap, loadTiled } from 'retroraster/formats';
import { indexed, refused } from '../support/formats/faults.mjs';
import { ase, aseprite, hexPixels, ramp, text } from '../support/formats/files.mjs';

const colors = async (file) => hexPixels(await decodeBitmap(file));
const opaque = (palette) => palette.map((rgb) => [...rgb, 255]);
const [NORMAL, MULTIPLY, HUE, SATURATION] = [0, 1, 12, 13];
const GROUP = 1;
const COMPOSITED = 3;

/** A colour sprite of one row. Each layer may have `pixels` as `rrggbbaa`, which start at `x`. */
function sprite(layers, { width = 1, chunks = [], ...header } = {}) {
  const row = (pixels) => pixels.split(' ').map((pixel) => Buffer.from(pixel, 'hex'));
  const cels = layers.flatMap(({ pixels, x, z }, layer) =>
    pixels ? ase.cel({ layer, x, z, rows: [row(pixels)] }) : [],
  );
  return aseprite({ width, height: 1, depth: 32, chunks: [...chunks, ...layers.map(ase.layer), ...cels], ...header });
}

test('visible layers flatten to their own indices', async () => {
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

test('tilemap layers, with flips', async () => {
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

test('a palette may have over 256 entries, or names, or come in parts', async () => {
  const read = (...palettes) => {
    const chunks = [...palettes, ase.layer(), ase.cel({ layer: 0, rows: [[1, 255]] })];
    return colors(aseprite({ width: 2, height: 1, chunks }));
  };
  const [all, expected] = [ramp(300), ['01fe07ff', 'ff00f9ff']];
  assert.deepEqual(await read(ase.palette(all)), expected);
  assert.deepEqual(await read(ase.palette(all, { name: 'ink' })), expected);
  const parts = [0, 100, 200].map((first) => ase.palette(all.slice(first, first + 100), { first, size: 300 }));
  assert.deepEqual(await read(...parts), expected);
});

// Over an opaque pixel, a translucent one, a faint one and none. The `asefile` crate gives the same values.
const BELOW = 'c86414ff 2850f080 e61e7828 00000000';
const ABOVE = '3cb45aff fa8c28ff 1432c896 50a0f0c8';
const BLENDED = {
  normal: '4aac53ff ee8833f3 2e2fbe9a 50a0f0b4',
  multiply: '3e4a09ff 5e4732f3 2e26aa9a 50a0f0b4',
  screen: 'd3c65eff efa1bdf3 5833c39a 50a0f0b4',
  overlay: 'ae880fff 7764b6f3 5428bb9a 50a0f0b4',
  darken: '4a6414ff 5e5f33f3 2e2bae9a 50a0f0b4',
  lighten: 'c8ac53ff ee88bcf3 582fbe9a 50a0f0b4',
  colorDodge: 'f9ef1dff f2a2c7f3 5c2cc99a 50a0f0b4',
  colorBurn: '272a02ff 5c2985f3 2a25a79a 50a0f0b4',
  hardLight: '699d0fff ec6b4bf3 3128be9a 50a0f0b4',
  softLight: 'b47a10ff 8663b6f3 5428b49a 50a0f0b4',
  difference: '925241ff d252a1f3 5429a79a 50a0f0b4',
  exclusion: 'aa8658ff d483a4f3 5533b19a 50a0f0b4',
  hue: '1db533ff a75917f3 3537c99a 50a0f0b4',
  saturation: 'b06a31ff 5d5fc1f3 552cae9a 50a0f0b4',
  color: '3ea047ff a75917f3 3738c69a 50a0f0b4',
  luminosity: 'd26e1eff 9e95c7f3 4b25a59a 50a0f0b4',
  addition: 'f9ef65ff f2bfc7f3 5c35c99a 50a0f0b4',
  subtract: '920a02ff 4329a1f3 5425979a 50a0f0b4',
  divide: 'f98935ff 5e8cc7f3 5c43b49a 50a0f0b4',
};

test('all 19 blend modes, over opaque and translucent pixels', async () => {
  for (const [blend, [name, expected]] of Object.entries(BLENDED).entries()) {
    const file = sprite([{ pixels: BELOW }, { pixels: ABOVE, blend, opacity: 230 }], { width: 4 });
    assert.equal((await colors(file)).join(' '), expected, name);
  }
  await refused(
    decodeBitmap(sprite([{ pixels: '000000ff', blend: 19 }])),
    'unsupported',
    /"Paint" has an unknown blend mode/,
  );
});

test("only an old version's file has its fault in Hue and Saturation", async () => {
  const [tied, vivid] = ['5050c8ff', 'ff4020ff'];
  const bothPalettes = [ase.palette(ramp(1)), ase.oldPalette(ramp(1))];
  const read = async (below, above, blend, chunks) =>
    (await colors(sprite([{ pixels: below }, { pixels: above, blend }], { chunks })))[0];
  assert.deepEqual([await read(tied, vivid, SATURATION), await read(vivid, tied, HUE)], ['4949ffff', '6464ffff']);
  assert.deepEqual(
    [await read(tied, vivid, SATURATION, bothPalettes), await read(vivid, tied, HUE, bothPalettes)],
    ['7a30ffff', '8e4fffff'],
  );
});

test('a composited group is flattened first, and then blended as one layer', async () => {
  const faded = [
    { type: GROUP, opacity: 128 },
    { level: 1, pixels: 'ff0000ff' },
    { level: 1, pixels: '00ff00ff' },
  ];
  assert.deepEqual(await colors(sprite(faded, { flags: COMPOSITED })), ['00ff0080']);
  assert.deepEqual(await colors(sprite(faded)), ['00ff00ff']);

  const over = (group, member) => [
    { pixels: 'c86400ff' },
    { type: GROUP, blend: group },
    { level: 1, blend: member, pixels: 'ff3364ff' },
  ];
  assert.deepEqual(await colors(sprite(over(MULTIPLY, NORMAL), { flags: COMPOSITED })), ['c81400ff']);
  assert.deepEqual(await colors(sprite(over(NORMAL, MULTIPLY), { flags: COMPOSITED })), ['ff3364ff']);
  assert.deepEqual(await colors(sprite(over(NORMAL, MULTIPLY))), ['c81400ff']);
});

test('groups nest, hide their members, and keep a shifted cel among its own neighbours', async () => {
  const layers = [
    { type: GROUP, opacity: 128 },
    { level: 1, type: GROUP, opacity: 128 },
    { level: 2, x: 3, pixels: '0000ffff 0000ffff' },
    { level: 1, x: 1, z: 9, pixels: 'ff0000ff ff0000ff' },
    { level: 1, x: 1, pixels: 'ffffffff' },
    { level: 1, type: GROUP, flags: 0 },
    { level: 2, pixels: 'ffffffff' },
    { type: GROUP },
    { x: 2, pixels: '00ff00ff' },
  ];
  const expected = ['00000000', 'ff000080', '00ff00ff', '0000ff40'];
  assert.deepEqual(await colors(sprite(layers, { width: 4, flags: COMPOSITED })), expected);
});

test('a group costs only the part that its cels lie on, and may be 64 deep', async () => {
  const groups = Array.from({ length: 2000 }, () => [{ type: GROUP }, { level: 1, pixels: 'ff0000ff' }]).flat();
  const { data } = await decodeBitmap(sprite(groups, { width: 512, height: 512, flags: COMPOSITED }));
  assert.deepEqual([...data.subarray(0, 5)], [255, 0, 0, 255, 0]);
  const nested = (depth) =>
    sprite(
      [...Array.from({ length: depth }, (_, level) => ({ type: GROUP, level })), { level: depth, pixels: 'ff0000ff' }],
      { flags: COMPOSITED },
    );
  assert.deepEqual(await colors(nested(64)), ['ff0000ff']);
  await refused(decodeBitmap(nested(8000)), 'too-large', /64 deep/);
});

test("the limit on layers' pixels holds for all the sprites of a map together", async () => {
  // 2²⁶ pixels of tiles that the tileset lacks, on a canvas of one.
  const chunks = [
    ase.tileset(256, [Buffer.alloc(256 * 256)]),
    ase.layer({ type: 2 }),
    ase.tilemap({ layer: 0, cells: Array(1024).fill(1) }),
  ];
  const map = (count) => {
    const layers = Array.from({ length: count }, (_, index) => ({ type: 'imagelayer', image: `${index}.ase` }));
    const file = text(JSON.stringify({ width: 1, height: 1, tilewidth: 1, tileheight: 1, layers }));
    return loadTiled(file, () => aseprite({ width: 1, height: 1, chunks }));
  };
  await map(1);
  await assert.rejects(map(2), { code: 'too-large', message: /layers have more than/ });
});
