import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decodeBitmap, decodeIndexed } from 'retroraster/formats';
import { indexed, refused } from '../support/formats/faults.mjs';
import { be16, be32, camg, crng, hexPixels, iff, iffChunk, ramp } from '../support/formats/files.mjs';

const colors = async (picture) => hexPixels(await decodeBitmap(iff(picture)));
const withChunks = (chunks, chunky = false) =>
  indexed(iff({ rows: [[0]], planes: 8, palette: ramp(16), chunks, chunky }));
const spans = ({ ranges }) => ranges.map(({ low, high, rate, mode }) => `${low}-${high} ${rate} ${mode}`);

test('1 to 8 planes, raw or packed, planar or chunky, at odd widths', async () => {
  for (let planes = 1; planes <= 8; planes++) {
    const rows = [Array.from({ length: 19 }, (_, x) => (x * 37) % 2 ** planes), Array(19).fill(0)];
    for (const layout of [{}, { packed: true }, { chunky: true }, { chunky: true, packed: true }]) {
      const { width, indices } = await indexed(
        iff({ rows, planes, palette: ramp(2 ** planes), chunks: [iffChunk('ANNO', 'odd')], ...layout }),
      );
      assert.deepEqual([width, indices], [19, rows.flat()]);
    }
  }
});

test('the Atari compression runs down the columns', async () => {
  const body = iffChunk('VDAT', be16(4), 2, 254, be16(0x8000, 0x8000, 0));
  const { indices } = await indexed(iff({ rows: [[0]], width: 17, height: 2, planes: 1, compression: 2, body }));
  assert.deepEqual(
    indices.flatMap((index, place) => (index ? [place] : [])),
    [0, 16, 17],
  );
});

test('a short palette is padded with black, and a missing one is grey', async () => {
  assert.deepEqual(await colors({ rows: [[0, 3]], planes: 2, palette: [[1, 2, 3]] }), ['010203ff', '000000ff']);
  assert.deepEqual(await colors({ rows: [[1, 3]], planes: 2 }), ['555555ff', 'ffffffff']);
});

test('extra-half-brite halves the first 32 colours', async () => {
  assert.deepEqual(await colors({ rows: [[0, 32]], planes: 6, palette: [[255, 101, 2]], chunks: [camg(0x80)] }), [
    'ff6502ff',
    '7f3201ff',
  ]);
});

test('six planes with 32 colours are half-brite without a CAMG that says so, and with 64 are not', async () => {
  const twin = async (count, chunks) => (await colors({ rows: [[33]], planes: 6, palette: ramp(count), chunks }))[0];
  assert.deepEqual([await twin(32), await twin(32, [camg(0)]), await twin(64)], ['007f03ff', '007f03ff', '21dee7ff']);
});

test('half-brite twins cycle with their ranges, unless the file cycles them itself', async () => {
  const read = (...chunks) => indexed(iff({ rows: [[0]], planes: 6, palette: ramp(32), chunks }));
  assert.deepEqual(spans(await read(crng(4096, 3, 1, 3))), ['1-3 15 reverse', '33-35 15 reverse']);
  const own = await read(crng(4096, 1, 1, 3), crng(8192, 1, 33, 35), crng(4096, 1, 30, 32));
  assert.deepEqual(spans(own), ['1-3 15 forward', '33-35 30 forward', '30-32 15 forward']);
  const { ranges } = await read(iffChunk('DRNG', 0, 1, be16(4096, 1), 0, 2, [0, 7, 1, 2]));
  assert.deepEqual(ranges[1].entries, [39, 34]);
});

test("a pixel's shape is BMHD's, or the screen's where BMHD ignores that", async () => {
  for (const [aspect, mode, expected] of [
    [[10, 11], null, 10 / 11],
    [[5, 11], 0x8000, 5 / 11],
    [[22, 52], 0x19000, 22 / 52],
    [[10, 11], 0x19000, 5 / 11],
    [[10, 11], 0x19004, 10 / 11],
    [[10, 11], 0x21000, undefined],
    [[10, 11], 0x21004, 2],
    [[0, 0], 0x8020, 1 / 4],
    [[0, 0], 0xabcd8000, 1 / 2],
    [[1, 1], 0x99000, undefined],
    [[255, 1], null, undefined],
  ]) {
    const file = iff({ rows: [[0]], planes: 1, aspect, chunks: mode === null ? [] : [camg(mode)] });
    for (const { pixelAspect } of [await decodeBitmap(file), await decodeIndexed(file)]) {
      assert.equal(pixelAspect, expected, `${aspect} ${mode?.toString(16)}`);
    }
  }
});

test('a transparent colour or a mask plane becomes a transparent entry', async () => {
  const read = async (more) => {
    const { indices, palette } = await indexed(iff({ rows: [[0, 1, 1]], planes: 1, palette: ramp(2), ...more }));
    return [indices, palette.map((color) => color[3])];
  };
  assert.deepEqual(await read({ transparent: 1 }), [
    [0, 1, 1],
    [255, 0],
  ]);
  assert.deepEqual(await read({ mask: [[0, 1, 1]] }), [
    [0, 1, 1],
    [0, 255],
  ]);
  assert.deepEqual(await read({ mask: [[1, 0, 1]] }), [
    [0, 2, 1],
    [255, 255, 0],
  ]);
});

test('a mask that no entry is free for is a warning, and still shows as colours', async () => {
  const rows = [Array.from({ length: 257 }, (_, x) => x % 256)];
  const picture = { rows, planes: 8, palette: ramp(256), mask: [rows[0].map((_, x) => (x < 256 ? 1 : 0))] };
  const { indices, warnings } = await indexed(iff(picture));
  assert.deepEqual([indices, warnings, (await colors(picture))[256]], [rows[0], ['skipped'], '00ff0000']);
});

test('HAM and 24 planes have colours but no indices', async () => {
  const ham = { rows: [[0, 0x2f, 0x31, 0x18]], planes: 6, palette: [[1, 2, 3]], chunks: [camg(0x800)] };
  assert.deepEqual(await colors(ham), ['010203ff', 'ff0203ff', 'ff1103ff', 'ff1188ff']);
  await refused(decodeIndexed(iff(ham)), 'not-indexed', /HAM/);
  const deep = { rows: [[0x563412]], planes: 24 };
  assert.deepEqual(await colors(deep), ['123456ff']);
  await refused(decodeIndexed(iff(deep)), 'not-indexed', /24 planes/);
});

test('CRNG: which ranges cycle, in an ILBM and in a PBM', async () => {
  const still = [crng(36, 1, 1, 2), crng(0, 1, 1, 2), crng(-5, 1, 1, 2), crng(4096, 1, 2, 2), crng(4096, 1, 3, 2)];
  const chunks = [crng(16384, 3, 4, 9), ...still, crng(4096, 1, 1, 5), crng(4096, 0, 6, 7), crng(4096, 60757, 8, 9)];
  const active = ['4-9 60 reverse', '1-5 15 forward'];
  assert.deepEqual(spans(await withChunks(chunks)), active);
  assert.deepEqual(spans(await withChunks(chunks, true)), [...active, '6-7 15 forward', '8-9 15 forward']);
});

test('CCRT gives the delay of one step', async () => {
  const ccrt = (direction, seconds, microseconds) =>
    iffChunk('CCRT', be16(direction), 1, 3, be32(seconds, microseconds), be16(0));
  const picture = await withChunks([ccrt(1, 0, 125000), ccrt(0, 1, 0), ccrt(-1, 2, 0), ccrt(1, 0, 0)]);
  assert.deepEqual(spans(picture), ['1-3 8 reverse', '1-3 0.5 forward']);
});

test('DRNG gives its registers in cell order', async () => {
  const drng = (flags, cells, registers) =>
    iffChunk('DRNG', 0, 9, be16(4096, flags), cells.length, registers.length, cells, registers);
  const ring = await withChunks([
    drng(
      1,
      [],
      [
        [4, 2],
        [0, 7],
        [2, 12],
        [6, 7],
      ],
    ),
    drng(
      0,
      [],
      [
        [0, 1],
        [1, 2],
      ],
    ),
  ]);
  assert.deepEqual([ring.ranges, ring.warnings], [[{ entries: [7, 12, 2], rate: 15, mode: 'forward' }], []]);
  const lossy = await withChunks([
    drng(
      1,
      [[1, 9, 9, 9]],
      [
        [0, 1],
        [2, 3],
        [3, 3],
        [4, 5],
      ],
    ),
  ]);
  assert.deepEqual(
    [lossy.ranges[0].entries, lossy.warnings],
    [
      [1, 3, 5],
      ['skipped', 'skipped'],
    ],
  );
});

test('ranges past 256 are dropped with a warning', async () => {
  const { ranges, warnings } = await withChunks(Array(300).fill(crng(4096, 1, 1, 2)));
  assert.deepEqual([ranges.length, warnings], [256, ['skipped']]);
});

test('what is not a picture is refused by name', async () => {
  await refused(decodeBitmap(iffChunk('FORM', '8SVX')), 'unsupported', /8SVX/);
  await refused(decodeBitmap(iffChunk('FORM', 'ILBM', iffChunk('CMAP', ramp(2)))), 'unsupported', /no BMHD/);
  await refused(decodeBitmap(iff({ rows: [[0]], planes: 1, compression: 9 })), 'unsupported', /compression 9/);
});
