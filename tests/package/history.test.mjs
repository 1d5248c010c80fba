// A frame depends on the present state alone. After each few random calls, a renderer that is made anew from that
// state must draw the same.
import assert from 'node:assert/strict';
import { fontFromGrid, init, Mode7, PaletteCycle, Raycaster, Stage, Texture } from 'retroraster';
import { paint, seeded, test } from '../support/frames.mjs';

await init();

const SEED = Number(process.env.SEED ?? 1);
const FRAMES = 1500;

function diceOf(seed) {
  const random = seeded(seed);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (choices) => choices[below(choices.length)];
  const color = (alpha = pick([255, 255, 255, 128, 0])) => [below(256), below(256), below(256), alpha];
  const bitmap = (width = pick([1, 4, 8, 12]), height = pick([1, 4, 8])) => {
    const alpha = pick([255, undefined]);
    return paint(width, height, () => color(alpha));
  };
  const [texture, board] = [new Texture(bitmap(8, 8)), new Stage({ width: 4, height: 4 })];
  const bitmaps = [bitmap(), bitmap(), bitmap(8, 8)];
  const rectangle = () => [below(8), below(8), below(9), below(9)];
  return {
    below,
    pick,
    color,
    between: (low, high) => low + random() * (high - low),
    size: () => ({ width: pick([1, 15, 16, 33, 48]), height: pick([1, 9, 30]) }),
    image: () => pick([...bitmaps, texture, board]),
    /** For the fresh renderer, so that it shares nothing that a live source remembers. */
    still: (image) => image?.snapshot?.() ?? image,
    sourceCalls: [
      () => texture.fillRect(...rectangle(), color()),
      () => texture.fillRect(0, 0, 8, 8, color(255)),
      () => texture.clearRect(...rectangle()),
      () => texture.draw(bitmap(), below(8) - 2, below(8) - 2),
      () => Object.assign(board, { background: color() }).render(),
      () => board.resize(pick([1, 4, 8]), pick([1, 4])),
    ],
  };
}

/** `check` hears of each pair of renderers once both have drawn. */
function play(dice, renderer, calls, makeFresh, check) {
  const seen = new Set();
  for (let frame = 0; frame < FRAMES; frame++) {
    const made = Array.from({ length: dice.below(4) }, () => dice.pick([...calls, ...dice.sourceCalls]));
    for (const call of made) call();
    const fresh = makeFresh();
    const [actual, expected] = [renderer, fresh].map((each) => each.render().join());
    assert.ok(actual === expected, `frame ${frame} differs, after:\n${made.join('\n')}`);
    check?.(fresh);
    seen.add(actual);
    fresh.free();
  }
  assert.ok(seen.size > FRAMES / 10, `only ${seen.size} different frames`);
}

/** The calls that both 3D renderers take, and the options and the sprites that they leave. */
function viewOf(view, { below, between, color, image, pick, size, still }, unit) {
  let added = [];
  const ahead = () => {
    const [{ x, y, angle }, depth] = [view.camera, unit * pick([1, 2, between(0.5, 4)])];
    return { x: x + Math.cos(angle) * depth, y: y + Math.sin(angle) * depth };
  };
  const add = () => added.push(view.sprites.add({ image: image(), ...ahead(), height: unit * between(0.2, 1) }));
  const layer = () => ({ image: image(), repeat: between(1, 9) });
  const calls = [
    () => Object.assign(view.camera, { angle: between(-4, 4) }),
    () => Object.assign(view.camera, { horizon: pick([0.5, -0.2, 1.2, between(0, 1)]) }),
    () => Object.assign(view.camera, { height: unit * between(0.1, 0.9) }),
    () => !view.scanline && Object.assign(view.camera, { roll: pick([0, 0, between(-0.3, 0.3), between(-4, 4)]) }),
    () => view.resize(...Object.values(size())),
    () => Object.assign(view, { fog: pick([null, null, { color: color(), near: 0, far: unit * between(0.1, 9) }]) }),
    () =>
      Object.assign(view, { sky: pick([color(), { gradient: [color(), color()], layers: pick([[], [layer()]]) }]) }),
    add,
    add,
    () => added.length > 0 && added.push(view.sprites.add({ ...pick(added), directions: 1, frames: 1, flipX: true })),
    () => added.splice(below(added.length), 1)[0]?.remove(),
    () => Object.assign(pick(added) ?? {}, pick([ahead(), { image: image() }, { visible: pick([true, false]) }])),
    () => {
      for (const sprite of added) sprite.remove();
      added = [];
    },
    () => {
      const other = view.split(size());
      other.render();
      other.free();
    },
  ];
  const options = () => {
    const { width, height, camera, fog, sky } = view;
    const layers = sky.layers?.map((each) => ({ ...each, image: still(each.image) }));
    return { width, height, camera, fog, sky: layers ? { ...sky, layers } : sky };
  };
  const withSprites = (fresh) => {
    for (const sprite of added) fresh.sprites.add({ ...sprite, image: still(sprite.image) });
    return fresh;
  };
  return { calls, options, withSprites };
}

test('Mode7', () => {
  const dice = diceOf(SEED);
  const { between, color, image, pick, still } = dice;
  const floor = new Mode7({ width: 33, height: 20, map: image() });
  const { calls, options, withSprites } = viewOf(floor, dice, 16);
  const outsides = () => [
    'wrap',
    'clamp',
    'transparent',
    color(),
    { tile: image() },
    { checker: [0, color()], size: 3 },
  ];
  const wave = (row, matrix) => Object.assign(matrix, { scrollX: matrix.scrollX + (row % 3) });
  calls.push(
    () => Object.assign(floor.camera, { x: between(-9, 9), y: between(-9, 9) }),
    () => Object.assign(floor, { map: image() }),
    () => Object.assign(floor, { outside: pick(outsides()) }),
    () => Object.assign(floor, { filter: pick(['nearest', 'smooth']) }),
    () => Object.assign(floor, { affine: pick([null, null, null, { a: between(-2, 2), b: between(-2, 2) }]) }),
    () => floor.camera.roll === 0 && Object.assign(floor, { scanline: pick([null, null, wave]) }),
  );
  play(dice, floor, calls, () => {
    const { map, filter, affine, scanline } = floor;
    const outside = floor.outside.tile ? { tile: still(floor.outside.tile) } : floor.outside;
    return withSprites(new Mode7({ ...options(), map: still(map), outside, filter, affine, scanline }));
  });
});

test('Mode7 with hills and planes', () => {
  const dice = diceOf(SEED);
  const { between, color, image, pick, still } = dice;
  const floor = new Mode7({ width: 33, height: 20, map: image(), outside: 'wrap' });
  const { calls, options, withSprites } = viewOf(floor, dice, 16);
  const plane = () => ({ map: image(), z: between(-9, 30), texelSize: between(1, 5) });
  const hills = () => ({
    image: image(),
    scale: pick([0, between(1, 8)]),
    sun: pick([null, { angle: between(0, 6) }]),
  });
  calls.push(
    () => Object.assign(floor.camera, { x: between(-9, 9), y: between(-9, 9) }),
    () => Object.assign(floor, { map: image(), outside: pick(['wrap', 'clamp', color()]) }),
    () => Object.assign(floor, { heights: pick([null, hills(), hills()]) }),
    () => Object.assign(floor, { planes: pick([[], [plane()], [plane(), plane()]]) }),
    () => Object.assign(floor, { curvature: pick([0, 0.01]), wrapSprites: pick([true, false]) }),
  );
  play(dice, floor, calls, () => {
    const { outside, curvature, wrapSprites } = floor;
    const heights = floor.heights && { ...floor.heights, image: still(floor.heights.image) };
    const planes = floor.planes.map((each) => ({ ...each, map: still(each.map) }));
    return withSprites(
      new Mode7({ ...options(), map: still(floor.map), outside, heights, planes, curvature, wrapSprites }),
    );
  });
});

test('Raycaster', () => {
  const dice = diceOf(SEED);
  const { below, between, color, image, pick, still } = dice;
  const SIDE = 28;
  const surface = () => pick([image(), color(255)]);
  const levelOf = () => ({
    rows: Array.from({ length: SIDE }, (_, y) => '0'.repeat(y % 9 === 8 ? below(SIDE) : SIDE)),
    legend: {
      1: { wall: surface() },
      // Too narrow to overlap another at the same depth, where the order of adding would rightly show.
      2: { sprite: paint(1, 2, () => color(255)) },
      D: { door: surface() },
      G: { thin: image() },
      o: pick([{}, {}, { floor: surface(), ceiling: null, light: 0.5 }]),
      s: pick([{}, {}, { floorHeight: 0.3, side: surface() }, { wall: surface(), diagonal: 'northeast' }]),
      ...pick([{}, { ' ': { wall: surface() } }]),
    },
    floor: surface(),
    ceiling: pick([null, surface()]),
  });
  const maze = new Raycaster({ width: 33, height: 20, level: levelOf(), camera: { x: 9.3, y: 9.6 } });
  const { calls, options, withSprites } = viewOf(maze, dice, 1);
  let [edited, lit] = [[], []];
  const near = (at) => Math.min(Math.max(Math.floor(at) + below(9) - 4, 0), SIDE - 1);
  const cell = () =>
    pick([
      [below(SIDE), below(SIDE)],
      [near(maze.camera.x), near(maze.camera.y)],
    ]);
  const edit = () => edited.push(cell()) && maze.setCell(...edited.at(-1), pick([...'1112DDGos ']));
  const undo = () => maze.setCell(...(edited.splice(below(edited.length), 1)[0] ?? cell()), '0');
  const doors = () => edited.filter((place) => maze.doorAt(...place) !== null);
  const walls = () => edited.filter((place) => maze.slideAt(...place) !== null);
  calls.push(
    ...[edit, edit, edit, undo, undo],
    () => Object.assign(maze.camera, { x: between(0, SIDE), y: between(0, SIDE) }),
    () => Object.assign(maze, { shade: pick([0.5, 1, between(0, 1)]) }),
    () => doors().length > 0 && maze.setDoor(...pick(doors()), pick([0, 1, between(0, 1)])),
    () => lit.push(cell()) && maze.setLight(...lit.at(-1), pick([1, 0.5, between(0, 1)])),
    () => lit.map((place) => maze.setLight(...place, 1)),
    () => below(3) === 0 && maze.setHeights(...(edited.at(-1) ?? [0, 0]), { ceiling: pick([1, between(0, 3)]) }),
    () => walls().length > 0 && maze.setSlide(...pick(walls()), 0, pick([0, 0, between(-1, 1)])),
    () => maze.restoreState(maze.saveState()),
    () => {
      if (below(4) > 0) return;
      maze.level = levelOf();
      Object.assign(maze.camera, { x: between(0, SIDE), y: between(0, SIDE), angle: between(-4, 4) });
      [edited, lit] = [[], []];
    },
  );
  const stills = (object) => Object.fromEntries(Object.entries(object).map(([name, value]) => [name, still(value)]));
  const makeFresh = () => {
    const legend = Object.fromEntries(Object.entries(maze.level.legend).map(([name, tile]) => [name, stills(tile)]));
    const fresh = new Raycaster({ ...options(), level: { ...stills(maze.level), legend }, shade: maze.shade });
    for (const place of doors()) fresh.setDoor(...place, maze.doorAt(...place));
    for (const place of walls()) fresh.setSlide(...place, ...Object.values(maze.slideAt(...place)));
    for (const [x, y, length, floor, ceiling] of maze.saveState().heights)
      for (let along = 0; along < length; along++) fresh.setHeights(x + along, y, { floor, ceiling });
    for (const place of lit)
      if (fresh.lightAt(...place) !== maze.lightAt(...place)) fresh.setLight(...place, maze.lightAt(...place));
    return withSprites(fresh);
  };
  play(dice, maze, calls, makeFresh, (fresh) => {
    // Through the corners of cells, where the least difference in rounding shows.
    for (let count = 0; count < 20; count++) {
      const ray = { x: below(SIDE) + 0.5, y: below(SIDE) + 0.5, angle: (below(8) * Math.PI) / 4, sprites: false };
      assert.deepEqual(maze.cast(ray), fresh.cast(ray));
    }
    assert.equal(maze.sprites.size, fresh.sprites.size);
  });
});

test('PaletteCycle', () => {
  const dice = diceOf(SEED);
  const { below, between, color, pick } = dice;
  const palette = () => {
    const alpha = pick([255, undefined]);
    return paint(64, 1, () => color(alpha)).data;
  };
  const indices = Uint8Array.from({ length: 50 * 9 }, (_, at) => ((at >> 5) * 4 + below(pick([4, 4, 20]))) % 64);
  const picture = { width: 50, height: 9, indices };
  const range = (low = below(50)) => ({
    ...pick([{ low, high: low + below(14) }, { entries: [low + 9, low, low + 4] }]),
    rate: between(-9, 9),
    mode: pick(['forward', 'reverse', 'pingpong', 'sine', 'half-sine']),
  });
  const cycle = new PaletteCycle({ ...picture, palette: palette(), ranges: [range()] });
  const calls = [
    () => cycle.advance(between(0, 0.3)),
    () => Object.assign(cycle, { time: pick([0, between(-9, 9)]) }),
    () => Object.assign(cycle, { blend: pick([true, false]) }),
    () => Object.assign(cycle, { palette: palette() }),
    () => Object.assign(cycle, { ranges: Array.from({ length: pick([0, 1, 3, 40]) }, () => range()) }),
    () => Object.assign(cycle, { fade: pick([null, { palette: palette(), amount: pick([0, 1, between(0, 1)]) }]) }),
  ];
  const makeFresh = () => {
    const { palette, ranges, time, blend, fade } = cycle;
    return Object.assign(new PaletteCycle({ ...picture, palette, ranges }), { time, blend, fade });
  };
  play(dice, cycle, calls, makeFresh, (fresh) => assert.deepEqual(cycle.shownPalette, fresh.shownPalette));
});

test('Stage', () => {
  const dice = diceOf(SEED);
  const { below, color, image, pick, size, still } = dice;
  const stage = new Stage({ width: 33, height: 20 });
  const huge = { width: 2048, height: 2049, data: new Uint8Array(2048 * 2049 * 4) };
  // The stage gets a bitmap that changes after its first use, and the fresh one gets what that first held.
  const first = paint(5, 5, () => color());
  const changing = structuredClone(first);
  stage.draw(changing);
  stage.render();
  const fonts = [2, 3].map((width) =>
    fontFromGrid(
      paint(6, 4, () => color()),
      { width, height: 4, characters: 'ab' },
    ),
  );
  let queued = [];
  const queue = (name, ...values) => queued.push([name, values]) && stage[name](...values);
  const place = () => [below(30) - 5, below(20) - 5];
  const calls = [
    () => stage.resize(...Object.values(size())),
    () => Object.assign(stage, { virtual: pick([null, size()]) }),
    () => Object.assign(stage, { background: color() }),
    () => queue('fillRect', ...place(), below(30), below(20), color(), below(3)),
    () => queue('line', ...place(), ...place(), color(), below(3)),
    () => queue('text', 'A♥', ...place(), color(), { outline: color(), order: below(3) }),
    () => queue('draw', image(), ...place(), { opacity: pick([1, 0.5]), order: below(3) }),
    () => queue('draw', image(), 0, 0, { width: 48, height: 30, order: -1 }),
    () => queue('text', 'ab ba', ...place(), color(), { font: pick(fonts), wrap: below(20), outline: color() }),
    () => queue('draw', image(), ...place(), { rotation: below(7), blend: pick(['add', 'multiply']), mask: image() }),
    () => Object.assign(stage, { palette: pick([null, null, null, [color(255), color(), color(), color()]]) }),
    () => Object.assign(stage, { dither: pick([true, false]) }),
    () => queue('draw', changing, ...place()),
    () => changing.data.fill(below(256)),
    () => below(8) === 0 && stage.draw(huge, 99, 99),
    () => assert.throws(() => stage.text('A', 0, 0, color(), { align: 'top' })),
  ];
  play(dice, stage, calls, () => {
    const { width, height, virtual, background, palette, dither } = stage;
    const fresh = new Stage({ width, height, virtual, background, palette, dither });
    for (const [name, values] of queued)
      fresh[name](...values.map((each) => (each === changing ? first : still(each))));
    queued = [];
    return fresh;
  });
});

test("a Stage over a renderer's frame", () => {
  const dice = diceOf(SEED);
  const { below, color, image, pick, still } = dice;
  const floor = new Mode7({ width: 33, height: 20, map: image() });
  const stage = new Stage({ width: 33, height: 20 });
  let queued = [];
  const queue = (...call) => queued.push(call);
  const place = () => [below(30) - 5, below(20) - 5];
  const calls = [
    ...viewOf(floor, dice, 16).calls,
    () => Object.assign(floor, { sky: color(255) }),
    () => Object.assign(stage, { background: pick(['transparent', color()]) }),
    () => Object.assign(stage, { palette: pick([null, null, null, [color(255), color(255)]]) }),
    () => queue('fillRect', ...place(), below(30), below(9), color()),
    () => queue('text', 'A', ...place(), color()),
    () => queue('draw', floor, ...pick([[0, 0], place()])),
    (sprite = image()) => Array.from({ length: 3 }, () => queue('draw', sprite, ...place())),
  ];
  play(dice, stage, calls, () => {
    const { width, height } = floor;
    stage.resize(width, height);
    const fresh = new Stage({ width, height, background: stage.background, palette: stage.palette });
    if (below(8) > 0) floor.render();
    for (const [name, ...values] of [['draw', floor], ...queued]) {
      stage[name](...values);
      // With options, each picture is drawn by itself and in full.
      if (name === 'draw') fresh.draw(still(values[0]), values[1], values[2], { order: 0, flash: [1, 1, 1, 0] });
      else fresh[name](...values);
    }
    queued = [];
    return fresh;
  });
});
