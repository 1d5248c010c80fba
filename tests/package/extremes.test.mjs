// Seeded runs of calls with extreme values. Each call must return or be refused: none may trap or hang.
import assert from 'node:assert/strict';
import { HalfBlockEncoder, init, Mode7, PaletteCycle, Raycaster, Stage, Texture, TileMap } from 'retroraster';
import { letters, levelOf, paint, seeded, stripOf, test } from '../support/frames.mjs';

await init();

const SEED = Number(process.env.SEED ?? 1);
const CALLS = 20_000;
const SIZES = [
  0,
  5e-324,
  1e-300,
  1e-9,
  0.01,
  0.1,
  0.25,
  0.5,
  1 - 1e-16,
  1,
  1.5,
  Math.PI / 2,
  2,
  3.13,
  Math.PI,
  16,
  1000,
  1e6,
  1e9,
];
const PAST_LIMITS = [2 ** 31, 2 ** 32, 2 ** 53, 1e300, Number.MAX_VALUE, Infinity, Number.NaN];
const NOT_NUMBERS = [undefined, null, '1', true, {}, [], 1n, Symbol('odd'), () => 1];

function diceOf(seed) {
  const random = seeded(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const n = () => {
    const roll = random();
    if (roll < 0.01) return pick(NOT_NUMBERS);
    return roll < 0.3 ? random() * pick([1, 7]) : pick(roll < 0.85 ? SIZES : PAST_LIMITS) * pick([1, 1, -1]);
  };
  const side = () => pick([1, 2, 3, 15, 16, 17, 33, 70]);
  const texture = new Texture(paint(6, 4, (x, y) => [x * 40, y * 60, 0, (x + y) % 2 ? 255 : 0]));
  const live = new Stage({ width: 4, height: 4, background: '#f80' });
  const images = [
    letters('a'),
    letters('ab.', '.cd'),
    paint(1, 8192, () => [1, 2, 3]),
    paint(8192, 1, () => [1, 2, 3]),
    texture,
    live,
  ];
  const some = (...fields) => Object.fromEntries(fields.filter(() => random() < 0.4).map((field) => [field, n()]));
  return { pick, n, side, some, image: () => pick(images), texture, live };
}

/** Makes the calls at random, and renders after each. */
function play(dice, renderer, calls) {
  const isDone = (call) => {
    try {
      call();
      return true;
    } catch (error) {
      // The package's own refusals, as against a trap or a slip in its code.
      assert.match(
        String(error),
        /^(Type|Range)Error: .*( must be | has no option | is not in (level|the tileset))/,
        `${call}\n${error.stack}`,
      );
      return false;
    }
  };
  let done = 0;
  for (let count = 0; count < CALLS; count++) {
    done += isDone(dice.pick(calls));
    renderer.render();
  }
  assert.ok(done > CALLS / 4, `only ${done} calls were not refused`);
}

/** Changes some fields of a plain object, and puts them back if the view refuses them. */
function tryFields(view, object, fields) {
  const before = { ...object };
  try {
    Object.assign(object, fields);
    view.render();
  } catch (error) {
    Object.assign(object, before);
    throw error;
  }
}

function callsOfView(view, { pick, n, side, some, image, live }) {
  const sprite = () => pick([...view.sprites]) ?? view.sprites.add({ image: image() });
  const aim = () => tryFields(view, view.camera, { [pick(Object.keys(view.camera))]: n() });
  return [
    ...Array(8).fill(aim),
    () => Object.assign(view.camera, { x: pick([0, 1.5, 2, 3.5]), y: pick([0, 1, 1.5, 2.5]), horizon: 0.5 }),
    () => view.resize(side(), side()),
    () => live.resize(side(), side()) ?? live.render(),
    () => Object.assign(view, { fog: pick([null, { color: 0x808080, near: n(), far: n() }]) }),
    () =>
      Object.assign(view, {
        sky: { gradient: [0, 255], layers: [{ image: image(), ...some('repeat', 'lift', 'offset', 'parallax') }] },
      }),
    () => view.sprites.add({ image: image(), ...some('x', 'y', 'z', 'height', 'angle') }),
    () => tryFields(view, sprite(), some('x', 'y', 'z', 'height', 'angle')),
    () => tryFields(view, sprite(), { directions: side(), frames: side(), flipX: pick([true, false]) }),
    () => sprite().remove(),
    () => view.project(n(), n(), n()),
    () => view.unproject(n(), n()),
    () => view.pick(side() / 2, side() / 2),
    () => Object.assign(view.camera, { pitch: 0, roll: 0 }),
  ];
}

test('Mode7', () => {
  const dice = diceOf(SEED);
  const { pick, n, some, image } = dice;
  const floor = new Mode7({ width: 17, height: 9, map: image() });
  const matrix = () => some('a', 'b', 'c', 'd', 'centerX', 'centerY', 'scrollX', 'scrollY');
  play(dice, floor, [
    ...callsOfView(floor, dice),
    () => Object.assign(floor, { map: image(), filter: pick(['nearest', 'smooth']) }),
    () =>
      Object.assign(floor, {
        outside: pick(['wrap', 'clamp', 'transparent', { tile: image() }, { checker: [0, 1], size: n() }]),
      }),
    () => Object.assign(floor, { affine: pick([null, null, matrix()]) }),
    () => {
      const fields = matrix();
      try {
        Object.assign(floor, { scanline: (_, row) => Object.assign(row, fields) }).render();
      } finally {
        floor.scanline = null;
      }
    },
  ]);
});

test('Mode7 with hills, planes and tile maps', () => {
  const dice = diceOf(SEED);
  const { pick, n, side, some, image, texture } = dice;
  const floor = new Mode7({ width: 17, height: 9, map: image() });
  const tilesOf = () => {
    const [columns, rows] = [side(), pick([1, 3, 4096])];
    const layers = pick([[1], [1, 2]]).map((step) =>
      Uint32Array.from({ length: columns * rows }, (_, at) => ((at >> step) & 0xc000_0001) | (at << 30)),
    );
    return new TileMap({
      tileset: texture,
      tileWidth: pick([1, 3, 6]),
      tileHeight: pick([1, 4]),
      columns,
      rows,
      layers,
      animations: { 1: [{ tile: 1, seconds: 0 }] },
      ...pick([{}, {}, some('margin', 'spacing', 'tileWidth')]),
    });
  };
  let tiles = new TileMap({ tileset: texture, tileWidth: 2, tileHeight: 2, columns: 1, rows: 1, layers: [[1]] });
  const [map, outside] = [
    () => pick([image(), tiles]),
    () => pick(['wrap', 'clamp', 'transparent', { tile: image() }, { checker: [0, 1], size: n() }]),
  ];
  // What a camera may be depends on the world.
  const change = (fields) => {
    const before = Object.fromEntries(Object.keys(fields).map((field) => [field, floor[field]]));
    try {
      Object.assign(floor, fields).render();
    } catch (error) {
      Object.assign(floor, before);
      throw error;
    }
  };
  const plane = () => ({ map: map(), z: n(), outside: outside(), ...some('x', 'y', 'texelSize', 'opacity') });
  play(dice, floor, [
    ...callsOfView(floor, dice),
    () =>
      change({ heights: pick([null, { image: image(), scale: n(), sun: pick([null, some('angle', 'strength')]) }]) }),
    () => change({ planes: pick([[], [plane()], [plane(), plane()]]) }),
    () => change({ filter: pick(['nearest', 'nearest', 'smooth']) }),
    () => Object.assign(floor, { curvature: pick([0, n()]), wrapSprites: pick([true, false]) }),
    () => Object.assign(floor, { map: map(), outside: outside() }),
    () => {
      const made = tilesOf();
      floor.map = made;
      if (!floor.planes.some((each) => each.map === tiles)) tiles.free();
      tiles = made;
    },
    () => tiles.set(n(), n(), pick([0, 1, n(), { tile: 1, flipX: true, flipDiagonal: true }])),
    () => Object.assign(tiles, { time: n() }).get(n(), n()),
    () => floor.sprites.add({ image: image(), flat: true, ...some('x', 'y', 'z', 'height', 'angle') }),
    () => floor.sprites.size > 20 && floor.sprites.clear(),
    () => (floor.lights.size > 3 ? floor.lights.clear() : floor.lights.add(some('x', 'y', 'radius'))),
    () => floor.heightAt(n(), n()),
    () => floor.cast({ x: n(), y: n(), angle: n(), ...some('pitch', 'height', 'maxDistance') }),
  ]);
});

test('Raycaster', () => {
  const dice = diceOf(SEED);
  const { pick, n, some, image } = dice;
  const level = () => {
    const legend = {
      1: { wall: image() },
      2: { sprite: image() },
      D: { door: image() },
      G: { thin: image() },
      o: pick([{}, { ceiling: null, light: 0.5 }]),
    };
    const rows = pick([
      ['1'],
      ['1D11G1', '0o2G0D', '1 N001', 'GG1'],
      Array(40).fill('0'.repeat(40)),
      ['G'.repeat(50), 'DG'.repeat(25)],
    ]);
    return levelOf(rows, legend, { floor: pick([0, image()]), ceiling: pick([0, null, image()]) });
  };
  const maze = new Raycaster({ width: 17, height: 9, level: level() });
  play(dice, maze, [
    ...callsOfView(maze, dice),
    () => Object.assign(maze, { level: level(), shade: n() }),
    () => maze.setCell(n(), n(), pick([...'012DGo ?'])),
    () => maze.setDoor(1, pick([0, 1]), n()),
    () => maze.setLight(n(), n(), n()),
    () => [maze.cellAt(n(), n()), maze.doorAt(n(), n()), maze.lightAt(n(), n())],
    () => maze.move({ x: n(), y: n() }, n(), n(), n()),
    () => maze.cast({ x: n(), y: n(), angle: n(), ...some('maxDistance', 'height') }),
  ]);
});

test('PaletteCycle', () => {
  const dice = diceOf(SEED);
  const { pick, n } = dice;
  const cycle = new PaletteCycle(stripOf('abcdefghijklmnopq'));
  const range = () => ({
    ...pick([{ low: 3, high: 3 }, { low: 0, high: 16 }, { entries: [9, 1, 4] }]),
    rate: n(),
    mode: pick(['forward', 'reverse', 'pingpong', 'sine', 'half-sine']),
  });
  play(dice, cycle, [
    () => Object.assign(cycle, { blend: pick([true, false]), time: n(), speed: n() }),
    () => cycle.advance(n()),
    () => Object.assign(cycle, { ranges: [range(), range()] }),
    () => Object.assign(cycle, { fade: { palette: cycle.palette.reverse(), amount: n() } }),
  ]);
});

test('Stage, Texture and the encoder', () => {
  const dice = diceOf(SEED);
  const { pick, n, side, some, image, texture } = dice;
  const [stage, encoder] = [new Stage({ width: 17, height: 9 }), new HalfBlockEncoder()];
  play(dice, stage, [
    () => stage.resize(side(), side()) ?? encoder.changes(stage),
    () => Object.assign(stage, { virtual: pick([null, { width: side(), height: side() }]) }),
    () => stage.fillRect(n(), n(), n(), n(), '#fff8', n()),
    () => stage.line(n(), n(), n(), n(), 0),
    () =>
      stage.text(pick(['', 'A\n\ud800', '한글']), n(), n(), 0, {
        scale: pick([1, 1024]),
        align: pick(['left', 'right']),
        outline: 1,
      }),
    () => stage.draw(image(), n(), n(), { flipX: pick([true, false]), ...some('width', 'height', 'opacity', 'order') }),
    () => texture.draw(image(), n(), n()),
    () => texture.fillRect(n(), n(), n(), n(), '#fff8'),
    () => texture.clearRect(n(), n(), n(), n()),
    () => texture.get(n(), n()),
  ]);
});
