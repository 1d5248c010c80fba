// Reads what a visitor brings to race on: a Tiled map with its files, or any picture.
import type { Bitmap } from 'retroraster';
import type { ReadFile } from 'retroraster/formats';
import { bytesOf, isPicture, type VisitorFile } from '../shell/files';
import type { Words } from '../shell/language';
import { formats } from '../shell/lazy';
import { reasonOf } from '../shell/notices';
import type { Reader, Role } from '../shell/opener';
import { tiledRoleOf } from '../shell/tiled-files';
import { layTrack } from './lay-track';
import { readPhoto } from './photo';
import { WORDS } from './words';
import type { World } from './world';

const roleOf = async (file: VisitorFile): Promise<Role> =>
  (await tiledRoleOf(file)) ?? (isPicture(file) ? 'picture' : 'unknown');

async function readPicture(file: VisitorFile, readFile: ReadFile): Promise<{ picture: Bitmap; warnings: Words[] }> {
  const { decodeBitmap, detectFormat, loadTiled } = await formats();
  const bytes = await bytesOf(file);
  const format = await detectFormat(bytes);
  if (format === 'tiled' || /\.tm[xj]$/i.test(file.path)) {
    const { map, warnings } = await loadTiled(bytes, readFile);
    return { picture: map, warnings: warnings.map(reasonOf) };
  }
  const isForTheBrowser =
    format === 'jpeg' || format === 'webp' || (!format && /\.(avif|heic|ico|jxl|svg)$/i.test(file.path));
  return isForTheBrowser ? readPhoto(file) : { picture: await decodeBitmap(bytes), warnings: [] };
}

/** Makes a visitor's files the track of `world`. */
export const trackReader = (world: World): Reader => ({
  back: WORDS.back,
  showOwnScene: () => world.useMap(null),
  roleOf,
  async read(file, readFile) {
    const { picture, warnings } = await readPicture(file, readFile);
    const { track, enlargement, isBlank } = layTrack(picture);
    return {
      show: () => world.useMap(track),
      warnings: isBlank ? [WORDS.blank, ...warnings] : warnings,
      remarks: enlargement > 1 ? [WORDS.enlarged(enlargement)] : [],
    };
  },
});
