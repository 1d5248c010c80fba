import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { decodeBitmap, decodeIndexed, encodeBmp, encodeGif, encodePng, planLoop } from 'retroraster/formats';
import { seeded } from '../support/formats/faults.mjs';
import { pngChunk, ramp, rangeRecord } from '../support/formats/files.mjs';
import { playGif } from '../support/formats/play-gif.mjs';

const random = seeded(7);
const noise = (length, limit) => Uint8Array.from({ length }, () => random(limit));
const paletteOf = (count) => Uint8Array.from(ramp(count).flatMap((rgb) => [...rgb, 255]));

/** One pixel of each entry. An entry's red channel is its index. */
const strip = (count, ranges) => ({
  width: count,
  height: 1,
  indices: Uint8Array.from(Array(count).keys()),
  palette: paletteOf(count),
  ranges,
});

async function play(picture, options) {
  const warnings = [];
  const gif = playGif(await encodeGif(picture, { onWarning: (warning) => warnings.push(warning), ...options }));
  const delays = gif.frames.map(({ delay }) => delay);
  const entries = gif.frames.map(({ pixels }) => pixels.map((pixel) => (pixel === null ? '.' : pixel >> 16)).join(''));
  return { ...gif, delays, entries, hundredths: delays.reduce((sum, delay) => sum + delay), warnings };
}

test('a bitmap reads back the same from PNG and BMP, opaque or not', async () => {
  for (const alpha of [(value) => value, () => 255]) {
    const data = Uint8ClampedArray.from(noise(5 * 3 * 4, 256), (value, place) =>
      place % 4 === 3 ? alpha(value) : value,
    );
    const bitmap = { width: 5, height: 3, data };
    const [png, bmp] = [await encodePng(bitmap), await encodeBmp(bitmap)];
    assert.deepEqual([await decodeBitmap(png), await decodeBitmap(bmp)], [bitmap, bitmap]);
    assert.deepEqual([...PNG.sync.read(Buffer.from(png)).data], [...data]);
    assert.equal(bmp[28], alpha(0) ? 24 : 32);
  }
});

test('a picture is copied when the call is made', async () => {
  const bitmap = { width: 1, height: 1, data: Uint8Array.of(1, 2, 3, 4) };
  const writing = encodePng(bitmap);
  bitmap.data.fill(0);
  assert.deepEqual([...(await decodeBitmap(await writing)).data], [1, 2, 3, 4]);
});

const RANGES = [
  { low: 1, high: 3, rate: 15, mode: 'forward' },
  { low: 2, high: 7, rate: 7.5, mode: 'reverse' },
];

test("an indexed picture reads back the same from PNG and GIF, with GrafX2's records", async () => {
  const picture = { width: 7, height: 5, indices: noise(35, 6), palette: paletteOf(8).with(3, 0), ranges: RANGES };
  const [png, gif] = [await encodePng(picture), await encodeGif(picture)];
  assert.deepEqual([await decodeIndexed(png), await decodeIndexed(gif)], [picture, picture]);
  const chunk = Buffer.from(png).indexOf(pngChunk('crNg', rangeRecord(4096, 1, 1, 3), rangeRecord(2048, 3, 2, 7)));
  assert.ok(chunk > 0 && chunk < Buffer.from(png).indexOf('IDAT'));
});

test("GrafX2's chunk has the ranges that move as a forward or reverse span", async () => {
  const ranges = [
    { entries: [1, 2, 3], rate: 15 },
    { low: 0, high: 1, rate: 1, mode: 'pingpong' },
    { entries: [0, 2], rate: 1 },
    { entries: [7, 6, 5, 4, 3, 2], rate: -7.5, mode: 'reverse' },
    { low: 0, high: 1, rate: 121 },
    { low: 0, high: 1, rate: 0 },
    { low: 0, high: 1, rate: (36 * 60) / 16384 },
  ];
  const records = [rangeRecord(4096, 1, 1, 3), rangeRecord(2048, 3, 2, 7), rangeRecord(37, 1, 0, 1)];
  const file = await encodePng(strip(8, ranges), { onWarning: assert.fail });
  assert.ok(Buffer.from(file).includes(pngChunk('crNg', ...records)));
});

test('GIF: a range that turns faster than its frames is slowed until it shows, with a warning', async () => {
  const picture = strip(2, [{ low: 0, high: 1, rate: 100 }]);
  const { entries, delays, warnings } = await play(picture);
  assert.deepEqual([entries, delays, warnings[0].rate], [['01', '10'], [2, 2], 50]);
  const ranges = [{ low: 0, high: 1, rate: 50, mode: 'forward' }];
  assert.deepEqual(await planLoop(picture, { onWarning() {} }), { seconds: 0.04, ranges });
});

test('GIF: one frame a step, for one true period, looping', async () => {
  const { entries, delays, loops, warnings } = await play(strip(5, [{ low: 1, high: 4, rate: 10 }]));
  assert.deepEqual(
    [entries, delays, loops, warnings],
    [['01234', '04123', '03412', '02341'], [10, 10, 10, 10], true, []],
  );
  const there = await play(strip(3, [{ entries: [2, 1, 0], rate: 5, mode: 'pingpong' }]));
  assert.deepEqual([there.entries, there.hundredths], [['012', '120', '201', '120', '012'], 120]);
});

test('GIF: the loop is the common period of the ranges that show', async () => {
  const ranges = [
    { low: 0, high: 1, rate: 4 },
    { low: 2, high: 4, rate: 4 },
    { low: 5, high: 6, rate: 0.77 },
  ];
  const { hundredths, warnings } = await play({ ...strip(5, ranges), palette: paletteOf(7) });
  assert.deepEqual([hundredths, warnings], [150, []]);
});

test('GIF: a period that is too long has its rates nudged, and says to what', async () => {
  const ranges = [
    { low: 0, high: 3, rate: 4 },
    { low: 4, high: 6, rate: 6.3 },
  ];
  const { hundredths, warnings } = await play(strip(7, ranges), { maxSeconds: 1.5 });
  assert.deepEqual([hundredths, warnings.length, warnings[0].code], [100, 1, 'rate-nudged']);
  assert.deepEqual([warnings[0].range, warnings[0].rate], [1, 6]);
  assert.match(warnings[0].message, /6 steps a second, not 6\.3, to close a loop of 1 seconds/);
  const slow = await play(strip(2, [{ low: 0, high: 1, rate: -0.01 }]), { maxSeconds: 2 });
  assert.deepEqual([slow.hundredths, slow.warnings[0].rate], [200, -1]);
});

test('GIF: every frame of random pictures shows the palette of its moment, scaled', async () => {
  for (let round = 0; round < 6; round++) {
    const ranges = Array.from({ length: 1 + random(3) }, () => {
      const low = random(200);
      return { low, high: low + 1 + random(50), rate: 1 + random(20), mode: ['forward', 'reverse'][random(2)] };
    });
    const [picture, scale] = [
      { width: 40, height: 30, indices: noise(1200, 256), palette: paletteOf(256), ranges },
      1 + random(2),
    ];
    const { frames, hundredths, warnings, width } = await play(picture, { scale, maxSeconds: 1 });
    const rates = ranges.map(({ rate }, index) => warnings.find(({ range }) => range === index)?.rate ?? rate);
    const turns = ranges.map(({ low, high }, index) =>
      Math.round((rates[index] * hundredths) / 100 / (high - low + 1)),
    );
    const entriesAt = (moment) =>
      ranges.reduce(
        (before, { low, high, mode }, index) => {
          const count = high - low + 1;
          const shift = Math.floor((moment / hundredths) * turns[index] * count) * (mode === 'reverse' ? -1 : 1);
          return before.map((entry, place) =>
            place < low || place > high ? entry : before[low + ((((place - low - shift) % count) + count) % count)],
          );
        },
        [...Array(256).keys()],
      );
    let start = 0;
    for (const { delay, pixels } of frames) {
      const source = (place) =>
        picture.indices[Math.floor(place / width / scale) * 40 + Math.floor((place % width) / scale)];
      const shows = (entries) => pixels.every((pixel, place) => pixel >> 16 === entries[source(place)]);
      // A step that falls on the very middle of a hundredth may round either way.
      assert.ok(
        [0.4999, 0.5001].some((middle) => shows(entriesAt(start && start + middle))),
        `round ${round} at ${start}`,
      );
      assert.ok(delay >= 2);
      start += delay;
    }
  }
});

test('GIF: a frame that is compressed over several steps is whole', async () => {
  const picture = { width: 200, height: 150, indices: noise(30000, 256), palette: paletteOf(256), ranges: [] };
  const [{ pixels }] = (await play(picture, { scale: 3 })).frames;
  assert.equal(pixels.length, 270000);
  assert.ok(
    pixels.every(
      (pixel, place) => pixel >> 16 === picture.indices[Math.floor(place / 1800) * 200 + Math.floor((place % 600) / 3)],
    ),
  );
});

test('GIF: transparency stays or moves', async () => {
  const clearFirst = (ranges) => play({ ...strip(4, ranges), palette: paletteOf(4).with(3, 0) });
  assert.deepEqual((await clearFirst([{ low: 1, high: 2, rate: 5 }])).entries, ['.123', '.213']);
  assert.deepEqual((await clearFirst([{ low: 0, high: 2, rate: 5 }])).entries, ['.123', '2.13', '12.3']);
});

test('GIF: blending, a whole palette that moves, a still picture, and rates beyond all frames', async () => {
  const twoColors = {
    ...strip(2, [{ low: 0, high: 1, rate: 2 }]),
    palette: Uint8Array.of(0, 0, 0, 255, 200, 0, 0, 255),
  };
  const { frames } = await play(twoColors, { blend: true });
  assert.deepEqual([frames.length, frames[0].pixels[0] >> 16, frames[6].pixels[0] >> 16], [25, 0, 98]);
  const whole = await play(strip(256, [{ low: 0, high: 255, rate: 50 }]));
  assert.deepEqual([whole.frames.length, whole.frames[1].pixels[0] >> 16], [256, 255]);
  assert.deepEqual((await play(strip(2, []))).entries, ['01']);
  for (const rate of [0, 1e-320, 500, 1e308])
    assert.ok((await play(strip(2, [{ low: 0, high: 1, rate }]))).hundredths <= 1000);
});

test('GIF: a long export reports progress, lets other tasks run, and can be stopped', async () => {
  const picture = {
    width: 256,
    height: 256,
    indices: noise(256 * 256, 16),
    palette: paletteOf(16),
    ranges: [{ low: 0, high: 7, rate: 20 }],
  };
  const [fractions, timer] = [[], setInterval(() => fractions.push('task'))];
  await encodeGif(picture, { scale: 12, onProgress: (fraction) => fractions.push(fraction) });
  clearInterval(timer);
  const reports = fractions.filter((fraction) => fraction !== 'task');
  assert.deepEqual([reports, reports.at(-1)], [reports.toSorted((a, b) => a - b), 1]);
  assert.ok(fractions.lastIndexOf('task') > fractions.indexOf(reports[0]));

  const stop = new AbortController();
  await assert.rejects(encodeGif(picture, { scale: 12, signal: stop.signal, onProgress: () => stop.abort() }), {
    name: 'AbortError',
  });
});

test('a wrong argument is named', async () => {
  const range = (fields) => strip(4, [{ low: 0, high: 1, rate: 1, ...fields }]);
  const cases = [
    [() => encodePng(null), TypeError, /picture/],
    [() => encodeBmp(strip(2, [])), TypeError, /data/],
    [() => encodeBmp({ width: 2, height: 1, data: new Uint8Array(4) }), RangeError, /data/],
    [() => encodePng({ width: 1.5, height: 1, data: new Uint8Array(4) }), RangeError, /width/],
    [() => encodePng({ ...strip(4, []), palette: paletteOf(3) }), RangeError, /indices/],
    [() => encodePng(range({ high: 4 })), RangeError, /high/],
    [() => encodePng(range({ rate: Number.NaN })), RangeError, /rate/],
    [() => encodeGif(range({ mode: 'up' })), RangeError, /ranges\[0\]\.mode/],
    [() => encodeGif(range(), { scale: 1.5 }), RangeError, /scale/],
    [() => encodeGif(range(), { scale: 4096 }), RangeError, /scale/],
    [() => encodeGif(range(), { maxSeconds: 0 }), RangeError, /maxSeconds/],
    [() => encodeGif(range(), { fps: 9 }), TypeError, /fps/],
  ];
  for (const [call, { name }, message] of cases) await assert.rejects(call, { name, message });
});
