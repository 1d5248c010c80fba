// The built-in level: what the characters of its plan stand for, with heights and without.
import { type Bitmap, type Fog, type Level, PaletteCycle, Raycaster, Texture, type Tile } from 'retroraster';
import { drawClouds, drawMountains, SKY_GRADIENT } from '../art/kart/sky';
import * as walls from '../art/maze/walls';
import type { Painter } from '../art/painter';
import { INK } from '../art/ramp';
import { clamp, distance, type Point } from '../math';
import { BEAMS, BRAZIERS, ROWS, UPSTAIRS } from './keep-plan';

/** The heights of the hall's ceiling, of its beams' undersides, and of the walls round the courtyard. */
const [HALL, BEAM, PARAPET] = [2.7, 2.3, 3.25];
/** What is so high or so narrow that without heights it must be a wall, or nothing. */
const [CLIFFS, FENCE] = ['RrTw', 'F'];

/** How far a figure sinks so that its feet, and not its picture's edge, meet its shadow. */
export const ONTO_SHADOW = -1.5 / 64;

/** The height of the floor at a place. */
export const floorAt = (maze: Raycaster, { x, y }: Point): number => maze.heightsAt(x, y).floor;

/** The dark that far corridors fade into. It grows with the level, so that no wall is quite lost in it. */
export function fogFor({ rows }: Level): Fog {
  const longest = rows.reduce((most, row) => Math.max(most, row.length), Math.max(20, rows.length));
  return { color: INK, near: Math.round(longest / 3), far: Math.round(longest * 1.6) };
}

/** A level, its sky's pictures, and the palette cycles that it shows and that someone must advance. */
export interface Keep {
  level: Level;
  /** The same as one storey. */
  flatLevel: Level;
  cycles: PaletteCycle[];
  clouds: Bitmap;
  mountains: Bitmap;
}

function legendOf(water: PaletteCycle, waterfall: PaletteCycle): Record<string, Tile> {
  const art = (draw: () => Painter) => new Texture(draw().bitmap());
  const { drawStone, drawBrick, drawAshlar, drawSandstone, drawCobbles, drawCarpet, drawPlanks, drawIvy } = walls;
  const [stone, brick, ashlar, sandstone] = [drawStone, drawBrick, drawAshlar, drawSandstone].map(art);
  const [cobbles, carpet, planks, ivy] = [drawCobbles, drawCarpet, drawPlanks, drawIvy].map(art);
  const [rock, lawn, timber, jamb] = [walls.drawRock, walls.drawLawn, walls.drawTimber, walls.drawJamb].map(art);
  const [door, goldDoor] = [false, true].map((isLocked) => art(() => walls.drawDoor(isLocked)));

  const hall = { ceilingHeight: HALL, side: ashlar };
  const outdoors = { ceiling: null, ceilingHeight: PARAPET, side: sandstone };
  const terrace = { ...outdoors, floor: cobbles, floorHeight: UPSTAIRS, side: ivy };
  const upstairs = { floorHeight: UPSTAIRS, ceilingHeight: UPSTAIRS + 1, side: ashlar };
  const cellar = { floorHeight: -0.5, ceilingHeight: 1, side: ashlar };
  // With its ceiling's height at its floor, only sky shows behind it.
  const summit = (height: number, floor: Tile['floor'], side: Tile['side']): Tile => {
    return { ceiling: null, floorHeight: height, ceilingHeight: height, floor, side };
  };
  const stairs = [...'abcde'].map((name, step) => [
    name,
    { ...hall, floorHeight: (step + 1) / 4, floor: planks, side: timber },
  ]);
  return {
    1: { wall: { north: stone, south: brick, east: brick, west: stone } },
    H: { wall: ashlar },
    i: { wall: sandstone },
    X: { wall: art(walls.drawLooseStone) },
    '<': { wall: ashlar, diagonal: 'northwest', ...cellar },
    '>': { wall: ashlar, diagonal: 'northeast', ...cellar },
    '[': { wall: ashlar, diagonal: 'southwest', ...cellar },
    ']': { wall: ashlar, diagonal: 'southeast', ...cellar },
    D: { door, opens: 'apart', jamb, side: ashlar },
    B: { door, opens: 'up', jamb, side: ashlar },
    L: { door: goldDoor, jamb, ...upstairs, side: sandstone },
    P: {
      thin: art(walls.drawPortcullis),
      opens: 'up',
      axis: 'x',
      floor: cobbles,
      ceiling: sandstone,
      ceilingHeight: 2.25,
      side: sandstone,
    },
    F: { thin: art(walls.drawRailing), axis: 'y', ...terrace, ceilingHeight: UPSTAIRS + 0.375 },

    h: hall,
    C: { ...hall, floor: carpet },
    s: { ...hall, floorHeight: 0.25 },
    S: { ...hall, floorHeight: 0.25, floor: carpet },
    t: { ...hall, floorHeight: 0.5 },
    M: { ...hall, floorHeight: 0.5, floor: carpet },
    ...Object.fromEntries(stairs),
    k: { ...upstairs, floor: planks },
    A: { ...upstairs, floor: cobbles, side: sandstone },
    ',': upstairs,
    '-': { ...cellar, floorHeight: -0.25 },
    o: cellar,
    W: { ...cellar, floorHeight: -0.75, floor: water },

    g: { ...outdoors, floor: lawn, side: art(walls.drawBank) },
    p: { ...outdoors, floor: cobbles },
    '=': { ...outdoors, floorHeight: 0.0625, floor: planks, side: timber },
    '~': { ...outdoors, floorHeight: -0.3, floor: water },
    G: terrace,
    E: terrace,
    U: { ...outdoors, floorHeight: 0.0625, floor: art(walls.drawLiftTop), side: art(walls.drawLiftSide) },
    w: summit(1.9, water, waterfall),
    r: summit(2.2, lawn, rock),
    R: summit(2.7, lawn, rock),
    T: summit(3.75, cobbles, sandstone),
    // What a beam makes of the cell under it.
    _: { ceiling: timber, ceilingHeight: BEAM, side: timber },
  };
}

/** Gives each cell under a beam a character of its own. */
function withBeams(legend: Record<string, Tile>): Pick<Level, 'rows' | 'legend'> {
  const beamed = { ...legend };
  const underBeam = (character: string) => {
    const other = String.fromCharCode(0x100 + character.charCodeAt(0));
    beamed[other] = { ...legend[character], ...legend._ };
    return other;
  };
  const cross = (row: string) => [...row].map((each, x) => (x >= BEAMS.from && x <= BEAMS.to ? underBeam(each) : each));
  return { rows: ROWS.map((row, y) => (BEAMS.rows.includes(y) ? cross(row).join('') : row)), legend: beamed };
}

function flattened(level: Level): Level {
  const flatten = (character: string, { floorHeight, ceilingHeight, side, ...rest }: Tile): Tile => {
    if (CLIFFS.includes(character)) return { wall: side };
    return character === FENCE ? { floor: rest.floor, ceiling: null } : rest;
  };
  const tiles = Object.entries(level.legend).map(([character, tile]) => [character, flatten(character, tile)]);
  return { ...level, legend: Object.fromEntries(tiles) };
}

/** Builds the level. All of its pictures are drawn by code. */
export function buildKeep(): Keep {
  const [water, waterfall] = [walls.drawWater(), walls.drawWaterfall()].map((picture) => new PaletteCycle(picture));
  const level = {
    ...withBeams(legendOf(water, waterfall)),
    floor: walls.drawFlagstones().bitmap(),
    ceiling: walls.drawCeiling().bitmap(),
  };
  const cycles = [water, waterfall];
  return { level, flatLevel: flattened(level), cycles, clouds: drawClouds(2), mountains: drawMountains(2) };
}

/** A renderer that stands in the built-in level, under its sky. */
export function mazeOf({ level, cycles, clouds, mountains }: Keep): Raycaster {
  for (const cycle of cycles) cycle.render();
  const layers = [
    { image: clouds, repeat: 2, lift: 24 },
    { image: mountains, repeat: 2 },
  ];
  const sky = { gradient: SKY_GRADIENT.slice(0, 3), layers };
  return new Raycaster({ width: 320, height: 200, level, shade: 0.82, sky, fog: fogFor(level) });
}

/** The centres of the cells whose legend's entry, if they have one, passes a test. */
export function cellsOf({ rows, legend }: Level, passes: (tile: Tile) => boolean): Point[] {
  return rows.flatMap((row, y) =>
    [...row].flatMap((cell, x) => (cell !== ' ' && passes(legend[cell] ?? {}) ? { x: x + 0.5, y: y + 0.5 } : [])),
  );
}

/** Lights each cell under a roof by how near it is to a brazier or to daylight. */
export function lightKeep(maze: Raycaster, level: Level): void {
  const lamps = [...BRAZIERS, ...cellsOf(level, ({ ceiling }) => ceiling === null)];
  for (const cell of cellsOf(level, ({ ceiling }) => ceiling !== null)) {
    const nearest = Math.min(...lamps.map((lamp) => distance(lamp, cell)));
    maze.setLight(cell.x, cell.y, clamp(1.05 - Math.round(nearest) * 0.08, 0.7, 1));
  }
}
