import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadCub, parseCub } from 'retroraster/formats';
import { brief, refused } from '../support/formats/faults.mjs';
import { folder, hexPixels, png, text, xpm } from '../support/formats/files.mjs';

const HEADER = ['NO ./n.xpm', 'SO ../s', 'WE my west.xpm', 'EA e.png', 'F 220,100,0', 'C 1,2,3'];
const GRID = [' 111', '11011', '10N01', '11111'];
const scene = (header = HEADER, grid = GRID) => text([...header, '', ...grid, ''].join('\n'));
const strict = { strict: true };
const replacing = (identifier, line) => HEADER.map((old) => (old.startsWith(`${identifier} `) ? line : old));
const warningsOf = async (file) => (await parseCub(file)).warnings.map(brief);

const CLEAN = {
  ...{ rows: GRID, north: './n.xpm', south: '../s', west: 'my west.xpm', east: 'e.png', door: null },
  ...{ floor: [220, 100, 0], ceiling: [1, 2, 3], sprites: {}, size: null, warnings: [] },
};

test('a scene reads the same however it was typed or saved, in both modes', async () => {
  const clean = scene().toString();
  const spaced = GRID.map((row) => [...row].join(' '));
  const files = {
    clean,
    crlf: clean.replaceAll('\n', '\r\n'),
    'byte order mark': `\ufeff${clean}`,
    'no final newline': clean.trimEnd(),
    'no blank line': clean.replace('\n\n', '\n'),
    'blank lines': `\n \t\n${clean.replace('F ', ' \n\nF ')}\n  \n\t\n`,
    'trailing spaces': clean.replaceAll('\n', '  \n'),
    'indents and tabs': scene(HEADER.map((line) => ` \t${line.replace(' ', '\t ')}`)),
    'another order': scene(HEADER.toReversed()),
    'loose colour': scene(replacing('F', 'F 0220 , 100,\t000')),
    'spaced grid': scene(HEADER, spaced),
    'indented spaced grid': scene(
      HEADER,
      spaced.map((row) => ` ${row}`),
    ),
  };
  for (const [name, file] of Object.entries(files)) {
    for (const options of [{}, strict]) assert.deepEqual(await parseCub(text(file), options), CLEAN, name);
  }
});

test('the 2020 subject has a size, clamped however long it is, and a sprite', async () => {
  const header = [...HEADER, 'R 99999999999999999999999 0480', 'S barrel.xpm'];
  const { size, sprites, rows } = await parseCub(scene(header, ['1111', '1N21', '1111']), strict);
  assert.deepEqual([size, sprites, rows[1]], [{ width: 8192, height: 480 }, { 2: 'barrel.xpm' }, '1N21']);
});

test('both modes refuse these, and say where', async () => {
  const cases = [
    [text(' \n'), 'empty 1:1'],
    [Buffer.from(`\ufeff${scene()}`, 'utf16le'), 'unknown-format 1:1', /UTF-16/],
    [png({ rows: [[0]], type: 0 }), 'unknown-format 1:1', /is a PNG picture/],
    [text(scene().toString().replaceAll('\n', '\r')), 'unsupported 1:1', /CR alone/],
    [text('a\n'.repeat(70_000)), 'too-large 65537:1'],
    [scene(HEADER, []), 'no-grid 6:8'],
    [scene(replacing('NO', 'NO  ')), 'missing-value 1:3'],
    [scene(replacing('F', 'F 1, 256,3')), 'bad-color 5:6', /"256"/],
    [scene(replacing('F', 'F 1,2 2,3')), 'bad-color 5:5'],
    [scene(replacing('F', 'F -1,2,3')), 'bad-color 5:3'],
    [scene(replacing('F', 'F 1,,3')), 'bad-color 5:5'],
    [scene(replacing('F', 'F 1,2,3,')), 'bad-color 5:3'],
    [scene(replacing('F', 'F 1 2 3')), 'bad-color 5:3', /commas/],
    [scene(['R 640 0', ...HEADER]), 'bad-resolution 1:3'],
    [scene(HEADER, ['111', '101', '111']), 'no-start 8:1'],
    [scene(HEADER, ['1111', '1NS1', '1111']), 'multiple-starts 9:3', /line 9, column 2/],
    [scene(HEADER, ['1111', '1N01', '11']), 'open-grid 9:3', /below row 2, column 3/],
    [scene(HEADER, ['11111', '1N0 1', '11111']), 'open-grid 9:3', /right of/],
    [scene(HEADER, ['1N1', '101', '111']), 'open-grid 8:2', /above/],
    [scene(HEADER, ['1 1 1', '1 N 0', '1 1 1']), 'open-grid 9:5', /row 2, column 3/],
    [scene(HEADER, ['1'.repeat(4097), ...GRID]), 'too-large 8:4097'],
    [scene(HEADER, Array(4097).fill('11')), 'too-large 4104:1'],
  ];
  for (const [file, ...expected] of cases) {
    for (const options of [{}, strict]) await refused(parseCub(file, options), ...expected);
  }
});

test('what strict refuses, the default opens with a warning in the same place', async () => {
  const cases = [
    [scene(['DARK 1', ...HEADER]), 'unknown-identifier 1:1'],
    [scene(['# 미로', ...HEADER]), 'unknown-identifier 1:1'],
    [scene([...HEADER, ' NO other.xpm']), 'duplicate-identifier 7:2'],
    [scene(HEADER.slice(1)), 'missing-identifier 7:1', /lacks NO/],
    [scene(HEADER, [...GRID, '', '111']), 'blank-line-in-grid 12:1'],
    [scene(HEADER, ['\t111', '\t1N1', '    111']), 'unknown-cell 8:1', /tab/],
    [scene(HEADER, ['\u00a0111', ' 1N1', ' 111']), 'unknown-cell 8:1', /U\+00A0/],
    [scene(HEADER, ['11111', '1N0한1', '11111']), 'unknown-cell 9:4', /"한"/],
    [scene(HEADER, ['1111', '1N21', '1111']), 'unknown-cell 9:3'],
    [scene(HEADER, ['1111', '1N10', '1111']), 'open-grid 9:4'],
    [scene(HEADER.slice(1), [...GRID, HEADER[0]]), 'grid-not-last 11:1'],
  ];
  for (const [file, expected, message] of cases) {
    await refused(parseCub(file, strict), expected, message);
    assert.deepEqual(await warningsOf(file), [expected]);
  }
});

test('strict refuses the bonus part, and says how to mend a near miss', async () => {
  await refused(parseCub(scene([...HEADER, 'D door.xpm']), strict), 'unknown-identifier 7:1', /bonus/);
  await refused(parseCub(scene(replacing('F', 'F ./f.xpm')), strict), 'bad-color 5:3');
  await refused(parseCub(scene([...HEADER, 'R 1 1']), strict), 'missing-identifier 7:1', /R and S/);
  await refused(parseCub(scene(replacing('F', 'F1,2,3')), strict), 'unknown-identifier 5:1', /space after F/);
  await refused(parseCub(scene(replacing('SO', 'so s.xpm')), strict), 'unknown-identifier 2:1', /SO in capitals/);
});

test('a gap that is only diagonal is closed', async () => {
  assert.equal((await parseCub(scene(HEADER, [' 1', '1N1', ' 1']), strict)).rows.length, 3);
});

test('the bonus part has textured floors, doors and numbered sprites', async () => {
  const header = ['FT f.xpm', ...HEADER, 'CE sky', 'DO d.xpm', '3 ./a lamp.xpm ./lit.xpm', '4 barrel'];
  const { floor, ceiling, door, sprites, rows, warnings } = await parseCub(
    scene(header, ['1111111', '13D4dN1', '1111111']),
  );
  assert.deepEqual(
    [floor, ceiling, door, sprites, rows[1], warnings],
    ['f.xpm', 'sky', 'd.xpm', { 3: './a lamp.xpm', 4: 'barrel' }, '13D4dN1', []],
  );
});

test('an unknown cell is floor, or a wall where it touches the outside', async () => {
  const { rows, warnings } = await parseCub(scene(HEADER, ['#####', '#N#x#', 'AxyzB', '22222']));
  assert.deepEqual(rows, ['11111', '1N001', '10001', '11111']);
  assert.equal(warnings.filter(({ message }) => message.includes('"#"')).length, 1);
});

test('of rows that header lines divide, those with the start are the grid', async () => {
  for (const file of [scene(['1111', ...HEADER]), scene(HEADER.slice(1), [...GRID, HEADER[0], '1111'])]) {
    const { rows, warnings } = await parseCub(file);
    assert.deepEqual([rows, warnings.map(({ code }) => code).sort()], [GRID, ['grid-not-last', 'skipped']]);
  }
});

test('warnings are at most 100, and carry no control characters', async () => {
  const { warnings } = await parseCub(scene([...Array(500).fill('\x1b[2J ./x'), ...HEADER]));
  assert.equal(warnings.length, 100);
  assert.match(warnings[0].message, /^"\\u\{1b\}\[2J" is not/);
});

const dot = (color) => xpm('1 1 1 1', `. c ${color}`, '.');
const TEXTURES = {
  './n.xpm': dot('#100000'),
  '../s': dot('#200000'),
  'e.png': png({ rows: [[0x30, 0, 0]], type: 2, width: 1 }),
  'my west.xpm': dot('#400000'),
};
const reds = ({ north, south, east, west }) => [north, south, east, west].map(({ data }) => data[0] / 16);

test('loadCub gives a level, with either reading of NO', async () => {
  const { level, size, warnings } = await loadCub(scene(), folder(TEXTURES), strict);
  assert.deepEqual(
    [level.rows, level.floor, level.ceiling, size, warnings],
    [GRID, [220, 100, 0], [1, 2, 3], null, []],
  );
  assert.deepEqual(reds(level.legend[1].wall), [1, 2, 3, 4]);
  const facing = await loadCub(scene(), folder(TEXTURES), { walls: 'facing' });
  assert.deepEqual(reds(facing.level.legend[1].wall), [2, 1, 4, 3]);
});

test('each path is asked for once, all together, and its uses share a bitmap', async () => {
  const files = folder(TEXTURES);
  const readFile = async (path) => {
    const bytes = await files(path);
    assert.deepEqual(files.asked, ['./n.xpm', '../s', 'my west.xpm', 'e.png']);
    return bytes;
  };
  const { level, warnings } = await loadCub(scene([...HEADER, 'D ../s', '2 ../s']), readFile);
  assert.deepEqual(warnings, []);
  for (const use of [level.legend.D.door, level.legend.d.door, level.legend[2].sprite])
    assert.equal(use, level.legend[1].wall.south);
});

test('an opaque sprite whose first pixel is black is cut out of its black', async () => {
  const picture = (row) => xpm('3 1 3 1', 'k c black', 'r c red', '  c None', row);
  const files = folder({ ...TEXTURES, '../s': picture('krk'), framed: picture('rkr'), holed: picture('k k') });
  const { legend } = (await loadCub(scene([...HEADER, '2 ../s', '3 framed', '4 holed']), files)).level;
  const opaque = (bitmap) =>
    hexPixels(bitmap)
      .map((pixel) => Number(pixel.endsWith('ff')))
      .join('');
  const bitmaps = [legend[2].sprite, legend[1].wall.south, legend[3].sprite, legend[4].sprite];
  assert.deepEqual(bitmaps.map(opaque), ['010', '111', '111', '101']);
});

test('an absent or damaged texture is a placeholder and a warning, or under strict an error', async () => {
  const damaged = { ...TEXTURES, '../s': dot('blurple') };
  const error = await refused(loadCub(scene(), folder(damaged), strict), 'bad-texture 2:4', /line 4: "blurple"/);
  assert.equal(error.path, '../s');
  await refused(
    loadCub(scene(), () => undefined, strict),
    'missing-file 1:4',
    /no such file/,
  );

  const file = scene([...HEADER, '2 lost.xpm', 'FL lost.xpm'], ['11111', '1ND21', '11111']);
  const { level, warnings } = await loadCub(file, folder(damaged));
  assert.deepEqual(warnings.map(brief), ['bad-texture 2:4', 'missing-file 7:3', 'missing-identifier 11:3']);
  const alphas = (bitmap) => [...new Set(hexPixels(bitmap).map((pixel) => pixel.slice(6)))];
  for (const solid of [level.legend[1].wall.south, level.legend.D.door, level.floor])
    assert.deepEqual(alphas(solid), ['ff']);
  assert.deepEqual(alphas(level.legend[2].sprite), ['00', 'ff']);
});

test("a level's textures have a total limit, which is checked before they are decoded", async () => {
  const huge = png({ rows: [[0]], type: 0, width: 8192, height: 8192 });
  await refused(loadCub(scene(), folder({ ...TEXTURES, '../s': huge })), 'too-large 2:4', /in all/);
});
