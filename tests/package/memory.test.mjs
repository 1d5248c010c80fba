// Views of wasm memory, its growth and its end, and what a frame costs.
import assert from 'node:assert/strict';
import { test as asyncTest } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { fontFromGrid, init, Mode7, PaletteCycle, Raycaster, Stage, Texture } from 'retroraster';
import { ink, letters, levelOf, paint, read, rendered, stripOf, test } from '../support/frames.mjs';
import { fresh } from '../support/fresh.mjs';

// 128 MiB, so that the memory can be used up quickly.
setFlagsFromString('--wasm-max-mem-pages=2048');
setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const SIZE = { width: 32, height: 20 };
const IMAGE = letters('ab', 'c.');
const IN_FONT = { font: fontFromGrid(IMAGE, { width: 2, height: 2, characters: '가' }), wrap: 3 };
const LOOK = {
  region: { crop: { x: 0, y: 0, width: 2, height: 1 }, pivot: { x: 1, y: 1 } },
  rotation: 1,
  tint: '#f80',
  mask: IMAGE,
};

/** One of each renderer, with everything on, and `step`, which plays a frame. */
function gameOf({ Mode7, PaletteCycle, Raycaster, Stage }, spriteCount) {
  const cycle = new PaletteCycle(stripOf('abc', [{ low: 0, high: 2, rate: 9, mode: 'sine' }]));
  const world = { ...SIZE, fog: { color: 0, near: 1, far: 99 }, sky: { gradient: [0, 1], layers: [{ image: IMAGE }] } };
  const scanline = (row, matrix) => {
    matrix.scrollX += row / 3;
  };
  const floor = new Mode7({ ...world, map: cycle, filter: 'smooth', scanline });
  const legend = { D: { door: cycle }, G: { thin: IMAGE, light: 0.5 } };
  const maze = new Raycaster({ ...world, level: levelOf(['E0GD1'], legend, { floor, ceiling: null }) });
  const stage = new Stage({ ...SIZE, virtual: { width: 50, height: 30 } });
  const sprites = Array.from({ length: spriteCount }, (_, at) =>
    (at % 2 ? floor : maze).sprites.add({ image: IMAGE, x: 2 + at, directions: 2, frames: 2 }),
  );
  const step = () => {
    for (let at = 0; at < sprites.length; at++) {
      sprites[at].x += 0.001;
      sprites[at].angle += 0.1;
      sprites[at].frame = (sprites[at].frame + 0.1) % 2;
    }
    for (let at = 0; at < sprites.length; at += 10) {
      stage.draw(maze, at, 1);
      stage.fillRect(at, 1, 2, 2, '#ffffff80');
      stage.text('GO', at, 1, 0xffffff);
      stage.text('가 가', at, 1, 0xffffff, IN_FONT);
      stage.draw(IMAGE, at, 1, LOOK);
    }
    cycle.advance(0.016);
    cycle.render();
    floor.render();
    maze.render();
    stage.render();
  };
  return { renderers: [cycle, floor, maze, stage], step };
}

await init();
const LIBRARY = { Mode7, PaletteCycle, Raycaster, Stage };

test('pixels and data are the same bytes, and a snapshot is a copy', () => {
  const stage = new Stage({ width: 1, height: 1, background: '#11223344' });
  const [pixels, snapshot] = [stage.render(), stage.snapshot()];
  assert.equal(pixels, stage.pixels);
  assert.deepEqual(
    [pixels[0], stage.data.buffer, stage.data.byteOffset],
    [0x44332211, pixels.buffer, pixels.byteOffset],
  );
  stage.free();
  assert.deepEqual(snapshot, { width: 1, height: 1, data: Uint8ClampedArray.of(0x11, 0x22, 0x33, 0x44) });
  assert.throws(() => new Texture(snapshot).imageData, /no ImageData here/);
});

asyncTest('when the memory grows, old views empty and everything goes on', async (t) => {
  const library = await fresh(t);
  const [game, twin] = [gameOf(library, 10), gameOf(LIBRARY, 10)];
  const looks = ({ renderers }) => [
    renderers[0].shownPalette,
    ...renderers.flatMap(({ pixels, data }) => [pixels, data]),
  ];
  for (let frame = 0; frame < 3; frame++) {
    const old = looks(game);
    library.spy.memory.grow(1);
    assert.ok(old.every(({ length }) => length === 0));
    assert.deepEqual(looks(game), looks(twin));
    library.spy.memory.grow(1);
    for (const { step } of [game, twin]) step();
    assert.deepEqual(game.renderers[2].project(3, 1), twin.renderers[2].project(3, 1));
  }
});

asyncTest('an input that lies in wasm memory is read before the memory grows', async (t) => {
  const size = { width: 1, height: 1 };
  const large = paint(512, 512, () => ink('a'));
  const uses = {
    texture: ({ Texture }, image) => new Texture(image).snapshot(),
    map: ({ Mode7 }, map) => new Mode7({ ...size, map, outside: 'wrap' }),
    level: ({ Raycaster }, wall) =>
      new Raycaster({ ...size, level: levelOf(['E1'], { 1: { wall } }, { floor: large }) }),
    sky: ({ Mode7 }, image) =>
      new Mode7({
        ...size,
        map: large,
        camera: { horizon: 0.51 },
        sky: { gradient: [0], layers: [{ image: large }, { image }] },
      }),
    tile: ({ Mode7 }, tile) => new Mode7({ ...size, map: large, camera: { x: 999 }, outside: { tile } }),
    indices: ({ PaletteCycle }, { data }) => {
      const palette = paint(256, 1, () => ink('a')).data;
      return new PaletteCycle({ width: 1024, height: 1024, indices: data, palette, ranges: [] });
    },
    sprite({ Mode7 }, image) {
      const floor = new Mode7({ ...size, map: letters('-') });
      return floor.sprites.add({ image, x: 9, height: 99 }) && floor;
    },
    stage({ Stage }, image) {
      const stage = new Stage(size);
      stage.draw(image);
      return stage;
    },
  };
  for (const [name, use] of Object.entries(uses)) {
    const library = await fresh(t);
    const { width, height, data } = new library.Texture(large);
    const made = use(library, { width, height, data });
    made.render?.();
    assert.deepEqual([data.length, [...made.data.subarray(0, 4)]], [0, ink('a')], name);
  }
});

asyncTest(
  'a frame of 1,000 moving sprites makes no more calls into wasm than one of 10, and takes no memory',
  async (t) => {
    const library = await fresh(t);
    const [few, many] = [10, 1000].map((count) => {
      const { step, renderers } = gameOf(library, count);
      step();
      const [views, before] = [renderers.map(({ pixels }) => pixels), library.spy.calls];
      for (let frame = 0; frame < 50; frame++) step();
      assert.ok(renderers.every(({ pixels }, at) => pixels === views[at]));
      return (library.spy.calls - before) / 50;
    });
    assert.ok(few > 0 && few < 10);
    assert.equal(many, few);
  },
);

asyncTest('once compiled, such a frame makes next to no garbage', { timeout: 120_000 }, async (t) => {
  const { step } = gameOf(LIBRARY, 1000);
  const used = () => getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space').space_used_size;
  let bytes = Infinity;
  // The engine boxes every fraction until it has optimised the code, which takes as long as it takes.
  for (let round = 0; round < 300 && !(bytes >= 0 && bytes < 1500); round++) {
    for (let frame = 0; frame < 50; frame++) step();
    await sleep(1);
    collectGarbage({ type: 'minor' });
    const before = used();
    for (let frame = 0; frame < 20; frame++) step();
    bytes = (used() - before) / 20;
  }
  t.diagnostic(`${Math.round(bytes)} bytes a frame`);
  assert.ok(bytes >= 0 && bytes < 1500);
});

asyncTest('free() gives all back, and so does a constructor that throws', async (t) => {
  const library = await fresh(t);
  const map = paint(128, 128, () => ink('a'));
  const sizes = [20, 300].map((rounds) => {
    for (let round = 0; round < rounds; round++) {
      const { renderers, step } = gameOf(library, 10);
      const [, floor, maze] = renderers;
      const split = floor.split(SIZE);
      floor.sprites.add({ image: map });
      maze.level = levelOf(['E2'], { 2: { sprite: map } });
      step();
      for (const renderer of [...renderers, split]) renderer.free();
      assert.throws(() => new library.Mode7({ ...SIZE, map, filter: 'none' }));
      assert.throws(() => new library.Raycaster({ ...SIZE, level: levelOf(['?'], {}, { floor: map }) }));
    }
    return library.spy.memory.buffer.byteLength;
  });
  assert.ok(sizes[1] - sizes[0] <= 1 << 17, `${sizes}`);
});

asyncTest('what is never freed is collected, but not while you hold its pixels', { timeout: 120_000 }, async (t) => {
  const { Stage } = await fresh(t);
  const make = (letter) => new Stage({ width: 1024, height: 1024, background: ink(letter) }).render();
  const tryToMake = () => {
    try {
      return make('b').length > 0;
    } catch {
      return false;
    }
  };
  while (tryToMake());
  const collect = () => collectGarbage() ?? sleep(5);
  while (!tryToMake()) await collect();

  // The memory has stopped growing, so this view stays whole.
  const kept = make('a');
  for (let round = 0; round < 5; round++) await collect();
  while (tryToMake());
  assert.ok(kept.length > 0 && kept.every((pixel) => pixel === 0xff000061));
});

asyncTest('nor while you hold its shownPalette', { timeout: 120_000 }, async (t) => {
  const { PaletteCycle, Texture, spy } = await fresh(t);
  const other = paint(8, 8, () => ink('!'));
  // Room for all that follows, so that the memory does not grow and empty the view.
  new Texture(paint(1024, 1024, () => ink('!'))).free();
  let isCollected = false;
  const registry = new FinalizationRegistry(() => {
    isCollected = true;
  });
  const shown = (() => {
    registry.register(new PaletteCycle(stripOf('xyz')));
    return new PaletteCycle(stripOf('abc')).shownPalette;
  })();
  for (let round = 0; round < 5 || !isCollected; round++) await (collectGarbage() ?? sleep(5));
  const others = Array.from({ length: 2000 }, () => new Texture(other));
  assert.deepEqual([shown, shown.buffer, others.length], [letters('abc').data, spy.memory.buffer, 2000]);
});

asyncTest('textures can take nearly all of the memory', async (t) => {
  const { Texture } = await fresh(t);
  const [bitmap, textures] = [paint(256, 256, () => ink('a')), []];
  assert.throws(() => {
    for (;;) textures.push(new Texture(bitmap));
  }, /^RangeError: out of memory/);
  assert.ok(textures.length > 500, `${textures.length} of at most 512`);
});

asyncTest('running out of memory is a RangeError, and all stays usable', async (t) => {
  const { Mode7, PaletteCycle, Raycaster, Stage, Texture } = await fresh(t);
  const [small, huge] = [
    { width: 1, height: 1 },
    { width: 8192, height: 8192 },
  ];
  const bitmap = { ...huge, data: new Uint8Array(8192 * 8192 * 4) };
  const floor = new Mode7({ ...small, map: letters('a'), outside: 'wrap' });
  const maze = new Raycaster({ ...small, level: levelOf(['E1']) });
  const stage = new Stage({ ...small, background: ink('s') });
  for (const call of [
    () => new Texture(bitmap),
    () => new Mode7({ ...huge, map: IMAGE }),
    () => new Raycaster({ ...huge, level: maze.level }),
    () => new PaletteCycle({ ...stripOf('a'), width: 8192, height: 4096, indices: new Uint8Array(8192 * 4096) }),
    () => new Stage(huge),
    () => floor.split(huge),
    () => floor.sprites.add({ image: bitmap }),
    () => Object.assign(floor, { map: bitmap }),
    () => Object.assign(maze, { level: levelOf(['E'], {}, { floor: bitmap }) }),
    () => Object.assign(stage, { virtual: huge }),
    () => stage.draw(bitmap),
    ...[floor, maze, stage].map((renderer) => () => renderer.resize(8192, 8192)),
  ]) {
    assert.throws(call, /^RangeError: out of memory/, String(call));
  }
  assert.deepEqual([floor, maze, stage].flatMap(rendered), ['a', '#', 's']);
  assert.deepEqual(read(new Texture(IMAGE)), ['ab', 'c.']);
});
