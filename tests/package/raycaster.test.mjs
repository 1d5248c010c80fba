// What the raycaster draws. raycaster-world.test.mjs has what a game asks of it and changes in it.
import assert from 'node:assert/strict';
import { init, Raycaster } from 'retroraster';
import { assertNear, colorAt, ink, letters, levelOf, paint, RIGHT_ANGLE, rendered, test } from '../support/frames.mjs';

await init();

/** The focal length is 4, so a wall at depth 1 is 4 pixels a side. */
function mazeOf(level, camera = {}, options = {}) {
  return new Raycaster({ width: 8, height: 6, level, shade: 1, camera: { fov: RIGHT_ANGLE, ...camera }, ...options });
}
const ABOVE = '^^^^^^^^';
const BELOW = '________';

test('a wall is focal ÷ depth high all along, with no fisheye', () => {
  const maze = mazeOf(levelOf(['1111111', '0000000', '000N000']), { y: 2 });
  assert.deepEqual(rendered(maze), [ABOVE, ...Array(4).fill('########'), BELOW]);
  maze.camera.y = 2.99;
  assert.deepEqual(rendered(maze), [ABOVE, ABOVE, '########', '########', BELOW, BELOW]);
});

test('each face is named for the way that you look, is not mirrored, and ignores alpha', () => {
  const wall = {
    north: letters('Nn', 'Aa'),
    south: letters('Ss'),
    east: paint(2, 1, (x) => ink('Ee'[x], 0)),
    west: ink('w'),
  };
  const maze = mazeOf(levelOf(['111', '1N1', '111'], { 1: { wall } }));
  const seen = (angle) => {
    maze.camera.angle = angle;
    return [0, 5].map((row) => rendered(maze)[row]);
  };
  assert.deepEqual(seen(-RIGHT_ANGLE), ['NNNNnnnn', 'AAAAaaaa']);
  assert.deepEqual(
    [RIGHT_ANGLE, 0, Math.PI].map((angle) => seen(angle)[0]),
    ['SSSSssss', 'EEEEeeee', 'wwwwwwww'],
  );
});

test('shade darkens north and south walls, and fog comes after it', () => {
  const maze = new Raycaster({
    width: 2,
    height: 2,
    level: levelOf(['111', '1N1', '111'], { 1: { wall: [200, 100, 0] } }),
  });
  const seen = (angle) => Object.assign(maze.camera, { angle }) && maze.render() && colorAt(maze, 0, 0);
  assert.deepEqual(
    [0, 1, 2, 3].map((quarters) => seen(quarters * RIGHT_ANGLE)[0]),
    [200, 100, 200, 100],
  );
  maze.shade = 0.25;
  assert.deepEqual(seen(RIGHT_ANGLE), [50, 25, 0, 255]);
  maze.fog = { color: [0, 0, 200], near: 0, far: 1 };
  assertNear(seen(RIGHT_ANGLE), [25, 12.5, 100, 255], 1);
});

test('looking up moves the wall down, and crouching moves it up by its nearness', () => {
  const maze = mazeOf(levelOf(['11111', '00000', '00N00']), { y: 2 });
  const column = (camera) =>
    Object.assign(maze.camera, camera) &&
    rendered(maze)
      .map((row) => row[4])
      .join('');
  assert.equal(column({ horizon: 4 / 6 }), '^^####');
  assert.equal(column({ horizon: 0.5, height: 0.25 }), '####__');
});

test("a ray that reaches no wall shows floor and ceiling, and the camera's cell is never a wall", () => {
  const maze = mazeOf(levelOf(['1']));
  assert.deepEqual(rendered(maze), [ABOVE, ABOVE, ABOVE, BELOW, BELOW, BELOW]);
  maze.camera.x = -1;
  assert.equal(rendered(maze)[2], '^^####^^');
});

test('a floor and a ceiling texture repeat once a cell', () => {
  const level = levelOf(['E'], {}, { floor: letters('ab', 'cd'), ceiling: letters('AB', 'CD') });
  // The first and last rows lie at depth 0.8, where a pixel is 0.2 wide. The next lie at 4/3.
  const rows = rendered(mazeOf(level, { x: 0.5, y: 0.45 }));
  assert.deepEqual([rows[0], rows[4], rows[5]], ['CCAACCCA', 'bddbddbd', 'ccaaccca']);
});

test('a cell may have its own floor, ceiling, sky and light', () => {
  const legend = { r: { floor: ink('r'), ceiling: ink('R') }, o: { ceiling: null }, d: { light: 0.5 } };
  const maze = mazeOf(
    levelOf(['0r', '0o'], legend, { floor: ink('b') }),
    { x: 0.5, y: 1, angle: 0 },
    { sky: ink('s') },
  );
  assert.deepEqual(
    [0, 5].map((row) => rendered(maze)[row]),
    ['RRRRssss', 'rrrrbbbb'],
  );
  maze.setCell(1, 1, 'd');
  assert.deepEqual(
    [0, 5].map((row) => rendered(maze)[row]),
    ['RRRR////', 'rrrr1111'],
  );
});

test("a cell's light falls on its floor, its sprites and the walls seen from it", () => {
  const legend = { 1: { wall: [200, 0, 0] }, 2: { sprite: paint(1, 4, () => [100, 0, 0]) } };
  const maze = mazeOf(levelOf(['E21'], legend, { floor: [40, 0, 0] }), { x: 0.75 }, { width: 16, height: 16 });
  const reds = () =>
    maze.render() &&
    [
      [8, 8],
      [5, 8],
      [5, 12],
    ].map(([x, y]) => colorAt(maze, x, y)[0]);
  assert.deepEqual([reds(), maze.lightAt(1, 0)], [[100, 200, 40], 1]);
  maze.setLight(1, 0, 0.5);
  assert.deepEqual([reds(), maze.lightAt(1.9, 0.9)], [[50, 100, 20], 0.5]);
});

test('a door stands at mid-cell between the walls beside it, and slides open from its west or north end', () => {
  const legend = { D: { door: letters('abcd') } };
  const across = mazeOf(levelOf(['1D1', '0N0'], legend));
  const along = mazeOf(levelOf(['01', 'ED', '01'], legend));
  for (const [open, expected] of [
    [0, '##abcd##'],
    [0.25, '###abc##'],
    [0.75, '###^^a##'],
    [1, '###^^###'],
  ]) {
    across.setDoor(1, 0, open);
    along.setDoor(1, 1, open);
    assert.deepEqual([rendered(across)[2], rendered(along)[2]], [expected, expected]);
  }
});

test('a wall hides the columns of a sprite that lie behind it', () => {
  const maze = mazeOf(levelOf(['010', '000']), { x: 0, y: 1, angle: 0 });
  const sprite = maze.sprites.add({ image: letters('abcd'), x: 4, y: 1, z: 0.5 });
  assert.equal(rendered(maze)[2], '####cd^^');
  Object.assign(sprite, { x: 0.5, height: 0.125 });
  assert.equal(rendered(maze)[2], '##abcd^^');
});

test('thin walls show the sprites, thin walls and walls behind them, in order', () => {
  const legend = { G: { thin: letters('g...') }, H: { thin: letters('hhh.') } };
  const maze = mazeOf(levelOf(['111', '000', '1H1', '1G1', '0N0'], legend), {}, { width: 16 });
  // The focal length is 8. G is 8 pixels wide at depth 1, and H is 4 at depth 2.
  assert.equal(rendered(maze)[2], '####gghhh#######');
  const sprite = maze.sprites.add({ image: letters('ssssssss'), x: 1.5, y: 3, z: 0.5, height: 0.25 });
  assert.equal(rendered(maze)[2], '####ggsssss#####');
  sprite.y = 2;
  assert.equal(rendered(maze)[2], '####gghhhs######');
  sprite.y = 3.75;
  assert.equal(rendered(maze)[2], '###ssssssssss###');
});
