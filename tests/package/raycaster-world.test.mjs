// Levels, cells, doors, move and cast.
import assert from 'node:assert/strict';
import { init, Raycaster } from 'retroraster';
import { assertNear, ink, letters, levelOf, RIGHT_ANGLE, rendered, test } from '../support/frames.mjs';

await init();

const LEGEND = { 2: { sprite: letters('ss') }, D: { door: ink('d') }, G: { thin: letters('g.', '.g') } };
const mazeOf = (...rows) => new Raycaster({ width: 4, height: 4, shade: 1, level: levelOf(rows, LEGEND) });
const places = ({ sprites }) => [...sprites].map(({ x, y }) => `${x},${y}`).sort();

function moved(maze, [x, y], ...by) {
  const body = { x, y };
  maze.move(body, ...by);
  return [body.x, body.y];
}

test('cellAt rounds down, and finds blanks past a short row and off the map', () => {
  const maze = mazeOf('1E2', '0');
  const cells = [
    [0, 0],
    [1.9, 0.9],
    [2, 0],
    [0, 1],
    [2, 1],
    [-0.1, 0],
    [0, 2],
    [1e300, -1e300],
  ];
  assert.equal(cells.map(([x, y]) => maze.cellAt(x, y)).join(''), '1E20    ');
});

test('the legend takes any character, and overrides the built-in ones', () => {
  const level = levelOf(['N벽🌲0E'], { 벽: { wall: 0 }, '🌲': LEGEND[2], 0: { wall: 0 }, N: { wall: 0 } });
  const maze = new Raycaster({ width: 1, height: 1, level });
  assert.deepEqual([maze.camera.x, maze.cellAt(2, 0), places(maze)], [4.5, '🌲', ['2.5,0.5']]);
  assertNear(maze.cast({ x: 4.5, y: 0.5, angle: Math.PI }), { cell: { x: 3 } });
});

test('an unknown character is refused with its row and column, and the level stays', () => {
  assert.throws(() => mazeOf('111', '1E?'), /^RangeError: '\?' at row 2, column 3 is not in level.legend/);
  const maze = mazeOf('E21');
  assert.throws(() => Object.assign(maze, { level: levelOf(['00\r']) }), /character 13 at row 1, column 3/);
  assert.throws(() => maze.setCell(1, 0, '?'), /'\?' at row 1, column 2/);
  assert.deepEqual([maze.level.rows, places(maze)], [['E21'], ['1.5,0.5']]);
});

test("setCell changes the picture, the level's rows and the legend's sprites", () => {
  const maze = mazeOf('E20', '0');
  const [barrel] = maze.sprites;
  assertNear(barrel, { x: 1.5, y: 0.5, z: 0, height: 1 });
  assert.equal(rendered(maze)[1], 'ssss');
  maze.setCell(1.5, 0.5, '1');
  maze.setCell(2, 1, '2');
  barrel.remove();
  assert.deepEqual([rendered(maze)[1], places(maze), maze.level.rows], ['####', ['2.5,1.5'], ['E10', '0 2']]);
});

test('a wall that was set and cleared leaves no trace in what a ray hits', () => {
  const maze = mazeOf(...Array(32).fill('0'.repeat(32)));
  maze.setCell(14, 14, '1');
  maze.setCell(12, 11, '1');
  maze.setCell(12, 11, '0');
  const ray = { x: 7.5, y: 8.5, angle: Math.PI / 4 };
  assert.deepEqual(maze.cast(ray), mazeOf(...maze.level.rows).cast(ray));
  assert.deepEqual(maze.cast(ray).cell, { x: 14, y: 14 });
});

test("setCell past a short row's end adds the legend's spaces, so that a copy of level is the same maze", () => {
  for (const [space, distance, count] of [
    [{ wall: 0 }, 0.5, 0],
    [LEGEND[2], 1, 2],
  ]) {
    const maze = new Raycaster({ width: 4, height: 4, level: levelOf(['E', '00000'], { ' ': space }) });
    assert.equal(maze.cast(maze.camera), null);
    maze.setCell(3, 0, '1');
    const copy = new Raycaster({ width: 4, height: 4, level: maze.level });
    assert.deepEqual(maze.level.rows, ['E  1', '00000']);
    for (const each of [maze, copy])
      assertNear([each.cast(each.camera).distance, each.sprites.size], [distance, count]);
    assert.deepEqual(rendered(maze), rendered(copy));
  }
});

test('level is one object until a cell changes, and outlasts free()', () => {
  const maze = mazeOf('E0', '0');
  assert.equal(maze.level, maze.level);
  maze.setCell(1, 1, '1');
  maze.free();
  assert.deepEqual(maze.level.rows, ['E0', '01']);
});

test("a light that was set stays through setCell, even one that equals the tile's own", () => {
  const maze = new Raycaster({ width: 1, height: 1, level: levelOf(['E0d0'], { d: { light: 0.5 } }) });
  maze.setLight(1, 0, 1);
  maze.setLight(2, 0, 0.5);
  for (const [x, character] of [...'Ed0d'].entries()) maze.setCell(x, 0, character);
  assert.deepEqual(
    [1, 2, 3].map((x) => maze.lightAt(x, 0)),
    [1, 0.5, 0.5],
  );
});

test('a legend sprite can be moved and removed like any other', () => {
  const maze = mazeOf('E20');
  const [barrel] = maze.sprites;
  barrel.x = 2.5;
  assert.equal(maze.cast(maze.camera).distance, 2);
  barrel.remove();
  const mine = maze.sprites.add({ image: letters('m'), x: 3.5, y: 0.5 });
  maze.setCell(1, 0, '0');
  assert.equal(maze.cast(maze.camera).sprite, mine);
});

test("a new level moves the camera to its start and swaps the legend's sprites, and yours stay", () => {
  const maze = mazeOf('E22D');
  const { camera } = Object.assign(maze, { camera: { ...maze.camera, height: 0.3 } });
  const other = maze.split({ width: 1, height: 1 });
  maze.sprites.add({ image: letters('m'), x: 9, y: 9 });
  maze.setDoor(3, 0, 1);
  maze.level = levelOf(['000D', '20S'], LEGEND);
  assertNear(camera, { x: 2.5, y: 1.5, angle: RIGHT_ANGLE, height: 0.3 });
  assert.deepEqual([places(maze), maze.doorAt(3, 0)], [['0.5,1.5', '9,9'], 0]);
  assert.deepEqual([other.cellAt(0, 1), other.level, other.camera.x], ['2', maze.level, 0.5]);
});

test('move stops at a radius from a wall, slides along it and never tunnels', () => {
  const maze = mazeOf('00010', '00010', '00 00');
  assertNear(moved(maze, [0.5, 0.5], 1, 0.5), [1.5, 1]);
  assertNear(moved(maze, [0.5, 0.5], 1e6, 0), [2.75, 0.5]);
  assertNear(moved(maze, [2.5, 0.5], 1, 1, 0.4), [2.6, 1.5]);
  assertNear(moved(maze, [0.5, 2.5], 5, 0), [1.75, 2.5]);
  assertNear(moved(maze, [0.5, 0.5], -5, -5, 0.1), [0.1, 0.1]);
  maze.move(maze.camera, 0.25, 0);
  assert.equal(maze.camera.x, 0.75);
});

test('a door that shuts on the middle of a body lets it out either way', () => {
  const maze = mazeOf('101', '1D1', '1N1');
  assertNear([moved(maze, [1.5, 1.5], 0, -1)[1], moved(maze, [1.5, 1.5], 0, 1)[1]], [0.5, 2.5]);
});

test('a door stops move and cast as far as it is shut, and never opens itself', () => {
  const maze = mazeOf('101', '1D1', '1N1');
  const walk = (x) => moved(maze, [x, 2.5], 0, -2, 0.1)[1];
  const shoot = (x) => maze.cast({ x, y: 2.5, angle: -RIGHT_ANGLE })?.distance ?? null;
  const tried = () => [walk(1.25), walk(1.75), shoot(1.25), shoot(1.75)];
  assertNear(tried(), [1.6, 1.6, 1, 1]);
  assert.deepEqual([maze.doorAt(1, 1), maze.doorAt(0, 0), maze.doorAt(-5, 0)], [0, null, null]);
  maze.setDoor(1, 1, 0.5);
  assertNear(tried(), [0.5, 1.6, null, 1]);
  maze.setDoor(1.5, 1.5, 1);
  assertNear(tried(), [0.5, 0.5, null, null]);
  maze.setCell(1, 1, 'D');
  assert.equal(maze.doorAt(1, 1), 0);
});

test('cast gives the true distance, the point, the cell and the face', () => {
  const maze = mazeOf('111111', '100001', '100001', '100001', '111111');
  const ray = { x: 1, y: 1.5, angle: Math.atan2(3, 4) };
  assertNear(maze.cast(ray), {
    distance: 2.5 / 0.6,
    x: 1 + 2.5 / 0.75,
    y: 4,
    cell: { x: 4, y: 4 },
    face: 'south',
    sprite: null,
  });
  const faces = [0, 1, 2, 3].map((quarters) => maze.cast({ x: 2.5, y: 2.5, angle: quarters * RIGHT_ANGLE }).face);
  assert.deepEqual(faces, ['east', 'south', 'west', 'north']);
  assert.equal(maze.cast({ ...ray, maxDistance: 4.16 }), null);
  assert.notEqual(maze.cast({ ...ray, maxDistance: 4.17 }), null);
  assert.equal(mazeOf('000').cast(ray), null);
});

test('cast meets the solid texels of a sprite as it now stands, unless told not to', () => {
  const maze = mazeOf('E0001');
  const sprite = maze.sprites.add({ image: letters('s.', 'ss'), x: 9, y: 0.5 });
  sprite.x = 2.5;
  const hit = (ray) => maze.cast({ ...maze.camera, height: 0.75, ...ray });
  assertNear(hit({ y: 0.25 }), { distance: 2, cell: { x: 2, y: 0 }, face: null });
  assert.equal(hit({ y: 0.25 }).sprite, sprite);
  const rays = [
    { y: 0.75 },
    { y: 0.75, height: 0.25 },
    { y: 0.25, sprites: false },
    { y: 0.25, height: 7 },
    { x: 2.5 },
  ];
  assert.deepEqual(
    rays.map((ray) => hit(ray).distance),
    [3.5, 2, 3.5, 2, 1.5],
  );
  sprite.visible = false;
  assert.equal(hit({ y: 0.25 }).sprite, null);
});

test('a thin wall stops move, and stops cast where it is solid', () => {
  const maze = mazeOf('111', '1G1', '1N1');
  const shoot = (x, height) => maze.cast({ x, y: 2.5, angle: -RIGHT_ANGLE, height }).distance;
  assertNear([shoot(1.25, 0.75), shoot(1.75, 0.75), shoot(1.75, 0.25)], [1, 1.5, 1]);
  assertNear(moved(maze, [1.7, 2.5], 0, -2), [1.7, 1.75]);
});
