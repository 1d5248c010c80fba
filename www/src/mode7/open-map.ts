import { type Bitmap, loadBitmap } from 'retroraster';
import { bytesOf, readerFor, type VisitorFile } from '../shell/files';
import type { Words } from '../shell/language';
import { Refusal, reasonOf } from '../shell/notices';
import { WORDS } from './words';

const LONGEST_PHOTO_SIDE = 256;

/** The file of a drop that is the map: a Tiled map before its tilesets and their pictures. */
export async function chooseMapFile(files: VisitorFile[]): Promise<VisitorFile> {
  const { detectFormat } = await import('retroraster/formats');
  for (const file of files.filter(({ path }) => /\.(tmx|tmj|json)$/i.test(path))) {
    if (/\.tm.$/i.test(file.path) || (await detectFormat(await bytesOf(file))) === 'tiled') return file;
  }
  return files.find(({ file }) => file.type.startsWith('image/')) ?? files[0];
}

/** Reads a Tiled map, whose tilesets are among `files`, or any picture. */
export async function openMap(file: VisitorFile, files: VisitorFile[]): Promise<{ map: Bitmap; warnings: Words[] }> {
  const { decodeBitmap, detectFormat, loadTiled } = await import('retroraster/formats');
  const bytes = await bytesOf(file);
  const format = await detectFormat(bytes);
  if (format === 'tiled' || /\.tm[xj]$/i.test(file.path)) {
    const { map, warnings } = await loadTiled(bytes, readerFor(files, file.path));
    return { map, warnings: warnings.map(reasonOf) };
  }
  const isForTheBrowser =
    format === 'jpeg' || format === 'webp' || (!format && /\.(avif|heic|ico|jxl|svg)$/i.test(file.path));
  if (!isForTheBrowser) return { map: await decodeBitmap(bytes), warnings: [] };
  return openPhoto(file.file);
}

/** A photo is shrunk, because from a kart its millions of texels would show only a patch of one colour. */
async function openPhoto(file: Blob): Promise<{ map: Bitmap; warnings: Words[] }> {
  const photo = new Image();
  photo.src = URL.createObjectURL(file);
  try {
    await photo.decode();
  } catch {
    throw new Refusal(WORDS.unreadable);
  } finally {
    URL.revokeObjectURL(photo.src);
  }
  const scale = Math.min(1, LONGEST_PHOTO_SIDE / Math.max(photo.width, photo.height));
  const [width, height] = [photo.width, photo.height].map((side) => Math.ceil(side * scale));
  const shrunk = await createImageBitmap(photo, { resizeWidth: width, resizeHeight: height, resizeQuality: 'high' });
  return { map: await loadBitmap(shrunk), warnings: scale < 1 ? [WORDS.shrunk(width, height)] : [] };
}
