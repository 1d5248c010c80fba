import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, PaletteCycle, paletteAt } from 'retroraster';
import { flow, mergeColors, PaletteFullError, quantize } from 'retroraster/paint';
import { importPageSource } from '../../scripts/page-source.mjs';
import { seeded } from '../support/formats/faults.mjs';

await init();
const { drawGlade } = await importPageSource('art/glade.ts');
const PRESETS = ['waterfall', 'ripples', 'fire', 'rain', 'snow', 'glitter'];
const SIDE = 160;

const eachPixel = (width, height, value) =>
  Array.from({ length: width * height }, (_, at) => value(at % width, Math.floor(at / width)));
const bitmapOf = (width, height, color) => ({
  width,
  height,
  data: Uint8Array.from(eachPixel(width, height, color).flat()),
});
const maskOf = ({ width, height }, isIn) => Uint8Array.from(eachPixel(width, height, isIn));
const colorsOf = ({ indices, palette }) =>
  [...indices].flatMap((entry) => [...palette.subarray(entry * 4, entry * 4 + 4)]);
const meanSquare = (one, other) => one.reduce((sum, value, at) => sum + (value - other[at]) ** 2, 0) / one.length;
const along = (...pairs) => ({ path: pairs.map(([x, y]) => ({ x, y })) });
const DOWN = along([0, 0], [0, 1]);

function frameAt(picture, time) {
  const cycle = Object.assign(new PaletteCycle(picture), { time });
  const pixels = cycle.render().slice();
  cycle.free();
  return pixels;
}

const GLOW = bitmapOf(SIDE, SIDE, (x, y) => [x, y + 40, Math.round(255 - Math.hypot(x - 50, y - 90)), 255]);
const FLAT = await quantize(bitmapOf(SIDE, SIDE, () => [60, 110, 170, 255]));
const EVERYWHERE = maskOf(FLAT, () => 1);

/** The heading in which the pattern round a place has moved after one step, by matching one frame against the next. */
function headingAt(picture, [left, top], reach) {
  const { rate } = picture.ranges[0];
  const [before, after] = [0.5, 1.5].map((steps) => frameAt(picture, steps / rate));
  const green = (pixels, x, y) => (pixels[y * SIDE + x] >> 8) & 255;
  const shifts = eachPixel(2 * reach + 1, 2 * reach + 1, (x, y) => [x - reach, y - reach]).map(([dx, dy]) => {
    const errors = eachPixel(
      40,
      40,
      (x, y) => green(before, left + x - 20, top + y - 20) - green(after, left + x - 20 + dx, top + y - 20 + dy),
    );
    return {
      heading: Math.atan2(dy, dx),
      length: Math.hypot(dx, dy),
      error: errors.reduce((sum, each) => sum + each * each, 0),
    };
  });
  const best = shifts.reduce((one, other) => (other.error < one.error ? other : one));
  assert.ok(best.length > 0, 'it stands still');
  return best.heading;
}

function assertHeading(heading, [x, y], what) {
  assert.ok(Math.cos(heading - Math.atan2(y, x)) > 0.85, `${what} moves toward ${heading}, not along ${x}, ${y}`);
}

test('a flow moves along its arrow, whichever way that points', async () => {
  for (const preset of PRESETS.slice(0, 5)) {
    for (const arrow of [
      [0, 1],
      [-1, 0],
      [0.6, -0.8],
    ]) {
      const picture = await flow(FLAT, {
        mask: EVERYWHERE,
        preset,
        direction: along([0, 0], arrow),
        streak: preset === 'ripples' ? 2 : 1,
      });
      assertHeading(headingAt(picture, [80, 80], preset === 'rain' ? 9 : 4), arrow, preset);
    }
  }
});

test('it follows a curve round its bend, and spreads from a point', async () => {
  const bend = await flow(FLAT, { mask: EVERYWHERE, direction: along([0, 30], [100, 30], [130, 60], [130, 160]) });
  assertHeading(headingAt(bend, [40, 30], 4), [1, 0], 'the first leg');
  assertHeading(headingAt(bend, [130, 125], 4), [0, 1], 'the last leg');
  const spring = await flow(FLAT, { mask: EVERYWHERE, direction: { from: { x: 80, y: 80 } } });
  for (const [x, y] of [
    [1, 0],
    [-1, 0],
    [0, 1],
  ])
    assertHeading(headingAt(spring, [80 + x * 52, 80 + y * 52], 4), [x, y], 'a spring');
});

test('nothing outside the mask ever changes, though it shares its colours, and standing still it looks like the painting', async () => {
  const glade = drawGlade();
  const mask = maskOf(glade, (x, y) => Math.abs(x - 93) < 16 && y > 46 && y < 140);
  const still = frameAt(glade, 0);
  for (const preset of PRESETS) {
    const picture = await flow(glade, { mask, preset, direction: DOWN });
    assert.ok(picture.indices.every((entry, at) => mask[at] || entry === glade.indices[at]));
    const frames = [0, 0.13, 0.4, 7.7].map((time) => frameAt(picture, time));
    for (const frame of frames) assert.ok(frame.every((pixel, at) => mask[at] || pixel === still[at]));
    assert.notDeepEqual(frames[0], frames[2]);
    // The mean of each block of 8 by 8 is its light and dark.
    const blocks = (pixels) =>
      eachPixel(
        3,
        11,
        (column, row) =>
          eachPixel(8, 8, (x, y) => (pixels[(48 + row * 8 + y) * 320 + 80 + column * 8 + x] >> 8) & 255).reduce(
            (sum, each) => sum + each,
          ) / 64,
      );
    assert.ok(meanSquare(blocks(frames[0]), blocks(still)) < (preset === 'fire' ? 16 : 9) ** 2, preset);
  }
});

test('the seed, the streak and the roughness each make their own pattern, and the same every time', async () => {
  const indices = async (options) => (await flow(FLAT, { mask: EVERYWHERE, direction: DOWN, ...options })).indices;
  assert.deepEqual(await indices({ seed: 5 }), await indices({ seed: 5 }));
  assert.notDeepEqual(await indices({ seed: 5 }), await indices({ seed: 6 }));
  const edges = (all) => all.filter((entry, at) => entry !== all[at + SIDE]).length;
  const [even, long] = [await indices({ roughness: 0 }), await indices({ roughness: 0, streak: 2 })];
  assert.equal(new Set(even.subarray(0, SIDE)).size, 1);
  assert.ok(Math.abs(edges(even) / edges(long) - 2) < 0.1);
});

test('a full palette says so, and merging the closest colours makes room without touching a range', async () => {
  const full = { ...(await quantize(GLOW)), ranges: [{ low: 100, high: 103, rate: 2, mode: 'sine' }] };
  const options = { mask: maskOf(full, (x) => x < 40), direction: DOWN };
  const error = await flow(full, options).catch((thrown) => thrown);
  assert.ok(error instanceof PaletteFullError);
  assert.deepEqual([error.needed, error.free < 8, /palette is full/.test(error.message)], [48, true, true]);
  const merged = await mergeColors(full, { free: error.needed });
  assert.equal(merged.palette.length / 4, 256 - 48);
  for (const time of [0, 0.7]) {
    const [before, after] = [full, merged].map((picture) => new Uint8Array(frameAt(picture, time).buffer));
    assert.ok(meanSquare(before, after) < 8);
  }
  assert.equal((await flow(merged, options)).ranges.length, 7);
});

test('hours blend round the clock, a flow follows them, and a merge keeps apart what differs at night', async () => {
  const grey = (...levels) => Uint8Array.from(levels.flatMap((level) => [level, level, level, 255]));
  const hours = [
    { hour: 6, palette: grey(100, 101, 140) },
    { hour: 22, palette: grey(20, 251, 24) },
  ];
  const picture = {
    width: 3,
    height: 1,
    indices: Uint8Array.of(0, 1, 2),
    palette: hours[0].palette,
    ranges: [],
    hours,
  };
  assert.deepEqual(
    [6, 14, 22, 24, 2, -22].map((hour) => paletteAt(picture, hour)[0]),
    [100, 60, 20, 40, 60, 60],
  );
  assert.deepEqual([...(await mergeColors(picture, { free: 254 })).indices], [0, 1, 0]);
  const flowed = await flow(picture, { mask: Uint8Array.of(1, 0, 0), direction: DOWN, strength: 0 });
  assert.equal(paletteAt(flowed, 22)[flowed.indices[0] * 4], 20);
});

test('quantize keeps few colours exactly, keeps alpha, and errs less with more colours', async () => {
  const few = bitmapOf(16, 16, (x, y) => [x * 3, y, 7, 255 - (y % 4) * 70]);
  assert.deepEqual(colorsOf(await quantize(few)), [...few.data]);
  const veiled = {
    ...GLOW,
    data: GLOW.data.map((value, at) => (at % 4 === 3 ? [255, 255, 0, 100][(at >> 8) % 4] : value)),
  };
  const alphas = (data) => [...data].filter((_, at) => at % 4 === 3);
  assert.deepEqual(alphas(colorsOf(await quantize(veiled, { colors: 40 }))), alphas(veiled.data));
  // The limits are ImageMagick 6's errors on this picture, with `+dither -colors`.
  for (const [colors, most] of [
    [2, 903],
    [16, 145],
    [128, 17.5],
  ]) {
    const picture = await quantize(GLOW, { colors });
    assert.equal(picture.palette.length / 4, colors);
    assert.ok(meanSquare(colorsOf(picture), GLOW.data) < most, `${colors} colours`);
  }
  const greys = bitmapOf(256, 8, (x) => [x, x, x, 255]);
  assert.ok(meanSquare(colorsOf(await quantize(greys, { colors: 128 })), greys.data) < 0.6);
  const changes = async (dither) =>
    (await quantize(greys, { colors: 4, dither })).indices.filter((entry, at, all) => entry !== all[at + 1]).length;
  assert.deepEqual([await changes(false), (await changes(true)) > 400], [32, true]);
});

test('long work reports progress, and can be stopped', async () => {
  const large = {
    width: 1500,
    height: 1000,
    data: new Uint8Array(6e6).map((_, at) => (at % 4 === 3 ? 255 : at * 7 + (at >> 11))),
  };
  const fractions = [];
  await quantize(large, { onProgress: (fraction) => fractions.push(fraction) });
  assert.deepEqual([fractions.length > 1, fractions.at(-1)], [true, 1]);
  await assert.rejects(flow(FLAT, { mask: EVERYWHERE, direction: DOWN, signal: AbortSignal.abort() }), {
    name: 'AbortError',
  });
});

test('any picture, mask and direction gives a picture that plays', async () => {
  const random = seeded(3);
  for (let round = 0; round < 150; round++) {
    const [width, height] = [1 + random(24), 1 + random(24)];
    const alpha = [() => 0, () => 255, () => random(256)][random(3)];
    const picture = await quantize(
      bitmapOf(width, height, () => [random(256), random(9), random(256), alpha()]),
      { colors: 2 + random(200), dither: random(2) === 0 },
    );
    const place = () => ({ x: (random(21) - 10) * 10 ** random(5), y: random(30) / 7 });
    const direction = random(3)
      ? { path: [...DOWN.path, ...Array.from({ length: random(70) }, place)] }
      : { from: place() };
    const share = random(4);
    const mask = maskOf(picture, () => random(3) < share);
    const flowed = await flow(picture, {
      mask,
      direction,
      preset: PRESETS[random(6)],
      streak: 0.25,
      strength: random(5),
      roughness: 1,
    });
    assert.equal(
      frameAt(await mergeColors(flowed, { free: random(256 - 8 * flowed.ranges.length) }), 1).length,
      width * height,
    );
  }
});

test('a wrong argument is named', async () => {
  const flowWith = (options) => () => flow(FLAT, { mask: EVERYWHERE, direction: DOWN, ...options });
  for (const [call, name, message] of [
    [() => quantize(GLOW, { colors: 1 }), 'RangeError', /colors/],
    [() => quantize({ ...GLOW, width: 3 }), 'RangeError', /data/],
    [() => quantize(GLOW, { colours: 9 }), 'TypeError', /colours/],
    [flowWith({ mask: new Uint8Array(3) }), 'RangeError', /mask/],
    [flowWith({ direction: undefined }), 'TypeError', /direction/],
    [flowWith({ direction: along([1, 1], [1, 1]) }), 'RangeError', /different points/],
    [flowWith({ direction: along([0, 0], [1e300, 1]) }), 'RangeError', /direction/],
    [flowWith({ preset: 'lava' }), 'RangeError', /preset/],
    [flowWith({ streak: 0 }), 'RangeError', /streak/],
    [
      () => mergeColors({ ...FLAT, hours: [{ hour: 25, palette: FLAT.palette }] }, { free: 1 }),
      'RangeError',
      /hours\[0\]\.hour/,
    ],
  ]) {
    await assert.rejects(call, { name, message });
  }
});
