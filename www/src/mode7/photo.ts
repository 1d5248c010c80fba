// Pictures that only the browser decodes.
import { type Bitmap, loadBitmap } from 'retroraster';
import { bytesOf, type VisitorFile } from '../shell/files';
import type { Words } from '../shell/language';
import { Refusal } from '../shell/refusal';
import { WORDS } from './words';

const LONGEST_SIDE = 256;

/** A drawing need not say how large it is, and browsers then paint nothing. This gives it a size, in its own shape. */
async function withSize(drawing: VisitorFile): Promise<Blob> {
  const type = 'image/svg+xml';
  const text = new TextDecoder().decode(await bytesOf(drawing));
  const svg = new DOMParser().parseFromString(text, type).documentElement;
  const isFixed = (side: string) => /\d(?:px|pt|pc|in|cm|mm|em)?\s*$/.test(svg.getAttribute(side) ?? '');
  if (!(svg instanceof SVGSVGElement) || svg.querySelector('parsererror')) return drawing.file;
  if (isFixed('width') && isFixed('height')) return drawing.file;
  const box = svg.viewBox.baseVal;
  const [width, height] = box?.width && box.height ? [box.width, box.height] : [1, 1];
  const scale = LONGEST_SIDE / Math.max(width, height);
  svg.setAttribute('width', String(Math.round(width * scale) || 1));
  svg.setAttribute('height', String(Math.round(height * scale) || 1));
  return new Blob([new XMLSerializer().serializeToString(svg)], { type });
}

/** A photo is shrunk, because from a kart its millions of texels would show only a patch of one colour. */
export async function readPhoto(file: VisitorFile): Promise<{ picture: Bitmap; warnings: Words[] }> {
  const photo = new Image();
  photo.src = URL.createObjectURL(/\.svg$/i.test(file.path) ? await withSize(file) : file.file);
  try {
    await photo.decode();
    const scale = Math.min(1, LONGEST_SIDE / Math.max(photo.width, photo.height));
    const [width, height] = [photo.width, photo.height].map((side) => Math.ceil(side * scale));
    const shrunk = await createImageBitmap(photo, { resizeWidth: width, resizeHeight: height, resizeQuality: 'high' });
    return { picture: await loadBitmap(shrunk), warnings: scale < 1 ? [WORDS.shrunk(width, height)] : [] };
  } catch {
    throw new Refusal(WORDS.unreadable);
  } finally {
    URL.revokeObjectURL(photo.src);
  }
}
