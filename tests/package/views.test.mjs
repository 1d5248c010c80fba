// What Mode7 and Raycaster share: the camera, project and unproject, fog, sky, resize and split.
import assert from 'node:assert/strict';
import { init, Mode7, Raycaster, Texture } from 'retroraster';
import { assertNear, colorAt, ink, letters, levelOf, RIGHT_ANGLE, read, rendered, test } from '../support/frames.mjs';

await init();

/** Each makes an endless plain of `color` under an open sky. */
const PLAINS = {
  Mode7: (color, options) => new Mode7({ map: letters('.'), outside: color, ...options }),
  Raycaster: (floor, options) => new Raycaster({ level: levelOf(['0'], {}, { floor, ceiling: null }), ...options }),
};
/** Over the outside of Mode7's map. */
const AWAY = { x: 1000, y: 1000, angle: 0, fov: RIGHT_ANGLE };

test('the cameras start as documented', () => {
  const map = letters('aaaaaa', 'aaaaaa');
  const floor = { x: 3, y: 1, height: 16, angle: 0, fov: 2 * Math.atan(80 / 70), horizon: 0.36 };
  assertNear(new Mode7({ width: 4, height: 4, map }).camera, floor);
  for (const [start, angle] of Object.entries({ E: 0, S: RIGHT_ANGLE, W: Math.PI, N: -RIGHT_ANGLE })) {
    const { camera } = new Raycaster({ width: 4, height: 4, level: levelOf(['000', `00${start}`]) });
    assertNear(camera, { x: 2.5, y: 1.5, height: 0.5, angle, fov: 2 * Math.atan(0.66), horizon: 0.5 });
  }
});

for (const [name, plain] of Object.entries(PLAINS)) {
  test(`${name}: project and unproject follow the formula`, () => {
    // Looking along +y, so the right is −x. The focal length is 100, and the horizon lies at row 25.
    const camera = { x: 10, y: 20, height: 8, angle: RIGHT_ANGLE, fov: RIGHT_ANGLE, horizon: 0.25 };
    const view = plain(0, { width: 200, height: 100, camera });
    assertNear(view.project(6, 60), { x: 110, y: 45, scale: 2.5, depth: 40 });
    assertNear(view.project(6, 60, 10), { x: 110, y: 20 });
    assertNear(view.project(110, 30), { x: -900, y: 105 });
    assertNear(view.unproject(110, 45), { x: 6, y: 60 });
    assert.deepEqual([view.project(10, 19), view.project(10, 20)], [null, null]);
    assert.deepEqual([view.unproject(0, 25), view.unproject(0, -3)], [null, null]);

    view.camera = { ...camera, y: 40 };
    assertNear(view.project(6, 60), { x: 120, y: 65, scale: 5, depth: 20 });
    view.resize(400, 100);
    assertNear(view.project(6, 60), { x: 240, y: 105, scale: 10 });
  });

  test(`${name}: the horizon parts sky from floor at pixel centres, and may lie outside the frame`, () => {
    const view = plain(ink('_'), { width: 1, height: 4, sky: ink('s'), camera: AWAY });
    const column = (horizon) => {
      view.camera.horizon = horizon;
      return rendered(view).join('');
    };
    assert.deepEqual([-9, 0, 0.37, 0.375, 0.5, 1, 9].map(column), [
      '____',
      '____',
      's___',
      'ss__',
      'ss__',
      'ssss',
      'ssss',
    ]);
  });

  test(`${name}: fog is linear in depth, keeps alpha and spares the sky`, () => {
    // The rows below the horizon lie at depths 30, 10, 6 and 4.3.
    const [camera, fog] = [
      { ...AWAY, height: 15, horizon: 0.2 },
      { color: [0, 100, 200], near: 5, far: 25 },
    ];
    const view = plain([200, 0, 0, 99], { width: 2, height: 5, sky: '#fff', camera, fog });
    const column = () => view.render() && [0, 1, 2, 3, 4].map((y) => colorAt(view, 0, y));
    const foggy = [
      [255, 255, 255, 255],
      [0, 100, 200, 99],
      [150, 25, 50, 99],
      [190, 5, 10, 99],
      [200, 0, 0, 99],
    ];
    assertNear(column(), foggy, 1);
    fog.color[0] = fog.near = 1;
    assert.deepEqual(view.fog, { color: [0, 100, 200], near: 5, far: 25 });
    view.fog = null;
    assert.deepEqual(column()[1], [200, 0, 0, 99]);
  });

  test(`${name}: a gradient spreads from the top of the frame to the horizon`, () => {
    const sky = {
      gradient: [
        [0, 0, 0],
        [200, 0, 0],
        [200, 100, 0, 55],
      ],
    };
    const view = plain(0, { width: 1, height: 8, sky, camera: { ...AWAY, horizon: 0.5 } });
    view.render();
    const column = [0, 1, 2, 3].map((y) => colorAt(view, 0, y));
    assertNear(
      column,
      [
        [50, 0, 0, 255],
        [150, 0, 0, 255],
        [200, 25, 0, 205],
        [200, 75, 0, 105],
      ],
      1,
    );
  });

  test(`${name}: a sky layer stands on the horizon and scrolls with the angle`, () => {
    // At a focal length of 2, a turn is 4π pixels. So π repeats of four texels make a texel one pixel.
    const layer = { image: letters('a...', 'abcd'), repeat: Math.PI };
    const view = plain(ink('_'), { width: 4, height: 4, camera: { ...AWAY, horizon: 0.75 } });
    const skyWith = (angle, ...layers) => {
      view.camera.angle = angle;
      view.sky = { gradient: [ink('s')], layers };
      return rendered(view);
    };
    assert.deepEqual(skyWith(0, layer), ['ssss', 'ssas', 'cdab', '____']);
    assert.deepEqual(skyWith(0.5, layer), ['ssss', 'sass', 'dabc', '____']);
    assert.deepEqual(skyWith(1, { ...layer, parallax: 0.5 }), skyWith(0.5, layer));
    assert.deepEqual(skyWith(0, { ...layer, offset: 1 }), skyWith(0.5, layer));
    assert.deepEqual(skyWith(0, { ...layer, lift: 1 }, { ...layer, image: letters('x...', 'x...') }), [
      'ssas',
      'cdxb',
      'ssxs',
      '____',
    ]);
  });

  test(`${name}: the sky is opaque by default, and may be transparent`, () => {
    const view = plain(ink('_'), { width: 1, height: 2, camera: { ...AWAY, horizon: 0.5 } });
    const byDefault = [...view.render()];
    const { sky } = view;
    view.sky = 'transparent';
    assert.deepEqual(rendered(view), ['.', '_']);
    view.sky = sky;
    assert.deepEqual([...view.render()], byDefault);
    assert.equal(view.data[3], 255);
  });

  test(`${name}: a camera out of range throws, and leaves the frame as it was`, () => {
    const view = plain(ink('_'), { width: 2, height: 2, sky: ink('s'), camera: { ...AWAY, horizon: 0.5 } });
    const [good, frame] = [view.camera, rendered(view)];
    const wrong = {
      x: [1.1e9, -1.1e9],
      y: [-1.1e9],
      height: [0, -1, 1.1e6],
      angle: [],
      fov: [0.009, 3.14],
      horizon: [1001, -1001],
    };
    view.sky = 0;
    for (const [field, values] of Object.entries(wrong)) {
      const message = new RegExp(`^camera.${field} must`);
      for (const value of [...values, Number.NaN, Infinity, '1', undefined]) {
        view.camera = { ...good, [field]: value };
        const error = { name: typeof value === 'number' ? 'RangeError' : 'TypeError', message };
        for (const call of ['render', 'project', 'unproject']) assert.throws(() => view[call](1, 1), error);
        if (value !== undefined) assert.throws(() => plain(0, { width: 1, height: 1, camera: view.camera }), error);
        assert.deepEqual(read(view), frame);
      }
    }
    view.camera = { x: -1e9, y: 1e9, height: 1e6, angle: 1e300, fov: 3.13, horizon: -1000 };
    assert.deepEqual(rendered(view), ['__', '__']);
  });

  test(`${name}: a resize gives a transparent frame, unless the size is the same`, () => {
    const view = plain(ink('_'), { width: 1, height: 1, camera: AWAY });
    view.camera.horizon = 0;
    view.render();
    view.resize(1, 1);
    assert.deepEqual(read(view), ['_']);
    view.resize(3, 2);
    assert.deepEqual(
      [read(view), rendered(view)],
      [
        ['...', '...'],
        ['___', '___'],
      ],
    );
  });

  test(`${name}: a split has its own frame and camera, and shares the world`, () => {
    const first = plain(ink('_'), { width: 4, height: 2, sky: ink('s'), camera: { ...AWAY, height: 1, horizon: 0.5 } });
    const second = first.split({ width: 2, height: 2, camera: { angle: Math.PI } });
    assert.equal(second.constructor, first.constructor);
    assert.deepEqual(second.camera, { ...first.camera, angle: Math.PI });
    assert.equal(second.sprites, first.sprites);

    const sprite = second.sprites.add({ image: letters('k'), x: 1002, y: 1000, height: 2 });
    second.sky = ink('t');
    assert.deepEqual(
      [rendered(first), rendered(second)],
      [
        ['tkkt', '_kk_'],
        ['tt', '__'],
      ],
    );
    first.free();
    Object.assign(sprite, { x: 998, z: -1, height: 4 });
    assert.deepEqual(rendered(second), ['kk', 'kk']);
  });
}

test('a split copies no texture', () => {
  const map = new Texture({ width: 1024, height: 1024, data: new Uint8Array(4 << 20) });
  const floor = new Mode7({ width: 4, height: 4, map });
  const before = floor.pixels.buffer.byteLength;
  const splits = Array.from({ length: 20 }, () => floor.split({ width: 4, height: 4 }));
  assert.ok(splits[19].pixels.buffer.byteLength - before < 1 << 20);
});
