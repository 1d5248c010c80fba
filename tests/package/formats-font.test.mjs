import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadFont } from 'retroraster/formats';
import { brief, cropped, refused } from '../support/formats/faults.mjs';
import { bdf, bmfont, bmfontXml, bytes, folder, png, text } from '../support/formats/files.mjs';

const hex = (pixel) => `${Buffer.from(pixel).toString('hex')} `;
const look = ({ image, glyphs }, character, spell = ([, , , alpha]) => (alpha ? '#' : '.')) =>
  cropped(image, glyphs[character].crop, spell).trim();

const CLEAR = [0, 0, 0, 0];
const rgba = (...pixels) => png({ rows: [pixels], type: 6 });
const PAGES = { 'a.png': rgba([9, 8, 7, 255], CLEAR, [6, 5, 4, 128]), 'art/b c.png': rgba(CLEAR, [1, 2, 3, 255]) };

async function open(file, files = PAGES) {
  const warnings = [];
  const font = await loadFont(file, folder(files), { onWarning: (warning) => warnings.push(brief(warning)) });
  return { ...font, warnings };
}

const char = (id, more) => [
  'char',
  { id, x: 0, y: 0, width: 3, height: 1, xoffset: -1, yoffset: 2, xadvance: 4, ...more },
];
const head = (info, common) => [
  ['info', { face: 'Two words', ...info }],
  ['common', { lineHeight: 9, ...common }],
  ['page', { id: 0, file: 'a.png' }],
];
const TAGS = [
  ...head({ charset: '', unicode: 0 }),
  ['page', { id: 1, file: 'art\\b c.png' }],
  ['chars', { count: 5 }],
  char(65),
  char(0xd55c, { page: 1, width: 2 }),
  char(0x1f600, { xadvance: 4.6 }),
  char(32, { width: 0, height: 0, x: 99 }),
  char(-1),
  ['kerning', { first: 0x1f600, second: 65, amount: -2 }],
];

test('a BMFont gives its glyphs from all pages, and its kerning', async () => {
  const font = await open(bmfont(...TAGS));
  assert.deepEqual(Object.keys(font.glyphs), [' ', 'A', '한', '\ufffd', '😀']);
  assert.equal(look(font, 'A', hex), '090807ff 00000000 06050480');
  assert.equal(look(font, '한', hex), '00000000 010203ff');
  assert.deepEqual(font.glyphs['😀'], { crop: font.glyphs.A.crop, offset: { x: -1, y: 2 }, advance: 5 });
  assert.deepEqual(font.glyphs[' '].crop, { x: 0, y: 0, width: 0, height: 0 });
  assert.deepEqual([font.lineHeight, font.kerning, font.warnings], [9, { '😀A': -2 }, []]);
});

test('XML, and text as other programs write it, are the same font', async () => {
  const [font, plain] = [await open(bmfont(...TAGS)), bmfont(...TAGS).toString()];
  for (const file of [
    bmfontXml(...TAGS),
    text(`\ufeff\n${plain.replaceAll('\n', ' \r\n\r\n').replaceAll(' x', '\t  x')}`),
    text(plain.replace('id=65', 'letter=""" id=65').replace('id=32', 'letter=" " id=32').trim()),
    bytes(plain.replace('Two', '\xb1\xbc\xb8\xb2')),
  ]) {
    assert.deepEqual(await open(file), font);
  }
});

test('ink is found in whichever channel a BMFont keeps it', async () => {
  const greys = (...values) => png({ rows: [values], type: 0 });
  const contents = (...values) =>
    Object.fromEntries(['alpha', 'red', 'green', 'blue'].map((name, at) => [`${name}Chnl`, values[at]]));
  const opaque = (...levels) => rgba(...levels.map((level) => [level, level, level, 255]));
  const alphas = (level, ...values) => rgba(...values.map((alpha) => [level, level, level, alpha]));
  const [WHITE, OUTLINED] = ['ffffffff ffffff40 00000000', 'ffffffff 00000080 00000000'];
  const packed = rgba([255, 0, 1, 2], [64, 64, 64, 64], [0, 255, 3, 4], CLEAR);
  for (const [name, page, common, outline, expected, chnl = 15] of [
    ['white with alpha', alphas(255, 255, 64, 0, 0), contents(0, 4, 4, 4), 0, WHITE],
    ['black with alpha', alphas(0, 255, 64, 0, 0), contents(0, 3, 3, 3), 0, WHITE],
    ['all channels alike', rgba(Array(4).fill(255), Array(4).fill(64), CLEAR, CLEAR), contents(1, 0, 0, 0), 0, WHITE],
    ['8 bits', greys(255, 64, 0, 0), contents(1, 0, 0, 0), 0, WHITE],
    ['8 bits, undeclared', greys(255, 64, 0, 0), {}, undefined, WHITE],
    ['white on black', opaque(255, 64, 0, 0), contents(4, 0, 0, 0), 0, WHITE],
    ['black on white', opaque(0, 191, 255, 255), contents(4, 0, 0, 0), 0, WHITE],
    ['a white dot in the corner', greys(255, 64, 0, 0, 255), contents(1, 0, 0, 0), 0, WHITE],
    ['other art on the page', alphas(255, 255, 64, 0, 255, 255), contents(0, 4, 4, 4), 0, WHITE],
    ['green alone', rgba([0, 255, 0, 0], [0, 64, 0, 0], CLEAR, CLEAR), contents(3, 3, 0, 3), 0, WHITE],
    ['outline in alpha', rgba(Array(4).fill(255), [0, 0, 0, 128], CLEAR, CLEAR), contents(1, 0, 0, 0), 1, OUTLINED],
    ['outline in green', rgba([255, 255, 0, 0], [0, 128, 0, 0], CLEAR, CLEAR), contents(3, 0, 1, 3), 1, OUTLINED],
    ['both in 8 bits', greys(255, 64, 0, 0), contents(2, 0, 0, 0), 1, OUTLINED],
    ['both in alpha', alphas(255, 255, 64, 0, 0), contents(2, 4, 4, 4), 1, OUTLINED],
    ['packed in red', packed, { packed: 1, alphaChnl: 0 }, 0, WHITE, 4],
    ['packed in green', packed, { packed: 1, alphaChnl: 0 }, 0, '00000000 ffffff40 ffffffff', 2],
    ['packed in blue', packed, { packed: 1, alphaChnl: 0 }, 0, 'ffffff01 ffffff40 ffffff03', 1],
    ['packed in alpha', packed, { packed: 1, alphaChnl: 0 }, 0, 'ffffff02 ffffff40 ffffff04', 8],
    ['packed with an outline', packed, { packed: 1, alphaChnl: 2 }, 1, OUTLINED, 4],
    ['an icon among packed glyphs', packed, { packed: 1 }, 0, 'ff000102 40404040 00ff0304'],
  ]) {
    const file = bmfont(...head(outline === undefined ? {} : { outline }, common), char(65, { chnl }));
    assert.equal(look(await open(file, { 'a.png': page }), 'A', hex), expected, name);
  }
});

test("a BMFont's charset is followed or refused by name", async () => {
  const inCharset = (charset, id, unicode = 0) => open(bmfont(...head({ charset, unicode }), char(id)));
  const characters = async (...given) => Object.keys((await inCharset(...given)).glyphs);
  assert.deepEqual(await characters('ANSI', 128), ['€']);
  assert.deepEqual(await characters('ANSI', 159), ['Ÿ']);
  assert.deepEqual(await characters('HANGUL', 65), ['A']);
  assert.deepEqual(await characters('HANGUL', 0xac00, 1), ['가']);
  await refused(inCharset('HANGUL', 0xb0a1), 'unsupported 4:6', /"HANGUL"/);
});

test('a broken BMFont gets its reason and place', async () => {
  const font = (...tags) => open(bmfont(...head(), ...tags));
  await refused(font(char(65, { x: 1 })), 'corrupt 4:1', /U\+0041 is 3×1 at \(1, 0\).*3×1/);
  await refused(font(char(65, { page: 2 })), 'corrupt 4:1', /page 2/);
  await refused(font(char(65, { x: 'left' })), 'corrupt 4:12', /"x" must be/);
  await refused(font(char(65, { xadvance: 9000 })), 'corrupt 4:58', /8192/);
  await refused(font(['char', {}]), 'corrupt 4:1', /"id" is missing/);
  await refused(font(), 'corrupt 4:1', /no "char"/);
  await refused(font(['page', { id: 1, file: 'a_1.tga' }]), 'unsupported 4:1', /PNG/);
  await refused(font(['page', { id: 1024, file: 'a.png' }]), 'too-large 4:1', /1024 pages/);
  await refused(font(['distanceField', { fieldType: 'msdf' }]), 'unsupported 4:1', /distance field/);
  await refused(loadFont(bmfont(...head(), char(65))), 'missing-file 3:11', /"a.png".*readFile/);
  await refused(open(bmfontXml(...head(), char(65, { y: 1 }))), 'corrupt 6:1', /outside/);
  await refused(open(bmfontXml(...head(), char(65)).subarray(0, -7)), 'truncated 7:1');
  await refused(open(bytes('BMF', 3, 1, 0)), 'unsupported', /binary/);
  await refused(open(bytes(0, 1, 0, 0, 0, 9)), 'unsupported', /TrueType/);
  await refused(open(PAGES['a.png']), 'unknown-format', /PNG picture, not a font/);
  const { warnings } = await font(['chars', { count: 3 }], char(65), char(0xd800));
  assert.deepEqual(warnings, ['skipped 6:6', 'truncated 4:7']);
});

const DOT = { code: 46, box: '1 1 0 0', rows: ['80'] };
const GLYPHS = [
  { code: 0xd55c, advance: 11, box: '9 2 1 -1', rows: ['A580', 'ff7f00'] },
  { code: 32, advance: 2, box: '0 0 0 0', rows: [] },
  { ...DOT, code: -1 },
  { ...DOT, code: '-1 200' },
];

test("a BDF font's glyphs hang from the top of the line, in white", async () => {
  const font = await loadFont(bdf(GLYPHS));
  assert.deepEqual(Object.keys(font.glyphs), [' ', 'È', '한']);
  assert.equal(look(font, '한'), '#.#..#.##/########.');
  assert.equal(look(font, 'È', hex), 'ffffffff');
  assert.deepEqual([font.glyphs.한.offset, font.glyphs.한.advance], [{ x: 1, y: 2 }, 11]);
  assert.deepEqual([font.lineHeight, font.glyphs[' '].crop.width, font.kerning], [4, 0, {}]);
  const tall = await loadFont(bdf(GLYPHS, ['FONT_ASCENT 7', 'FONT_DESCENT 2']));
  assert.deepEqual([tall.lineHeight, tall.glyphs.한.offset.y], [9, 6]);

  const plain = bdf(GLYPHS).toString();
  for (const file of [
    text(`\ufeffCOMMENT char *a[] = {\n${plain.replaceAll('\n', ' \r\n\r\n  ').replaceAll('BBX ', 'BBX\t')}`),
    text(plain.replaceAll('\n', '\r').trim()),
    bytes(plain.replace('CHARS', 'COPYRIGHT "\xa9"\nDWIDTH 4 0\nCHARS').replace(/DWIDTH 4 0\nBBX/g, 'BBX')),
  ]) {
    assert.deepEqual(await loadFont(file), font);
  }
});

test('a grey BDF font gives alpha', async () => {
  const font = await loadFont(bdf([{ code: 65, box: '5 1 0 0', rows: ['1BC0'] }], ['SIZE 4 75 75 2']));
  assert.equal(look(font, 'A', hex), '00000000 ffffff55 ffffffaa ffffffff ffffffff');
});

test("a BDF font's encoding is followed or refused by name", async () => {
  const named = (registry, encoding) => [`CHARSET_REGISTRY "${registry}"`, `CHARSET_ENCODING "${encoding}"`];
  const characters = async (code, header) => Object.keys((await loadFont(bdf([{ ...DOT, code }], header))).glyphs);
  assert.deepEqual(await characters(233, named('ISO8859', 1)), ['é']);
  assert.deepEqual(await characters(65, named('ISO646.1991', 'IRV')), ['A']);
  await refused(characters(233, named('ISO8859', 15)), 'unsupported 7:1', /"ISO8859-15"/);
  await refused(characters(0x3021, named('KSC5601.1987', 0)), 'unsupported 7:1', /"KSC5601.1987-0"/);
  await refused(characters(233, ['FONT -a-b-c-r-d--4-40-75-75-c-40-koi8-r']), 'unsupported 6:1', /"koi8-r"/);
});

test('a broken BDF font gets its reason and place', async () => {
  const font = (glyph, header) => loadFont(bdf([{ ...DOT, ...glyph }], header));
  await refused(font({ rows: ['8G'] }), 'corrupt 9:1', /"8G"/);
  await refused(font({ box: '9 1 0 0' }), 'corrupt 9:1', /4 hexadecimal digits/);
  await refused(font({ rows: ['80', '80'] }), 'corrupt 11:1', /2 rows, but its BBX says 1/);
  await refused(font({ box: '1 1' }), 'corrupt 7:1', /BBX must be followed by 4 whole numbers/);
  await refused(font({ box: '-1 1 0 0' }), 'corrupt 7:1', /negative/);
  await refused(font({ code: 'U+41' }), 'corrupt 5:1', /decimal/);
  await refused(font({ code: -1 }), 'corrupt 11:1', /no glyph/);
  await refused(font({}, ['METRICSSET 1']), 'unsupported 3:1', /vertical/);
  await refused(loadFont(bdf([DOT]).subarray(0, -12)), 'truncated 10:5');
  await refused(loadFont(bytes(1, 'fcp', 0)), 'unsupported', /PCF/);
  await refused(loadFont(Buffer.from(`\ufeff${bdf([DOT])}`, 'utf16le')), 'unknown-format 1:1', /UTF-16/);
  await assert.rejects(loadFont(bdf(Array(2 ** 17 + 1).fill(DOT))), { code: 'too-large', message: /131072 glyphs/ });
});

test('each of the 11,172 Hangul syllables keeps its own pixels', async () => {
  const rowsOf = (code) => Array(1 + (code % 12)).fill(code.toString(16));
  const codes = Array.from({ length: 11172 }, (_, index) => 0xac00 + index);
  const font = await loadFont(
    bdf(codes.map((code) => ({ code, box: `16 ${1 + (code % 12)} 0 0`, rows: rowsOf(code) }))),
  );
  for (const code of codes) {
    const bits = look(font, String.fromCodePoint(code), ([, , , alpha]) => (alpha ? 1 : 0));
    assert.equal(bits, rowsOf(code).fill(code.toString(2)).join('/'));
  }
});
