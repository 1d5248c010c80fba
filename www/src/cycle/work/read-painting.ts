// Makes a work of any picture file. One that has too many colours is reduced.
import { type Bitmap, loadBitmap } from 'retroraster';
import { bytesOf, type VisitorFile } from '../../shell/files';
import type { Words } from '../../shell/language';
import { formats, paint } from '../../shell/lazy';
import { reasonOf } from '../../shell/notices';
import { baseName } from '../../shell/paths';
import { readPhoto, shrunk } from '../../shell/photo';
import type { Progress } from '../view/progress';
import { WORDS } from '../words';
import { readAttachment } from './attachment';
import { runsOf, scaledRuns } from './mask';
import { type Painting, type Reduction, type Work, workOn } from './work';

/** 160 entries stay free, which is room for three regions or four. */
export const USUAL_REDUCTION: Reduction = { colors: 96, longestSide: 1920 };

/** The refusals of `decodeIndexed` that still leave colours to be had. */
const TRUE_COLOR = ['too-many-colors', 'not-indexed'];
const BROWSER_FORMATS = /\.(avif|heic|ico|jxl|svg)$/i;

async function isForBrowser(file: VisitorFile, bytes: Uint8Array): Promise<boolean> {
  const format = await (await formats()).detectFormat(bytes);
  return format === 'jpeg' || format === 'webp' || (format === null && BROWSER_FORMATS.test(file.path));
}

/** A file's own colours, at no more than `longestSide`. */
export async function readColors(
  file: VisitorFile,
  longestSide: number,
): Promise<Bitmap & Pick<Painting, 'pixelAspect'>> {
  const bytes = await bytesOf(file);
  if (await isForBrowser(file, bytes)) return (await readPhoto(file, longestSide)).picture;
  const bitmap = await (await formats()).decodeBitmap(bytes);
  const { width, height, data } = bitmap;
  if (Math.max(width, height) <= longestSide) return bitmap;
  const image = new ImageData(new Uint8ClampedArray(data), width, height);
  return { ...bitmap, ...(await loadBitmap(await shrunk(image, longestSide))) };
}

export function reduce(file: VisitorFile, { colors, longestSide }: Reduction, progress: Progress): Promise<Painting> {
  return progress.during(WORDS.reducing, async (onProgress) => {
    const [{ pixelAspect, ...bitmap }, { quantize }] = await Promise.all([readColors(file, longestSide), paint()]);
    return { ...(await quantize(bitmap, { colors, onProgress })), pixelAspect };
  });
}

export async function readWork(
  file: VisitorFile,
  progress: Progress,
  reduction = USUAL_REDUCTION,
): Promise<{ work: Work; warnings: Words[] }> {
  const [{ decodeIndexed, decodeLayers }, bytes] = await Promise.all([formats(), bytesOf(file)]);
  const warnings: Words[] = [];
  const warn = (fault: unknown) => void warnings.push(reasonOf(fault));
  const indexed = (await isForBrowser(file, bytes))
    ? undefined
    : await decodeIndexed(bytes, { onWarning: warn }).catch((fault) =>
        TRUE_COLOR.includes(fault.code) ? undefined : Promise.reject(fault),
      );
  const { attachment, ...base } = indexed ?? (await reduce(file, reduction, progress));
  const work = workOn(base, `${baseName(file.path).replace(/(-cycling)?\.[^.]*$/, '')}-cycling`);
  // A copy, because a file on disk may change or move.
  if (!indexed)
    work.source = { path: file.path, file: new Blob([bytes.slice()], { type: file.file.type }), ...reduction };

  const layers = (await decodeLayers(bytes).catch(warn)) ?? [];
  const size = layers.length > 0 && !indexed ? await (await formats()).decodeBitmap(bytes) : base;
  work.layers = layers.map(({ name, mask }) => ({ name, mask: scaledRuns(runsOf(mask), size, base) }));
  return { work: { ...work, ...(attachment && (await readAttachment(attachment, base).catch(warn))) }, warnings };
}
