// The text formats, as editors and other systems save them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decodeIndexed, loadCub, loadTiled, parseCub } from 'retroraster/formats';
import { brief, refused } from '../support/formats/faults.mjs';
import { bytes, folder, text } from '../support/formats/files.mjs';
import { NAMED_FILES, SEEDS } from '../support/formats/seeds.mjs';

/** 벽돌 in CP949, which is what Korean Windows means by "ANSI". */
const CP949 = bytes(0xba, 0xae, 0xb5, 0xb9);
const readMap = (file, files = NAMED_FILES) => loadTiled(file, folder(files));
const [TMX, TMJ] = SEEDS.tiled;

const FILES = [
  ['XPM', SEEDS.xpm[1], decodeIndexed],
  ['CanvasCycle', SEEDS.canvas_cycle[1], decodeIndexed],
  ['TMX', TMX, readMap],
  ['TMJ', text(JSON.stringify(JSON.parse(TMJ), null, 1)), readMap],
];

for (const [name, file, read] of FILES) {
  test(`${name} reads the same with a byte order mark, CRLF, blank lines or a comment`, async () => {
    const [clean, source] = [await read(file), file.toString()];
    const comment = name === 'TMX' ? '<!-- {벽돌} -->' : '/* {벽돌} */';
    const variants = [`\ufeff${source}`, source.replaceAll('\n', '\r\n'), `\n\n${source}\n\n`, `${comment}\n${source}`];
    for (const variant of variants) assert.deepEqual(await read(text(variant)), clean, variant);
  });

  test(`${name} in UTF-16 is refused with the remedy`, async () => {
    await assert.rejects(read(Buffer.from(`\ufeff${file}`, 'utf16le')), { code: 'unknown-format', message: /UTF-8/ });
  });
}

test('a tag may be followed by any white space', async () => {
  assert.deepEqual(await readMap(text(TMX.toString().replace('<map ', '<map\n\t'))), await readMap(TMX));
});

test("a legacy encoding does no harm in a picture's or a scene's comment", async () => {
  for (const file of [SEEDS.xpm[1], SEEDS.canvas_cycle[1]]) {
    assert.deepEqual(await decodeIndexed(bytes('/* ', CP949, ' */\n', file)), await decodeIndexed(file));
  }
  const { rows, warnings } = await parseCub(bytes('# ', CP949, '\n', SEEDS.cub[0]));
  assert.deepEqual([rows, warnings.map(brief)], [(await parseCub(SEEDS.cub[0])).rows, ['unknown-identifier 1:1']]);
});

test("a legacy encoding in a texture's path is named as the cause", async () => {
  const file = bytes('NO ', CP949, SEEDS.cub[0].subarray(3));
  await refused(loadCub(file, folder(NAMED_FILES), { strict: true }), 'missing-file 1:4', /not UTF-8/);
});

test("a legacy encoding in a Tiled map or tileset is refused, because it would garble the game's names", async () => {
  await refused(readMap(bytes('<!-- ', CP949, ' -->', TMX)), 'unknown-format 1:6', /not UTF-8/);
  const files = { ...NAMED_FILES, 'set.tsx': bytes('\n<!-- ', CP949, ' -->', NAMED_FILES['set.tsx']) };
  await refused(readMap(TMX, files), 'unknown-format 3:23', /"set.tsx", line 2: this is not UTF-8/);
});
