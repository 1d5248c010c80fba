// Worked values for hills, the camera's attitude, curvature and planes, and what they refuse.
import assert from 'node:assert/strict';
import { init, Mode7, Raycaster, Texture, TileMap } from 'retroraster';
import { assertNear, colorAt, ink, letters, levelOf, paint, RIGHT_ANGLE, rendered, test } from '../support/frames.mjs';

await init();

const GROUND = paint(40, 40, () => ink('_'));
/** Level up to x = 10, then rising by 1 in 1, and level again from x = 30. */
const SLOPE = { image: paint(2, 1, (x) => [255 * x, 0, 0]), scale: 20 };
const CAMERA = { x: 0, y: 20, height: 8, fov: RIGHT_ANGLE, horizon: 0.5 };

const floorOf = ({ camera, ...options } = {}) =>
  new Mode7({
    width: 8,
    height: 8,
    map: GROUND,
    outside: 'clamp',
    sky: ink('^'),
    ...options,
    camera: { ...CAMERA, ...camera },
  });
const column = (floor, x = 4) =>
  rendered(floor)
    .map((row) => row[x])
    .join('');

test('heights are stretched over the map, bilinear between centres, and repeat only under wrap', () => {
  const floor = floorOf({ heights: SLOPE });
  assert.deepEqual(
    [-99, 10, 15, 30, 45].map((x) => floor.heightAt(x, 7)),
    [0, 0, 5, 20, 20],
  );
  floor.outside = 'wrap';
  assert.deepEqual(
    [45, -10].map((x) => floor.heightAt(x, 7)),
    [5, 20],
  );
  floor.heights = null;
  assert.equal(floor.heightAt(30, 7), 0);
});

test('the camera starts above the ground, unless it is given a height', () => {
  const options = { width: 8, height: 8, map: GROUND, heights: SLOPE };
  assert.deepEqual(
    [{}, { height: -3 }].map((camera) => new Mode7({ ...options, camera }).camera.height),
    [26, -3],
  );
});

test('at scale 0 it is the flat floor, to the pixel, with pitch too', () => {
  const options = {
    width: 90,
    height: 50,
    map: paint(40, 40, (x, y) => [x * 6, y * 6, 0]),
    camera: { angle: 1, pitch: -0.2 },
  };
  const flat = floorOf(options).render().slice();
  assert.deepEqual(floorOf({ ...options, heights: { ...SLOPE, scale: 0, sun: {} } }).render(), flat);
});

test('a hill rises into the sky, hides the foot of a sprite behind it, and a live source is dug into', () => {
  const image = new Texture(SLOPE.image);
  const floor = floorOf({ heights: { ...SLOPE, image } });
  // Its crest is 12 above the eye and 30 ahead: 1.6 rows above the horizon.
  assert.equal(column(floor), '^^______');
  const tower = floor.sprites.add({ image: letters('T'), x: 40, y: 20, height: 40 });
  assert.equal(column(floor), '^T______');
  assert.deepEqual([floor.pick(4, 1).sprite, floor.pick(4, 2).kind], [tower, 'floor']);
  image.fillRect(0, 0, 2, 1, 0);
  assert.equal(column(floor), '^TTTT___');
});

test('hills end at the fog’s far, or at 2,000', () => {
  const floor = floorOf({ heights: { image: letters('\0'), scale: 1 }, camera: { height: 300 } });
  assert.deepEqual([column(floor), floor.pick(4, 4), floor.unproject(4, 4.5)], ['^^^^^___', null, null]);
  floor.fog = { color: 0, near: 2500, far: 2501 };
  assert.equal(column(floor), '^^^^____');
});

test('the shade follows the heights as they change, however they are written', () => {
  const sunlit = (image) =>
    floorOf({ map: paint(40, 40, () => [100, 100, 100]), heights: { image, scale: 25.5, sun: { angle: 0 } } });
  const image = new Texture(paint(40, 1, (x) => [10 * (x - 12), 0, 0]));
  const floor = sunlit(image);
  for (const change of [
    () => image.fillRect(14, 0, 3, 1, 0),
    () => image.pixels.fill(0xff000028, 14, 17),
    () => image.pixels.fill(0xff000000, 14, 17),
  ]) {
    const before = floor.render().slice();
    change();
    assert.notDeepEqual(floor.render(), before);
    assert.deepEqual(floor.render().slice(), sunlit(image).render());
  }
});

test('a sun brightens a slope that faces it by strength × the sine of its rise, and leaves level ground alone', () => {
  const shades = (angle) => {
    const floor = floorOf({
      map: paint(40, 40, () => [100, 100, 100]),
      heights: { image: paint(40, 1, (x) => [10 * (x - 12), 0, 0]), scale: 25.5, sun: { angle, strength: 0.5 } },
    });
    floor.render();
    return [colorAt(floor, 4, 7)[0], colorAt(floor, 4, 4)[0]];
  };
  assertNear(
    [Math.PI, 0, RIGHT_ANGLE].map(shades),
    [
      [100, 135],
      [100, 65],
      [100, 100],
    ],
    1,
  );
});

test('a flat sprite lies on the slope, unless it is well above it', () => {
  const floor = floorOf({ heights: SLOPE });
  const pad = floor.sprites.add({ image: letters('P'), x: 18, y: 20, height: 8, flat: true });
  assert.equal(column(floor), '^^_PP___');
  assert.equal(floor.pick(4, 3).sprite, pad);
  pad.z = 16;
  assert.equal(column(floor), '^^P_____');
});

test('roll turns the picture anticlockwise about the middle of the horizon, sprites and all', () => {
  const floor = floorOf({ camera: { roll: RIGHT_ANGLE } });
  floor.sprites.add({ image: letters('a', 'b'), x: 8, y: 26, z: 8, height: 8 });
  assert.deepEqual(rendered(floor), ['aabb____', 'aabb____', ...Array(6).fill('^^^^____')]);
  assertNear(floor.project(8, 26, 8), { x: 4, y: 1, depth: 8 });
  assertNear(floor.unproject(8, 4), { x: 8, y: 20 });
});

test('the least roll leaves the picture as it was', () => {
  const floor = floorOf({
    width: 161,
    height: 97,
    map: paint(40, 40, (x, y) => [x * 6, y * 6, 0]),
    camera: { y: 20.3, horizon: 0.37, angle: 0.1 },
  });
  const level = floor.render().slice();
  floor.camera.roll = 1e-9;
  assert.ok(floor.render().filter((pixel, at) => pixel !== level[at]).length < 10);
});

test('straight down, the frame is the map with the heading up, and fog goes by height', () => {
  const camera = { x: 1, y: 1, height: 1, pitch: -RIGHT_ANGLE };
  const floor = floorOf({ width: 2, height: 2, map: letters('ab', 'cd'), camera });
  assert.deepEqual(rendered(floor), ['bd', 'ac']);
  assertNear(floor.project(1.5, 1, 0.5), { x: 1, y: 0, scale: 2, depth: 0.5 });
  floor.fog = { color: ink('f'), near: 0, far: 1 };
  assert.deepEqual(rendered(floor), ['ff', 'ff']);
});

test('the sky follows pitch: its foot stays on the horizon, and its top colour fills what is above', () => {
  const sky = { gradient: [ink('a'), ink('i')], layers: [{ image: paint(25, 1, () => ink('M')) }] };
  assert.equal(column(floorOf({ sky })), 'bdfM____');
  assert.equal(column(floorOf({ sky, camera: { pitch: Math.atan(0.5) } })), 'aaadfM__');
  assert.equal(column(floorOf({ sky, camera: { pitch: RIGHT_ANGLE } })), 'aaaaaaaa');
});

test('a curved world has a lower horizon, and sprites sink behind it', () => {
  // The horizon lies 40 ahead, and 2 × 8 below the eye.
  const floor = floorOf({ height: 40, width: 40, curvature: 0.01 });
  const tower = floor.sprites.add({ image: letters('T'), x: 40, y: 20, height: 20 });
  const counts = () => [...'^T_'].map((letter) => column(floor, 20).split(letter).length - 1);
  assertNear(floor.project(40, 20), { y: 28 });
  assert.deepEqual(counts(), [18, 10, 12]);
  tower.x = 80;
  assert.deepEqual(counts(), [25, 3, 12]);
  tower.x = 120;
  assert.deepEqual(counts(), [28, 0, 12]);
});

test('planes lie over and under the floor and the camera, and cut the sprites that stand through them', () => {
  const floor = floorOf({ planes: [{ map: letters('R'), z: 16 }] });
  floor.sprites.add({ image: letters('T'), x: 8, y: 20, z: 0, height: 24 });
  assert.equal(column(floor), 'TTTTTTTT');
  floor.planes = [
    { map: letters('R'), z: 12 },
    { map: letters('c'), z: 4 },
  ];
  assert.equal(column(floor), 'RRTTTTcc');
  assertNear(
    [floor.pick(4, 0), floor.pick(4, 7)],
    [
      { kind: 'ceiling', z: 12 },
      { kind: 'floor', z: 4 },
    ],
  );
  floor.sprites.clear();
  Object.assign(floor, {
    map: paint(20, 40, () => ink('_')),
    outside: 'transparent',
    planes: [{ map: letters('C'), z: -9 }],
  });
  assert.equal(column(floor), '^^^^CC__');
  floor.camera.height = -4;
  assert.equal(column(floor), '___^CCCC');
});

test('with wrapSprites, a sprite and a light just over the seam show', () => {
  const floor = floorOf({ outside: 'wrap', camera: { x: 36 } });
  const sprite = floor.sprites.add({ image: letters('T'), x: 4, y: 20, height: 8, lit: false });
  assert.deepEqual([column(floor), floor.cast({ ...floor.camera, height: 1 })], ['^^^^____', null]);
  floor.wrapSprites = true;
  assert.equal(column(floor), '^^^^TTTT');
  assertNear(floor.cast({ ...floor.camera, height: 1 }), { x: 44, distance: 8 });
  assert.equal(floor.pick(4, 5).sprite, sprite);
  sprite.remove();
  floor.ambient = 0;
  floor.lights.add({ x: 5, y: 21, radius: 9 });
  floor.render();
  assert.ok(colorAt(floor, 4, 7)[0] > 80);
  floor.outside = 'clamp';
  assert.equal(column(floor).at(-1), '\0');
});

test('what cannot be drawn is refused by name, and leaves the frame and the renderer as they were', () => {
  const floor = floorOf({ heights: SLOPE });
  const before = floor.render().slice();
  const refusals = [
    [floor.camera, { pitch: -0.1 }, /camera.pitch must be 0 over heights/],
    [floor.camera, { roll: Number.NaN }, /camera.roll must be a finite number/],
    [floor, { filter: 'smooth' }, /filter must be 'nearest' over heights/],
    [floor, { scanline() {} }, /heights must be absent or of scale 0 with a scanline/],
    [floor, { heights: { ...SLOPE, scale: -1 } }, /heights.scale must be from 0 to 100000/],
    [floor, { heights: { ...SLOPE, sun: { strength: 2 } } }, /heights.sun.strength must be from 0 to 1/],
    [floor, { heights: { image: floor, scale: 1 } }, /heights.image cannot be this renderer/],
    [
      floor,
      { heights: { image: { width: 2, height: 2, data: new Uint8Array(4) }, scale: 1 } },
      /heights.image.data.length must be 16/,
    ],
    [floor, { planes: [{ map: GROUND }] }, /planes\[0\].z must be a number/],
    [floor, { planes: [{ map: GROUND, z: 1, texelSize: 0 }] }, /plane.texelSize must be from 0.001 to 1e6/],
    [floor, { planes: Array(9).fill({ map: GROUND, z: 1 }) }, /planes must be at most 8 long/],
    [floor, { curvature: -1 }, /curvature must be from 0 to 1/],
  ];
  for (const [object, fields, message] of refusals) {
    const kept = Object.fromEntries(Object.keys(fields).map((field) => [field, object[field]]));
    assert.throws(() => Object.assign(object, fields) && floor.render(), message);
    assert.deepEqual(floor.pixels, before);
    Object.assign(object, kept);
    assert.deepEqual(floor.render(), before);
  }
  assert.throws(
    () => floorOf({ scanline() {}, camera: { roll: 1 } }).render(),
    /camera.roll must be 0 with a scanline/,
  );
  assert.throws(() => floorOf({ camera: { pitch: 2 } }), /camera.pitch must be from -π\/2 to π\/2/);
  assert.throws(
    () => floorOf({ width: 8192, camera: { roll: 1 } }),
    /camera.roll must be 0 in a frame whose diagonal is over 8000/,
  );
  const maze = { width: 8, height: 8, level: levelOf(['E1']), camera: { pitch: 0.1 } };
  assert.throws(() => new Raycaster(maze), /camera.pitch must be 0 in a raycaster/);
});

test('a camera with neither pitch nor roll is level', () => {
  const floor = floorOf({ camera: { roll: 1, pitch: -1 } });
  floor.camera = { ...CAMERA, angle: 0 };
  assert.equal(column(floor), '^^^^____');
  assert.equal(floor.split({ width: 8, height: 8 }).camera.roll, 0);
});

test('under the ground, the ground fills the frame', () => {
  const floor = floorOf({ heights: SLOPE, camera: { x: 35, height: 3 } });
  assert.deepEqual([column(floor), floor.pick(4, 0).distance], ['________', 0]);
});

test('every build draws the same flight', () => {
  const pattern = (width, height, alpha = () => 255) =>
    paint(width, height, (x, y) => [x * 37 + y * y * 11, x * y, y * 29, alpha(x + y)].map((byte) => byte & 255));
  const layers = [Array.from({ length: 63 }, (_, at) => (1 + (at % 6)) | (at << 29))];
  const floor = new Mode7({
    width: 150,
    height: 70,
    map: new TileMap({ tileset: pattern(48, 32), tileWidth: 16, tileHeight: 16, columns: 9, rows: 7, layers }),
    heights: { image: pattern(7, 5), scale: 12, sun: {} },
    outside: 'wrap',
    planes: [
      { map: pattern(9, 9, (at) => at * 20), z: 6 },
      { map: pattern(8, 8, (at) => at * 9), z: 40 },
    ],
    curvature: 0.002,
    fog: { color: 0x96d2ff, near: 40, far: 300 },
    camera: { height: 25, roll: 0.3 },
  });
  floor.lights.add({ x: 100, y: 60, radius: 30 });
  floor.sprites.add({ image: pattern(4, 4), x: 110, y: 50, height: 20 });
  const turned = (bits) => ((bits << 5) | (bits >>> 27)) >>> 0;
  // tests/renderers/flight.rs has the same number.
  assert.equal(
    floor.render().reduce((hash, pixel) => turned(Math.imul(hash ^ pixel, 16_777_619)), 0),
    426_420_963,
  );
});
