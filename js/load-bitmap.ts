import * as check from './check.js';
import type { Bitmap } from './data.js';
import { download } from './download.js';

/**
 * Reads an image by the browser's own decoders: from an address, a `Blob` or `File`, or anything that a canvas can draw.
 * In Node, and for XPM or IFF, use `decodeBitmap` from `retroraster/formats`.
 */
export async function loadBitmap(from: string | URL | Blob | CanvasImageSource): Promise<Bitmap> {
  if (typeof createImageBitmap === 'undefined') {
    throw new Error('loadBitmap needs a browser. Here, use decodeBitmap from retroraster/formats');
  }
  const isAddress = typeof from === 'string' || from instanceof URL;
  const source = isAddress ? await (await download(from)).blob() : check.object(from, 'the image');
  let image: ImageBitmap;
  try {
    if ('decode' in source) await source.decode();
    // A game may look surfaces up by colour, so the file's own values must come through.
    image = await createImageBitmap(source, { colorSpaceConversion: 'none' });
  } catch (cause) {
    const name = isAddress ? from : source instanceof File ? source.name : 'the image';
    throw new TypeError(`Could not decode ${name}: it is not a picture that this browser reads`, { cause });
  }
  try {
    const [width, height] = [
      check.side(image.width, "the image's width"),
      check.side(image.height, "the image's height"),
    ];
    const context = new OffscreenCanvas(width, height).getContext('2d', {
      willReadFrequently: true,
    }) as OffscreenCanvasRenderingContext2D;
    context.drawImage(image, 0, 0);
    return { width, height, data: context.getImageData(0, 0, width, height).data };
  } finally {
    image.close();
  }
}
