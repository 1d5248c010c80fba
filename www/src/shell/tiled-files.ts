// Tiled's files, which two tabs take.
import { bytesOf, formatOf, type VisitorFile } from './files';
import { formats } from './lazy';

/** Whether a file is a map of Tiled's, or a tileset or a template for one. */
export async function tiledRoleOf(file: VisitorFile): Promise<'map' | 'part' | undefined> {
  if (/\.tm[xj]$/i.test(file.path)) return 'map';
  if (/\.ts?[xj]$/i.test(file.path)) return 'part';
  const format = /\.(json|xml)$/i.test(file.path) ? await formatOf(file) : null;
  return format === 'tiled' ? 'map' : format === 'tiled-tileset' ? 'part' : undefined;
}

/** Whether a map is for walking through: its class says so, or `isInMaze` and it seems to have a layer of walls. */
export async function isLevel(file: VisitorFile, isInMaze: boolean): Promise<boolean> {
  const bytes = await bytesOf(file).catch(() => new Uint8Array());
  if (isInMaze && /"(walls?|벽)/i.test(new TextDecoder().decode(bytes))) return true;
  return (await formats()).isTiledLevel(bytes);
}
