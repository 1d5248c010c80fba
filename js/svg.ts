// createImageBitmap takes no SVG file, nor an element whose SVG has no size. Both have to be drawn.
import * as check from './check.js';

const SVG = 'image/svg+xml';

/** Of the pictures that browsers read, only an SVG begins as markup does. Its name and its type may say anything. */
export async function isMarkup(file: Blob): Promise<boolean> {
  return /^\s*</.test(await file.slice(0, 1024).text());
}

/** Draws an image element, at the size of its picture unless another is given. */
export function drawElement(
  image: HTMLImageElement,
  width = image.naturalWidth,
  height = image.naturalHeight,
): ImageBitmap {
  const canvas = new OffscreenCanvas(check.side(width, "the image's width"), check.side(height, "the image's height"));
  canvas.getContext('2d', { willReadFrequently: true })?.drawImage(image, 0, 0, width, height);
  return canvas.transferToImageBitmap();
}

/** Draws an SVG file at its own size or, if it states none, with a pixel for each unit of its `viewBox`. */
export async function drawSvg(file: Blob, address?: string | URL): Promise<ImageBitmap> {
  // A content security policy may allow the address and not blob:, but an SVG is read only under its own type.
  const isServed = address !== undefined && file.type.startsWith(SVG);
  const src = isServed ? String(address) : URL.createObjectURL(new Blob([file], { type: SVG }));
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src });
  try {
    await image.decode();
  } finally {
    if (!isServed) URL.revokeObjectURL(src);
  }
  const svg = new DOMParser().parseFromString(await file.text(), SVG).querySelector('svg');
  // A side that is left out is 100%.
  const isSized = [svg?.width, svg?.height].some(
    (side) => side?.baseVal.unitType !== SVGLength.SVG_LENGTHTYPE_PERCENTAGE,
  );
  const box = svg?.viewBox.baseVal;
  if (isSized || !box?.width || !box.height) return drawElement(image);
  return drawElement(image, Math.ceil(box.width), Math.ceil(box.height));
}
