// Ambient light, lights and their shadows.
import assert from 'node:assert/strict';
import { init, Mode7, Raycaster } from 'retroraster';
import { assertNear, colorAt, paint, seeded, test } from '../support/frames.mjs';
import { agreement, brightnessAt, fogged, multiply, sightOf } from '../support/look-model.mjs';

await init();

const GREY = [100, 100, 100];
const grey = paint(1, 1, () => GREY);
const floorOf = (options) => new Mode7({ width: 96, height: 64, map: grey, outside: 'wrap', sky: '#123', ...options });
const LEGEND = { 1: { wall: GREY }, D: { door: GREY }, G: { thin: 'transparent' }, d: { light: 0.4 } };
const mazeOf = (rows, options) =>
  new Raycaster({
    width: 96,
    height: 64,
    shade: 1,
    ambient: 0,
    level: { rows, legend: LEGEND, floor: GREY, ceiling: GREY },
    ...options,
  });
const brightest = (view) =>
  view.render() && view.data.reduce((most, it, at) => (at % 4 < 3 && it > most ? it : most), 0);

/** The colour that shows at a point of the world. */
function colorOf(view, x, y, z = 0) {
  view.render();
  const spot = view.project(x, y, z);
  return colorAt(view, Math.floor(spot.x), Math.floor(spot.y)).slice(0, 3);
}

test('brightness is the ambient light plus each light, and at most 2', () => {
  const floor = floorOf({ affine: { scrollX: 0.5, scrollY: 0.5 }, ambient: [51, 102, 0] });
  const at = (x) => floor.render() && colorAt(floor, x - 1, 9).slice(0, 3);
  assertNear(at(10), [20, 40, 0], 1);
  const light = floor.lights.add({ x: 10, y: 10, radius: 40, color: [255, 0, 128] });
  assertNear(
    [at(10), at(30), at(50)],
    [
      [120, 40, 50],
      [45, 40, 12],
      [20, 40, 0],
    ],
    1.5,
  );
  light.intensity = 3;
  assertNear(at(10), [200, 40, 151], 1.5);
  floor.lights.add({ ...light, color: '#0f0' });
  assertNear(at(30), [95, 115, 38], 1.5);
});

test("a cell's light multiplies the ambient, shade the sum, fog follows, and the sky is left alone", () => {
  const maze = mazeOf(['111', '1d1', '1d1', '1N1'], { ambient: [255, 255, 0], shade: 0.5, height: 96 });
  assertNear(colorOf(maze, 1.5, 2), [40, 40, 0], 1.5);
  maze.lights.add({ x: 1.5, y: 2, radius: 2, color: '#0ff' });
  assertNear(colorOf(maze, 1.5, 1, 0.5), [20, 32.5, 12.5], 2);
  maze.fog = { color: [200, 200, 200], near: 0, far: 5 };
  assertNear(colorOf(maze, 1.5, 1, 0.5), [110, 116, 106], 2);
  const floor = floorOf({ ambient: 0 });
  floor.render();
  assert.deepEqual(
    [colorAt(floor, 0, 0), colorAt(floor, 0, 63)],
    [
      [17, 34, 51, 255],
      [0, 0, 0, 255],
    ],
  );
});

test('no light gets through a wall, a shut door, or where two walls touch at their corners', () => {
  const rooms = [
    ['1111111', '1001001', '1001001', '1001001', '1111111'],
    ['1111111', '1001001', '100D001', '1001001', '1111111'],
    ['1111111', '1000101', '1001001', '1010001', '1111111'],
  ];
  const random = seeded(4);
  // Small frames have coarse cells, and a level with heights has a survey of its own.
  const kinds = [{}, { width: 23, height: 16 }, { width: 330, height: 200 }, { hasHeights: true }];
  for (const [rows, { hasHeights, ...size }] of rooms.flatMap((rows) => kinds.map((kind) => [rows, kind]))) {
    const maze = mazeOf(rows, size);
    if (hasHeights) maze.setHeights(1, 1, { floor: -0.1 });
    for (const [x, y] of [
      [4.5, 2.5],
      [4, 2.5],
      [4.01, 2.01],
      [5, 3],
      [4.01, 2.99],
      [5.9, 1.1],
    ])
      maze.lights.add({ x, y, radius: 20, intensity: 50 });
    for (let shot = 0; shot < 60; shot++) {
      const [x, y] = shot % 4 ? [1.01 + 1.98 * random(), 1.01 + 1.98 * random()] : [1.5 + (shot % 8) / 4, 2.5];
      Object.assign(maze.camera, {
        x,
        y,
        angle: shot % 2 ? 7 * random() : (shot * Math.PI) / 4,
        height: shot % 3 ? 0.5 : 0.05 + 0.9 * random(),
      });
      assert.equal(brightest(maze), 0, `${rows[2]} from ${JSON.stringify(maze.camera)}`);
    }
  }
});

test('light follows doors and walls as they change, and passes a thin wall', () => {
  const maze = mazeOf(['111111', '1E0D01', '111111'], { height: 96 });
  const lamp = maze.lights.add({ x: 4.5, y: 1.5, radius: 6 });
  const dark = brightest(maze);
  maze.setDoor(3, 1, 1);
  assertNear([dark, colorOf(maze, 2.5, 1.5)], [0, [44, 44, 44]], 2);
  for (const [character, level] of [
    ['1', 0],
    ['G', 44],
    ['D', 0],
    ['0', 44],
  ]) {
    maze.setCell(3, 1, character);
    assertNear(colorOf(maze, 2.5, 1.5)[0], level, 2);
  }
  maze.level = { ...maze.level, rows: ['111111', '1E0101', '111111'] };
  assert.equal(brightest(maze), 0);
  lamp.x = 2.5;
  assert.ok(brightest(maze) > 90 && brightest(maze.split({ width: 96, height: 64 })) > 90);
  lamp.remove();
  assert.deepEqual([brightest(maze), maze.lights.size], [0, 0]);
});

test('light shows no squares, and no dark seam along a wall', () => {
  const maze = mazeOf(['1111111', '1000001', '1E00001', '1000001', '1111111'], {
    width: 320,
    height: 200,
    ambient: '#111',
  });
  maze.lights.add({ x: 3.3, y: 2.4, radius: 7, intensity: 1.5 });
  maze.camera.fov = 2 * Math.atan(1);
  maze.render();
  const { data } = maze;
  let steepest = 0;
  for (let at = 0; at < 320 * 200; at++)
    if (at % 320 > 0) steepest = Math.max(steepest, Math.abs(data[4 * at] - data[4 * at - 4]));
  assert.ok(steepest <= 4, `neighbours differ by ${steepest}`);
});

test('a textured floor and its mirror image have the light of plain ones, near and far', () => {
  const rows = ['11111111', '10000001', '1E001001', '10000001', '11111111'];
  for (const [side, height] of [
    [64, 0.5],
    [64, 0.3],
    [8, 0.5],
  ]) {
    const [plain, textured] = [GREY, paint(side, side, () => GREY)].map((floor) => {
      const level = { rows, legend: LEGEND, floor, ceiling: floor };
      const maze = mazeOf(rows, { width: 900, height: 700, ambient: '#222', level, camera: { angle: 0.2, height } });
      maze.lights.add({ x: 5.6, y: 1.6, radius: 7, intensity: 1.5 });
      return maze.render() && maze.data.slice();
    });
    assert.ok(
      plain.every((channel, at) => Math.abs(channel - textured[at]) <= 3),
      `${side} from ${height}`,
    );
  }
});

test('bands leave a few levels, dithered so that their mean stays', () => {
  for (const view of [floorOf({ camera: { horizon: 0 } }), mazeOf(['11111', '1E001', '11111'])]) {
    Object.assign(view, { ambient: [153, 153, 153], lightBands: 2 }).render();
    const reds = view.data.filter((_, at) => at % 4 === 0);
    assert.deepEqual(new Set(reds), new Set([50, 100]));
    assertNear(reds.reduce((sum, red) => sum + red, 0) / reds.length, 60, 1.5);
  }
});

test('lights are checked when added and when drawn, and have a limit', () => {
  const [maze, floor] = [mazeOf(['E']), floorOf()];
  assert.throws(() => maze.lights.add({ x: 1 }), /^TypeError: light.radius must be a number/);
  assert.throws(() => maze.lights.add({ radius: 1, z: 1 }), /^TypeError: light has no option "z"/);
  assert.throws(() => maze.lights.add({ radius: 65 }), /^RangeError: light.radius must be at most 64 in a raycaster/);
  assert.throws(() => Object.assign(maze, { lightBands: 1.5 }), /^RangeError: lightBands/);
  const light = floor.lights.add({ radius: 1e6 });
  light.intensity = Number.NaN;
  assert.throws(() => floor.render(), /^RangeError: light.intensity must be from 0 to 100/);
  light.intensity = 100;
  for (const view of [maze, floor]) {
    for (let count = view.lights.size; count < 1024; count++)
      view.lights.add({
        x: [1e9, -1e9, 0.5, count][count % 4],
        radius: [0, 1e-7, 1e-3, 64, 9][count % 5],
        intensity: 100,
      });
    assert.throws(() => view.lights.add({ radius: 1 }), /^RangeError: lights must be at most 1024 in number/);
    for (const camera of [
      {},
      { x: 1e9, y: 0 },
      { x: 0.5, height: 1e6 },
      { height: 1e-9, fov: 3.13 },
      { fov: 0.01, horizon: -1000 },
    ]) {
      Object.assign(view.camera, camera);
      assert.equal(view.render().length, 96 * 64);
    }
    for (const each of view.lights) each.remove();
    assert.equal(view.lights.size, 0);
  }
});

function randomLights(random, reach, radius) {
  const color = () => [0, 1, 2].map(() => Math.floor(256 * random()));
  const light = () => ({
    x: reach * random(),
    y: reach * random(),
    radius: radius * (0.5 + random()),
    color: color(),
    intensity: 1.5 * random(),
  });
  const fog = random() < 0.5 ? null : { color: color(), near: reach / 8, far: reach * 1.5 };
  return { ambient: color().map((channel) => channel >> 1), lights: Array.from({ length: 6 }, light), fog };
}

function dress(view, { ambient, lights, fog }) {
  for (const light of lights) view.lights.add(light);
  return Object.assign(view, { ambient, fog });
}

test('a floor agrees with a model of each pixel', () => {
  for (let seed = 1; seed <= 20; seed++) {
    const random = seeded(Math.imul(seed, 0x9e3779b1));
    const scene = randomLights(random, 200, 60);
    const floor = dress(
      floorOf({ width: 50 + 31 * seed, camera: { x: 200 * random(), y: 100, angle: 7 * random() } }),
      scene,
    );
    const expectedAt = (x, y) => {
      const sight = sightOf(floor, x, y);
      const depth = -16 / sight.slope;
      return depth > 0 ? fogged(multiply(GREY, brightnessAt(scene, sight.at(depth))), scene.fog, depth) : null;
    };
    const { share } = agreement(floor, expectedAt, 4);
    assert.ok(share > 0.999, `seed ${seed}: ${share}`);
  }
});

test('a maze agrees with a model of each pixel, away from the soft edges of shadows', () => {
  let [shadowed, lit] = [0, 0];
  for (let seed = 1; seed <= 10; seed++) {
    const random = seeded(Math.imul(seed, 0x9e3779b1));
    const cellOf = (x, y) =>
      x % 9 === 0 || y % 9 === 0 ? '1' : x === 4 && y === 4 ? '0' : '1d0000000'[Math.floor(9 * random())];
    const rows = Array.from({ length: 10 }, (_, y) => Array.from({ length: 10 }, (_, x) => cellOf(x, y)).join(''));
    const cellAt = ({ x, y }) => rows[Math.floor(y)]?.[Math.floor(x)];
    const scene = randomLights(random, 10, 5);
    const maze = dress(mazeOf(rows, { width: 64, height: 40, camera: { x: 4.3, y: 4.6, angle: 7 * random() } }), scene);
    const isClear = (from, to) => {
      for (let share = 0; share <= 1; share += 1 / 128)
        if (cellAt({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }) === '1') return false;
      return true;
    };
    const expectedAt = (x, y) => {
      const sight = sightOf(maze, x, y);
      let depth = 0;
      while (depth + 0.01 < 0.5 / Math.abs(sight.slope) && cellAt(sight.at(depth + 0.01)) !== '1') depth += 0.01;
      const point = sight.at(depth);
      const around = [
        [0, 0],
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ]
        .map(([a, b]) => ({ x: point.x + 0.45 * a, y: point.y + 0.45 * b }))
        .filter((near) => cellAt(near) !== '1');
      const reaching = scene.lights.filter((light) => Math.hypot(light.x - point.x, light.y - point.y) < light.radius);
      const seen = reaching.filter((light) => isClear(light, point));
      const isOnEdge = reaching.some((light) => around.some((near) => isClear(light, near) !== seen.includes(light)));
      if (isOnEdge || cellAt(sight.at(depth + 0.01)) === (cellAt(point) === 'd' ? '0' : 'd')) return null;
      [shadowed, lit] = [shadowed + reaching.length - seen.length, lit + seen.length];
      return fogged(
        multiply(
          GREY,
          brightnessAt(scene, point, cellAt(point) === 'd' ? 0.4 : 1, (light) => seen.includes(light)),
        ),
        scene.fog,
        depth,
      );
    };
    const { share, judged } = agreement(maze, expectedAt, 4);
    assert.ok(share > 0.99 && judged > 500, `seed ${seed}: ${share} of ${judged}`);
  }
  assert.ok(shadowed > 5000 && lit > 5000, `${shadowed} shadowed, ${lit} lit`);
});

test('a lit frame depends on the present state alone', () => {
  const random = seeded(8);
  const whole = (count) => Math.floor(count * random());
  const maze = mazeOf(
    Array.from({ length: 40 }, (_, y) => (y === 3 ? '010D01' : '000000').padEnd(40, '0')),
    { ambient: '#222' },
  );
  const changes = [
    () => maze.lights.add({ x: 40 * random() ** 3, y: 8 * random(), radius: 2 + 9 * random(), color: whole(0xffffff) }),
    () => [...maze.lights][whole(9)]?.remove(),
    () =>
      Object.assign(
        [...maze.lights][whole(4)] ?? {},
        [{ x: 8 * random() }, { intensity: 2 * random() }, { color: whole(0xffffff) }][whole(3)],
      ),
    () => maze.setCell(whole(8), 4 + whole(4), '01d'[whole(3)]),
    () => maze.setDoor(3, 3, random()),
    () => Object.assign(maze, [{ ambient: whole(0x555555) }, { lightBands: 3 * whole(2) }][whole(2)]),
    () => Object.assign(maze.camera, { x: 8 * random(), y: 3 * random(), angle: 2 * random() }),
  ];
  for (let step = 0; step < 300; step++) {
    changes[whole(changes.length)]();
    const { ambient, lightBands, camera } = maze;
    const fresh = mazeOf(maze.level.rows, { ambient, lightBands, camera });
    fresh.setDoor(3, 3, maze.doorAt(3, 3));
    for (const light of [...maze.lights].reverse()) fresh.lights.add({ ...light });
    assert.ok(
      Buffer.from(maze.render().slice().buffer).equals(Buffer.from(fresh.render().slice().buffer)),
      `step ${step}`,
    );
    fresh.free();
  }
});
