// A wrong argument throws TypeError or RangeError that names the field, and changes nothing.
import assert from 'node:assert/strict';
import { init, loop, Mode7, PaletteCycle, Raycaster, Texture } from 'retroraster';
import { letters, levelOf, stripOf, test } from '../support/frames.mjs';

await init();

const image = letters('ab', 'cd');
const SIZE = { width: 16, height: 12 };
const LEVEL = levelOf(['E2D1'], { 2: { sprite: image }, D: { door: image } });
const [TYPE, RANGE] = ['TypeError', 'RangeError'];

function assertRefused(call, name, field) {
  assert.throws(call, (error) => {
    assert.ok(error.name === name && error.message.startsWith(`${field} `), `${error} is not a ${name} about ${field}`);
    return true;
  });
}

/** Each row has options, an error's name and its field. The constructor and the setter must both refuse them. */
function assertOptionsRefused(make, rows) {
  const renderer = make({});
  const before = renderer.render().slice();
  for (const [options, name, field] of rows) {
    const [option] = Object.keys(options);
    const value = renderer[option];
    assertRefused(() => make(options), name, field);
    assertRefused(() => Object.assign(renderer, options), name, field);
    assert.deepEqual([renderer[option], renderer.render()], [value, before], field);
  }
}

function assertCallsRefused(image, rows) {
  const look = () => (image.render?.() ?? image.pixels).slice();
  const before = look();
  for (const [method, values, name, field] of rows) {
    assertRefused(() => image[method](...values), name, field);
    assert.deepEqual(look(), before, field);
  }
}

const VIEWS = {
  Mode7: (options) => new Mode7({ ...SIZE, map: image, ...options }),
  Raycaster: (options) => new Raycaster({ ...SIZE, level: LEVEL, ...options }),
};

for (const [name, make] of Object.entries(VIEWS)) {
  test(`${name}: sizes, cameras and unknown options`, () => {
    assertRefused(() => new (make({}).constructor)(), TYPE, 'options');
    assert.throws(
      () => make({ fogg: null }),
      /^TypeError: options has no option "fogg". It takes: width, height, .*fog$/,
    );
    for (const width of [0, 8193, 1.5, Number.NaN]) assertRefused(() => make({ width }), RANGE, 'width');
    for (const height of [undefined, '12', 12n]) assertRefused(() => make({ height }), TYPE, 'height');
    for (const camera of [null, { z: 1 }]) assertRefused(() => make({ camera }), TYPE, 'camera');
    assertRefused(() => make({ camera: { fov: 66 } }), RANGE, 'camera.fov');
    assertRefused(() => Object.assign(make({}), { camera: null }).render(), TYPE, 'camera');
    assertCallsRefused(make({}), [
      ['resize', [8193, 1], RANGE, 'width'],
      ['resize', [16], TYPE, 'height'],
      ['resize', [8, 0], RANGE, 'height'],
      ['project', [{ x: 1, y: 1 }], TYPE, 'x'],
      ['project', [1, 1, Number.NaN], RANGE, 'z'],
      ['unproject', [1], TYPE, 'row'],
      ['split', [], TYPE, 'options'],
      ['split', [{ ...SIZE, fog: null }], TYPE, 'options'],
      ['split', [{ ...SIZE, camera: { height: 0 } }], RANGE, 'camera.height'],
    ]);
    const { sprites } = make({});
    assertRefused(() => sprites.add(), TYPE, 'sprite');
    assertRefused(() => sprites.add({ image, scale: 2 }), TYPE, 'sprite');
    assertRefused(() => sprites.add({ x: 1 }), TYPE, 'sprite.image');
    assertRefused(() => Object.assign(sprites.add({ image }), { image: null }), TYPE, 'sprite.image');
  });

  test(`${name}: fog, sky and colours`, () => {
    const fog = { color: 0, near: 0, far: 1 };
    const layered = (...layers) => ({ sky: { gradient: [0], layers } });
    assertOptionsRefused(make, [
      [{ fog: false }, TYPE, 'fog'],
      [{ fog: { ...fog, density: 1 } }, TYPE, 'fog'],
      [{ fog: { ...fog, near: undefined } }, TYPE, 'fog.near'],
      [{ fog: { ...fog, near: Number.NaN } }, RANGE, 'fog.near'],
      [{ fog: { ...fog, far: 0 } }, RANGE, 'fog.far'],
      ...[-1, 0.5, 0x1000000, 'red', '#12', '#12345', '123456', [0, 0, 256], [0, 0, Number.NaN]].map((color) => [
        { fog: { ...fog, color } },
        RANGE,
        'fog.color',
      ]),
      ...[null, {}, [0, 0], [0, 0, 0, 0, 0], [0, 0, '0']].map((color) => [
        { fog: { ...fog, color } },
        TYPE,
        'fog.color',
      ]),
      [{ sky: null }, TYPE, 'sky'],
      [{ sky: 'blue' }, RANGE, 'sky'],
      [{ sky: image }, TYPE, 'sky'],
      [{ sky: {} }, TYPE, 'sky.gradient'],
      [{ sky: { gradient: [] } }, RANGE, 'sky.gradient'],
      [{ sky: { gradient: Array(257).fill(0) } }, RANGE, 'sky.gradient'],
      [{ sky: { gradient: [0, 'x'] } }, RANGE, 'sky.gradient[1]'],
      [layered(...Array(17).fill({ image })), RANGE, 'sky.layers'],
      [layered({ image }, image), TYPE, 'sky.layers[1]'],
      [layered({}), TYPE, 'sky.layers[0].image'],
      [layered({ image, repeat: 0 }), RANGE, 'sky.layers[0].repeat'],
      [layered({ image, lift: Infinity }), RANGE, 'sky.layers[0].lift'],
    ]);
  });
}

test('Mode7: its own options, and bitmaps', () => {
  assertOptionsRefused(VIEWS.Mode7, [
    ...[undefined, 'track.png', stripOf('a'), { naturalWidth: 2 }].map((map) => [{ map }, TYPE, 'map']),
    [{ map: { ...image, width: 0 } }, RANGE, 'map.width'],
    [{ map: { ...image, height: 8193 } }, RANGE, 'map.height'],
    [{ map: { ...image, height: 3 } }, RANGE, 'map.data.length'],
    [{ map: { ...image, data: new Uint32Array(4) } }, TYPE, 'map.data'],
    [{ outside: 'repeat' }, RANGE, 'outside'],
    [{ outside: null }, TYPE, 'outside'],
    [{ outside: image }, TYPE, 'outside'],
    [{ outside: { checker: [0], size: 1 } }, TYPE, 'outside.checker[1]'],
    [{ outside: { checker: [0, 0] } }, TYPE, 'outside.size'],
    [{ outside: { checker: [0, 0], size: 0 } }, RANGE, 'outside.size'],
    [{ outside: { tile: 0 } }, TYPE, 'outside.tile'],
    [{ filter: 'linear' }, RANGE, 'filter'],
    [{ filter: true }, TYPE, 'filter'],
    [{ affine: [1, 0, 0, 1] }, TYPE, 'affine'],
    [{ affine: { e: 1 } }, TYPE, 'affine'],
    [{ affine: { scrollX: 2e9 } }, RANGE, 'affine.scrollX'],
    [{ scanline: [] }, TYPE, 'scanline'],
  ]);
  assert.throws(() => VIEWS.Mode7({ map: Promise.resolve(image) }), /is an await missing/);
  assert.throws(() => VIEWS.Mode7({ map: 'track.png' }), /loadBitmap/);
});

test('Raycaster: its own options and methods', () => {
  const level = (fields) => ({ level: { ...LEVEL, ...fields } });
  const tile = (X) => level({ legend: { ...LEVEL.legend, X } });
  const X = 'level.legend["X"]';
  assertOptionsRefused(VIEWS.Raycaster, [
    [{ shade: 1.1 }, RANGE, 'shade'],
    [{ shade: '1' }, TYPE, 'shade'],
    [{ level: undefined }, TYPE, 'level'],
    [{ level: { level: LEVEL, warnings: [] } }, TYPE, 'level'],
    [level({ rows: '111' }), TYPE, 'level.rows'],
    [level({ rows: [[1, 1]] }), TYPE, 'level.rows[0]'],
    ...[[], [''], ['0'.repeat(4097)], Array(4097).fill('0')].map((rows) => [level({ rows }), RANGE, 'level.rows']),
    [level({ rows: ['0'.repeat(1e7)] }), RANGE, 'level.rows[0].length'],
    [level({ rows: Array(257).fill('2'.repeat(256)) }), RANGE, 'sprites'],
    [level({ floor: null }), TYPE, 'level.floor'],
    [level({ ceiling: undefined }), TYPE, 'level.ceiling'],
    [level({ legend: undefined }), TYPE, 'level.legend'],
    [level({ legend: { 10: {} } }), RANGE, 'each key of level.legend'],
    [tile(image), TYPE, X],
    [tile({ wall: 0, door: 0 }), TYPE, X],
    [tile({ wall: null }), TYPE, `${X}.wall`],
    [tile({ wall: { north: 0, south: 0, east: 0 } }), TYPE, `${X}.wall.west`],
    [tile({ sprite: '#fff' }), TYPE, `${X}.sprite`],
    [tile({ door: 'door.png' }), RANGE, `${X}.door`],
    [tile({ light: 2 }), RANGE, `${X}.light`],
  ]);
  const ray = { x: 0, y: 0, angle: 0 };
  assertCallsRefused(VIEWS.Raycaster({}), [
    ['cellAt', [Number.NaN, 0], RANGE, 'x'],
    ['setCell', [4, 0, '1'], RANGE, 'x and y'],
    ['setCell', [1, 0, 1], TYPE, 'character'],
    ['setCell', [1, 0, '11'], RANGE, 'character'],
    ['setDoor', [1, 0, 1], RANGE, 'x and y'],
    ['setDoor', [2, 0, true], TYPE, 'open'],
    ['setDoor', [2, 0, 1.1], RANGE, 'open'],
    ['setLight', [0, -1, 0], RANGE, 'x and y'],
    ['setLight', [0, 0, Number.NaN], RANGE, 'light'],
    ['move', [null, 0, 0], TYPE, 'body'],
    ['move', [{ x: 0 }, 0, 0], TYPE, 'body.y'],
    ['move', [ray, Infinity, 0], RANGE, 'dx'],
    ['move', [ray, 0, 0, -1], RANGE, 'radius'],
    ['cast', [0, 0, 0], TYPE, 'ray'],
    ['cast', [{ ...ray, range: 1 }], TYPE, 'ray'],
    ['cast', [{ ...ray, x: 2e9 }], RANGE, 'x'],
    ['cast', [{ ...ray, angle: undefined }], TYPE, 'angle'],
    ['cast', [{ ...ray, maxDistance: Number.NaN }], RANGE, 'maxDistance'],
    ['cast', [{ ...ray, height: -1 }], RANGE, 'height'],
    ['cast', [{ ...ray, sprites: 0 }], TYPE, 'sprites'],
  ]);
});

test('PaletteCycle', () => {
  const range = { low: 0, high: 2, rate: 1 };
  const make = (fields) => new PaletteCycle({ ...stripOf('abc', [range]), ...fields });
  assertRefused(() => new PaletteCycle(), TYPE, 'picture');
  assertRefused(() => new PaletteCycle(stripOf('a'), { blend: true }), TYPE, 'new PaletteCycle(picture)');
  assertRefused(() => new PaletteCycle(image), TYPE, 'picture.indices');
  assertRefused(() => make({ width: 8193 }), RANGE, 'picture.width');
  assertRefused(() => make({ height: 2 }), RANGE, 'picture.indices.length');
  assertRefused(() => make({ indices: Uint8Array.of(0, 1, 3) }), RANGE, 'indices');
  for (const length of [0, 9, 1028])
    assertRefused(() => make({ palette: new Uint8Array(length) }), RANGE, 'picture.palette.length');
  assertOptionsRefused(make, [
    [{ ranges: range }, TYPE, 'ranges'],
    [{ ranges: Array(257).fill(range) }, RANGE, 'ranges'],
    [{ ranges: [range, null] }, TYPE, 'ranges[1]'],
    [{ ranges: [{ ...range, reverse: true }] }, TYPE, 'ranges[0]'],
    [{ ranges: [{ ...range, entries: [0] }] }, TYPE, 'ranges[0]'],
    [{ ranges: [{ ...range, high: 3 }] }, RANGE, 'ranges[0].high'],
    [{ ranges: [{ ...range, low: 2, high: 1 }] }, RANGE, 'ranges[0].high'],
    [{ ranges: [{ ...range, rate: undefined }] }, TYPE, 'ranges[0].rate'],
    [{ ranges: [{ ...range, mode: 'back' }] }, RANGE, 'ranges[0].mode'],
    ...[[], [3], [1, 1]].map((entries) => [{ ranges: [{ entries, rate: 1 }] }, RANGE, 'ranges[0].entries']),
  ]);
  const cycle = make({});
  const before = cycle.render().slice();
  for (const [fields, name, field] of [
    [{ time: Number.NaN }, RANGE, 'time'],
    [{ speed: '2' }, TYPE, 'speed'],
    [{ playing: 0 }, TYPE, 'playing'],
    [{ blend: 1 }, TYPE, 'blend'],
    [{ palette: [0, 0, 0] }, TYPE, 'palette'],
    [{ palette: new Uint8Array(16) }, RANGE, 'palette.length'],
    [{ fade: 0.5 }, TYPE, 'fade'],
    [{ fade: { palette: new Uint8Array(4), amount: 1 } }, RANGE, 'fade.palette.length'],
    [{ fade: { palette: new Uint8Array(12), amount: 2 } }, RANGE, 'fade.amount'],
  ]) {
    assertRefused(() => Object.assign(cycle, fields), name, field);
  }
  assertRefused(() => cycle.advance(), TYPE, 'seconds');
  cycle.advance(0.5);
  assert.deepEqual([cycle.time, cycle.fade, cycle.render()], [0.5, null, before]);
});

test('Texture and loop', () => {
  assertRefused(() => new Texture(16, 16), TYPE, 'bitmap');
  assertRefused(() => new Texture({ ...SIZE, color: 0 }), TYPE, 'bitmap');
  assertCallsRefused(new Texture(image), [
    ['get', [0], TYPE, 'y'],
    ['draw', ['#fff'], TYPE, 'source'],
    ['draw', [letters('x'), Number.NaN], RANGE, 'x'],
    ['fillRect', [0, 0, -1, 1, 0], RANGE, 'width'],
    ['fillRect', [0, 0, 1, 1], TYPE, 'color'],
    ['clearRect', [0, 0, 1], TYPE, 'height'],
    ['draw', [letters('x'), 0, 0, {}, 1], TYPE, 'draw(source, x, y, options)'],
    ['fillRect', [0, 0, 1, 1, 0, 5], TYPE, 'fillRect(x, y, width, height, color)'],
    ['clearRect', [0, 0, 1, 1, '#000'], TYPE, 'clearRect(x, y, width, height)'],
  ]);
  assertRefused(() => new Texture(image, { width: 4 }), TYPE, 'new Texture(bitmap)');
  assertRefused(() => loop(), TYPE, 'step');
});

test('the largest sizes are allowed', () => {
  const wide = { width: 8192, height: 1, data: new Uint8Array(8192 * 4).fill(255) };
  const floor = new Mode7({ width: 1, height: 8192, map: wide, outside: 'wrap' });
  assert.equal(floor.render()[8191], 0xffffffff);
  const rows = [`E${'0'.repeat(4094)}1`, ...Array(4095).fill('')];
  const maze = new Raycaster({ width: 8192, height: 1, level: levelOf(rows, { 1: { wall: wide } }) });
  assert.deepEqual([maze.cast(maze.camera).distance, maze.render().length], [4094.5, 8192]);
});
