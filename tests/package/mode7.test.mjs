import assert from 'node:assert/strict';
import { init, Mode7, Stage } from 'retroraster';
import {
  assertNear,
  colorAt,
  ink,
  letters,
  paint,
  RIGHT_ANGLE,
  read,
  rendered,
  seeded,
  test,
} from '../support/frames.mjs';

await init();

const SQUARE = letters('ab', 'cd');
/** A map whose red is x and whose green is y. */
const RULER = paint(200, 120, (x, y) => [x, y, 0]);
const LOOKING_EAST = { x: 10.25, y: 60.25, height: 15, angle: 0, fov: RIGHT_ANGLE, horizon: 0.2 };

function placesOn(floor, row) {
  floor.render();
  return Array.from({ length: floor.width }, (_, x) => colorAt(floor, x, row).slice(0, 2).join());
}

test('a row lies at height × focal ÷ rows below the horizon, and runs to the right', () => {
  const floor = new Mode7({ width: 4, height: 5, map: RULER, camera: LOOKING_EAST });
  // At a focal length of 2 the rows lie at depths 60, 20 and 12, and a pixel is half the depth wide.
  assert.deepEqual(placesOn(floor, 1), ['70,15', '70,45', '70,75', '70,105']);
  assert.deepEqual(placesOn(floor, 2), ['30,45', '30,55', '30,65', '30,75']);
  floor.camera.angle = RIGHT_ANGLE;
  assert.deepEqual(placesOn(floor, 3), ['19,72', '13,72', '7,72', '1,72']);
});

test('each kind of outside surrounds the map', () => {
  const floor = new Mode7({ width: 6, height: 4, map: SQUARE, affine: { scrollX: -2, scrollY: -1 } });
  for (const [outside, expected] of [
    ['wrap', ['cdcdcd', 'ababab', 'cdcdcd', 'ababab']],
    ['clamp', ['aaabbb', 'aaabbb', 'cccddd', 'cccddd']],
    ['transparent', ['......', '..ab..', '..cd..', '......']],
    ['#2d0000', ['------', '--ab--', '--cd--', '------']],
    [{ checker: [ink('0'), ink('1')], size: 2 }, ['001100', '11ab11', '11cd11', '001100']],
    [{ checker: [ink('0'), ink('1')], size: 3 }, ['001110', '11ab01', '11cd01', '110001']],
    [{ tile: letters('xyz') }, ['yzxyzx', 'yzabzx', 'yzcdzx', 'yzxyzx']],
  ]) {
    floor.outside = outside;
    assert.deepEqual([rendered(floor), floor.outside], [expected, outside]);
  }
});

test('with no outside, the map lies in the chequered grass that the getter tells of', () => {
  const floor = new Mode7({ width: 40, height: 40, map: SQUARE, affine: {} });
  const byDefault = floor.render().slice();
  assert.deepEqual(
    [colorAt(floor, 15, 15), colorAt(floor, 16, 15)],
    [
      [0x5f, 0xb6, 0x4e, 255],
      [0x6e, 0xc8, 0x5a, 255],
    ],
  );
  floor.outside = { ...floor.outside };
  assert.deepEqual(floor.render(), byDefault);
});

test('a new map leaves the camera where it is', () => {
  const floor = new Mode7({ width: 2, height: 1, map: SQUARE, outside: 'wrap' });
  floor.map = letters('zzzzzz');
  assert.deepEqual([rendered(floor), floor.camera.x], [['zz'], 1]);
});

test('an affine matrix scrolls, zooms, turns and shears about its centre', () => {
  const map = letters('abcd', 'efgh', 'ijkl', 'mnop');
  const floor = new Mode7({ width: 4, height: 4, map, outside: 'transparent', fog: { color: 0, near: -2, far: -1 } });
  floor.sprites.add({ image: letters('!'), x: 4, y: 2, height: 99 });
  const center = { centerX: 2, centerY: 2 };
  for (const [affine, expected] of [
    [{}, ['abcd', 'efgh', 'ijkl', 'mnop']],
    [{ scrollX: 1, scrollY: 2 }, ['jkl.', 'nop.', '....', '....']],
    [{ a: 0.5, d: 0.5, ...center }, ['ffgg', 'ffgg', 'jjkk', 'jjkk']],
    [{ a: 0.5, d: 0.5, scrollX: 2, ...center }, ['gghh', 'gghh', 'kkll', 'kkll']],
    [{ a: 0, b: 1, c: -1, d: 0, ...center }, ['miea', 'njfb', 'okgc', 'plhd']],
    [{ b: 1, centerY: 0.5 }, ['abcd', 'fgh.', 'kl..', 'p...']],
  ]) {
    floor.affine = affine;
    assert.deepEqual(rendered(floor), expected);
  }
  floor.affine = null;
  assert.equal(floor.render()[15], 0xff000000);
});

test('scanline changes the matrix of each row, starting from affine each time', () => {
  const scanline = (row, matrix) => {
    matrix.scrollX += row;
  };
  const floor = new Mode7({
    width: 4,
    height: 3,
    map: letters('abcd'),
    outside: 'wrap',
    affine: { scrollX: 1 },
    scanline,
  });
  assert.deepEqual(rendered(floor), ['bcda', 'cdab', 'dabc']);
  floor.resize(3, 5);
  assert.deepEqual(rendered(floor), ['bcd', 'cda', 'dab', 'abc', 'bcd']);
  const { affine, scanline: ofSplit } = floor.split({ width: 1, height: 1 });
  assert.deepEqual([affine, ofSplit], [null, null]);
  floor.scanline = null;
  assert.equal(rendered(floor)[4], 'bcd');
});

test("without affine, scanline gets the camera's matrix for each row of the floor", () => {
  const floor = new Mode7({ width: 4, height: 5, map: RULER, camera: LOOKING_EAST });
  const [plain, seen] = [floor.render().slice(), {}];
  floor.scanline = (row, matrix) => {
    seen[row] = { ...matrix };
  };
  assert.deepEqual(floor.render(), plain);
  assert.deepEqual(Object.keys(seen), ['1', '2', '3', '4']);
  assertNear(seen[2], { a: 0, c: 10, centerX: 30.25, centerY: 60.25 });
  floor.scanline = (_, matrix) => {
    matrix.scrollX += 1;
  };
  assert.deepEqual(placesOn(floor, 2), ['30,55', '30,65', '30,75', '30,85']);
});

test('a scanline that misbehaves throws, and the renderer stays usable', () => {
  const floor = new Mode7({ width: 2, height: 2, map: SQUARE, affine: {} });
  floor.render();
  for (const [scanline, error] of [
    [(_, matrix) => Object.assign(matrix, { d: Number.NaN }), /^RangeError: matrix.d /],
    [(_, matrix) => Object.assign(matrix, { scrollX: '1' }), /^TypeError: matrix.scrollX /],
    [() => floor.render(), /scanline must not render/],
    [() => assert.fail('mine'), /mine/],
  ]) {
    floor.scanline = scanline;
    assert.throws(() => floor.render(), error);
    assert.deepEqual(read(floor), ['ab', 'cd']);
  }
  floor.scanline = () => floor.resize(2, 1);
  assert.throws(() => floor.render(), /scanline must not resize/);
  floor.scanline = () => new Stage({ width: 1024, height: 1024 });
  assert.deepEqual(rendered(floor), ['ab']);
  floor.scanline = () => floor.free();
  assert.throws(() => floor.render(), /after free/);
});

test('the smooth filter averages small texels, and leaves large ones crisp', () => {
  const map = paint(2, 1, (x) => [200 * x, 0, 0]);
  const floor = new Mode7({ width: 4, height: 1, map, outside: 'wrap', filter: 'smooth', affine: { a: 4 } });
  const reds = () => [...floor.render()].map((pixel) => pixel & 255);
  assertNear(reds(), [100, 100, 100, 100], 1);
  floor.affine = { a: 0.4, d: 0.4 };
  assert.deepEqual(reds(), [0, 0, 200, 200]);
  floor.filter = 'nearest';
  floor.affine = { a: 4, scrollX: 0.125 };
  assert.deepEqual(reds(), [0, 0, 0, 0]);
});

test('the smooth filter cuts the flicker of the distance', (t) => {
  const random = seeded(7);
  const map = paint(256, 256, () => [256 * random(), 0, 0]);
  const [nearest, smooth] = ['nearest', 'smooth'].map((filter) => {
    const floor = new Mode7({ width: 640, height: 360, map, outside: 'wrap', filter, camera: { angle: 0.3 } });
    const distance = () => floor.render().slice(640 * 130, 640 * 170);
    let [sum, squares, count] = [0, 0, 0];
    for (let frame = 0; frame < 20; frame++) {
      const before = distance();
      floor.camera.x += 0.25;
      distance().forEach((pixel, at) => {
        const change = Math.abs((pixel & 255) - (before[at] & 255));
        [sum, squares, count] = [sum + change, squares + change ** 2, count + 1];
      });
    }
    const [mean, rms] = [sum / count, Math.sqrt(squares / count)];
    t.diagnostic(`${filter}: a pixel changes by ${mean.toFixed(1)} on average, RMS ${rms.toFixed(1)}`);
    return rms;
  });
  assert.ok(smooth < nearest / 3);
});

test('a transparent plane layers over another', () => {
  const camera = { x: 1, y: 1, height: 1, horizon: 0.5, fov: RIGHT_ANGLE };
  const sea = new Mode7({ width: 2, height: 2, map: letters('~'), outside: 'wrap', sky: ink('s'), camera });
  const clouds = new Mode7({
    width: 2,
    height: 2,
    map: letters('c', '.', '.', '.'),
    outside: 'wrap',
    sky: 'transparent',
    camera,
  });
  clouds.camera.y = 1.5;
  const stage = new Stage({ width: 2, height: 2 });
  assert.deepEqual(
    [rendered(sea), rendered(clouds)],
    [
      ['ss', '~~'],
      ['..', 'c.'],
    ],
  );
  stage.draw(sea);
  stage.draw(clouds);
  assert.deepEqual(rendered(stage), ['ss', 'c~']);
});
