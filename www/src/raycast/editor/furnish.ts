// Lays a draft's marks over the level that its text gives.
import type { Faces, Level, LightOptions, Tile } from 'retroraster';
import { isWall, STARTS } from './brushes';
import { type Draft, keyOf, type Mark } from './draft';
import { texture } from './textures';

export interface Built {
  level: Level;
  lights: LightOptions[];
  ambient: string;
  camera: { x: number; y: number; height: number; angle: number };
  /** What each character of the level was in the draft. */
  origins: Record<string, Mark & { character: string }>;
}

const LAMP = { radius: 5, intensity: 1.3 };
/** Lights show only where it is dim. */
const DUSK = '#586090';
const MOST_LIGHTS = 256;

export function furnish(plain: Level, { marks }: Draft): Built {
  const [legend, origins]: [Level['legend'], Built['origins']] = [{}, {}];
  const characters = new Map<string, string>();
  const lights: LightOptions[] = [];
  const camera = { x: 0, y: 0, height: 0.5, angle: 0 };
  const side = (plain.legend[1].wall as Faces).north;
  let highest = 0;

  function characterFor(typed: string, x: number, y: number): string {
    if (typed === ' ') return typed;
    const mark = marks[keyOf(x, y)] ?? {};
    const { height, light, look }: Mark = isWall(typed) ? { look: mark.look } : { ...mark, look: undefined };
    const middle = { x: x + 0.5, y: y + 0.5 };
    if (light && lights.length < MOST_LIGHTS) lights.push({ ...middle, ...LAMP, color: light });
    const isStart = STARTS.includes(typed);
    if (isStart)
      Object.assign(camera, middle, {
        height: (height ?? 0) + 0.5,
        angle: ((STARTS.indexOf(typed) - 1) * Math.PI) / 2,
      });
    const character = isStart ? '0' : typed;
    const kind = [character, height, look].join();
    if (!characters.has(kind)) {
      const own = height || look ? String.fromCharCode(0x100 + characters.size) : character;
      const tile: Tile = look ? { wall: texture(look) } : { ...plain.legend[character] };
      // A door keeps its height under a taller ceiling.
      if (tile.door) tile.ceilingHeight = (height ?? 0) + 1;
      legend[own] = tile.wall ? tile : { ...tile, floorHeight: height ?? 0, side };
      origins[own] = { character, height, look };
      characters.set(kind, own);
      highest = Math.max(highest, height ?? 0);
    }
    return characters.get(kind) as string;
  }

  const rows = plain.rows.map((row, y) => [...row].map((typed, x) => characterFor(typed, x, y)).join(''));
  const level = { ...plain, rows, legend, ceilingHeight: Math.ceil(highest + 1) };
  return { level, lights, ambient: lights.length > 0 ? DUSK : '#ffffff', camera, origins };
}
