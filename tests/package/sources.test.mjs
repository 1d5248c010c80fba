// Bitmaps, textures and renderers as sources, in every place that takes one.
import assert from 'node:assert/strict';
import { runInNewContext } from 'node:vm';
import { init, Mode7, PaletteCycle, Raycaster, Stage, Texture } from 'retroraster';
import { colorAt, ink, letters, levelOf, read, rendered, stripOf, test } from '../support/frames.mjs';

await init();

const ONE_PIXEL = { width: 1, height: 1 };
const floorOf = (camera) => new Mode7({ ...ONE_PIXEL, map: letters('-'), camera });
const mazeOf = (camera) => new Raycaster({ ...ONE_PIXEL, level: levelOf(['E']), camera });
const inLegend = (field) => [
  mazeOf,
  (maze, image) => Object.assign(maze, { level: levelOf(['01', 'EX', '01'], { X: { [field]: image } }) }),
];
const inLevel = (field, horizon) => [
  () => mazeOf({ horizon }),
  (maze, image) => Object.assign(maze, { level: levelOf(['E'], {}, { [field]: image }) }),
];

/** For each place: a renderer of one pixel, and how to give it a source that fills the pixel. */
const PLACES = {
  map: [floorOf, (floor, map) => Object.assign(floor, { map, outside: 'wrap' })],
  'outside.tile': [floorOf, (floor, tile) => Object.assign(floor, { outside: { tile } })],
  'sky.layers[0].image': [
    () => floorOf({ horizon: 0.51 }),
    (floor, image) => Object.assign(floor, { sky: { gradient: [0], layers: [{ image }] } }),
  ],
  'sprite.image': [floorOf, (floor, image) => floor.sprites.add({ image, x: 9, height: 99 })],
  'level.legend["X"].wall': inLegend('wall'),
  'level.legend["X"].door': inLegend('door'),
  'level.legend["X"].thin': inLegend('thin'),
  'level.legend["X"].sprite': inLegend('sprite'),
  'level.floor': inLevel('floor', 0),
  'level.ceiling': inLevel('ceiling', 1),
};

for (const [place, [make, give]] of Object.entries(PLACES)) {
  function showing(source) {
    const view = make();
    give(view, source);
    return () => rendered(view)[0];
  }

  test(`${place}: a bitmap is copied once, and a texture stays live`, () => {
    const bitmap = letters('a');
    const texture = new Texture(bitmap);
    const [copied, live] = [showing(bitmap), showing(texture)];
    bitmap.data.set(ink('b'));
    assert.equal(copied() + live(), 'aa');
    texture.fillRect(0, 0, 1, 1, ink('c'));
    assert.equal(copied() + live(), 'ac');
  });

  test(`${place}: a renderer shows its last frame, through a resize and after its free()`, () => {
    const stage = new Stage({ ...ONE_PIXEL, background: ink('a') });
    stage.render();
    const shown = showing(stage);
    stage.background = ink('b');
    assert.equal(shown(), 'a');
    stage.resize(300, 200);
    stage.render();
    assert.equal(shown(), 'b');
    stage.free();
    new Stage({ width: 300, height: 200, background: ink('!') }).render();
    assert.equal(shown(), 'b');
    assert.throws(() => showing(stage), /after free/);
  });

  test(`${place}: a renderer cannot be its own source, or its split's`, () => {
    const view = make();
    const before = [...view.render()];
    for (const own of [view, view.split(ONE_PIXEL)]) {
      const isNamed = ({ name, message }) =>
        name === 'TypeError' && message.startsWith(place) && /own source/.test(message);
      assert.throws(() => give(view, own), isNamed);
    }
    assert.deepEqual([...view.render()], before);
  });
}

test('each renderer can be the source of the next', () => {
  const cycle = new PaletteCycle({ ...stripOf('ab', [{ low: 0, high: 1, rate: 1 }]), indices: new Uint8Array(2) });
  const floor = new Mode7({ ...ONE_PIXEL, map: cycle, outside: 'wrap' });
  const maze = new Raycaster({ ...ONE_PIXEL, level: levelOf(['E1'], { 1: { wall: floor } }) });
  const stage = new Stage(ONE_PIXEL);
  const frames = [0, 1].map((time) => {
    cycle.time = time;
    stage.draw(maze);
    return [cycle, floor, maze, stage].map((renderer) => rendered(renderer)[0]).at(-1);
  });
  assert.deepEqual(frames, ['a', 'b']);
});

test("two renderers may show each other: each sees the other's last frame", () => {
  const options = { width: 3, height: 1, map: letters('abc'), outside: 'wrap', affine: { scrollX: 1 } };
  const first = new Mode7(options);
  first.render();
  const second = new Mode7({ ...options, map: first });
  first.map = second;
  assert.deepEqual([second, first, second].flatMap(rendered), ['cab', 'abc', 'bca']);
});

test("a split's frame can be a wall of its own world by way of a texture", () => {
  const monitor = new Texture(letters('-'));
  const maze = new Raycaster({ ...ONE_PIXEL, level: levelOf(['1EM'], { M: { wall: monitor } }) });
  const behind = maze.split({ ...ONE_PIXEL, camera: { angle: Math.PI } });
  behind.render();
  monitor.draw(behind);
  assert.deepEqual(rendered(maze), ['#']);
});

test('a live sheet that shrinks below one texel a cell shows nothing', () => {
  const [floor, sheet] = [floorOf(), new Stage({ width: 8, height: 8, background: ink('s') })];
  floor.outside = ink('-');
  floor.sprites.add({ image: sheet, x: 9, height: 99, directions: 8, frames: 8, frame: 7 });
  assert.deepEqual(
    [sheet, floor].map((renderer) => rendered(renderer)[0]),
    ['ssssssss', 's'],
  );
  sheet.resize(3, 3);
  assert.deepEqual(
    [sheet, floor].map((renderer) => rendered(renderer)[0]),
    ['sss', '-'],
  );
});

test("a bitmap's data may be a Buffer, lie at any offset, or come from another realm", () => {
  const bytes = [...letters('ab').data];
  for (const data of [Buffer.from([0, ...bytes]).subarray(1), runInNewContext('Uint8Array.from(bytes)', { bytes })]) {
    assert.deepEqual(read(new Texture({ width: 2, height: 1, data })), ['ab']);
  }
});

test('Texture.get gives the texel that holds a point, or null', () => {
  const texture = new Texture(letters('ab', 'c.'));
  assert.deepEqual([texture.get(1.9, 0.9), texture.get(0, 1), texture.get(1, 1)], [ink('b'), ink('c'), [0, 0, 0, 0]]);
  assert.deepEqual([texture.get(-0.1, 0), texture.get(2, 0), texture.get(0, 2)], [null, null, null]);
});

test('Texture.draw, fillRect and clearRect are clipped, and blend source-over', () => {
  const texture = new Texture(letters('----', '----', '----'));
  texture.draw(letters('ab', 'c.'), 2.9, -1);
  texture.fillRect(-5, 1.5, 7, 1e9, ink('f'));
  texture.clearRect(1, 2, 2, 1);
  texture.fillRect(0, 0, 0, 9, 0);
  assert.deepEqual(read(texture), ['--c-', 'ff--', 'f..-']);
  texture.draw(texture, 1, 1);
  assert.deepEqual(read(texture), ['--c-', 'f--c', 'fff-']);
  texture.fillRect(0, 0, 1, 1, '#f00');
  texture.fillRect(0, 0, 1, 1, '#0000ff80');
  assert.deepEqual(texture.get(0, 0), [127, 0, 128, 255]);
});

test("a write to a texture's pixels shows, even one that makes it see-through", () => {
  const [texture, stage] = [new Texture(letters('ab')), new Stage({ width: 2, height: 1, background: ink('-') })];
  texture.pixels[0] = 0;
  stage.draw(texture);
  assert.deepEqual(rendered(stage), ['-b']);
});

test('every form of colour gives its pixel', () => {
  const stage = new Stage(ONE_PIXEL);
  for (const [background, expected] of [
    [0x12abef, [0x12, 0xab, 0xef, 255]],
    ['#1aF', [0x11, 0xaa, 0xff, 255]],
    ['#1af8', [0x11, 0xaa, 0xff, 0x88]],
    ['#12ABef', [0x12, 0xab, 0xef, 255]],
    ['#12abef80', [0x12, 0xab, 0xef, 0x80]],
    ['transparent', [0, 0, 0, 0]],
    [
      [1, 2.4, 2.5],
      [1, 2, 3, 255],
    ],
    [
      [1, 2, 3, 4],
      [1, 2, 3, 4],
    ],
  ]) {
    Object.assign(stage, { background }).render();
    assert.deepEqual(colorAt(stage, 0, 0), expected);
  }
});
