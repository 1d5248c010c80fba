// Heights, doors, slid and diagonal walls, and decals, each in a scene that is small enough to read.
import assert from 'node:assert/strict';
import { init, Raycaster, Texture } from 'retroraster';
import { assertNear, colorAt, ink, letters, levelOf, RIGHT_ANGLE, rendered, test } from '../support/frames.mjs';

await init();

const LEGEND = {
  s: { floorHeight: 0.25, floor: ink('s'), side: ink('S') },
  L: { floorHeight: 0.5, floor: ink('l'), side: ink('L') },
  p: { floorHeight: -1, floor: ink('p') },
  b: { ceilingHeight: 0.6, side: ink('B') },
  o: { ceiling: null },
  D: { door: letters('U', 'D'), opens: 'up', axis: 'y' },
  g: { sprite: letters('h', 'b', 'l', 'f'), floorHeight: 0 },
  '/': { wall: ink('/'), diagonal: 'southeast' },
};

/** A corridor that runs east from the camera, which is at x = 0.5. Its one column is 16 rows high. */
function corridor(cells, rest = {}) {
  const wall = '1'.repeat(cells.length + 2);
  const level = levelOf([wall, `E${cells}1`, wall], LEGEND, rest);
  return new Raycaster({
    width: 1,
    height: 16,
    level,
    shade: 1,
    sky: ink('~'),
    camera: { fov: 2 * Math.atan(1 / 32) },
  });
}
const column = (maze) => rendered(maze).join('');
const ahead = (maze, rest) => maze.cast({ ...maze.camera, ...rest });

test("a low wall hides a guard's legs, and a beam his head", () => {
  assert.equal(column(corridor('000g')), '^^^^^^hblf______');
  assert.equal(column(corridor('0L0g')), '^^^^^^hbLLLLL___');
  assert.equal(column(corridor('0b0g')), '^^^BBBBblf______');
});

test('a wall that is seen from under the sky ends at that cell’s ceiling height, and the sky hides no sprite', () => {
  const maze = corridor('oo1o', { ceiling: null });
  assert.equal(column(maze), '~~~~~######_____');
  maze.setHeights(2, 1, { ceiling: 1.5 });
  assert.equal(column(maze), '~~#########_____');
  maze.sprites.add({ image: letters('t', 't', 't', 't'), x: 4.5, y: 1.5, height: 4 });
  assert.equal(column(maze), 'tt#########_____');
  assert.equal(ahead(maze, { pitch: 0.5, sprites: false }), null);
});

test('a lift carries its side and its sprite, and the level is flat again when it is down', () => {
  const maze = corridor('0g0');
  const [flat, [guard]] = [column(maze), maze.sprites];
  maze.setHeights(2, 1, { floor: 0.25 });
  assert.deepEqual([maze.heightsAt(2.9, 1.1), guard.z], [{ floor: 0.25, ceiling: 1 }, 0.25]);
  assertNear(ahead(maze, { height: 0.1 }), { kind: 'wall', x: 2, v: 0.15, cell: { x: 2, y: 1 } });
  maze.setHeights(2, 1, { floor: 0 });
  assert.deepEqual([column(maze), guard.z], [flat, 0]);
  assert.throws(() => maze.setHeights(2, 1, { floor: 1001 }), /^RangeError: floor and ceiling must be from -1000 to/);
  assert.throws(() => maze.setHeights(9, 1, { floor: 1 }), /within the level/);
});

test('the camera and a ray start above the floor, and may go below 0 only with heights', () => {
  const maze = new Raycaster({ width: 8, height: 8, level: levelOf(['E0'], { E: {} }) });
  maze.camera.height = 0.3;
  maze.level = levelOf(['E0']);
  assert.equal(maze.camera.height, 0.3);
  assert.throws(() => Object.assign(maze.camera, { height: -0.5 }) && maze.render(), /above 0/);
  maze.level = levelOf(['p01'], LEGEND);
  assert.equal(maze.camera.height, -0.5);
  maze.render();
  assertNear(maze.cast({ x: 0.5, y: 0.5, angle: 0 }), { x: 1, z: -0.5 });
  maze.level = levelOf(['E0']);
  assert.equal(maze.camera.height, 0.5);
});

test('unproject finds the floor that project placed, at any height, in a split too', () => {
  const maze = corridor('0sL0').split({ width: 64, height: 64, camera: { height: 0.9, fov: RIGHT_ANGLE } });
  for (const x of [1.6, 2.5, 3.7]) {
    const shown = maze.project(x, 1.4, maze.heightsAt(x, 1.4).floor);
    assertNear(maze.unproject(shown.x, shown.y), { x, y: 1.4 });
  }
  assert.equal(maze.unproject(32, 10), null);
});

test('past the draw distance the last floor runs to the horizon, and hides the sprites there', () => {
  const maze = corridor(`s${'0'.repeat(4)}g`, { ceiling: null });
  maze.sprites.add({ image: letters('t'), x: 5.5, y: 1.5 });
  assert.match(column(maze), /t/);
  maze.drawDistance = 3;
  assert.equal(column(maze), '~~~~~~~~___sssss');
  assert.deepEqual([maze.pick(0, 7), ahead(maze).sprite.x], [null, 5.5]);
  assert.throws(() => Object.assign(maze, { drawDistance: 0 }), /^RangeError: drawDistance must be from 1 to 4096/);
});

test('a door that is told its axis keeps it with no walls beside it, and lets a body under as it rises', () => {
  const maze = new Raycaster({ width: 8, height: 8, level: levelOf(['000', 'ED0', '000'], LEGEND) });
  const reach = (size) => {
    const body = { x: 0.5, y: 1.5 };
    maze.move(body, 2, 0, size);
    return body.x;
  };
  assertNear([ahead(maze), reach()], [{ x: 1.5, v: 0.5 }, 1.25]);
  maze.setDoor(1, 1, 0.4);
  assertNear([ahead(maze), reach(), reach({ height: 0.3 })], [{ x: 1.5, v: 0.9 }, 1.25, 2.5]);
  assert.deepEqual(maze.move({ x: 1.5, y: 1.5 }, 0, 0), { floor: 0, ceiling: 0.4 });
});

test('a body climbs a stair but not a ledge, unless it jumps, and is told when it is over a pit', () => {
  const walk = (cells, size) => {
    const body = { x: 0.5, y: 1.5 };
    return { ...corridor(cells, { ceilingHeight: 2 }).move(body, 9, 0, size), x: body.x };
  };
  assert.deepEqual(walk('sL'), { x: 2.75, floor: 0.5, ceiling: 2 });
  assert.deepEqual(walk('0L'), { x: 1.75, floor: 0, ceiling: 2 });
  assert.deepEqual(walk('0L', { feet: 0.3 }), { x: 2.75, floor: 0.5, ceiling: 2 });
  assert.deepEqual(walk('p0'), { x: 1.75, floor: -1, ceiling: 2 });
  assert.deepEqual([walk('b0').x, walk('bo', { height: 0.5 })], [0.75, { x: 2.75, floor: 0, ceiling: Infinity }]);
  assert.throws(() => walk('0', { stepp: 1 }), /^TypeError: options has no option "stepp"/);
});

test('a body that is squeezed can walk out, and one that walks into a diagonal slides along it', () => {
  const maze = corridor('000');
  maze.setHeights(0, 1, { ceiling: 0.2 });
  const body = { x: 0.5, y: 1.5 };
  maze.move(body, 2, 0);
  assert.equal(body.x, 2.5);
  const room = new Raycaster({ width: 1, height: 1, level: levelOf(['000', '0/1', '/11'], LEGEND) });
  Object.assign(body, { x: 0.75, y: 1.75 });
  room.move(body, 1, 0);
  assertNear(body, { x: 1.25, y: 1.25 }, 1e-6);
});

test('a slid wall is where move, cast and light find it, until its cell is set', () => {
  const maze = corridor('010');
  maze.setSlide(2, 1, 0.75, 0);
  const body = { x: 0.5, y: 1.5 };
  maze.move(body, 9, 0);
  assertNear([maze.slideAt(2, 1), ahead(maze), body.x], [{ x: 0.75, y: 0 }, { x: 2.75, cell: { x: 2, y: 1 } }, 2.5]);
  maze.ambient = 0;
  const lamp = maze.lights.add({ x: 2.5, y: 1.5, radius: 9 });
  const red = () => maze.render()[8] & 255;
  assert.ok(red() > 25);
  lamp.x = 3.9;
  assert.equal(red(), 0);
  maze.setCell(2, 1, '1');
  assert.deepEqual([maze.slideAt(2, 1), maze.slideAt(1, 1)], [{ x: 0, y: 0 }, null]);
  assert.throws(() => maze.setSlide(2, 1, 0.5, 0.5), /one of them 0/);
});

test('with shapes and no heights, only walls hide a sprite, as in any flat level', () => {
  const maze = corridor('0');
  maze.level = levelOf(['1111111', 'E000001', '1111/11'], { '/': LEGEND['/'] });
  const sprite = maze.sprites.add({ image: letters('t', 't', 't'), x: 4.5, y: 1.5, z: -1, height: 3 });
  assert.equal(column(maze), '^^tttttttttttt__');
  assert.deepEqual([maze.pick(0, 2).sprite, maze.pick(0, 13).sprite], [sprite, sprite]);
  maze.setCell(3, 1, '1');
  assert.doesNotMatch(column(maze), /t/);
  assert.deepEqual([maze.pick(0, 2).kind, maze.pick(0, 13).kind], ['ceiling', 'floor']);
});

test('light, cell light and fog fall on steps and floors as they do on walls', () => {
  const grey = { floorHeight: 0.5, side: 0x808080 };
  const [wall, step] = [{ wall: 0x808080 }, grey].map((tile) => {
    const maze = corridor('0');
    maze.level = levelOf(['1111', 'E0x1', '1111'], { x: tile });
    Object.assign(maze, { ambient: 0x406080, fog: { color: 0x00ff00, near: 0, far: 6 } });
    maze.lights.add({ x: 1.2, y: 1.4, radius: 3, color: 0xff8000 });
    maze.setLight(1, 1, 0.5);
    maze.render();
    return [9, 12, 15].map((row) => colorAt(maze, 0, row));
  });
  assertNear(step, wall, 1);
  assert.ok(wall[0][0] > wall[0][2] + 20);
});

test('a decal lies at a hit, rides with its door, and is lit with it', () => {
  const maze = corridor('0D0');
  maze.decals.add({ image: letters('*'), at: ahead(maze, { height: 0.25 }) });
  assert.equal(column(maze), '^^^^UUUUD**D____');
  maze.setDoor(2, 1, 0.5);
  assert.match(column(maze), /^\^\^\^\^D\*\*D##/);
  maze.setLight(2, 1, 0.5);
  assert.equal(maze.render()[5] & 255, '*'.charCodeAt(0) / 2);
});

test('decals show in a flat level and through a live source, the newest on top, and the oldest go first', () => {
  const maze = new Raycaster({ width: 1, height: 16, level: levelOf(['E01']), camera: { fov: 2 * Math.atan(1 / 24) } });
  const [{ decals }, live] = [maze, new Texture(letters('p'))];
  const at = (z) => ({ cell: { x: 2, y: 0 }, face: 'east', u: 0.5, z });
  decals.limit = 2;
  decals.add({ image: live, at: at(0.875), keep: true });
  const [, , last] = [...'abc'].map((letter, place) =>
    decals.add({ image: letters(letter), at: at(0.25 + place / 8) }),
  );
  assert.deepEqual([column(maze), decals.size], ['^^^^pp#ccb##____', 3]);
  live.fillRect(0, 0, 1, 1, ink('q'));
  last.remove();
  last.remove();
  assert.equal(column(maze), '^^^^qq##bb##____');
  decals.limit = 0;
  assert.equal(maze.split({ width: 1, height: 1 }).decals.size, 1);
  maze.setCell(2, 0, '1');
  assert.equal(decals.size, 0);
});

test('a decal is refused by name where it cannot stick', () => {
  const maze = corridor('00');
  const add = (at, rest) => () => maze.decals.add({ image: letters('*'), at, ...rest });
  assert.throws(add(ahead(maze, { pitch: -1 })), /^RangeError: decal.at must be on a wall/);
  assert.throws(add({ ...ahead(maze), cell: { x: 1, y: 1 } }), /^RangeError: a decal must be on a wall, a door/);
  assert.throws(add({ ...ahead(maze), cell: { x: 99, y: 1 } }), /^RangeError: decal.at.cell must be within the level/);
  assert.throws(add({ ...ahead(maze), u: Number.NaN }), /^RangeError: decal.at.u must be from 0 to 1/);
  assert.throws(add(null), /^TypeError: decal.at must be an object/);
  assert.throws(add(ahead(maze), { image: maze }), /cannot be this renderer/);
  assert.equal(maze.decals.size, 0);
});
