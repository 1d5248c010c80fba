// Checks a level and hands it to the module.
import { RawLevel, RawTextures } from '../build/renderers/raw.js';
import * as check from './check.js';
import { isColor } from './color.js';
import type { Faces, Level, Surface, Tile } from './data.js';
import { steadied, withSurface } from './source.js';
import { freeAfter } from './wasm.js';

const LEVEL_SIDE = 4096;
const LEGEND_ENTRIES = 4096;
/** In the order of the crate's `Shape`, after its `Open`. */
const SHAPES = ['wall', 'sprite', 'door', 'thin'] as const;
/** In the order of the crate's `Face`. */
export const FACES = ['north', 'south', 'east', 'west'] as const;
const SKY = -1;
const INHERITED = -2;

export function codePointOf(character: unknown, field: string): number {
  if (typeof character !== 'string') check.wrongType(field, 'a string', character);
  const isOne = character.length <= 2 && /^\P{Surrogate}$/u.test(character);
  return isOne ? (character.codePointAt(0) as number) : check.outOfRange(field, 'one character', character);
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

  ceiling(surface: Surface | null, field: string): number {
    return surface === null ? SKY : this.place(surface, field);
  }

  copyInto(textures: RawTextures): void {
    for (const { surface, field } of this.#found.values())
      withSurface(surface, field, (texture) => textures.push(texture));
  }
}

function describeTile(character: string, tile: Tile, surfaces: Surfaces) {
  const field = `level.legend[${JSON.stringify(character)}]`;
  const { floor, ceiling, light = 1 } = check.options(tile, field, [...SHAPES, 'floor', 'ceiling', 'light']);
  const [shape, second] = SHAPES.filter((name) => tile[name] !== undefined);
  if (second) throw new TypeError(`${field} cannot have both ${shape} and ${second}`);
  const look = shape && tile[shape];
  if (shape === 'sprite') check.object(look, `${field}.sprite`);
  const faces = FACES.map((face) => {
    if (look === undefined) return INHERITED;
    if (shape !== 'wall' || !isFaces(look)) return surfaces.place(look as Surface, `${field}.${shape}`);
    return surfaces.place(check.options(look, `${field}.wall`, FACES)[face], `${field}.wall.${face}`);
  });
  const places = [
    ...faces,
    floor === undefined ? INHERITED : surfaces.place(floor, `${field}.floor`),
    ceiling === undefined ? INHERITED : surfaces.ceiling(ceiling, `${field}.ceiling`),
  ];
  const code = codePointOf(character, 'each key of level.legend');
  return { code, shape: SHAPES.indexOf(shape) + 1, places, light: check.within(light, `${field}.light`, 0, 1) };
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
  const ceiling = surfaces.ceiling(level.ceiling, 'level.ceiling');
  const entries = check.list(
    Object.entries(check.object(level.legend, 'level.legend')),
    'level.legend',
    LEGEND_ENTRIES,
  );
  const tiles = entries.map(([character, tile]) => describeTile(character, tile, surfaces));
  return freeAfter(new RawTextures(), (textures) => {
    surfaces.copyInto(textures);
    return freeAfter(new RawLevel(textures, floor, ceiling), (raw) => {
      for (const row of rows) raw.add_row(row);
      for (const { code, shape, places, light } of tiles)
        raw.add_tile(textures, code, shape, new Int32Array(places), light);
      return use(raw);
    });
  });
}

/** A frozen copy of a level that has passed `withLevel`. It shares the images. */
export function keptLevel({ rows, legend, floor, ceiling }: Level): Readonly<Level> {
  const tiles = Object.entries(legend).map(([character, tile]) => [character, Object.freeze({ ...tile })]);
  return Object.freeze({
    rows: Object.freeze([...rows]) as string[],
    legend: Object.freeze(Object.fromEntries(tiles)),
    floor,
    ceiling,
  });
}
