import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync, gzipSync } from 'node:zlib';
import { init, Mode7, TileMap } from 'retroraster';
import { loadTiled } from 'retroraster/formats';
import { brief, refused } from '../support/formats/faults.mjs';
import { bytes, folder, hexPixels, le32, png, text, zstd } from '../support/formats/files.mjs';

await init();

/** A picture whose pixels are letters: the red channel holds the character. */
const letters = (...rows) =>
  png({ rows: rows.map((row) => [...row].map((letter) => [letter.charCodeAt(0), 0, 0])), type: 2 });
const spell = ({ width, data }) =>
  Array.from({ length: data.length / 4 }, (_, place) =>
    data[place * 4 + 3] ? String.fromCharCode(data[place * 4]) : '.',
  )
    .join('')
    .match(new RegExp(`.{${width}}`, 'g'));

const FILES = { 'sheet.png': letters('#######', '#ab#ef#', '#cd#gh#', '#######', '#ij#kl#', '#mn#op#', '#######') };
const SHEET = { tilewidth: 2, tileheight: 2, margin: 1, spacing: 1 };
const attributes = (fields) =>
  Object.entries(fields)
    .map(([key, value]) => `${key}="${value}"`)
    .join(' ');
const TILESET = `<tileset firstgid="1" ${attributes(SHEET)}><image source="sheet.png"/></tileset>`;
const SIZE = { orientation: 'orthogonal', width: 2, height: 1, tilewidth: 2, tileheight: 2 };

const COMPRESSIONS = { '': (raw) => raw, zlib: deflateSync, gzip: gzipSync, zstd };

const tmx = (body, fields = {}, tilesets = TILESET) =>
  text(`<?xml version="1.0"?>\n<map ${attributes({ ...SIZE, ...fields })}>\n${tilesets}\n${body}\n</map>`);
const tmj = (layers, fields) =>
  text(JSON.stringify({ ...SIZE, tilesets: [{ firstgid: 1, ...SHEET, image: 'sheet.png' }], layers, ...fields }));
const layer = (cells, fields = {}) => `<layer ${attributes(fields)}><data encoding="csv">\n${cells}\n</data></layer>`;
const load = (file, files = FILES) => loadTiled(file, folder(files));
const drawn = async (file, files) => spell((await load(file, files)).map);

test('every encoding of a layer gives the same map, with margin and spacing', async () => {
  const files = [
    tmx(layer([4, 1])),
    tmx('<layer><data><tile gid="4"/><tile gid="1"/></data></layer>'),
    tmj([{ type: 'tilelayer', data: [4, 1] }]),
  ];
  files.push(text(`\ufeff${files[0]}`.replaceAll('\n', '\r\n')));
  for (const [compression, compress] of Object.entries(COMPRESSIONS)) {
    const data = compress(bytes(le32(4, 1))).toString('base64');
    files.push(tmx(`<layer><data encoding="base64" compression="${compression}">\n  ${data}\n</data></layer>`));
    files.push(tmj([{ type: 'tilelayer', encoding: 'base64', compression, data }]));
  }
  for (const file of files) {
    const { map, images, ...rest } = await load(file);
    assert.deepEqual(spell(map), ['klab', 'opcd']);
    assert.deepEqual(
      [Object.keys(images), spell(images[4])],
      [
        ['1', '4'],
        ['kl', 'op'],
      ],
    );
    const layers = [{ name: '', visible: true, tiles: Uint32Array.of(4, 1), properties: {} }];
    assert.deepEqual(rest, {
      columns: 2,
      rows: 1,
      tileWidth: 2,
      tileHeight: 2,
      layers,
      tiles: {},
      animations: {},
      objects: [],
      properties: {},
      warnings: [],
    });
  }
});

test('an animated tile has its frames, and opens without the picture of one', async () => {
  const frames = '<animation><frame tileid="1" duration="250"/><frame tileid="2" duration="50"/></animation>';
  const animation = [
    { tileid: 1, duration: 250 },
    { tileid: 2, duration: 50 },
  ];
  const tilesets = [{ firstgid: 1, ...SHEET, image: 'sheet.png', tiles: [{ id: 0, animation }] }];
  const files = [
    tmx(layer([1, 0]), {}, TILESET.replace('</tileset>', `<tile id="0">${frames}</tile></tileset>`)),
    tmj([{ type: 'tilelayer', data: [1, 0] }], { tilesets }),
  ];
  const framesOf = ({ animations }) =>
    animations[1].map(({ tile, image, seconds }) => [tile, spell(image)[0], seconds]);
  for (const file of files) {
    assert.deepEqual(framesOf(await load(file)), [
      [2, 'ef', 0.25],
      [3, 'ij', 0.05],
    ]);
  }
  const tiles = [
    { id: 0, image: 'a.png', animation },
    { id: 1, image: 'b.png' },
    { id: 2, image: 'absent.png' },
  ];
  const collection = tmj([{ type: 'tilelayer', data: [1, 0] }], { tilesets: [{ firstgid: 1, tiles }] });
  const loaded = await load(collection, { 'a.png': letters('a'), 'b.png': letters('b') });
  assert.deepEqual(framesOf(loaded), [[2, 'b', 0.25]]);
  assert.deepEqual(
    loaded.warnings.map(({ code, path }) => [code, path]),
    [['skipped', 'absent.png']],
  );
});

test('all eight flips are drawn, and the ids come without them', async () => {
  const cells = [0, 1, 2, 3, 4, 5, 6, 7].map((flips) => flips * 2 ** 29 + 1);
  const { map, layers } = await load(tmx(layer(cells), { width: 8 }));
  // None, diagonal, y, y and diagonal, x, x and diagonal (a quarter turn clockwise), x and y, all.
  assert.deepEqual(spell(map), ['abaccdbdbacadcdb', 'cdbdabacdcdbbaca']);
  assert.deepEqual([...layers[0].tiles], Array(8).fill(1));
});

test('layers stack; groups hide, shift, fade and tint theirs', async () => {
  const hidden = `<group visible="0">${layer([3, 3], { name: 'logic' })}</group>`;
  const { map, layers } = await load(
    tmx(`${layer([1, 0])}<group offsetx="2">${layer([2, 0], { offsetx: -1 })}</group>${hidden}`),
  );
  assert.deepEqual(spell(map), ['aef.', 'cgh.']);
  assert.deepEqual([layers[2].name, layers[2].visible, ...layers[2].tiles], ['logic', false, 3, 3]);
  const faded = await load(tmx(`<group opacity="0.5">${layer([1, 0], { tintcolor: '#80ffff' })}</group>`));
  assert.equal(hexPixels(faded.map)[0], '31000080');
});

test('image layers are drawn, repeated and keyed', async () => {
  const body = '<imagelayer offsetx="1" repeatx="1"><image source="strip.png" trans="620000"/></imagelayer>';
  assert.deepEqual(await drawn(tmx(body), { 'strip.png': letters('abc') }), ['ca.c', '....']);
});

test('a large tile stands on its cell, in the render order', async () => {
  const set =
    '<tileset firstgid="1"><tileoffset x="0" y="-1"/><tile id="7" x="1" width="3"><image source="wide.png"/></tile></tileset>';
  const files = { 'wide.png': letters('#xyz') };
  assert.deepEqual(await drawn(tmx(layer([8, 8]), {}, set), files), ['xyxy', '....']);
  assert.deepEqual(await drawn(tmx(layer([8, 8]), { renderorder: 'left-up' }, set), files), ['xyzy', '....']);
});

test("external tilesets name images from their own folder, and unused ones' are not asked for", async () => {
  const readFile = folder({
    '../sets/a.tsx': `<tileset ${attributes(SHEET)}><image source="../art/./sheet.png"/></tileset>`,
    'b.tsj': JSON.stringify({ ...SHEET, image: '..\\art\\sheet.png' }),
    '../art/sheet.png': FILES['sheet.png'],
  });
  const sets = `<tileset firstgid="1" source="../sets/a.tsx"/><tileset firstgid="5" source="./b.tsj"/>${TILESET.replace('"1"', '"9"')}`;
  assert.deepEqual(spell((await loadTiled(tmx(layer([4, 5]), {}, sets), readFile)).map), ['klab', 'opcd']);
  assert.deepEqual(readFile.asked, ['../sets/a.tsx', 'b.tsj', '../art/sheet.png']);
});

test('objects and properties read the same from XML and JSON', async () => {
  const xml = tmx(
    `<objectgroup name="things" offsetx="10">
      <object id="1" name="a &amp; b" class="gate" x="1.5" y="2" width="3" height="4" rotation="90"><ellipse/><properties>
        <property name="laps" type="int" value="3"/><property name="shut" type="bool" value="true"/>
        <property name="__proto__">two\nlines</property>
        <property name="at" type="class"><properties><property name="z" type="float" value="-0.5"/></properties></property>
      </properties></object>
      <object id="2" visible="0"><polyline points="0,0 -1,2.5"/></object>
    </objectgroup>`,
  );
  const properties = [
    { name: 'laps', type: 'int', value: 3 },
    { name: 'shut', type: 'bool', value: true },
    { name: '__proto__', type: 'string', value: 'two\nlines' },
    { name: 'at', type: 'class', value: { z: -0.5 } },
  ];
  const points = [
    { x: 0, y: 0 },
    { x: -1, y: 2.5 },
  ];
  const gate = { id: 1, name: 'a & b', type: 'gate', x: 1.5, y: 2, width: 3, height: 4 };
  const objects = [
    { ...gate, rotation: 90, ellipse: true, properties },
    { id: 2, visible: false, polyline: points },
  ];
  const common = { layer: 'things', tile: 0, image: null };
  for (const file of [xml, tmj([{ type: 'objectgroup', name: 'things', offsetx: 10, objects }])]) {
    assert.deepEqual((await load(file)).objects, [
      {
        ...common,
        ...gate,
        x: 11.5,
        shape: 'ellipse',
        rotation: Math.PI / 2,
        visible: true,
        points: [],
        properties: Object.fromEntries(properties.map(({ name, value }) => [name, value])),
      },
      {
        ...common,
        id: 2,
        name: '',
        type: '',
        shape: 'polyline',
        x: 10,
        y: 0,
        width: 0,
        height: 0,
        rotation: 0,
        visible: false,
        points,
        properties: {},
      },
    ]);
  }
});

test("a template fills in an object, and a tile object has its tile's type and picture", async () => {
  const property = (name, value) => `<property name="${name}" value="${value}"/>`;
  const files = {
    ...FILES,
    'set.tsx': `<tileset ${attributes(SHEET)}><image source="sheet.png"/><tile id="1" type="tree"><properties>${property('a', 'b')}</properties></tile></tileset>`,
    't/oak.tx': `<template><tileset firstgid="1" source="../set.tsx"/><object name="oak" gid="${2 ** 31 + 2}" width="9"><properties>${property('age', 'old') + property('leaf', 'green')}</properties></object></template>`,
  };
  const body = `<objectgroup><object template="t/oak.tx" x="5"><properties>${property('leaf', 'red')}</properties></object><object template="t/oak.tx"/></objectgroup>`;
  const {
    objects: [oak, twin],
    tiles,
  } = await load(tmx(body, {}, '<tileset firstgid="11" source="set.tsx"/>'), files);
  assert.deepEqual(
    [oak.name, oak.type, oak.shape, oak.tile, oak.x, oak.width, oak.properties],
    ['oak', 'tree', 'tile', 12, 5, 9, { age: 'old', leaf: 'red' }],
  );
  assert.deepEqual(spell(oak.image), ['fe', 'hg']);
  assert.equal(oak.image, twin.image);
  assert.deepEqual(tiles, { 12: { type: 'tree', properties: { a: 'b' } } });
});

test('a tile object with no size has that of its tile', async () => {
  const { objects } = await load(
    tmx('<objectgroup><object gid="1"/><object gid="1" width="7"/><object/></objectgroup>'),
  );
  assert.deepEqual(
    objects.map(({ width, height }) => `${width}×${height}`),
    ['2×2', '7×2', '0×0'],
  );
});

test("a template's tileset that the map lacks is added after every id that is taken", async () => {
  const template = (set, gid) => `<template><tileset firstgid="1" source="${set}"/><object gid="${gid}"/></template>`;
  const set = (more) => `<tileset ${attributes(SHEET)}><image source="../sheet.png"/>${more}</tileset>`;
  const readFile = folder({
    ...FILES,
    ...{ 't/1.tx': template('a.tsx', 1), 't/2.tx': template('b.tsx', 2), 't/3.tx': template('a.tsx', 3) },
    ...{ 't/a.tsx': set(''), 't/b.tsx': set('<tile id="1" type="rock"/>') },
  });
  const body = [1, 2, 3].map((name) => `<object template="t/${name}.tx"/>`).join('');
  const { map, objects } = await loadTiled(tmx(`${layer([4, 1])}<objectgroup>${body}</objectgroup>`), readFile);
  assert.deepEqual(spell(map), ['klab', 'opcd']);
  assert.deepEqual(
    objects.map(({ tile, type, image }) => `${tile} ${spell(image)} ${type}`),
    ['5 ab,cd ', '9 ef,gh rock', '7 ij,mn '],
  );
  assert.deepEqual(readFile.asked, ['t/1.tx', 't/2.tx', 't/3.tx', 't/a.tsx', 't/b.tsx', 'sheet.png']);
});

test('JSON from before Tiled 1.2 has tiles and properties by key', async () => {
  const tiles = { 1: { image: 'dot.png', type: 'ice' } };
  const tilesets = [{ firstgid: 3, tiles, tileproperties: { 0: { a: true }, 1: { grip: 0.5 } } }];
  const objects = [{ template: 'old.json', properties: { b: 2 } }];
  const layers = [
    { type: 'tilelayer', data: [0, 4] },
    { type: 'objectgroup', objects },
  ];
  const files = { 'dot.png': letters('x'), 'old.json': '{"object": {"properties": {"a": 1, "b": 1}}}' };
  const old = await load(tmj(layers, { tilesets }), files);
  assert.deepEqual(spell(old.map), ['....', '..x.']);
  assert.deepEqual(old.tiles, {
    3: { type: '', properties: { a: true } },
    4: { type: 'ice', properties: { grip: 0.5 } },
  });
  assert.deepEqual(old.objects[0].properties, { a: 1, b: 2 });
});

test("an old layer's x and y move it: an image by pixels unless it has an offset, and tiles by cells", async () => {
  const files = { 'dot.png': letters('x') };
  const image = (fields) => tmx(`<imagelayer ${attributes(fields)}><image source="dot.png"/></imagelayer>`);
  assert.deepEqual(await drawn(image({ x: 2, y: 1 }), files), ['....', '..x.']);
  assert.deepEqual(await drawn(image({ x: 2, offsetx: 1 }), files), ['.x..', '....']);
  assert.deepEqual(await drawn(tmj([{ type: 'imagelayer', x: 3, image: 'dot.png' }]), files), ['...x', '....']);
  assert.deepEqual(await drawn(tmx(layer([1, 2], { x: 1 }))), ['..ab', '..cd']);
});

test('text may hold CDATA and comments', async () => {
  const property = (name, content) => `<property name="${name}">${content}</property>`;
  const body = [property('a', '\n <![CDATA[a<b &amp;\r\n]]>\n'), property('b', 'x &lt;<!-- no --><![CDATA[ ]]>y')];
  const { map, properties } = await load(
    tmx(`<properties>${body.join('')}</properties>${layer('<![CDATA[4,]]><!--2,-->1')}`),
  );
  assert.deepEqual([spell(map), properties], [['klab', 'opcd'], { a: 'a<b &amp;\n', b: 'x < y' }]);
});

test('Zstandard may pack a layer far tighter than deflate can', async () => {
  const empty = Array(8).fill({ byte: 0, count: 1 << 17 });
  const data = zstd(bytes(le32(1)), { byte: 0, count: (1 << 17) - 4 }, ...empty.slice(1)).toString('base64');
  const layers = [{ type: 'tilelayer', encoding: 'base64', compression: 'zstd', data }];
  const [{ tiles }] = (await load(tmj(layers, { width: 512, height: 512 }))).layers;
  assert.deepEqual([tiles.length, tiles[0], tiles.lastIndexOf(1)], [512 * 512, 1, 0]);
});

test('an infinite map is cut to its chunks, in every encoding, and its objects move with it', async () => {
  const chunks = [
    { x: -2, y: -1, width: 2, height: 1, data: [1, 2] },
    { x: 1, y: 0, width: 1, height: 1, data: [3] },
  ];
  const xml = (coding, spelt) => {
    const body = chunks.map(({ data, ...place }) => `<chunk ${attributes(place)}>${spelt(data)}</chunk>`).join('\n');
    const others = '<layer><data encoding="csv">\n</data></layer><objectgroup><object x="-1" y="1"/></objectgroup>';
    return tmx(`<group><layer><data ${attributes(coding)}>${body}</data></layer></group>${others}`, { infinite: 1 });
  };
  const json = (coding, spelt) => {
    const tiles = { type: 'tilelayer', ...coding, chunks: chunks.map((one) => ({ ...one, data: spelt(one.data) })) };
    const others = [
      { type: 'tilelayer', chunks: [] },
      { type: 'objectgroup', objects: [{ x: -1, y: 1 }] },
    ];
    return tmj([tiles, ...others], { infinite: true });
  };
  const files = [xml({ encoding: 'csv' }, String), json({}, (data) => data)];
  files.push(xml({}, (data) => data.map((gid) => `<tile gid="${gid}"/>`).join('')));
  for (const [compression, compress] of Object.entries(COMPRESSIONS)) {
    const spelt = (data) => compress(bytes(le32(...data))).toString('base64');
    files.push(...[xml, json].map((write) => write({ encoding: 'base64', compression }, spelt)));
  }
  for (const file of files) {
    const { map, origin, columns, rows, layers, objects } = await load(file);
    assert.deepEqual(spell(map), ['abef....', 'cdgh....', '......ij', '......mn']);
    assert.deepEqual([origin, columns, rows, objects[0].x, objects[0].y], [{ x: -4, y: -2 }, 4, 2, 3, 3]);
    assert.deepEqual(
      layers.map(({ tiles }) => tiles.join('')),
      ['12000003', '00000000'],
    );
  }
  assert.deepEqual(await drawn(tmx('', { infinite: 1 })), ['....', '....']);
  chunks[1].x = 2 ** 31 - 1;
  await refused(load(xml({ encoding: 'csv' }, String)), 'too-large 2:31');
});

test('a tile that no tileset holds is left empty, with a warning', async () => {
  const { map, warnings } = await load(tmx(layer([1, 99])));
  assert.deepEqual([spell(map), warnings.map(brief)], [['ab..', 'cd..'], ['skipped 4:9']]);
});

test('refusals name the cause and the place', async () => {
  await refused(load(tmx('', { orientation: 'isometric' })), 'unsupported 2:6', /isometric/);
  await refused(load(tmj([], { orientation: 'hexagonal' })), 'unsupported 1:3', /hexagonal/);
  await refused(load(tmx(layer([1, 1]), { infinite: 1 })), 'corrupt 4:9', /in chunks/);
  const packed = (compression) =>
    tmx(`<layer><data encoding="base64" compression="${compression}">AAAA</data></layer>`);
  await refused(load(packed('lzma')), 'unsupported 4:32', /lzma/);
  await refused(load(packed('zstd')), 'corrupt 4:8', /2 tile ids/);
  await refused(load(tmx('', { width: 4097 })), 'too-large 2:31');
  await refused(load(tmx(layer([1, 1, 1]))), 'corrupt 4:9', /2 tile ids/);
  await refused(load(tmx('<layer></group>')), 'corrupt 4:8');
  await refused(load(tmx('').subarray(0, -9)), 'truncated 3:111');
  await refused(load(tmx('<group>'.repeat(100_000))), 'too-large', /nesting/);
  await refused(load(text(TILESET)), 'unknown-format 1:1', /is a Tiled tileset/);
  assert.equal((await refused(load(tmx(layer([1, 1])), {}), 'missing-file 3:82')).path, 'sheet.png');
  const external = tmx('', {}, '<tileset firstgid="1" source="a.tsx"/>');
  await refused(
    load(external, { 'a.tsx': '<tileset\ntilewidth="x"><image source="a"/></tileset>' }),
    'corrupt 3:23',
    /"a.tsx", line 2/,
  );
});

/** What a grid shows from above, one texel a pixel. */
function shown(grid, time = 0) {
  const map = Object.assign(new TileMap(grid), { time });
  const floor = new Mode7({ width: map.width, height: map.height, map, affine: {} });
  floor.render();
  return floor.snapshot();
}

test('as a grid, a map shows what its picture does: flips, tall tiles, tints, offsets, image layers and many layers', async () => {
  const tall =
    '<tileset firstgid="9" tilewidth="3" tileheight="5"><tileoffset x="-1" y="1"/><image source="sheet.png"/></tileset>';
  const cells = [0x8000_0001, 2, 0x6000_0003, 0, 0xe000_0004, 1];
  const bodies = [
    layer(cells),
    layer(cells) + layer([0, 0, 0, 9, 1, 0xa000_000a]),
    layer(cells) + layer(cells.toReversed(), { opacity: 0.5, tintcolor: '#80ff40' }),
    layer(cells, { offsetx: 1, offsety: -1 }) + layer(cells, { visible: 0 }),
    `<imagelayer offsetx="2" repeaty="1"><image source="sheet.png"/></imagelayer>${layer([0, 0, 2, 0, 0, 0])}`,
    Array.from({ length: 20 }, (_, turn) => layer(cells.map((cell, at) => ((at + turn) % 7 ? 0 : cell)))).join(''),
    '',
  ];
  for (const body of bodies) {
    const file = tmx(body, { width: 3, height: 2 }, TILESET + tall);
    const [{ map: picture, ...baked }, { map: grid, ...unbaked }] = [
      await load(file),
      await loadTiled(file, folder(FILES), { bakeUpTo: 0 }),
    ];
    assert.deepEqual(hexPixels(shown(grid)), hexPixels(picture), body);
    assert.deepEqual(unbaked, baked);
  }
});

test('a grid keeps the global ids and the animations, in a tinted layer too', async () => {
  const animated = TILESET.replace(
    '</tileset>',
    '<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="200"/></animation></tile></tileset>',
  );
  const file = tmx(layer([0x8000_0001, 0]) + layer([0, 1], { tintcolor: '#ff00ff' }), {}, animated);
  const { map } = await loadTiled(file, folder(FILES), { bakeUpTo: 0 });
  assert.deepEqual(map.layers[0], Uint32Array.of(0x8000_0001, 0));
  assert.deepEqual(
    [0, 0.1, 0.3].map((time) => spell(shown(map, time))),
    [
      ['feef', 'hggh'],
      ['jiij', 'nmmn'],
      ['feef', 'hggh'],
    ],
  );
});

test('only a map that is longer than bakeUpTo becomes a grid, and may then be far larger', async () => {
  const kindOf = async (file, bakeUpTo) =>
    'tileset' in (await loadTiled(file, folder(FILES), { bakeUpTo })).map ? 'grid' : 'picture';
  assert.deepEqual([await kindOf(tmx(layer([4, 1])), 4), await kindOf(tmx(layer([4, 1])), 3)], ['picture', 'grid']);
  const sheet = png({ rows: Array(64).fill(Array(128).fill([9, 9, 9])), type: 2 });
  const data = deflateSync(new Uint32Array(1024 * 1024).fill(2)).toString('base64');
  const [size, tiles] = [
    { width: 1024, height: 1024 },
    { tilewidth: 64, tileheight: 64 },
  ];
  const tilesets = [{ firstgid: 1, ...tiles, image: 'sheet.png' }];
  const huge = tmj([{ type: 'tilelayer', encoding: 'base64', compression: 'zlib', data }], {
    ...size,
    ...tiles,
    tilesets,
  });
  const { map } = await loadTiled(huge, folder({ 'sheet.png': sheet }), { bakeUpTo: 8192 });
  assert.deepEqual([new TileMap(map).width, map.tileset.data.length], [65_536, 2 * 64 * 64 * 4]);
  await assert.rejects(
    load(huge),
    /65536×65536 pixels; the limits are 4096 and 8192 a side, unless it is loaded as a tile map/,
  );
  await assert.rejects(
    loadTiled(tmj([], { width: 4096, tilewidth: 257 }), folder(FILES), { bakeUpTo: 0 }),
    /the limits are 4096 and 1048576 a side$/,
  );
  await assert.rejects(
    loadTiled(huge, folder(FILES), { bakeUpTo: -1 }),
    /bakeUpTo must be a whole number from 0 to 8192/,
  );
});
