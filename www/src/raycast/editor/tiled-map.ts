// A draft as a Tiled map, and back. The grid is in the map's own layers, so that what is changed in Tiled comes back too.
import type { Bitmap, Faces, Surface } from 'retroraster';
import { Texture } from 'retroraster';
import type { ReadFile, TiledMap } from 'retroraster/formats';
import { formats } from '../../shell/lazy';
import { Refusal } from '../../shell/refusal';
import type { Folder } from '../../shell/zip';
import { isWall, STARTS } from './brushes';
import { type Draft, keyOf, type Mark } from './draft';
import type { Built } from './furnish';
import { Layout } from './layout';
import { WORDS } from './words';

/** The map's property `editor`, as JSON: what Tiled has no place for. */
interface Kept {
  version: number;
  /** The lines of the .cub before its grid. */
  head: string[];
  /** For each of the visitor's own pictures, its file beside the map. */
  files: Record<string, string>;
}

const [VERSION, SIDE] = [1, 64];
const TYPES: Record<string, string> = { string: 'string', number: 'float', boolean: 'bool' };

type Properties = Record<string, string | number | boolean | undefined>;

const listed = (properties: Properties) =>
  Object.entries(properties)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ({
      name,
      type: /^#[\da-f]{6}$/.test(String(value)) ? 'color' : TYPES[typeof value],
      value,
    }));

function bitmapOf(surface: Surface): Bitmap {
  if (typeof surface === 'object' && 'data' in surface) return surface;
  const plain = new Texture({ width: SIDE, height: SIDE });
  plain.fillRect(0, 0, SIDE, SIDE, surface);
  return plain;
}

/** A collection of pictures, in which a picture has a tile for each set of properties that it is used with. */
class Tileset {
  readonly pictures = new Map<Surface, Bitmap>();
  readonly tiles: { id: number; image: string; imagewidth: number; imageheight: number; properties: object[] }[] = [];
  readonly #ids = new Map<string, number>();

  idOf(surface: Surface, properties: Properties = {}): number {
    if (!this.pictures.has(surface)) this.pictures.set(surface, bitmapOf(surface));
    const { width, height } = this.pictures.get(surface) as Bitmap;
    const image = `tiles/${[...this.pictures.keys()].indexOf(surface) + 1}.png`;
    const key = image + JSON.stringify(properties);
    if (!this.#ids.has(key)) {
      this.#ids.set(key, this.tiles.length);
      this.tiles.push({
        id: this.tiles.length,
        image,
        imagewidth: width,
        imageheight: height,
        properties: listed(properties),
      });
    }
    return this.#ids.get(key) as number;
  }
}

/** The global ids of the tiles that a character has in the floor's layer, the walls' and the ceiling's. */
function stackOf(character: string, { level, origins }: Built, tileset: Tileset): number[] {
  if (character === ' ') return [0, 0, 0];
  const { wall, door, sprite, side, floorHeight, ceilingHeight } = level.legend[character];
  const { character: cell, look } = origins[character];
  if (wall) {
    if (look) return [0, 1 + tileset.idOf(wall as Surface, { cell, look }), 0];
    const faces = Object.entries(wall as Faces).map(([name, face]) => [name, tileset.idOf(face)]);
    return [0, 1 + tileset.idOf((wall as Faces).north, { cell, ...Object.fromEntries(faces) }), 0];
  }
  const thing = door ?? sprite;
  return [
    1 + tileset.idOf(level.floor, { floorHeight, side: tileset.idOf(side as Surface) }),
    thing === undefined ? 0 : 1 + tileset.idOf(thing, { cell, [door ? 'door' : 'sprite']: true, ceilingHeight }),
    level.ceiling === null ? 0 : 1 + tileset.idOf(level.ceiling),
  ];
}

/** The map and its pictures. */
export async function writeTiled(draft: Draft, built: Built): Promise<Folder> {
  const { level, lights, camera, ambient } = built;
  const [width, height] = [Math.max(...level.rows.map((row) => row.length)), level.rows.length];
  const tileset = new Tileset();
  const stacks = new Map([' ', ...Object.keys(level.legend)].map((each) => [each, stackOf(each, built, tileset)]));
  const cells = level.rows.flatMap((row) => [...row.padEnd(width)]);
  const common = { x: 0, y: 0, opacity: 1 };
  const layers = ['floor', 'walls', 'ceiling'].map((name, at) => {
    const data = cells.map((character) => stacks.get(character)?.[at]);
    return { ...common, id: at + 1, type: 'tilelayer', name, visible: name !== 'ceiling', width, height, data };
  });
  const objects = [
    { name: 'start', ...camera, properties: { angle: Math.round((camera.angle * 180) / Math.PI) } },
    ...lights.map(({ x = 0, y = 0, color, radius, intensity }) => ({
      name: 'light',
      x,
      y,
      properties: { color: String(color), radius, intensity },
    })),
  ].map(({ name, x, y, properties }, at) => {
    const shape = { point: true, visible: true, width: 0, height: 0, rotation: 0 };
    return { id: at + 1, name, x: x * SIDE, y: y * SIDE, ...shape, properties: listed(properties) };
  });

  const folder: Folder = {};
  const kept: Kept = { version: VERSION, head: new Layout(draft.text).head, files: {} };
  for (const [at, [path, bytes]] of Object.entries(draft.files).entries()) {
    kept.files[path] = `originals/${at + 1}${path.match(/\.\w+$/)?.[0] ?? ''}`;
    folder[kept.files[path]] = bytes as Uint8Array;
  }
  const { encodePng } = await formats();
  for (const [at, picture] of [...tileset.pictures.values()].entries())
    folder[`tiles/${at + 1}.png`] = await encodePng(picture);
  const size = { tilewidth: SIDE, tileheight: SIDE };
  const map = {
    ...{
      type: 'map',
      version: '1.10',
      class: 'level',
      orientation: 'orthogonal',
      renderorder: 'right-down',
      infinite: false,
    },
    ...{ width, height, ...size, nextlayerid: 5, nextobjectid: objects.length + 1 },
    properties: listed({ ambient, ceilingHeight: level.ceilingHeight, editor: JSON.stringify(kept) }),
    tilesets: [
      {
        firstgid: 1,
        name: 'tiles',
        ...size,
        columns: 0,
        tilecount: tileset.tiles.length,
        tiles: tileset.tiles,
      },
    ],
    layers: [
      ...layers,
      { ...common, id: 4, type: 'objectgroup', name: 'things', visible: true, draworder: 'topdown', objects },
    ],
  };
  return { 'level.tmj': JSON.stringify(map), ...folder };
}

function keptIn({ properties }: TiledMap<unknown>): Kept {
  let kept: Partial<Kept> = {};
  try {
    kept = Object(JSON.parse(String(properties.editor)));
  } catch {
    // It is refused below.
  }
  if (kept.version !== VERSION || !Array.isArray(kept.head)) throw new Refusal(WORDS.notOurs);
  return { version: VERSION, head: kept.head.map(String), files: Object(kept.files) };
}

/** The draft of a map that the editor has saved. */
export async function readTiled(bytes: Uint8Array, readFile: ReadFile): Promise<Draft> {
  const map = await (await formats()).loadTiled(bytes, readFile, { bakeUpTo: 0 });
  const { head, files } = keptIn(map);
  const layout = new Layout('');
  const draft: Draft = { text: '', marks: {}, files: {} };
  const mark = (x: number, y: number, more: Mark) => {
    if (Object.values(more).some(Boolean)) draft.marks[keyOf(x, y)] = { ...draft.marks[keyOf(x, y)], ...more };
  };
  const [floors, walls] = ['floor', 'walls'].map((name) => map.layers.find((layer) => layer.name === name)?.tiles);
  for (let at = 0; at < map.columns * map.rows; at++) {
    const [x, y, floor, wall] = [at % map.columns, Math.floor(at / map.columns), floors?.[at] ?? 0, walls?.[at] ?? 0];
    const { cell = '1', look } = map.tiles[wall]?.properties ?? {};
    const character = wall ? String(cell)[0] : floor ? '0' : ' ';
    layout.set(x, y, character);
    if (!isWall(character)) mark(x, y, { height: Number(map.tiles[floor]?.properties.floorHeight) || undefined });
    else if (look === 'brick' || look === 'ivy') mark(x, y, { look });
  }
  for (const { name, properties, ...place } of map.objects) {
    const [x, y] = [Math.floor(place.x / map.tileWidth), Math.floor(place.y / map.tileHeight)];
    if (layout.at(x, y) === ' ') continue;
    if (name === 'light')
      mark(x, y, { light: `#${String(properties.color ?? 'ffffff').match(/[\da-f]{6}$/i)?.[0] ?? 'ffffff'}` });
    if (name === 'start') layout.set(x, y, STARTS[(Math.round(Number(properties.angle ?? 0) / 90) + 1) & 3]);
  }
  layout.head.splice(0, layout.head.length, ...head);
  for (const [path, file] of Object.entries(files))
    draft.files[path] = new Uint8Array((await readFile(String(file))) as ArrayBuffer);
  return { ...draft, text: String(layout) };
}
