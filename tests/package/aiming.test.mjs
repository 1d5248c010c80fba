// Casting up and down, and picking pixels.
import assert from 'node:assert/strict';
import { init, Mode7, Raycaster } from 'retroraster';
import { assertNear, colorAt, ink, letters, levelOf, paint, RIGHT_ANGLE, seeded, test } from '../support/frames.mjs';

await init();

const corridor = (middle = '00') =>
  new Raycaster({
    width: 8,
    height: 8,
    level: levelOf(['11111', `E0${middle}1`, '11111'], {
      o: { ceiling: null },
      G: { thin: letters('g', '.') },
      D: { door: ink('D') },
    }),
  });
const aimed = (slope, rest) => ({ x: 0.5, y: 1.25, angle: 0, pitch: Math.atan(slope), ...rest });

test('a cast meets the wall, the floor or the ceiling, and says where', () => {
  const maze = corridor();
  const wall = { kind: 'wall', x: 4, y: 1.25, cell: { x: 4, y: 1 }, face: 'east', sprite: null, u: 0.25 };
  assertNear(maze.cast(aimed(0)), { ...wall, distance: 3.5, z: 0.5, v: 0.5 });
  assertNear(maze.cast(aimed(0.1)), { ...wall, distance: Math.hypot(3.5, 0.35), z: 0.85, v: 0.15 });
  const level = { x: 2.5, cell: { x: 2, y: 1 }, face: null, distance: Math.hypot(2, 0.5), u: 0.5, v: 0.25 };
  assertNear(maze.cast(aimed(-0.25)), { ...level, kind: 'floor', z: 0 });
  assertNear(maze.cast(aimed(0.25)), { ...level, kind: 'ceiling', z: 1 });
  assertNear(maze.cast(aimed(0, { pitch: -RIGHT_ANGLE })), { kind: 'floor', x: 0.5, distance: 0.5 });
  assert.equal(maze.cast(aimed(-0.25, { maxDistance: 2.05 })), null);
  assert.equal(corridor('o0').cast(aimed(0.25)), null);
  assert.throws(() => maze.cast(aimed(0, { pitch: 2 })), /^RangeError: pitch must be from/);
});

test("a cast goes through a thin wall's hole, and follows a door's picture as it slides", () => {
  assert.deepEqual(
    [0.1, -0.1].map((slope) => corridor('G0').cast(aimed(slope)).cell.x),
    [2, 4],
  );
  const maze = corridor('D0');
  maze.setDoor(2, 1, 0.125);
  assertNear(maze.cast(aimed(0)), { kind: 'wall', x: 2.5, u: 0.125 });
});

test('a cast passes the sprites that are chosen, flat or faint, and aims at the others', () => {
  const [maze, image] = [corridor(), letters('s')];
  const add = (x, rest) => maze.sprites.add({ image, x, y: 1.5, ...rest });
  const [shooter, , , , rat] = [
    add(1),
    add(1.5, { solid: false }),
    add(2, { opacity: 0.4 }),
    add(2.5, { flat: true, z: 0.3 }),
    add(3, { y: 1.25, height: 0.4 }),
  ];
  assert.equal(maze.cast(aimed(0)).sprite, shooter);
  assert.equal(maze.cast(aimed(0, { ignore: shooter })).kind, 'wall');
  const hit = maze.cast(aimed(-0.16, { ignore: shooter }));
  assert.equal(hit.sprite, rat);
  assertNear(hit, { kind: 'sprite', x: 3, z: 0.1, u: 0.5, v: 0.75 });
  assert.equal(maze.cast(aimed(0, { ignore: corridor().sprites.add({ image }) })).sprite, shooter);
  assert.throws(() => maze.cast(aimed(0, { ignore: {} })), /^TypeError: ignore must be a sprite/);
});

test('pick on a floor gives the point that unproject does, and nothing for the sky', () => {
  const floor = new Mode7({ width: 160, height: 100, map: letters('m'), camera: { x: 0, y: 0 } });
  const point = floor.unproject(100.5, 68.5);
  assertNear(floor.pick(100.9, 68), {
    kind: 'floor',
    ...point,
    z: 0,
    distance: Math.hypot(point.x, point.y, 16),
    cell: { x: 34, y: 10 },
  });
  assert.deepEqual([floor.pick(80, 10), floor.pick(160, 99), floor.pick(0, -0.5)], [null, null, null]);
  floor.affine = { a: 2, scrollY: 5 };
  assertNear(floor.pick(3, 0), { kind: 'floor', x: 7, y: 5.5 });
});

test('pick names the very texel that a maze shows', () => {
  // A texel's colour says which picture it is from, and where.
  const picture = (name, hasHoles) =>
    paint(8, 8, (x, y) => [name.charCodeAt(0), x, y, hasHoles && (x + y) % 3 === 0 ? 0 : 255]);
  const legend = {
    1: { wall: { north: picture('n'), south: picture('s'), east: picture('e'), west: picture('w') } },
    ...{ D: { door: picture('D') }, G: { thin: picture('G', true) }, o: { ceiling: null } },
    ...{
      2: { sprite: picture('2', true) },
      3: { sprite: picture('3', true), look: { flat: true, angle: 1, height: 1.5 } },
    },
  };
  const [random, kinds] = [seeded(3), new Set()];
  for (let round = 0; round < 30; round++) {
    const rows = Array.from({ length: 9 }, () =>
      Array.from({ length: 9 }, () => '11DG23oo0000000'[Math.floor(15 * random())]).join(''),
    );
    const camera = {
      x: 9 * random(),
      y: 9 * random(),
      angle: 7 * random(),
      height: 0.2 + 0.6 * random(),
      horizon: 0.3 + 0.4 * random(),
    };
    const maze = new Raycaster({
      width: 48,
      height: 32,
      shade: 1,
      camera,
      sky: 0,
      level: { rows, legend, floor: picture('f'), ceiling: picture('c') },
    });
    maze.render();
    let wrong = 0;
    for (let at = 0; at < 48 * 32; at++) {
      const [x, y] = [at % 48, Math.floor(at / 48)];
      const hit = maze.pick(x, y);
      const cell = hit && maze.cellAt(hit.cell.x, hit.cell.y);
      const name = hit && (hit.face ? (cell === '1' ? hit.face[0] : cell) : hit.sprite ? cell : hit.kind[0]);
      const expected = hit ? [name.charCodeAt(0), Math.floor(8 * hit.u), Math.floor(8 * hit.v)] : [0, 0, 0];
      kinds.add(name);
      if (colorAt(maze, x, y).slice(0, 3).join() !== expected.join()) wrong++;
    }
    assert.ok(wrong <= 6, `round ${round}: ${wrong} wrong`);
  }
  assert.deepEqual(kinds, new Set([null, ...'nsewDG23fc']));
});
