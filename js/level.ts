// Checks a level and hands it to the module.
import { RawLevel, RawTextures } from '../build/renderers/raw.js';
import * as check from './check.js';
import { isColor } from './color.js';
import type { Faces, Level, Look, Surface, Tile } from './data.js';
import { FACES, LEGEND_ENTRIES, LEVEL_SIDE, SHAPES, SPRITE_FIELDS } from './generated/constants.js';
import { SPRITE_LENGTH, SpriteFields, TILE_LENGTH, writeSprite, writeTile } from './generated/records.js';
import { steadied, withSurface } from './source.js';
import { freeAfter } from './wasm.js';

const PANE_FIELDS: (keyof Look)[] = ['opacity', 'blend', 'tint', 'flash', 'lit'];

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

  copyInto(textures: RawTextures): void {
    for (const { surface, field } of this.#found.values())
      withSurface(surface, field, (texture) => textures.push(texture));
  }
}

function recordOf(character: string, tile: Tile, surfaces: Surfaces): Float64Array {
  const field = `level.legend[${JSON.stringify(character)}]`;
  const {
    floor,
    ceiling,
    light = 1,
    look,
  } = check.options(tile, field, [...SHAPES, 'floor', 'ceiling', 'light', 'look']);
  const [shape, second] = SHAPES.filter((name) => tile[name] !== undefined);
  if (second) throw new TypeError(`${field} cannot have both ${shape} and ${second}`);
  if (look !== undefined) {
    if (shape !== 'sprite' && shape !== 'thin') throw new TypeError(`${field}.look needs a sprite or a thin wall`);
    check.options(look, `${field}.look`, shape === 'thin' ? PANE_FIELDS : SPRITE_FIELDS);
  }
  const picture = shape && tile[shape];
  if (shape === 'sprite') check.object(picture, `${field}.sprite`);
  const placeOf = (face: keyof Faces): number => {
    if (picture === undefined) return 0;
    if (shape !== 'wall' || !isFaces(picture)) return surfaces.place(picture as Surface, `${field}.${shape}`);
    return surfaces.place(check.options(picture, `${field}.wall`, FACES)[face], `${field}.wall.${face}`);
  };
  const fields = {
    shape,
    north: placeOf('north'),
    south: placeOf('south'),
    east: placeOf('east'),
    west: placeOf('west'),
    floor: floor === undefined ? null : surfaces.place(floor, `${field}.floor`),
    ceiling: ceiling === undefined || ceiling === null ? null : surfaces.place(ceiling, `${field}.ceiling`),
    isUnderSky: ceiling === null,
    light,
    hasSquareCells: look?.frame !== undefined && look.frames === undefined,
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
  check.options(level, 'level', ['rows', 'legend', 'floor', 'ceiling']);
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
  constructor({ rows, legend, floor, ceiling }: Level) {
    const tiles = Object.entries(legend).map(([character, tile]) => [
      character,
      Object.freeze({ ...tile, ...(tile.look && { look: Object.freeze({ ...tile.look }) }) }),
    ]);
    this.#level = Object.freeze({
      rows: Object.freeze([...rows]) as string[],
      legend: Object.freeze(Object.fromEntries(tiles)),
      floor,
      ceiling,
    });
  }

  get legend(): Level['legend'] {
    return this.#level.legend;
  }

  outdate(y: number): void {
    this.#staleRows.add(y);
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
