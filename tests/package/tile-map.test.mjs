import assert from 'node:assert/strict';
import { test as nodeTest } from 'node:test';
import { init, Mode7, Stage, Texture, TileMap } from 'retroraster';
import { colorAt, ink, letters, paint, rendered, seeded, test } from '../support/frames.mjs';
import { fresh } from '../support/fresh.mjs';

await init();

const TILESET = letters('abef', 'cdgh');
const GRID = { tileset: TILESET, tileWidth: 2, tileHeight: 2, columns: 2, rows: 1, layers: [[1, 2]] };
const tilesOf = (options) => new TileMap({ ...GRID, ...options });
const above = (map) => new Mode7({ width: map.width, height: map.height, map, affine: {} });

test('cells are read and changed, with Tiled’s flips, and 0 is no tile', () => {
  const map = tilesOf({ layers: [[0x8000_0001, 2 | (1 << 30)]] });
  const floor = above(map);
  assert.deepEqual(rendered(floor), ['bagh', 'dcef']);
  assert.deepEqual(map.get(0.9, 0), { tile: 1, flipX: true, flipY: false, flipDiagonal: false });
  assert.deepEqual([map.get(2, 0), map.get(-1e300, 0)], [null, null]);
  map.set(0, 0, { tile: 1, flipDiagonal: true, flipX: true });
  map.set(1, 0, 0);
  assert.deepEqual(rendered(floor), ['ca..', 'db..']);
  map.set(1, 0, map.get(0, 0));
  assert.deepEqual(rendered(floor), ['caca', 'dbdb']);
  assert.deepEqual([floor.tileMap, floor.map, floor.camera.x], [map, TILESET, 2]);
});

test('layers lie over one another, and a tileset may have a margin and spacing', () => {
  const tileset = letters('######', '#ab#X.', '#cd#.Y');
  const map = tilesOf({
    tileset,
    margin: 1,
    spacing: 1,
    layers: [
      [1, 0],
      [2, 2],
    ],
  });
  assert.deepEqual(rendered(above(map)), ['XbX.', 'cY.Y']);
  assert.equal(map.get(1, 0, 1).tile, 2);
});

test('an animated tile shows its frames by the time, and repeats', () => {
  const frames = [
    { tile: 2, seconds: 0.1 },
    { tile: 1, seconds: 0.2 },
  ];
  const map = tilesOf({ animations: { 1: frames } });
  const floor = above(map);
  const firstAt = (time) => Object.assign(map, { time }) && rendered(floor)[0];
  assert.deepEqual([0, 0.1, 0.29, 0.3, 3e6, -0.1].map(firstAt), ['efef', 'abef', 'abef', 'efef', 'efef', 'abef']);
});

test('a live tileset shows in the next frame, and must keep its size', () => {
  const [texture, stage] = [new Texture(TILESET), new Stage({ width: 4, height: 2 })];
  const floor = above(tilesOf({ tileset: texture }));
  texture.fillRect(0, 0, 3, 1, ink('~'));
  assert.deepEqual(rendered(floor), ['~~~f', 'cdgh']);
  floor.map = tilesOf({ tileset: stage });
  stage.resize(2, 2);
  assert.throws(() => floor.render(), /tileset must be the size that it had when its tile map was made/);
  floor.map = TILESET;
  assert.deepEqual([rendered(floor), floor.tileMap], [['abef', 'cdgh'], null]);
});

test('a wrong size or number is refused with its place, and changes nothing', () => {
  const refusals = [
    [{ layers: [[1, 3]] }, /the tile for column 1 of row 0 is not in the tileset, whose first tile is 1/],
    [{ layers: [[1]] }, /layers\[0\].length must be columns × rows, 2, not 1/],
    [{ layers: [1, 2] }, /layers\[0\] must be an array or a typed array, not 1/],
    [{ layers: [[1, 1.5]] }, /layers\[0\]\[1\] must be a whole number/],
    [{ layers: [] }, /layers must be from 1 to 16 in number/],
    [{ columns: 4097 }, /columns and rows must be from 1 to 4096/],
    [{ columns: 4096, tileWidth: 257 }, /a tile map must be at most 1048576 texels a side/],
    [{ tileWidth: 0 }, /tileWidth and tileHeight must be from 1 to 8192/],
    [{ tileHeight: 3 }, /tileset must be as large as 1 to 1048576 tiles/],
    [{ tileWidth: 1, layers: [[1 << 29, 0]] }, /a tile that is flipped along its diagonal must be square/],
    [{ animations: { 1: [{ tile: 3, seconds: 1 }] } }, /animations: each tile must be in the tileset/],
    [{ animations: { 1: [{ tile: 1, seconds: -1 }] } }, /animations: seconds must be from 0/],
    [{ tiles: [] }, /options has no option "tiles"/],
  ];
  for (const [options, message] of refusals) assert.throws(() => tilesOf(options), message);
  const map = tilesOf();
  const floor = above(map);
  assert.throws(() => map.set(1, 0, 3), /the tile for column 1 of row 0 is not in the tileset/);
  assert.throws(() => map.set(2, 0, 1), /column and row must be within the map/);
  assert.throws(() => map.get(0, 0, 1), /layer must be a whole number from 0 to 0/);
  assert.throws(() => Object.assign(floor, { map: GRID }), /map must be given to new TileMap first/);
  assert.throws(() => Object.assign(floor, { map: tilesOf({ tileset: floor }) }), /map cannot be this renderer/);
  map.free();
  assert.throws(() => map.get(0, 0), /used after free/);
  assert.deepEqual(rendered(floor), ['abef', 'cdgh']);
});

test('from any camera, it shows what the same map drawn into one picture shows', () => {
  for (let seed = 1; seed <= 150; seed++) {
    const random = seeded(seed * 7919 + Number(process.env.SEED ?? 0));
    const below = (limit) => Math.floor(random() * limit);
    const pick = (...list) => list[below(list.length)];
    const [[tileWidth, tileHeight], columns, rows] = [
      pick([1, 1], [5, 3], [8, 8], [24, 24], [64, 64]),
      1 + below(6),
      1 + below(6),
    ];
    const tileset = paint(3 * tileWidth, 2 * tileHeight, () => [below(256), below(256), below(256)]);
    const cells = Array.from(
      { length: columns * rows },
      () => pick(0, 1, 2, 3, 4, 5, 6, 6) | ((below(8) << 29) & (tileWidth === tileHeight ? -1 : ~(1 << 29))),
    );
    const picture = paint(columns * tileWidth, rows * tileHeight, (x, y) => {
      const cell = cells[Math.floor(y / tileHeight) * columns + Math.floor(x / tileWidth)];
      const [tile, u, v] = [(cell & 7) - 1, x % tileWidth, y % tileHeight];
      const flipped = [cell >> 31 ? tileWidth - 1 - u : u, cell & (1 << 30) ? tileHeight - 1 - v : v];
      const [left, top] = cell & (1 << 29) ? flipped.reverse() : flipped;
      return tile < 0
        ? [0, 0, 0, 0]
        : colorAt(tileset, (tile % 3) * tileWidth + left, Math.floor(tile / 3) * tileHeight + top);
    });
    const options = {
      width: pick(7, 130, 300),
      height: 40,
      outside: pick('wrap', 'wrap', 'clamp', 0x123456),
      fog: pick(null, { color: 0x808080, near: 9, far: 300 }),
      heights: pick(null, null, { image: tileset, scale: 1 }),
      camera: {
        x: random() * picture.width,
        y: random() * picture.height,
        angle: random() * 7,
        height: 2 + random() * pick(3, 30),
        horizon: random() - 0.8,
      },
    };
    const tiles = new TileMap({ tileset, tileWidth, tileHeight, columns, rows, layers: [cells] });
    const [tiled, plain] = [tiles, picture].map((map) => new Mode7({ ...options, map }).render().slice());
    // A sample on a texel's edge may fall either way.
    const wrong = tiled.filter((pixel, at) => pixel !== plain[at]).length;
    assert.ok(wrong <= 1 + tiled.length * 0.004, `seed ${seed}: ${wrong} of ${tiled.length}`);
  }
});

nodeTest('1,024² cells of 64 texels take a few megabytes, and the far corner is exact', async (t) => {
  const library = await fresh(t);
  const tileset = paint(128, 64, (x, y) => [x, y, 0]);
  const before = library.spy.memory.buffer.byteLength;
  const layers = [new Uint8Array(1024 * 1024).fill(1)];
  const map = new library.TileMap({ tileset, tileWidth: 64, tileHeight: 64, columns: 1024, rows: 1024, layers });
  const grown = library.spy.memory.buffer.byteLength - before;
  assert.ok(grown < 7e6, `${grown} bytes`);
  map.set(1023, 1023, 2);
  const floor = new library.Mode7({
    width: 4,
    height: 1,
    map,
    outside: 'wrap',
    affine: { scrollX: 65_534, scrollY: 65_535 },
  });
  floor.render();
  assert.deepEqual(
    [0, 1, 2, 3].map((x) => colorAt(floor, x, 0).slice(0, 2)),
    [
      [126, 63],
      [127, 63],
      [0, 63],
      [1, 63],
    ],
  );
});
