import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  decodeBitmap,
  decodeIndexed,
  detectFormat,
  FormatError,
  loadAtlas,
  loadCub,
  loadFont,
  loadTiled,
  loadTiledLevel,
  parseCub,
} from 'retroraster/formats';
import { refused, seeded } from '../support/formats/faults.mjs';
import { aseprite, bmp, bytes, folder, gif, iff, png, ramp, text, xpm } from '../support/formats/files.mjs';
import { NAMED_FILES, SEEDS } from '../support/formats/seeds.mjs';

const readPicture = (file) => decodeBitmap(file).then(() => decodeIndexed(file, { onWarning() {} }));
/** The result with its warnings, as the other readers give them. */
const withWarnings = (load) => async (file) => {
  const warnings = [];
  return { ...(await load(file, folder(NAMED_FILES), { onWarning: (warning) => warnings.push(warning) })), warnings };
};
const READERS = {
  atlas: withWarnings(loadAtlas),
  font: withWarnings(loadFont),
  cub: (file) => loadCub(file, folder(NAMED_FILES)),
  tiled: (file) => (file.includes('walls') ? loadTiledLevel : loadTiled)(file, folder(NAMED_FILES)),
};
const MUTANTS = 250;

// First, while the module's memory is still small.
test('a header that claims a huge picture allocates nothing', async () => {
  const claims = (width, height) => {
    const picture = { rows: [[0]], palette: ramp(2), width, height };
    const frame = gif(picture);
    frame.writeUInt32LE(height * 65536 + width, frame.indexOf(bytes(0x2c, 0, 0, 0, 0)) + 5);
    const packed = [iff({ ...picture, planes: 8, packed: true }), iff({ ...picture, planes: 8 })];
    return [
      png(picture),
      bmp({ ...picture, bits: 8 }),
      bmp({ ...picture, bits: 8, runs: [9, 1] }),
      frame,
      ...packed,
      xpm(`${width} ${height} 1 1`, '. c red', '.'),
    ];
  };
  await decodeBitmap(SEEDS.xpm[0]);
  const before = process.memoryUsage().rss;
  for (const file of [
    ...claims(8193, 1),
    ...claims(60000, 60000),
    aseprite({ width: 60000, height: 60000, chunks: [] }),
  ]) {
    await assert.rejects(decodeBitmap(file), { code: 'too-large', message: /8192/ });
  }
  for (const file of claims(8192, 8192)) await assert.rejects(decodeBitmap(file), { code: 'truncated' });
  assert.ok(process.memoryUsage().rss - before < 48 << 20);
});

test('formats are told by content', async () => {
  for (const [target, files] of Object.entries(SEEDS)) {
    const formats = await Promise.all(files.map(detectFormat));
    const expected = { atlas: 'aseprite_gif_atlas', font: 'bmfont_bdf' }[target] ?? target;
    assert.equal([...new Set(formats)].join('_').replace('-', '_'), expected);
  }
  const others = [NAMED_FILES['set.tsx'], bytes(255, 216, 255, 224), bytes('RIFF1234WEBP'), text('hello'), text('')];
  assert.deepEqual(await Promise.all(others.map(detectFormat)), ['tiled-tileset', 'jpeg', 'webp', null, null]);
});

test('an empty, foreign or oversized file is refused as such', async () => {
  await refused(decodeBitmap(new ArrayBuffer(0)), 'empty');
  await refused(decodeBitmap(text('hello')), 'unknown-format');
  await refused(decodeBitmap(SEEDS.cub[0]), 'unknown-format', /is a cub3D scene/);
  await refused(decodeBitmap(bytes(255, 216, 255, 224)), 'unsupported', /JPEG/);
  await refused(parseCub(new Uint8Array((64 << 20) + 1)), 'too-large', /64 MiB/);
});

test('a view into a larger buffer is read as itself', async () => {
  const padded = bytes('junk', SEEDS.xpm[0], 'junk');
  assert.deepEqual(
    await decodeBitmap(padded.subarray(4, -4)),
    await decodeBitmap(Uint8Array.from(SEEDS.xpm[0]).buffer),
  );
});

test('a wrong argument is no FormatError', async () => {
  await assert.rejects(parseCub('NO a.xpm'), { name: 'TypeError', message: /TextEncoder/ });
  await assert.rejects(parseCub(SEEDS.cub[0], { strikt: true }), { name: 'TypeError', message: /strikt/ });
  await assert.rejects(parseCub(SEEDS.cub[0], { strict: 'yes' }), { name: 'TypeError', message: /strict/ });
  await assert.rejects(loadCub(SEEDS.cub[0]), { name: 'TypeError', message: /readFile/ });
  await assert.rejects(
    loadCub(SEEDS.cub[0], () => 'text'),
    { name: 'TypeError', message: /readFile/ },
  );
  await assert.rejects(loadCub(SEEDS.cub[0], folder({}), { walls: 'up' }), { name: 'RangeError', message: /walls/ });
});

function mutate(file, random) {
  const [at, other] = [random(file.length), random(file.length)];
  const edge = [0, 1, 127, 128, 255, 0x20, 0x22, 0x2d, 0x39, 0x0a][random(10)];
  const inserted = [[], [edge], [random(256)], ['4294967295'], [file.subarray(other, other + random(24))]][random(5)];
  return bytes(file.subarray(0, at), inserted, file.subarray(at + (random(4) ? bytes(inserted).length : random(8))));
}

for (const [target, files] of Object.entries(SEEDS)) {
  const read = READERS[target] ?? readPicture;
  const outcome = (file) =>
    read(file).catch((error) => {
      assert.ok(error instanceof FormatError && error.code, `${error.stack}\n${file.toString('base64')}`);
      assert.doesNotMatch(error.message, /\p{Cc}/u);
      return error.code;
    });

  test(`${target}: a file that is cut or changed is read or refused, and the next call works`, async () => {
    const random = seeded(1);
    for (const file of files) {
      const whole = await outcome(file);
      assert.ok(typeof whole === 'object' || whole === 'not-indexed', whole);
      for (let length = 0; length < file.length; length++) {
        const cut = await outcome(file.subarray(0, length));
        // A scene's or a BMFont's first lines may be one too. Anything else that is read must be whole, or say so.
        const mayBeShorter = target === 'cub' || file.subarray(0, 4).toString() === 'info';
        const isOwnedUp = cut.warnings?.some(({ code }) => code === 'truncated');
        if (!mayBeShorter && !isOwnedUp && typeof cut === 'object') assert.deepEqual(cut, whole, `cut at ${length}`);
      }
      for (let round = 0; round < MUTANTS; round++)
        await outcome(mutate(random(2) ? file : mutate(file, random), random));
      assert.deepEqual(await outcome(file), whole);
    }
  });
}

test('a web page in place of a file is named as one', async () => {
  for (const page of ['<!DOCTYPE html>\n<title>Game</title>', '\ufeff\n<html lang="ko">']) {
    for (const read of [readPicture, ...Object.values(READERS)]) {
      await assert.rejects(read(Buffer.from(page)), { code: 'unknown-format', message: /a web page/ });
    }
  }
  await assert.rejects(decodeBitmap(new Response('')), /is arrayBuffer\(\) missing/);
});
