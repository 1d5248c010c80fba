// The built-in level: a .cub file, and on top of it what that format cannot say.
import { type Bitmap, type Fog, type Level, PaletteCycle, Raycaster, type Source, Texture } from 'retroraster';
import { drawClouds, drawMountains, SKY_GRADIENT } from '../art/kart/sky';
import { drawBarrel, drawBrazier, drawCoals } from '../art/maze/figures';
import * as walls from '../art/maze/walls';
import { INK } from '../art/ramp';
import { clamp, distance, type Point } from '../math';
import { formats } from '../shell/lazy';
import scene from './keep.cub';

/** Cells to replace: the new character, then x, y, width and height. */
const FURNISHINGS: [string, number, number, number?, number?][] = [
  ['i', 5, 0, 11, 5],
  ['g', 6, 1, 9, 3],
  ['g', 9, 4, 3],
  ['p', 10, 1, 1, 4],
  ['w', 9, 0, 3],
  ['#', 5, 2],
  ['#', 15, 2],
  ['r', 10, 5, 1, 2],
  ['b', 8, 5],
  ['b', 12, 5],
  ['b', 8, 7],
  ['b', 12, 7],
  ['b', 18, 0],
  ['b', 10, 10],
  ['L', 18, 4],
];

/** The characters of the cells that lie under the open sky. */
const OUTDOORS = 'gp';

/** How far a figure sinks so that its feet, and not its picture's edge, meet its shadow. */
export const ONTO_SHADOW = -3 / 64;

/** The dark that far corridors fade into. It grows with the level, so that no wall is quite lost in it. */
export function fogFor({ rows }: Level): Fog {
  const longest = rows.reduce((most, row) => Math.max(most, row.length), Math.max(20, rows.length));
  return { color: INK, near: Math.round(longest / 4), far: Math.round(longest * 1.2) };
}

/** A level, its sky's pictures, and the palette cycles that it shows and that someone must advance. */
export interface Keep {
  level: Level;
  /** The same for the night: its braziers hold only coals, and its ceiling is darker. */
  nightLevel: Level;
  cycles: PaletteCycle[];
  clouds: Bitmap;
  mountains: Bitmap;
}

/** Reads the built-in level. The texture paths in its file name pictures that are drawn by code. */
export async function loadKeep(): Promise<Keep> {
  const { parseCub } = await formats();
  const cub = await parseCub(new TextEncoder().encode(scene));
  const waterfall = new PaletteCycle(walls.drawWaterfall());
  const brazier = new PaletteCycle(drawBrazier());
  const pictures: Record<string, Source> = {
    stone: new Texture(walls.drawStone().bitmap()),
    brick: new Texture(walls.drawBrick().bitmap()),
    flagstones: walls.drawFlagstones().bitmap(),
    boards: walls.drawCeiling().bitmap(),
    door: walls.drawDoor(false).bitmap(),
    barrel: drawBarrel(),
    brazier,
  };
  const named = (path: unknown) => pictures[String(path)];

  const grid = cub.rows.map((row) => [...row]);
  for (const [character, x, y, width = 1, height = 1] of FURNISHINGS) {
    for (const row of grid.slice(y, y + height)) row.fill(character, x, x + width);
  }
  const level: Level = {
    rows: grid.map((row) => row.join('')),
    floor: named(cub.floor),
    ceiling: named(cub.ceiling),
    legend: {
      1: { wall: { north: named(cub.north), south: named(cub.south), east: named(cub.east), west: named(cub.west) } },
      2: { sprite: named(cub.sprites[2]) },
      3: { sprite: named(cub.sprites[3]) },
      D: { door: named(cub.door) },
      L: { door: walls.drawDoor(true).bitmap() },
      N: { floor: walls.drawCarpet().bitmap() },
      '#': { thin: walls.drawGrate().bitmap() },
      b: { wall: walls.drawBanner().bitmap() },
      i: { wall: walls.drawIvy().bitmap() },
      w: { wall: waterfall },
      r: { floor: walls.drawCarpet().bitmap() },
      g: { floor: walls.drawLawn().bitmap(), ceiling: null },
      p: { floor: walls.drawCobbles().bitmap(), ceiling: null },
    },
  };
  // The tint keeps the stand from burning out to white in its own light.
  const coals = { sprite: drawCoals(), look: { z: ONTO_SHADOW, tint: 0x8890b8 } };
  const barrel = { ...level.legend[3], look: { z: ONTO_SHADOW } };
  const ceiling = walls.drawSootyCeiling().bitmap();
  const nightLevel = { ...level, ceiling, legend: { ...level.legend, 2: coals, 3: barrel } };
  return { level, nightLevel, cycles: [waterfall, brazier], clouds: drawClouds(2), mountains: drawMountains(2) };
}

/** A renderer that stands in the built-in level, under its sky. */
export function mazeOf({ level, cycles, clouds, mountains }: Keep): Raycaster {
  for (const cycle of cycles) cycle.render();
  const layers = [
    { image: clouds, repeat: 2, lift: 24 },
    { image: mountains, repeat: 2 },
  ];
  const sky = { gradient: SKY_GRADIENT.slice(0, 3), layers };
  const maze = new Raycaster({ width: 320, height: 200, level, shade: 0.88, sky, fog: fogFor(level) });
  lightKeep(maze, level.rows);
  return maze;
}

/** The centres of the cells that hold any of these characters. */
export function cellsOf(rows: readonly string[], characters: string): Point[] {
  return rows.flatMap((row, y) =>
    [...row].flatMap((cell, x) => (characters.includes(cell) ? { x: x + 0.5, y: y + 0.5 } : [])),
  );
}

/** Lights each cell by how near it is to a brazier or to daylight. */
export function lightKeep(maze: Raycaster, rows: readonly string[]): void {
  const lamps = cellsOf(rows, `2${OUTDOORS}`);
  for (const cell of cellsOf(rows, '023DLN#r')) {
    const nearest = Math.min(...lamps.map((lamp) => distance(lamp, cell)));
    maze.setLight(cell.x, cell.y, clamp(1.08 - nearest * 0.09, 0.66, 1));
  }
}
