import * as raw from '../../build/formats/raw.js';
import * as check from '../check.js';
import type { Level } from '../data.js';
import { type Bytes, takeFile } from './arguments.js';
import type { FormatWarning } from './errors.js';
import { type ReadFile, withFiles } from './files.js';
import { attempt, load } from './module.js';

/** How to read a cub3D scene. */
export interface CubOptions {
  /** Accept only what the school's subject allows. Default `false`, which opens bonus scenes too, with warnings. */
  strict?: boolean;
  /** `'looking'` (default): `NO` is what you see when you look north. `'facing'`: it covers sides that face north. */
  walls?: 'looking' | 'facing';
}

/** What a `.cub` file says. Paths are as written, and whatever the header lacks is `null`. */
export interface CubScene {
  /** The grid: `0`, `1`, spaces, one of `N S E W`, the doors `D` and `d`, and the keys of `sprites`. */
  rows: string[];
  /** The path of `NO`. */
  north: string | null;
  /** The path of `SO`. */
  south: string | null;
  /** The path of `EA`. */
  east: string | null;
  /** The path of `WE`. */
  west: string | null;
  /** The path of `D` or `DO`. */
  door: string | null;
  /** `F`, `FT` or `FL`: a colour, or a texture's path. */
  floor: [r: number, g: number, b: number] | string | null;
  /** `C` or `CE`: a colour, or a texture's path. */
  ceiling: [r: number, g: number, b: number] | string | null;
  /** The path of each digit's sprite. `S` is that of `2`. */
  sprites: Record<string, string>;
  /** `R`, at most 8192 a side. */
  size: { width: number; height: number } | null;
  /** What was guessed or skipped, in the file's order. */
  warnings: FormatWarning[];
}

/** A cub3D scene that is ready to walk through. */
export interface LoadedCub {
  /** For `Raycaster`. In its legend `1` is a wall, `D` and `d` are doors, and other digits are sprites. */
  level: Level;
  /** `R`, at most 8192 a side. */
  size: { width: number; height: number } | null;
  /** What was guessed, skipped or replaced by a placeholder, in the file's order. */
  warnings: FormatWarning[];
}

/** Reads a cub3D scene, but none of its textures. */
export async function parseCub(bytes: Bytes, options: Pick<CubOptions, 'strict'> = {}): Promise<CubScene> {
  const { strict = false } = check.options(options, 'options', ['strict']);
  check.boolean(strict, 'strict');
  const file = takeFile(bytes);
  await load();
  return attempt(() => raw.parseCub(file, strict));
}

/**
 * Reads a cub3D scene and its textures. `readFile` is asked once for each path, as it is written.
 * A texture that is absent or cannot be decoded gets a placeholder and a warning, or under `strict` is an error.
 */
export async function loadCub(bytes: Bytes, readFile: ReadFile, options: CubOptions = {}): Promise<LoadedCub> {
  const { strict = false, walls = 'looking' } = check.options(options, 'options', ['strict', 'walls']);
  check.boolean(strict, 'strict');
  check.choice(walls, 'walls', ['looking', 'facing']);
  const file = takeFile(bytes);
  return withFiles(readFile, (lookUp) => raw.loadCub(file, lookUp, strict, walls === 'facing'));
}
