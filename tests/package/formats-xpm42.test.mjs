import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decodeBitmap, detectFormat, loadCub, parseCub } from 'retroraster/formats';
import { indexed, refused } from '../support/formats/faults.mjs';
import { folder, hexPixels, text, xpm42 } from '../support/formats/files.mjs';

const colors = async (file) => hexPixels(await decodeBitmap(file));
const TABLE = ['   #FF0000FF', '.# #00ff0080', '#  #00000000'];
const FILE = xpm42('3 2 3 2 c', ...TABLE, '  .## ', '.#    ');
const PIXELS = ['ff0000ff', '00ff0080', '00000000', '00ff0080', 'ff0000ff', 'ff0000ff'];

test('keys hold spaces and #, and rows begin and end with spaces', async () => {
  assert.equal(await detectFormat(FILE), 'xpm');
  assert.deepEqual(await colors(FILE), PIXELS);
  const { indices, warnings } = await indexed(FILE);
  assert.deepEqual([indices, warnings], [[0, 1, 2, 1, 0, 0], []]);
});

test('m makes grey, with each share rounded down', async () => {
  const file = xpm42('2 1 2 1 m', 'a #FFFFFFFF', 'b #0A141E80', 'ab');
  assert.deepEqual(await colors(file), ['fefefeff', '10101080']);
});

test('keys of 10 characters, and more than 256 colours', async () => {
  const keys = Array.from({ length: 300 }, (_, index) => String(index).padEnd(10));
  const table = keys.map((key, index) => `${key} #${index.toString(16).padStart(6, '0')}FF`);
  assert.deepEqual(await colors(xpm42('2 1 300 10 c', ...table, keys[299] + keys[199])), ['00012bff', '0000c7ff']);
});

test('it reads the same as editors save it', async () => {
  const source = FILE.toString();
  const variants = [`\ufeff${source}`, `\n${source}\n\n`, source.slice(0, -1)];
  variants.push(source.replaceAll('\n', '\r\n'), source.replaceAll('\n', ' \n'));
  for (const variant of variants) assert.deepEqual(await colors(text(variant)), PIXELS, variant);
  const stripped = text(source.replace(/ +$/gm, ''));
  assert.deepEqual([await colors(stripped), (await indexed(stripped)).warnings], [PIXELS, ['corrupt']]);
});

test('refusals say where', async () => {
  const read = (...lines) => decodeBitmap(xpm42(...lines));
  await refused(read('1 1 1 11 c'), 'corrupt 2:1', /1 to 10 characters/);
  await refused(read('1 1 1 1'), 'corrupt 2:1', /c or m/);
  await refused(read('8193 1 1 1 c'), 'too-large 2:1');
  await refused(read('1 1 1 1 c', 'a #FF0000', 'a'), 'bad-color 3:1', /#RRGGBBAA/);
  await refused(read('2 1 1 1 c', 'a #FF0000FF', 'ax'), 'corrupt 4:2', /"x"/);
  await refused(read('2 1 1 1 c', 'a #FF0000FF', 'a'), 'corrupt 4:2', /1 pixels, not 2/);
  await refused(read('2 1 1 1 c', 'a #FF0000FF', 'aaa'), 'corrupt 4:3', /3 pixels, not 2/);
  await refused(read('1 1 1 1 c', 'a #FF0000FF', 'a', 'a'), 'corrupt 5:1', /more than its 1 rows/);
  await refused(read('1 2 1 1 c', 'a #FF0000FF', 'a'), 'truncated 5:1');
  await refused(decodeBitmap(text(FILE.toString().replaceAll('\n', '\r'))), 'unsupported 1:1', /CR alone/);
});

test("it is a scene's texture wherever XPM is", async () => {
  const walls = ['NO', 'SO', 'WE', 'EA'].map((side) => `${side} a.xpm42\n`).join('');
  const grid = '111\n1N1\n111\n';
  const strict = await loadCub(text(`${walls}F 0,0,0\nC 0,0,0\n${grid}`), folder({ 'a.xpm42': FILE }), {
    strict: true,
  });
  assert.deepEqual(hexPixels(strict.level.legend[1].wall.north), PIXELS);
  const bonus = await parseCub(text(`${walls}F 01.XPM42\nC 0,0,0\n1 10.xpm42\n3 a 1.xpm42 a 2.xpm42\n${grid}`));
  assert.deepEqual([bonus.floor, bonus.sprites, bonus.rows.length], ['01.XPM42', { 3: 'a 1.xpm42' }, 3]);
});
