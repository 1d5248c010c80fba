import { type Bitmap, loadBitmap } from 'retroraster';
import { bytesOf, readerFor, type VisitorFile } from '../shell/files';
import type { Words } from '../shell/language';
import { Refusal, reasonOf } from '../shell/notices';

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
  const map = await loadBitmap(file.file).catch((fault) => {
    if (fault instanceof RangeError) throw fault;
    throw new Refusal({
      en: 'This browser cannot read the picture.',
      ko: '이 브라우저에서는 읽을 수 없는 그림입니다.',
    });
  });
  return { map, warnings: [] };
}
