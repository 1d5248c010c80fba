import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, Raycaster } from 'retroraster';
import { isTiledLevel, loadTiledLevel } from 'retroraster/formats';
import { root } from '../../scripts/run.mjs';
import { refused } from '../support/formats/faults.mjs';
import { folder, png, text } from '../support/formats/files.mjs';

await init();

/** Eight tiles, each of which has its ID in its red. */
const FILES = {
  'sheet.png': png({ rows: [0, 1].map(() => Array.from({ length: 16 }, (_, x) => [x >> 1, 0, 0])), type: 2 }),
};
const idOf = (bitmap) => bitmap.data[0];
const listed = (properties = {}) => Object.entries(properties).map(([name, value]) => ({ name, value }));
const layer = (name, data, properties, more) => ({
  type: 'tilelayer',
  name,
  data,
  properties: listed(properties),
  ...more,
});
const things = (...objects) => ({
  type: 'objectgroup',
  objects: objects.map((object, index) => ({ id: index + 1, ...object, properties: listed(object.properties) })),
});

/** A map of one row. `tiles` has each ID's properties. */
function tmj(layers, tiles = {}, more = {}) {
  const described = Object.entries(tiles).map(([id, { type, animation, ...properties }]) => {
    return { id: Number(id), type, animation, properties: listed(properties) };
  });
  const tilesets = [{ firstgid: 1, tilewidth: 2, tileheight: 2, image: 'sheet.png', tiles: described }];
  const size = { width: layers[0].data.length, height: 1, tilewidth: 2, tileheight: 2 };
  return text(JSON.stringify({ ...size, tilesets, layers, ...more }));
}
const load = (...parts) => loadTiledLevel(tmj(...parts), folder(FILES));
const cellsOf = ({ level }) => [...level.rows[0]].map((character) => level.legend[character]);

test('the layers give each cell its wall, floor and ceiling', async () => {
  const loaded = await load([
    layer('Floor', [2, 2, 2, 3, 0]),
    layer('walls 1', [1, 0, 0, 0, 0]),
    layer('roof', [0, 4, 4, 0, 0], {}, { class: 'ceiling', visible: false }),
    layer('notes', [5, 0, 0, 0, 0]),
  ]);
  const [wall, open, , yard] = cellsOf(loaded);
  assert.deepEqual([wall.wall.north, loaded.level.floor, loaded.level.ceiling, yard.floor].map(idOf), [0, 1, 3, 2]);
  assert.deepEqual(
    [open.floor, open.ceiling, yard.ceiling, loaded.level.rows[0][4]],
    [undefined, undefined, null, ' '],
  );
  assert.deepEqual(loaded.camera, { x: 1.5, y: 0.5, height: 0.5, angle: 0 });
  assert.match(loaded.warnings.map(({ message }) => message).join(), /^[^,]*"notes" is not named/);
});

test("a tile's properties count before its layer's, however they are typed", async () => {
  const loaded = await load(
    [layer('바닥', [1, 1, 1]), layer('floor, upstairs', [0, 1, 2], { floorHeight: 1, side: 7 })],
    { 1: { ' FloorHeight': ' -0.5', ceilingHeight: 3, light: '' } },
    { properties: listed({ ceilingHeight: 2 }) },
  );
  const maze = new Raycaster({ width: 1, height: 1, level: loaded.level });
  assert.deepEqual(
    [0, 1, 2].map((x) => Object.values(maze.heightsAt(x, 0)).join()),
    ['0,2', '1,2', '-0.5,3'],
  );
  assert.equal(idOf(cellsOf(loaded)[1].side.north), 7);
});

test('doors, panes, sprites and diagonals are told by class or by property', async () => {
  const loaded = await load([layer('walls', [1, 2, 3, 4, 5])], {
    0: { type: 'Door', jamb: 6, axis: 'Y' },
    1: { opens: 'apart' },
    2: { thin: 'true', blend: 'alpha', opacity: 0.5 },
    3: { type: 'sprite' },
    4: { diagonal: 'southeast' },
  });
  const [door, parting, pane, barrel, corner] = cellsOf(loaded);
  assert.deepEqual([door.door, door.jamb, parting.door, pane.thin, barrel.sprite].map(idOf), [0, 6, 1, 2, 3]);
  assert.deepEqual(
    [door.axis, parting.opens, pane.look.blend, pane.look.opacity, corner.diagonal],
    ['y', 'apart', 'alpha', 0.5, 'southeast'],
  );
  assert.equal(new Raycaster({ width: 1, height: 1, level: loaded.level }).sprites.size, 1);
});

test('objects become the start, sprites and lights, on the floor under them', async () => {
  const animation = [6, 7].map((tileid) => ({ tileid, duration: 250 }));
  const objects = things(
    { name: 'Start', point: true, x: 3, y: 1, properties: { angle: 90 } },
    { gid: 7, x: 2.5, y: 1.5, width: 1, height: 1, properties: { z: 0.25, solid: false } },
    { type: 'light', ellipse: true, x: -3, y: -3, width: 8, height: 8, properties: { color: '#ff00ff00' } },
  );
  const { camera, sprites, lights, animations } = await load([layer('floor', [1, 2]), objects], {
    1: { floorHeight: 1 },
    6: { intensity: 2, animation },
  });
  assert.deepEqual(camera, { x: 1.5, y: 0.5, height: 1.5, angle: Math.PI / 2 });
  assert.deepEqual(
    sprites.map(({ x, y, z, height, solid }) => [x, y, z, height, solid]),
    [[1.5, 0.5, 1.25, 0.5, false]],
  );
  assert.deepEqual(
    lights.map(({ x, radius, intensity }) => `${x} ${radius} ${intensity}`),
    ['1.5 4 2', '0.5 2 1'],
  );
  assert.equal(animations[0].image, sprites[0].image);
  assert.deepEqual(
    animations[0].frames.map(({ image, seconds }) => `${idOf(image)} ${seconds}`),
    ['6 0.25', '7 0.25'],
  );
});

test('a refusal names the property and its owner', async () => {
  const walls = [layer('walls', [1])];
  await refused(load(walls, { 0: { floorHeight: '0,5' } }), 'corrupt', /"floorHeight" of the tile with ID 0.*number/);
  await refused(load(walls, { 0: { opens: 'down' } }), 'corrupt', /one of sideways, up, apart/);
  await refused(load([layer('walls', [1], { side: 8 })]), 'corrupt', /"side" of the layer "walls"/);
  await refused(load([layer('walls', [99])]), 'corrupt', /no tileset holds/);
  await assert.rejects(load([layer('ground', [1])]), { code: 'unsupported', message: /named walls or floor/ });
});

test('a map is a level by its class alone', async () => {
  const walls = [layer('walls', [1])];
  const files = [tmj(walls, {}, { class: 'Level' }), tmj(walls), FILES['sheet.png']];
  assert.deepEqual(await Promise.all(files.map(isTiledLevel)), [true, false, false]);
});

test("the manual's level opens with no warning, and its stair leads up", async () => {
  const read = (name) => readFileSync(join(root, 'docs/cellar', name));
  const { level, warnings } = await loadTiledLevel(read('cellar.tmx'), read);
  const maze = new Raycaster({ width: 1, height: 1, level });
  const climb = (x) => maze.move({ x, y: 5.5 }, 0, -4).floor;
  assert.deepEqual([warnings, climb(7.5), climb(6.5), maze.doorAt(4, 5)], [[], 0.75, 0, 0]);
});

test('a wall may show another tile each way', async () => {
  const loaded = await load([layer('walls', [1, 0])], { 0: { south: 5, west: 7 } });
  const { north, south, east, west } = cellsOf(loaded)[0].wall;
  assert.deepEqual([north, south, east, west].map(idOf), [0, 5, 0, 7]);
});
