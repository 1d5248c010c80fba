// Saving and restoring a level, exploring it, and its automap.
import assert from 'node:assert/strict';
import { init, Raycaster, Texture } from 'retroraster';
import { ink, letters, levelOf, read, test } from '../support/frames.mjs';

await init();

const LEGEND = {
  D: { door: ink('D') },
  G: { thin: letters('g.') },
  L: { floorHeight: 0.75 },
  g: { sprite: letters('g') },
  '😀': { wall: ink('e') },
};
const ROWS = ['1111111111', '1E0D00g0L1', '101111G011', '1000', '1111111111'];
const mazeOf = (rows = ROWS, legend = LEGEND) => new Raycaster({ width: 32, height: 20, level: levelOf(rows, legend) });

function played() {
  const maze = mazeOf();
  maze.setCell(6, 3, '😀');
  maze.setCell(6, 1, '0');
  maze.setCell(2, 3, 'g');
  maze.setDoor(3, 1, 0.6);
  maze.setSlide(2, 2, 0, -0.25);
  maze.setHeights(4, 1, { floor: 0.125 });
  maze.setHeights(5, 1, { floor: 0.125 });
  maze.setLight(2, 1, 0.5);
  maze.setSeen(1, 3, true);
  return maze;
}

const pictureOf = (maze) => [maze.render().join(), maze.level.rows, [...maze.sprites].map(({ x, y, z }) => [x, y, z])];

/** What `played` saved in the release that brought states. It must open in every later one. */
const VERSION_1 =
  '{"version":1,"level":725172679,"check":360924020,"cells":[[6,1,1,"0"],[2,3,1,"g"],[4,3,2," "],[6,3,1,"😀"]],"doors":[[3,1,1,0.6]],"slides":[[2,2,1,0,-0.25]],"heights":[[4,1,2,0.125,1]],"lights":[[2,1,1,0.5]],"seen":[[1,3,1]]}';

test('a state is small, plain JSON, and restores in another raycaster', () => {
  const [maze, other] = [played(), mazeOf()];
  assert.equal(JSON.stringify(maze.saveState()), VERSION_1);
  other.restoreState(JSON.parse(VERSION_1));
  assert.deepEqual(pictureOf(other), pictureOf(maze));
  assert.deepEqual([other.doorAt(3, 1), other.lightAt(2, 1), other.seenAt(1, 3)], [0.6, 0.5, true]);
  assert.equal(JSON.stringify(other.saveState()), VERSION_1);
});

test('restoring undoes what came after the save, and keeps the sprites of cells that stay', () => {
  const [maze, start] = [played(), mazeOf()];
  maze.restoreState(start.saveState());
  assert.deepEqual(pictureOf(maze), pictureOf(start));
  const [guard] = maze.sprites;
  maze.setHeights(6, 1, { floor: 0.5 });
  maze.restoreState(start.saveState());
  assert.deepEqual([[...maze.sprites][0] === guard, guard.z, maze.seenAt(1, 3)], [true, 0, false]);
});

test('new art keeps old saves, and another layout or other heights refuse them', () => {
  mazeOf(ROWS, { ...LEGEND, D: { door: letters('new') } }).restoreState(JSON.parse(VERSION_1));
  for (const other of [mazeOf(ROWS.with(3, '1001')), mazeOf(ROWS, { ...LEGEND, L: { floorHeight: 1 } })])
    assert.throws(() => other.restoreState(JSON.parse(VERSION_1)), /^RangeError: state must be from this level/);
});

test('a state that is damaged anywhere is refused, and the level stays as it was', () => {
  const maze = mazeOf();
  maze.setDoor(3, 1, 0.3);
  const before = [pictureOf(maze), maze.saveState()];
  const damaged = [...VERSION_1.matchAll(/\d/g)].map(({ index, 0: digit }) => {
    return `${VERSION_1.slice(0, index)}${(Number(digit) % 9) + 1}${VERSION_1.slice(index + 1)}`;
  });
  const state = JSON.parse(VERSION_1);
  const others = [
    null,
    VERSION_1,
    {},
    { ...state, doors: [] },
    { ...state, seen: null },
    { ...state, cells: [[1, 1]] },
  ];
  for (const given of [...damaged.map((text) => JSON.parse(text)), ...others]) {
    assert.throws(() => maze.restoreState(given), /^(Range|Type)Error: .*state/, JSON.stringify(given));
    assert.deepEqual([pictureOf(maze), maze.saveState()], before);
  }
  assert.throws(() => maze.restoreState({ ...state, version: 2 }), /state.version must be at most 1/);
});

const COLORS = {
  low: ink('_'),
  high: ink('L'),
  ledge: ink('l'),
  wall: ink('#'),
  door: ink('D'),
  thin: ink('G'),
  camera: 'transparent',
};

function mapOf(maze, options) {
  const target = new Texture({ width: 10, height: 5 });
  maze.drawAutomap(target, { x: 5, y: 2, scale: 1, colors: COLORS, ...options });
  return read(target);
}

test('the automap shows what the camera has seen, and no more', () => {
  const maze = mazeOf(ROWS, { ...LEGEND, L: { floorHeight: 1, ceilingHeight: 2 } });
  assert.deepEqual(mapOf(maze), Array(5).fill('..........'));
  maze.explore();
  assert.deepEqual(mapOf(maze), ['..##......', '.__D......', '..##......', '..........', '..........']);
  maze.setDoor(3, 1, 1);
  maze.explore(4);
  assert.deepEqual([maze.seenAt(5, 1), maze.seenAt(6, 1)], [true, false]);
  maze.explore();
  assert.match(mapOf(maze)[1], /^\.__.____L\.$/);
  assert.deepEqual(mapOf(maze, { all: true }).slice(2), ['#_####G_##', '#___......', '##########']);
});

test('it marks the chosen sprites that stand in sight, and turns with `up`', () => {
  const maze = mazeOf();
  const spriteColor = ({ x }) => (x > 6 ? ink('!') : null);
  assert.doesNotMatch(mapOf(maze, { spriteColor }).join(), /!/);
  maze.setSeen(6, 1, true);
  assert.equal(mapOf(maze, { spriteColor })[1][6], '!');
  assert.equal(mapOf(maze, { up: Math.PI / 2 })[2][3], '_');
  assert.throws(() => mapOf(maze, { scale: 0 }), /^RangeError: scale must be from 0.01 to 256/);
  assert.throws(() => maze.drawAutomap(maze), /^TypeError: target must be a Texture/);
});
