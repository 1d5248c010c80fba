import * as raw from '../../build/formats/raw.js';
import type { Atlas } from '../atlas.js';
import type { Bytes } from './arguments.js';
import type { WarningOptions } from './errors.js';
import { type ReadFile, withPictures } from './files.js';

/**
 * Reads an Aseprite file, an animated GIF, or the JSON that Aseprite or TexturePacker writes beside a sheet.
 * Only JSON needs `readFile`, which is asked once for each picture, by its path from the JSON's folder.
 */
export async function loadAtlas(bytes: Bytes, readFile?: ReadFile, options: WarningOptions = {}): Promise<Atlas> {
  return withPictures<Atlas>(raw.loadAtlas, bytes, readFile, options);
}
