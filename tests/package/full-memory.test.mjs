// Every public call with the memory full: it works, or it is a RangeError that changes nothing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { ink, letters, levelOf, paint, stripOf } from '../support/frames.mjs';
import { fresh } from '../support/fresh.mjs';

setFlagsFromString('--wasm-max-mem-pages=256');

const SIZE = { width: 12, height: 8 };
const IMAGE = letters('ab', 'c.');
const LARGE = paint(96, 96, (x, y) => [x, y, 0]);
const PALETTE = paint(256, 1, (x) => [x, 0, 0]).data;
const PICTURE = { width: 32, height: 8, indices: Uint8Array.from({ length: 256 }, (_, at) => at), palette: PALETTE };
const LEGEND = { 2: { sprite: IMAGE }, D: { door: IMAGE }, G: { thin: IMAGE } };
const LEVEL = levelOf(['E2GD1', '0', ...Array(60).fill('D'.repeat(60))], LEGEND);

// The most that each call can carry across at once.
const HANGUL = Array.from({ length: 4095 }, (_, at) => String.fromCharCode(0xac00 + at));
const WIDEST_LEVEL = levelOf(
  [HANGUL.join(''), 'E'],
  Object.fromEntries(HANGUL.map((each, at) => [each, { wall: at }])),
);
const GLYPH = { crop: { x: 9, y: 9, width: 3, height: 3 }, offset: { x: 0, y: 0 }, advance: 4 };
const FONT = {
  image: LARGE,
  lineHeight: 4,
  glyphs: Object.fromEntries(HANGUL.map((each) => [each, GLYPH])),
  kerning: { 가각: 1 },
};
const MOST_RANGES = Array(256).fill({ entries: Array.from({ length: 256 }, (_, at) => (at * 7) % 256), rate: 1 });
const FULLEST_SKY = { gradient: Array(256).fill(7), layers: Array(16).fill({ image: IMAGE }) };

const HILLS = { image: LARGE, scale: 9 };
const CELLS = { columns: 64, rows: 64, layers: [Array(4096).fill(1)], animations: { 1: [{ tile: 2, seconds: 1 }] } };
const GRID = { tileset: LARGE, tileWidth: 8, tileHeight: 8, ...CELLS };

function rendering(view) {
  try {
    view.render();
  } finally {
    view.free();
  }
}

function gameOf(library) {
  const { HalfBlockEncoder, Mode7, PaletteCycle, Raycaster, Stage, Texture } = library;
  const floor = new Mode7({ ...SIZE, map: IMAGE });
  for (let count = 0; count < 256; count++) floor.sprites.add({ image: IMAGE, x: 20 + count, height: 9 });
  const game = {
    floor,
    maze: new Raycaster({ ...SIZE, level: LEVEL }),
    cycle: new PaletteCycle({ ...PICTURE, ranges: [{ low: 0, high: 9, rate: 1 }] }),
    stage: new Stage(SIZE),
    texture: new Texture(LARGE),
    encoder: new HalfBlockEncoder(),
  };
  game.cycle.time = 3;
  return { ...library, ...game };
}

const set = (name, fields) => (game) => void Object.assign(game[name], fields);
const ofView = (name) => ({
  fog: set(name, { fog: { color: 9, near: 0, far: 30 } }),
  sky: set(name, { sky: FULLEST_SKY }),
  'a plain sky': set(name, { sky: 5 }),
  split: (game) => game[name].split(SIZE),
  resize: (game, turn) => game[name].resize(40 + (turn % 2), 30),
  'the first frame with roll': (game) => rendering(game[name].split({ ...SIZE, camera: { roll: 1 } })),
  project: (game) => game[name].project(9, 1),
  unproject: (game) => game[name].unproject(3, 7),
  'sprites.add': (game) => game[name].sprites.add({ image: LARGE, x: 3, y: 0.5 }),
  'sprites.add of a texture': (game) => game[name].sprites.add({ image: game.texture, x: 3, y: 0.5 }),
  'sprite.image': (game) => Object.assign([...game[name].sprites][0], { image: { ...LARGE } }),
  'sprite.remove': (game) => [...game[name].sprites][0]?.remove(),
  'sprites.clear': (game) => game[name].sprites.clear(),
});

/** Each takes a game, and how many times it has been made on that game. */
const CALLS = {
  Texture: {
    new: ({ Texture }) => new Texture(IMAGE),
    blank: ({ Texture }) => new Texture(SIZE),
    'draw with a look': ({ texture }) => texture.draw(LARGE, 1, 1, { rotation: 1, blend: 'add', mask: texture }),
    draw: ({ texture }) => texture.draw(LARGE, 1, 1),
    'draw of itself': ({ texture }) => texture.draw(texture, 1, 1),
    fillRect: ({ texture }) => texture.fillRect(0, 0, 2, 2, 5),
    clearRect: ({ texture }) => texture.clearRect(0, 0, 2, 2),
    reading: ({ texture }) => [texture.get(0, 0), texture.pixels, texture.data, texture.snapshot()].length,
  },
  Mode7: {
    ...ofView('floor'),
    new: ({ Mode7 }) => new Mode7({ ...SIZE, map: IMAGE, sky: FULLEST_SKY, outside: { tile: IMAGE }, scanline() {} }),
    map: set('floor', { map: LARGE }),
    planes: set('floor', { planes: Array(8).fill({ map: LARGE, z: 3, outside: { tile: IMAGE } }) }),
    heights: set('floor', { heights: { image: LARGE, scale: 0, sun: {} } }),
    'new TileMap': ({ TileMap }) => new TileMap(GRID),
    'the first frame with hills': ({ Mode7 }) => rendering(new Mode7({ ...SIZE, map: IMAGE, heights: HILLS })),
    outside: set('floor', { outside: { tile: LARGE } }),
    filter: set('floor', { filter: 'smooth' }),
    affine: set('floor', { affine: { a: 2 } }),
    scanline: set('floor', { scanline: (row, matrix) => Object.assign(matrix, { scrollX: row }) }),
  },
  Raycaster: {
    ...ofView('maze'),
    new: ({ Raycaster }) => new Raycaster({ ...SIZE, level: levelOf(['E21'], LEGEND) }),
    level: set('maze', { level: levelOf(['E', ...Array(20).fill('2'.repeat(20))], LEGEND) }),
    'the widest level': set('maze', { level: WIDEST_LEVEL }),
    shade: set('maze', { shade: 0 }),
    setCell: ({ maze }, turn) => maze.setCell(9 + (turn % 50), 1 + Math.floor(turn / 50), '2'),
    setDoor: ({ maze }, turn) => maze.setDoor((turn * 16) % 60, 2 + (turn % 60), 0.5),
    setLight: ({ maze }) => maze.setLight(0, 0, 0.5),
    reading: ({ maze }) => [maze.cellAt(1, 0), maze.doorAt(3, 0), maze.lightAt(0, 0), maze.cast(maze.camera)],
    setHeights: ({ maze }, turn) => maze.setHeights((turn * 16) % 60, turn % 60, { floor: 0.25 }),
    setSlide: ({ maze }) => maze.setSlide(4, 0, -0.5, 0),
    'decals.add': ({ maze }) =>
      maze.decals.add({ image: { ...LARGE }, at: { cell: { x: 2, y: 0 }, face: 'east', u: 0.5, z: 0.5 } }),
    explore: ({ maze }) => maze.explore(),
    drawAutomap: ({ maze, texture }) => maze.drawAutomap(texture, { all: true, spriteColor: () => 5 }),
    restoreState: ({ maze }) => maze.restoreState(maze.saveState()),
    move: ({ maze }) => maze.move(maze.camera, 0.1, 0),
  },
  PaletteCycle: {
    new: ({ PaletteCycle }) => new PaletteCycle(stripOf('abc', [{ low: 0, high: 2, rate: 1 }])),
    'new with most ranges': ({ PaletteCycle }) => new PaletteCycle({ ...PICTURE, ranges: MOST_RANGES }),
    palette: set('cycle', { palette: PALETTE.toReversed() }),
    fade: set('cycle', { fade: { palette: PALETTE.toReversed(), amount: 0.5 } }),
    ranges: set('cycle', { ranges: MOST_RANGES }),
    advance: ({ cycle }) => cycle.advance(1) ?? cycle.shownPalette.length,
  },
  Stage: {
    new: ({ Stage }) => new Stage(SIZE),
    virtual: set('stage', { virtual: { width: 50, height: 50 } }),
    background: set('stage', { background: ink('b') }),
    resize: ({ stage }, turn) => stage.resize(40 + (turn % 2), 30),
    pixel: ({ stage }) => stage.pixel(0, 0, 5),
    fillRect: ({ stage }) => stage.fillRect(0, 0, 2, 2, 5),
    line: ({ stage }) => stage.line(0, 0, 2, 2, 5),
    text: ({ stage }) => stage.text('A'.repeat(300), 0, 0, 5),
    draw: ({ stage }) => stage.draw({ ...IMAGE }),
    'draw with a mask': ({ stage }) => stage.draw({ ...IMAGE }, 0, 0, { mask: { ...LARGE }, maskX: 1 }),
    palette: set('stage', { palette: PALETTE, dither: true }),
    'text with most glyphs': ({ stage }) => stage.text('가각', 0, 0, 0xffffff, { font: { ...FONT } }),
    'measure of most text': ({ Stage }) => Stage.measure(HANGUL.join(' ').repeat(8), { wrap: 99 }),
  },
  HalfBlockEncoder: {
    new: ({ HalfBlockEncoder }) => new HalfBlockEncoder(),
    changes: ({ encoder, texture }) => encoder.changes(texture),
    lines: ({ encoder }) => encoder.lines(LARGE),
    reset: ({ encoder }) => encoder.reset(),
  },
};

/** False if the call ran out of memory. Any other failure is the test's. */
function succeeds(call) {
  try {
    call();
    return true;
  } catch (error) {
    if (String(error) === 'RangeError: out of memory') return false;
    throw error;
  }
}

/** Takes all of the memory that can be had, and adds what holds it to `ballast`. */
function fill({ Texture, HalfBlockEncoder }, ballast) {
  for (const side of [64, 16, 1]) {
    const bitmap = { width: side, height: side, data: new Uint8Array(side * side * 4) };
    while (succeeds(() => ballast.push(new Texture(bitmap))));
  }
  while (succeeds(() => ballast.push(new HalfBlockEncoder())));
}

function stateOf({ floor, maze, cycle, stage, texture }) {
  const frames = [floor, maze, cycle, stage].map((renderer) => renderer.render().slice());
  const counts = [floor.sprites.size, maze.sprites.size, cycle.ranges.length, maze.doorAt(0, 2)];
  return [frames, counts, texture.snapshot(), maze.level.rows];
}

function free(...owners) {
  for (const owner of owners) owner?.free?.();
}

for (const [name, calls] of Object.entries(CALLS)) {
  test(name, async (t) => {
    const libraries = [await fresh(t), await fresh(t)];
    let refusals = 0;
    for (const [what, call] of Object.entries(calls)) {
      const [[game, twin], ballast, made] = [libraries.map(gameOf), [], []];
      fill(game, ballast);
      assert.equal(game.spy.memory.buffer.byteLength, 16 << 20);

      // A little more room each time, so that one allocation after another is the first to fail.
      const before = stateOf(twin);
      for (let attempt = 0; !succeeds(() => made.push(call(game, 0))); attempt++) {
        assert.deepEqual(stateOf(game), before, what);
        assert.notEqual(ballast.length, 0, `${what} never succeeds`);
        free(...ballast.splice(0, 1 + (attempt >> 2)));
        refusals++;
      }
      made.push(call(twin, 0));
      assert.deepEqual(stateOf(game), stateOf(twin), what);

      // What is kept from call after call must not eat the room that is left for small things.
      fill(game, ballast);
      const turns = /widest|most|ranges|lines/.test(what) ? 3 : 200;
      for (let turn = 1; turn < turns; turn++) succeeds(() => made.push(call(game, turn)));
      stateOf(game);
      free(...ballast, ...made, ...Object.values(game), ...Object.values(twin));
    }
    assert.ok(refusals > 0);
  });
}
