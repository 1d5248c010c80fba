// Valid files that between them use every feature of each reader. The mutation tests and the fuzzers start from these.
import { deflateSync, gzipSync } from 'node:zlib';
import {
  ase,
  aseprite,
  bdf,
  be16,
  be32,
  bmfont,
  bmfontXml,
  bmp,
  bytes,
  camg,
  crng,
  gif,
  iff,
  iffChunk,
  le32,
  png,
  pngChunk,
  ramp,
  rangeRecord,
  text,
  xpm,
  xpm42,
  zstd,
} from './files.mjs';

const rows = [
  [0, 1, 2, 3, 1],
  [3, 3, 0, 2, 2],
];
const palette = ramp(4);
const cycles = [
  crng(4096, 3, 1, 3),
  iffChunk('CCRT', be16(1), 0, 2, be32(0, 250000), be16(0)),
  iffChunk('DRNG', 0, 4, be16(4096, 1), 1, 2, [2, 9, 9, 9], [0, 3, 4, 1]),
];
const cells = (compress) => compress(bytes(le32(1, 0x80000002, 0, 0x60000005))).toString('base64');

/** What the files below name. */
export const NAMED_FILES = {
  'wall.xpm': xpm('2 2 2 1', '. c red', '  c None', '. ', ' .'),
  'door.xpm42': xpm42('2 2 2 1 c', '. #FF0000FF', '  #00000000', '. ', ' .'),
  'sheet.png': png({ rows: [...rows, ...rows, rows[0]], palette }),
  'grey.png': png({ rows: rows.map((row) => row.map((value) => value * 85)), type: 0 }),
  'ink.png': png({ rows: rows.map((row) => row.map((value) => [value * 85, 255, 0, value * 60])), type: 6 }),
  'set.tsx': text(`<tileset tilewidth="2" tileheight="2" spacing="1" columns="2"><tileoffset x="1" y="0"/>
<image source="sheet.png" trans="00ff00"/><tile id="1" type="road"><properties><property name="grip" type="float" value="0.5"/></properties></tile></tileset>`),
  'tree.tx': text(
    '<template><tileset firstgid="1" source="set.tsx"/><object name="tree" gid="2" width="2" height="2"/></template>',
  ),
};

const box = (x, y, w, h) => ({ x, y, w, h });
const trimmed = {
  frame: box(1, 0, 2, 3),
  trimmed: true,
  spriteSourceSize: box(1, 2, 2, 3),
  sourceSize: { w: 4, h: 6 },
};
const fontTags = (common, chnl) => [
  ['info', { face: 'A b', charset: 'ANSI', unicode: 0, outline: 1 }],
  ['common', { lineHeight: 3, scaleW: 5, scaleH: 2, ...common }],
  ...['grey.png', 'ink.png'].map((file, id) => ['page', { id, file }]),
  ['chars', { count: 3 }],
  ...[65, 128, -1].map((id, x) => [
    'char',
    { id, x, y: 0, width: x + 1, height: 2, xoffset: -1, yoffset: 1, xadvance: 3, page: x % 2, chnl },
  ]),
  ['kerning', { first: 65, second: 128, amount: -1 }],
];

/** By fuzz target. */
export const SEEDS = {
  atlas: [
    aseprite({
      width: 5,
      height: 3,
      chunks: [
        ...[ase.oldPalette(palette), ase.tileset(1, [0, 2]), ase.layer(), ase.layer({ type: 2 })],
        ...[ase.tags({ name: 'a', from: 0, to: 2, direction: 2, repeat: 3 }), ase.slice([1, 1, 1, 2, 2, 1, 2])],
        ...[ase.cel({ layer: 0, rows }), ase.tilemap({ layer: 1, cells: [1, 0] })],
      ],
      later: [{ chunks: [ase.oldPalette(ramp(2)), ase.link({ layer: 0, frame: 0 })] }, { milliseconds: 0 }],
    }),
    gif({
      rows,
      delay: 5,
      later: [
        { rows: [[0, 1]], left: 4, dispose: 3, transparent: 0, palette: ramp(2) },
        { rows: [[3]], top: 1, dispose: 2 },
      ],
    }),
    ...[
      {
        frames: { a: { ...trimmed, duration: 50 }, b: { frame: box(0, 0, 5, 5) } },
        meta: {
          ...{ app: 'https://www.aseprite.org/', image: 'C:\\art\\sheet.png', size: { w: 5, h: 5 } },
          frameTags: [{ name: 'a', from: 0, to: 1, direction: 'pingpong_reverse', repeat: '2' }],
          slices: [{ keys: [{ frame: 1, bounds: box(0, 1, 2, 2), pivot: { x: 1, y: 2 } }] }],
        },
      },
      {
        frames: [{ filename: 'a', ...trimmed, rotated: true, pivot: { x: 0.5, y: 1 } }, { frame: box(0, 0, 0, 0) }],
        animations: { walk: ['a', '1'] },
        meta: { image: 'sheet.png' },
      },
      { textures: ['sheet.png', 'wall.xpm'].map((image) => ({ image, frames: [{ frame: box(0, 1, 2, 1) }] })) },
    ].map((json) => text(JSON.stringify(json))),
  ],
  font: [
    bmfont(...fontTags({ alphaChnl: 1, redChnl: 0, greenChnl: 4, blueChnl: 3 }, 15)),
    bmfontXml(...fontTags({ packed: 1, alphaChnl: 2 }, 4)),
    bdf(
      [
        { code: 0xd55c, box: '9 2 0 -1', rows: ['A580', 'ff00'] },
        { code: '-1 32', box: '0 0 0 0', rows: [] },
      ],
      ['COMMENT a', 'CHARSET_REGISTRY "ISO10646"', 'CHARSET_ENCODING "1"', 'FONT_ASCENT 4', 'FONT_DESCENT 1'],
    ),
    bdf([{ code: 65, box: '3 1 1 0', rows: ['1B'] }], ['FONT -a-b-c-r-d--4-40-75-75-c-40-koi8-r', 'SIZE 4 75 75 2']),
  ],
  cub: [
    'NO wall.xpm\nSO wall.xpm\nWE wall.xpm\nEA sheet.png\nR 640 480\nS wall.xpm\nF 220, 100, 0\nC 0,0,9\n\n 1111\n11021\n1N001\n11111',
    'NO wall.xpm\r\nFT sheet.png\r\nDO lost.xpm\r\n4 door.xpm42 door.xpm42\r\n3 wall.xpm sheet.png\r\nDARK 1\r\n1 1 1 1 1\r\nX S d 3 1\r\n1 1 1 1 1\r\n',
    '\t111\n\t1E1\n\t111\n\n10\nC 1,2,3\n111\n',
  ].map(text),
  xpm: [
    NAMED_FILES['wall.xpm'],
    xpm(
      '2 1 4 3 0 0 XPMEXT',
      'a/* c light slate gray',
      'b// s ink m black',
      'ccc c #123456789',
      'ddd g gray37',
      'a/*b//',
    ),
    xpm('1 1 1 1', 'a c rgb:f/80/123', 'a'),
    NAMED_FILES['door.xpm42'],
    xpm42('2 1 2 10 m', '#        # #12345678', '           #abcdefFF', '          #        #'),
  ],
  iff: [
    iff({ rows, planes: 2, palette, packed: true, transparent: 1, chunks: cycles }),
    iff({ rows, planes: 8, palette, chunky: true, chunks: cycles }),
    iff({
      rows,
      planes: 6,
      palette,
      mask: [
        [1, 0, 1, 1, 1],
        [0, 0, 1, 1, 1],
      ],
      chunks: [camg(0x29084), cycles],
    }),
    iff({ rows, planes: 6, palette, chunks: [camg(0x800)] }),
    iff({ rows, planes: 24, packed: true }),
    iff({ rows, planes: 1, compression: 2, body: iffChunk('VDAT', be16(4), 255, 1, be16(0xf000, 1, 0x0f00)) }),
  ],
  aseprite: [
    aseprite({
      width: 5,
      height: 3,
      chunks: [
        ...[
          ase.oldPalette(palette),
          ase.palette(palette),
          ase.tileset(2, [
            [0, 0, 0, 0],
            [1, 2, 3, 0],
          ]),
        ],
        ...[ase.layer({ type: 1 }), ase.layer({ level: 1 }), ase.layer({ type: 2 })],
        ...[ase.cel({ layer: 1, rows, y: -1 }), ase.tilemap({ layer: 2, cells: [1, 0xa0000001] })],
      ],
    }),
    aseprite({
      width: 2,
      height: 1,
      depth: 32,
      chunks: [ase.layer({ blend: 3, opacity: 200 }), ase.cel({ layer: 0, rows: [[[9, 200, 7, 128]]] })],
    }),
    aseprite({
      width: 2,
      height: 2,
      depth: 32,
      flags: 3,
      chunks: [
        ...[ase.palette(palette, { name: 'ink' }), ase.oldPalette(palette)],
        ...[{}, { type: 1, blend: 13 }, { type: 1, level: 1, opacity: 99 }, { level: 2, blend: 9 }].map(ase.layer),
        ...[0, 3].map((layer) => ase.cel({ layer, x: 1, rows: [[[9, 9, 70 * layer + 20, 200]]] })),
      ],
    }),
  ],
  canvas_cycle: [
    "CanvasCycle.processImage({width:2,height:1,name:'a',colors:[[0,0,0],[9,9,9]],cycles:[{reverse:3,rate:560,low:0,high:2}],pixels:[0,1]});",
    '{"width": 1, "height": 1, "colors": [[1, 2, 3]], "cycles": [], "pixels": [0]}',
  ].map(text),
  png_gif_bmp: [
    png({ rows, bits: 2, palette, chunks: [pngChunk('tRNS', 0, 128), pngChunk('crNg', rangeRecord(4096, 1, 1, 3))] }),
    png({ rows: [[[1, 2, 3, 4]]], type: 6 }),
    gif({ rows, left: 1, width: 7, transparent: 2, records: rangeRecord(4096, 3, 1, 3) }),
    bmp({ rows, bits: 4, palette }),
    bmp({ rows, bits: 8, palette, runs: [5, 1, 0, 0, 0, 3, 1, 2, 3, 0, 0, 1] }),
    bmp({ rows, bits: 4, palette, headerBytes: 64, density: [2, 1] }),
    bmp({ rows: [[1, 2, 3]], width: 1, bits: 24 }),
  ],
  tiled: [
    `<?xml version="1.0"?><map orientation="orthogonal" renderorder="left-up" width="2" height="2" tilewidth="2" tileheight="2">
<properties><property name="a" type="class"><properties><property name="b">x &amp; y</property></properties></property></properties>
<tileset firstgid="1" source="set.tsx"/><tileset firstgid="5"><tile id="0" x="1" width="3"><image source="sheet.png"/></tile></tileset>
<group offsetx="1" opacity="0.5" tintcolor="#ff8000"><layer name="a"><data encoding="csv">1,2,3,5</data></layer></group>
<layer><data encoding="base64" compression="zlib">${cells(deflateSync)}</data></layer>
<layer visible="0"><data><tile gid="1"/><tile/><tile/><tile/></data></layer><imagelayer repeatx="1"><image source="wall.xpm"/></imagelayer>
<objectgroup><object id="1" template="tree.tx" x="1" y="2"/><object rotation="90"><polygon points="0,0 1,1"/></object></objectgroup></map>`,
    JSON.stringify({
      ...{
        width: 2,
        height: 2,
        tilewidth: 2,
        tileheight: 2,
        properties: [{ name: 'a', type: 'class', value: { b: true } }],
      },
      tilesets: [
        { firstgid: 1, tilewidth: 2, tileheight: 1, margin: 1, image: 'sheet.png', tiles: [{ id: 0, class: 'a' }] },
      ],
      layers: [
        { type: 'group', layers: [{ type: 'tilelayer', data: [1, 2, 0, 3221225475] }] },
        { type: 'tilelayer', encoding: 'base64', compression: 'gzip', data: cells(gzipSync) },
        { type: 'objectgroup', objects: [{ gid: 536870913 }, { polyline: [{ x: 1, y: 2 }] }, { point: true }] },
      ],
    }),
    `<map class="level" width="2" height="2" tilewidth="2" tileheight="2"><properties><property name="ambient" value="#804020"/></properties>
<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="sheet.png"/>
<tile id="0" type="door"><properties><property name="jamb" value="0"/><property name="opens" value="up"/></properties>
<animation><frame tileid="0" duration="90"/></animation></tile></tileset>
<layer name="floor"><properties><property name="floorHeight" value="0.5"/></properties><data encoding="csv">1,1,0,1</data></layer>
<layer name="walls"><data encoding="csv">0,1,0,2147483649</data></layer>
<objectgroup><object name="start" x="1" y="1"/><object type="light" width="4"/><object gid="1" x="1" y="3"/></objectgroup></map>`,
    `<map infinite="1" width="9" height="9" tilewidth="2" tileheight="2"><properties><property name="a">b<![CDATA[<]]></property></properties>
<tileset firstgid="1" tilewidth="2" tileheight="2" tilecount="4"><image source="sheet.png"/></tileset>
<layer><data encoding="base64" compression="zstd"><chunk x="-2" y="0" width="2" height="2">${cells(zstd)}</chunk></data></layer>
<layer><data><chunk x="1" y="-1" width="1" height="1"><tile gid="2"/></chunk></data></layer>
<imagelayer x="1"><image source="door.xpm42"/></imagelayer><objectgroup><object template="tree.tx"/><object gid="1"/></objectgroup></map>`,
    JSON.stringify({
      ...{ width: 1, height: 1, tilewidth: 2, tileheight: 2, properties: { a: 1 } },
      tilesets: [{ firstgid: 1, tiles: { 0: { image: 'wall.xpm', type: 'a' } }, tileproperties: { 0: { b: 2 } } }],
      layers: [{ type: 'tilelayer', x: 0, y: 0, data: [1] }],
    }),
  ].map(text),
};
