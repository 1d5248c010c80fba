// The library's own chunk, which docs/chunk.md describes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crc32, deflateSync, inflateSync } from 'node:zlib';
import { decodeIndexed, decodeLayers, encodeGif, encodePng } from 'retroraster/formats';
import { seeded } from '../support/formats/faults.mjs';
import { ase, aseprite, png, pngChunk, ramp, rangeRecord } from '../support/formats/files.mjs';

const random = seeded(15);
const bytesOf = (length, limit = 256) => Uint8Array.from({ length }, () => random(limit));
const MODES = ['forward', 'reverse', 'pingpong', 'sine', 'half-sine'];

function anyPicture() {
  const colors = 2 + random(255);
  const anyRange = () => {
    const low = random(colors);
    const entries = random(2)
      ? { low, high: low + random(colors - low) }
      : { entries: [...new Set(bytesOf(1 + random(40), colors))] };
    return { ...entries, rate: (random(4000) - 1000) / 7, mode: MODES[random(5)] };
  };
  return {
    ...{
      width: 9,
      height: 7,
      indices: bytesOf(63, colors),
      palette: bytesOf(colors * 4).map((value, at) => (at % 4 === 3 ? value | 128 : value)),
    },
    ranges: Array.from({ length: 1 + random(24) }, anyRange),
    hours: [6.5, 24].map((hour) => ({ hour, palette: bytesOf(colors * 4) })),
  };
}

/** The file with one chunk's data changed, as an editor that keeps unknown chunks would save it. */
function withChunk(file, name, change) {
  const bytes = Buffer.from(file);
  const start = bytes.indexOf(name) - 4;
  const end = start + 8 + bytes.readUInt32BE(start);
  const data = change(Buffer.from(bytes.subarray(start + 8, end)));
  return Buffer.concat([bytes.subarray(0, start), pngChunk(name, data), bytes.subarray(end + 4)]);
}

async function open(file) {
  const warnings = [];
  const picture = await decodeIndexed(file, { onWarning: ({ code, message }) => warnings.push(`${code}: ${message}`) });
  return { ...picture, said: warnings.join() };
}

const WORK = {
  ...{ width: 4, height: 1, indices: Uint8Array.of(0, 1, 2, 3), palette: new Uint8Array(16).fill(255) },
  ranges: [
    { low: 0, high: 1, rate: 15, mode: 'forward' },
    { entries: [3, 0, 2], rate: 0.5, mode: 'sine' },
  ],
  hours: [{ hour: 22, palette: bytesOf(16) }],
  attachment: Uint8Array.of(1, 2, 3),
};
const { hours, attachment, ...PLAIN } = { ...WORK, ranges: [WORK.ranges[0]] };

test('any ranges and hours survive a PNG and a GIF, and an attachment a PNG', async () => {
  for (let round = 0; round < 40; round++) {
    const picture = anyPicture();
    const work = { ...picture, attachment: bytesOf(1 + random(3000)) };
    assert.deepEqual(await open(await encodePng(work)), { ...work, said: '' });
    const gif = await encodeGif(work, { maxSeconds: 0.1, onWarning() {} });
    assert.deepEqual(await open(gif), { ...picture, said: '' });
  }
});

test('version 1, put together from the manual, opens', async () => {
  const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();
  const f64 = (value) => Buffer.from(Float64Array.of(value).buffer).reverse();
  const record = [16, 0, 0, 1, 0, 1];
  const body = [
    ...[record, WORK.palette, WORK.indices].map((part) => u32(crc32(Buffer.from(part)))),
    ...[[0, 4, 0, 2, 0, 1], WORK.palette, f64(15), [0, 0, 0, 1], f64(0.5), [3, 1, 2, 3, 0, 2]],
    ...[f64(22), hours[0].palette, attachment],
  ];
  const chunk = [1, ...deflateSync(Buffer.concat(body.map((part) => Buffer.from(part))))];
  const file = withChunk(await encodePng(WORK), 'rrCy', () => Buffer.from(chunk));
  assert.deepEqual(await open(file), { ...WORK, said: '' });
});

test("another editor's palette, ranges or pixels win, with a warning", async () => {
  const file = await encodePng(WORK);
  const recolored = await open(withChunk(file, 'PLTE', (data) => data.fill(9, 0, 1)));
  assert.match(recolored.said, /^skipped: .*changed the palette/);
  assert.deepEqual(recolored, { ...PLAIN, palette: PLAIN.palette.with(0, 9), said: recolored.said });

  const retimed = await open(withChunk(file, 'crNg', () => rangeRecord(2048, 3, 1, 3)));
  assert.match(retimed.said, /changed the ranges/);
  assert.deepEqual(retimed, {
    ...PLAIN,
    hours,
    ranges: [{ low: 1, high: 3, rate: 7.5, mode: 'reverse' }],
    said: retimed.said,
  });

  const redrawn = await open(withChunk(file, 'IDAT', () => deflateSync(Uint8Array.of(0, 3, 3, 2, 1))));
  assert.match(redrawn.said, /changed the pixels/);
  assert.deepEqual([redrawn.ranges, redrawn.hours, redrawn.attachment], [WORK.ranges, hours, undefined]);
});

test('a damaged or unknown chunk gives a warning, and the picture still opens', async () => {
  const file = await encodePng(WORK);
  const repacked = (change) => (data) => Buffer.from([1, ...deflateSync(change(inflateSync(data.subarray(1))))]);
  for (const [change, reason] of [
    [(data) => data.fill(2, 0, 1), /newer release.*version 2/],
    [(data) => data.subarray(0, 0), /damaged/],
    [(data) => data.subarray(0, -6), /damaged/],
    [(data) => data.fill(0, data.length - 2), /damaged/],
    [repacked((body) => body.fill(200, 45, 46)), /damaged/],
    [repacked((body) => Buffer.concat([body, Buffer.alloc(40 << 20)])), /damaged/],
  ]) {
    const { said, ...picture } = await open(withChunk(file, 'rrCy', change));
    assert.match(said, reason);
    assert.deepEqual(picture, PLAIN);
  }
  for (let round = 0; round < 300; round++) {
    const scramble = repacked((body) => Uint8Array.from(body).with(random(body.length), random(256)));
    assert.deepEqual((await open(withChunk(file, 'rrCy', scramble))).indices, WORK.indices);
  }
});

test("an Aseprite file's layers are masks, less what covers them", async () => {
  const layers = [ase.layer({ name: 'water' }), ase.layer({ name: '바위' }), ase.layer({ name: 'guide', flags: 0 })];
  const cels = [
    [1, 1, 1, 0],
    [0, 2, 0, 0],
    [3, 3, 0, 0],
  ].map((row, layer) => ase.cel({ layer, rows: [row] }));
  const file = aseprite({ width: 4, height: 1, chunks: [ase.palette(ramp(4)), ...layers, ...cels] });
  assert.deepEqual(
    (await decodeLayers(file)).map(({ name, mask }) => `${name} ${mask.join('')}`),
    ['guide 1100', '바위 0100', 'water 1010'],
  );
  assert.deepEqual(await decodeLayers(png({ rows: [[0]], palette: [[1, 2, 3]] })), []);
});
