// Checks a level and hands it to the module.
import { RawLevel, RawTextures } from '../build/renderers/raw.js';
import * as check from './check.js';
import { isColor } from './color.js';
import type { Faces, Level, Look, Surface, Tile } from './data.js';
import { CELL_HEIGHT, FACES, LEGEND_ENTRIES, LEVEL_SIDE, SHAPES, SPRITE_FIELDS } from './generated/constants.js';
import { SPRITE_LENGTH, SpriteFields, TILE_LENGTH, writeSprite, writeTile } from './generated/records.js';
import { steadied, withSurface } from './source.js';
import { freeAfter } from './wasm.js';

const PANE_FIELDS: (keyof Look)[] = ['opacity', 'blend', 'tint', 'flash', 'lit'];
/** The fields that only some shapes take. */
const NEEDED_SHAPES = {
  look: ['sprite', 'thin'],
  opens: ['door', 'thin'],
  jamb: ['door', 'thin'],
  axis: ['door', 'thin'],
  diagonal: ['wall'],
};
const TILE_FIELDS = [
  ...SHAPES,
  'floor',
  'ceiling',
  'light',
  'floorHeight',
  'ceilingHeight',
  'side',
  ...Object.keys(NEEDED_SHAPES),
];

type Places = Record<keyof Faces, number>;
const everyFace = (place: number): Places => ({ north: place, south: place, east: place, west: place });

export function checkCharacter(character: unknown, field: string): string {
  if (typeof character !== 'string') check.wrongType(field, 'a string', character);
  const isOne = character.length <= 2 && /^\P{Surrogate}$/u.test(character);
  return isOne ? character : check.outOfRange(field, 'one character', character);
}

function isFaces(wall: Surface | Faces): wall is Faces {
  return !isColor(wall) && typeof wall === 'object' && wall !== null && FACES.some((face) => face in wall);
}

/** A level's surfaces, each numbered once however often it is used. */
class Surfaces {
  readonly #found = new Map<Surface, { place: number; surface: Surface; field: string }>();
  readonly #refuseOwn: ((image: unknown, field: string) => void) | undefined;

  constructor(refuseOwn?: (image: unknown, field: string) => void) {
    this.#refuseOwn = refuseOwn;
  }

  place(surface: Surface, field: string): number {
    this.#refuseOwn?.(surface, field);
    const found = this.#found.get(surface) ?? { place: this.#found.size, surface: steadied(surface), field };
    this.#found.set(surface, found);
    return found.place;
  }

  faces(given: Surface | Faces, field: string, mayDiffer: boolean): Places {
    if (!mayDiffer || !isFaces(given)) return everyFace(this.place(given as Surface, field));
    check.options(given, field, FACES);
    return Object.fromEntries(FACES.map((face) => [face, this.place(given[face], `${field}.${face}`)])) as Places;
  }

  copyInto(textures: RawTextures): void {
    for (const { surface, field } of this.#found.values())
      withSurface(surface, field, (texture) => textures.push(texture));
  }
}

function recordOf(character: string, tile: Tile, surfaces: Surfaces): Float64Array {
  const field = `level.legend[${JSON.stringify(character)}]`;
  const { ceiling, light = 1, floorHeight = 0, side, look } = check.options(tile, field, TILE_FIELDS);
  const [shape, second] = SHAPES.filter((name) => tile[name] !== undefined);
  if (second) throw new TypeError(`${field} cannot have both ${shape} and ${second}`);
  for (const [name, shapes] of Object.entries(NEEDED_SHAPES)) {
    if (tile[name as keyof Tile] !== undefined && !shapes.includes(shape))
      throw new TypeError(`${field}.${name} needs a ${shapes.join(' or a ').replace('thin', 'thin wall')}`);
  }
  if (look !== undefined) check.options(look, `${field}.look`, shape === 'thin' ? PANE_FIELDS : SPRITE_FIELDS);
  if (shape === 'sprite') check.object(tile.sprite, `${field}.sprite`);
  const placeOf = (name: 'floor' | 'ceiling' | 'jamb') =>
    tile[name] === undefined ? null : surfaces.place(tile[name] as Surface, `${field}.${name}`);
  const fields = {
    shape,
    faces: shape ? surfaces.faces(tile[shape] as Surface, `${field}.${shape}`, shape === 'wall') : everyFace(0),
    floor: placeOf('floor'),
    ceiling: ceiling === null ? null : placeOf('ceiling'),
    isUnderSky: ceiling === null,
    light,
    hasSquareCells: look?.frame !== undefined && look.frames === undefined,
    floorHeight,
    side: side === undefined ? null : surfaces.faces(side, `${field}.side`, true),
    jamb: placeOf('jamb'),
    ceilingHeight: tile.ceilingHeight ?? null,
    opens: tile.opens ?? null,
    axis: tile.axis ?? null,
    diagonal: tile.diagonal ?? null,
  };
  const record = new Float64Array(TILE_LENGTH + SPRITE_LENGTH);
  writeTile(record, 0, fields, field);
  writeSprite(record, TILE_LENGTH, check.assignGiven(new SpriteFields(), look ?? {}, SPRITE_FIELDS));
  return record;
}

/** Calls `use` with the module's form of `level`. */
export function withLevel<T>(
  level: Level,
  use: (raw: RawLevel) => T,
  refuseOwn?: (image: unknown, field: string) => void,
): T {
  const { ceilingHeight = 1 } = check.options(level, 'level', ['rows', 'legend', 'floor', 'ceiling', 'ceilingHeight']);
  if (!(Math.abs(check.number(ceilingHeight, 'level.ceilingHeight')) <= CELL_HEIGHT))
    check.outOfRange('level.ceilingHeight', `from -${CELL_HEIGHT} to ${CELL_HEIGHT}`, ceilingHeight);
  const rows = check.list(level.rows, 'level.rows', LEVEL_SIDE);
  for (const [place, row] of rows.entries()) {
    if (typeof row !== 'string') check.wrongType(`level.rows[${place}]`, 'a string', row);
    // A character is at most two units long. The module counts them exactly.
    if (row.length > 2 * LEVEL_SIDE)
      check.outOfRange(`level.rows[${place}].length`, `at most ${LEVEL_SIDE}`, row.length);
  }
  const surfaces = new Surfaces(refuseOwn);
  const floor = surfaces.place(level.floor, 'level.floor');
  const ceiling = level.ceiling === null ? null : surfaces.place(level.ceiling, 'level.ceiling');
  const entries = check.list(
    Object.entries(check.object(level.legend, 'level.legend')),
    'level.legend',
    LEGEND_ENTRIES,
  );
  const tiles = entries.map(([character, tile]) => ({
    character: checkCharacter(character, 'each key of level.legend'),
    record: recordOf(character, tile, surfaces),
  }));
  return freeAfter(new RawTextures(), (textures) => {
    surfaces.copyInto(textures);
    return freeAfter(new RawLevel(textures, floor, ceiling), (raw) => {
      for (const row of rows) raw.add_row(row);
      for (const { character, record } of tiles) raw.add_tile(character, record);
      return use(raw);
    });
  });
}

/** What the `level` getter gives: the caller's own surfaces, with rows that are read back from the module. */
export class LevelSnapshot {
  #level: Readonly<Level>;
  readonly #staleRows = new Set<number>();

  /** For a level that has passed `withLevel`. */
  constructor({ rows, legend, floor, ceiling, ceilingHeight }: Level) {
    const tiles = Object.entries(legend).map(([character, tile]) => [
      character,
      Object.freeze({ ...tile, ...(tile.look && { look: Object.freeze({ ...tile.look }) }) }),
    ]);
    this.#level = Object.freeze({
      rows: Object.freeze([...rows]) as string[],
      legend: Object.freeze(Object.fromEntries(tiles)),
      floor,
      ceiling,
      ...(ceilingHeight !== undefined && { ceilingHeight }),
    });
  }

  get legend(): Level['legend'] {
    return this.#level.legend;
  }

  outdate(y: number): void {
    this.#staleRows.add(y);
  }

  outdateAll(): void {
    for (const y of this.#level.rows.keys()) this.outdate(y);
  }

  /** The same object as last time, unless a row has changed. */
  current(rowAt: (y: number) => string): Readonly<Level> {
    if (this.#staleRows.size > 0) {
      const rows = this.#level.rows.map((row, y) => (this.#staleRows.has(y) ? rowAt(y) : row));
      this.#level = Object.freeze({ ...this.#level, rows: Object.freeze(rows) as string[] });
      this.#staleRows.clear();
    }
    return this.#level;
  }
}
