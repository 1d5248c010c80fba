// The level editor's drafts: their faults, their brushes and their files.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, Raycaster } from 'retroraster';
import { loadCub, loadTiledLevel } from 'retroraster/formats';
import { importPageSource } from '../../scripts/page-source.mjs';
import { png } from '../support/formats/files.mjs';

const editor = await importPageSource(
  ...['brushes', 'cub-file', 'furnish', 'judge', 'templates', 'tiled-map'].map((name) => `raycast/editor/${name}`),
);
await init();

const OPTIONS = { strict: false, walls: 'looking' };
const HEAD = editor.TEMPLATES.room.draft.text.split('\n\n')[0];
const draftOf = (...rows) => ({ text: `${HEAD}\n\n${rows.join('\n')}\n`, marks: {}, files: {} });
const brush = (name) => editor.BRUSHES.find((each) => each.name.en === name);
const paint = (draft, name, ...cells) =>
  editor.painted(
    draft,
    brush(name),
    cells.map(([x, y]) => ({ x, y })),
  );
const build = async (draft) => editor.furnish((await editor.judge(draft, OPTIONS)).level, draft);
const readerOf = (folder) => (path) => Buffer.from(folder[path.replace('./', '')]);

async function faultsOf(draft, options = OPTIONS) {
  const { faults } = await editor.judge(draft, options);
  return faults.map(({ code, cell, line }) => `${code} ${cell ? `${cell.x},${cell.y}` : `line ${line}`}`);
}

function frameOf({ level, camera, ambient, lights }) {
  const maze = new Raycaster({ width: 96, height: 60, level, camera, ambient });
  for (const light of lights) maze.lights.add(light);
  return [0, 1, 2, 3].map((turn) => {
    maze.camera.angle = camera.angle + turn * 1.5;
    return Buffer.from(maze.render().slice().buffer);
  });
}

test('every fault is found, at its cell, however the grid is spaced', async () => {
  const rows = ['111111', '10N000', '1x0S01', '110111'];
  const expected = ['open-grid 5,1', 'unknown-cell 1,2', 'multiple-starts 3,2', 'open-grid 2,3'];
  assert.deepEqual(await faultsOf(draftOf(...rows)), expected);
  assert.deepEqual(await faultsOf(draftOf(...rows.map((row) => [...row].join(' ')))), expected);
  assert.deepEqual(await faultsOf(draftOf('111', '100', '111')), ['no-start line 8', 'open-grid 2,1']);
  assert.deepEqual(await faultsOf(draftOf('1111', 'N001', '1111')), ['open-grid 0,1']);
  const { text } = draftOf('111', '1N0', '111');
  assert.deepEqual(await faultsOf({ ...draftOf(), text: text.replace('96,88', '996,88') }), [
    'bad-color line 5',
    'open-grid 2,1',
  ]);
  assert.deepEqual(await faultsOf({ ...draftOf(), text: '' }), ['empty line 1']);
});

test('the templates have no fault, and two of them pass the strict check', async () => {
  for (const [name, { draft }] of Object.entries(editor.TEMPLATES)) {
    assert.deepEqual(await faultsOf(draft), []);
    assert.equal((await faultsOf(draft, { ...OPTIONS, strict: true })).length === 0, name !== 'hall');
  }
});

test('brushes write the text, and add the header lines that they need', async () => {
  let draft = draftOf('11111', '1N001', '11111');
  assert.equal(paint(draft, 'Wall', [0, 0]), draft);
  draft = paint(paint(paint(draft, 'Door', [2, 1]), 'Start', [3, 1]), 'Start', [3, 1]);
  draft = paint(paint(draft, 'Sprite', [1, 1]), 'Brick', [6, 3]);
  assert.equal(draft.text, `${HEAD}\nD ./textures/door.xpm\n2 ./textures/barrel.xpm\n\n11111\n12DE1\n11111\n      1\n`);
  assert.deepEqual(await faultsOf(draft), []);
  const moved = paint(draft, 'Erase', [0, 0], [1, 0], [2, 0], [3, 0], [4, 0]);
  assert.deepEqual(Object.keys(moved.marks), ['6,2']);
});

test('random painting always comes back whole from a Tiled map, which draws the same', async () => {
  let seed = 7;
  const below = (count) => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed % count;
  };
  for (const template of ['hall', 'compass', 'room']) {
    let { draft } = editor.TEMPLATES[template];
    const brushes = editor.BRUSHES.filter(({ name }) => name.en !== 'Erase');
    for (let stroke = 0; stroke < 40; stroke++)
      draft = editor.painted(draft, brushes[below(brushes.length)], [{ x: 1 + below(6), y: 1 + below(6) }]);
    draft = paint(draft, 'Start', [3, 3]);
    draft = {
      ...draft,
      text: draft.text.replace(/SO .*/, 'SO ../내 벽.png'),
      files: { '내 벽.png': png({ rows: [[0]], palette: [[9, 200, 9]] }) },
    };
    const built = await build(draft);
    const folder = await editor.writeTiled(draft, built);
    const [bytes, readFile] = [Buffer.from(folder['level.tmj']), readerOf(folder)];
    const loaded = await loadTiledLevel(bytes, readFile);
    assert.deepEqual(loaded.warnings, []);
    assert.deepEqual(frameOf({ ...loaded, lights: [] }), frameOf({ ...built, lights: [] }), template);
    // The two legends cut a row into different spans, and light is interpolated along each.
    const [lit, expected] = [loaded, built].map((level) => Buffer.concat(frameOf(level)));
    const error = lit.reduce((sum, byte, at) => sum + Math.abs(byte - expected[at]), 0) / lit.length;
    assert.ok(error < 0.02, `${template} is off by ${error} levels a channel`);
    const back = await editor.readTiled(bytes, readFile);
    assert.equal(back.text, draft.text);
    const plain = (marks) => JSON.parse(JSON.stringify(marks));
    assert.deepEqual(plain(back.marks), plain(draft.marks));
    assert.deepEqual(frameOf(await build(back)), frameOf(built));
    const later = folder['level.tmj'].replace('\\"version\\":1', '\\"version\\":2');
    await assert.rejects(editor.readTiled(Buffer.from(later), readFile), /newer editor/);
  }
});

test('a saved .cub has its textures, passes the strict check, and names no file outside its folder', async () => {
  const { draft } = editor.TEMPLATES.compass;
  const folder = editor.writeCub(draft);
  await loadCub(Buffer.from(folder['level.cub']), readerOf(folder), { strict: true });
  const windows = Buffer.from(`\ufeff${draft.text.replaceAll('\n', '\r\n')}`);
  assert.equal((await editor.readCub(windows, readerOf(folder))).text, draft.text);
  const outside = {
    ...draft,
    text: draft.text.replace('./textures/north.xpm', '../a.png'),
    files: { 'a.png': new Uint8Array(1) },
  };
  assert.deepEqual(
    Object.keys(editor.writeCub(outside)).filter((path) => path.includes('a.png')),
    [],
  );
});
