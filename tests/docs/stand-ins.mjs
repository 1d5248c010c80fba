// The files that samples name. Any name will do: the extension picks the content.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { encodePng } from 'retroraster/formats';
import { root } from '../../scripts/run.mjs';
import { ase, aseprite, bdf, bmfont, crng, iff, ramp, xpm } from '../support/formats/files.mjs';

// 96 divides into most counts of directions and frames.
const SIDE = 96;
const rows = Array.from({ length: SIDE }, (_, y) => Array.from({ length: SIDE }, (_, x) => x + y));
const palette = ramp(256);
const TAGS = ['idle', 'walk', 'die'];

const CONTENTS = {
  '.png': await encodePng({
    width: SIDE,
    height: SIDE,
    indices: Uint8Array.from(rows.flat()),
    palette: Uint8Array.from(palette.flatMap((color) => [...color, 255])),
    ranges: [{ low: 16, high: 31, rate: 12 }],
  }),
  '.iff': iff({ rows, planes: 8, palette, chunks: [crng(4096, 1, 16, 31)] }),
  '.xpm': xpm('2 2 2 1', 'a c #804020', 'b c #c08040', 'ab', 'ba'),
  '.cub': `${['NO', 'SO', 'WE', 'EA'].map((side) => `${side} wall.xpm\n`).join('')}F 90,80,70\nC 40,60,120\n
11111\n10001\n10N01\n10001\n11111\n`,
  '.tmx': `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="36" columns="6">
      <image source="tiles.png" width="${SIDE}" height="${SIDE}"/>
    </tileset>
    <layer name="floor" width="2" height="2"><data encoding="csv">1,2,3,4</data></layer>
    <objectgroup name="things"><object id="1" gid="2" x="8" y="24" width="16" height="16"/></objectgroup>
  </map>`,
  '.aseprite': aseprite({
    width: SIDE,
    height: SIDE,
    chunks: [
      ...[ase.palette(palette), ase.layer(), ase.cel({ layer: 0, rows })],
      ase.tags(...TAGS.map((name) => ({ name, from: 0, to: 1 }))),
    ],
    later: [{ chunks: [ase.link({ layer: 0, frame: 0, x: 1 })] }],
  }),
  '.json': JSON.stringify({
    frames: [0, 48].map((x, index) => ({ filename: `run-${index}.png`, frame: { x, y: 0, w: 48, h: 48 } })),
    meta: { image: 'tiles.png', frameTags: TAGS.map((name) => ({ name, from: 0, to: 1 })) },
  }),
  '.bdf': bdf([{ code: 65, box: '3 2 0 0', rows: ['E0', 'A0'] }]),
  '.fnt': bmfont(
    ['common', { lineHeight: 9 }],
    ['page', { id: 0, file: 'tiles.png' }],
    ['char', { id: 65, x: 0, y: 0, width: 8, height: 8, xoffset: 0, yoffset: 0, xadvance: 9 }],
  ),
  '.wasm': readFileSync(join(root, 'dist/retroraster.wasm')),
};

export const standIn = (path) => CONTENTS[extname(path)];

/** Writes into `folder` each file that `code` names, and those that they name in turn. */
export function writeStandIns(folder, code) {
  const named = [...code.matchAll(/['"]((?:\.\/)?\w[\w/-]*\.\w+)['"]/g)].map(([, path]) => path).filter(standIn);
  for (const path of named.flatMap((each) => [
    each,
    join(dirname(each), 'wall.xpm'),
    join(dirname(each), 'tiles.png'),
  ])) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), standIn(path));
  }
}
