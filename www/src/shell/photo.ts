// Pictures that only the browser decodes.
import { type Bitmap, loadBitmap } from 'retroraster';
import { bytesOf, type VisitorFile } from './files';
import { Refusal } from './refusal';

/** A drawing need not say how large it is, and browsers then paint nothing. This gives it a size, in its own shape. */
async function withSize(drawing: VisitorFile, longestSide: number): Promise<Blob> {
  const type = 'image/svg+xml';
  const text = new TextDecoder().decode(await bytesOf(drawing));
  const svg = new DOMParser().parseFromString(text, type).documentElement;
  const isFixed = (side: string) => /\d(?:px|pt|pc|in|cm|mm|em)?\s*$/.test(svg.getAttribute(side) ?? '');
  if (!(svg instanceof SVGSVGElement) || svg.querySelector('parsererror')) return drawing.file;
  if (isFixed('width') && isFixed('height')) return drawing.file;
  const box = svg.viewBox.baseVal;
  const [width, height] = box?.width && box.height ? [box.width, box.height] : [1, 1];
  const scale = longestSide / Math.max(width, height);
  svg.setAttribute('width', String(Math.round(width * scale) || 1));
  svg.setAttribute('height', String(Math.round(height * scale) || 1));
  return new Blob([new XMLSerializer().serializeToString(svg)], { type });
}

/** A picture at no more than `longestSide`. */
export function shrunk(image: HTMLImageElement | ImageData, longestSide: number): Promise<ImageBitmap> {
  const scale = Math.min(1, longestSide / Math.max(image.width, image.height));
  const [resizeWidth, resizeHeight] = [image.width, image.height].map((side) => Math.round(side * scale) || 1);
  return createImageBitmap(image, { resizeWidth, resizeHeight, resizeQuality: 'high' });
}

/** Whatever picture the browser reads, at no more than `longestSide`. */
export async function readPhoto(
  file: VisitorFile,
  longestSide: number,
): Promise<{ picture: Bitmap; wasShrunk: boolean }> {
  const photo = new Image();
  photo.src = URL.createObjectURL(/\.svg$/i.test(file.path) ? await withSize(file, longestSide) : file.file);
  try {
    await photo.decode();
    const picture = await loadBitmap(await shrunk(photo, longestSide));
    return { picture, wasShrunk: Math.max(photo.width, photo.height) > longestSide };
  } catch {
    throw new Refusal({
      en: 'This browser cannot read the picture.',
      ko: '이 브라우저에서는 읽을 수 없는 그림입니다.',
    });
  } finally {
    URL.revokeObjectURL(photo.src);
  }
}
