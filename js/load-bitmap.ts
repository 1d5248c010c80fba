import * as check from './check.js';
import type { Bitmap } from './data.js';
import { download } from './download.js';
import { readPixels } from './read-pixels.js';
import { drawElement, drawSvg, isMarkup } from './svg.js';

// A game may look surfaces up by colour, so the file's own values must come through.
const AS_SAVED = { colorSpaceConversion: 'none' } as const;

/**
 * Reads an image by the browser's own decoders: from an address, a `Blob` or `File`, or anything that a canvas can draw.
 * In Node, and for XPM or IFF, use `decodeBitmap` from `retroraster/formats`.
 */
export async function loadBitmap(from: string | URL | Blob | CanvasImageSource): Promise<Bitmap> {
  if (typeof createImageBitmap === 'undefined') {
    throw new Error('loadBitmap needs a browser. Here, use decodeBitmap from retroraster/formats');
  }
  const address = typeof from === 'string' || from instanceof URL ? from : undefined;
  const source =
    address === undefined
      ? check.object(from as Blob | CanvasImageSource, 'the image')
      : await (await download(address)).blob();
  const image = await decode(source, address);
  try {
    const width = check.side(image.width, "the image's width");
    const height = check.side(image.height, "the image's height");
    return { width, height, data: await readPixels(image) };
  } finally {
    image.close();
  }
}

async function decode(source: Blob | CanvasImageSource, address?: string | URL): Promise<ImageBitmap> {
  let reason = 'it is not a picture that this browser reads';
  try {
    if ('slice' in source && (await isMarkup(source))) {
      if (source.type.startsWith('text/html')) reason = 'it is a web page. Is its path right?';
      else if (typeof Image === 'undefined') reason += ' in a worker. Load an SVG in the page';
      return await drawSvg(source, address);
    }
    if ('decode' in source) await source.decode();
    return await createImageBitmap(source, AS_SAVED).catch((error: unknown) => {
      if ('naturalWidth' in source) return drawElement(source);
      throw error;
    });
  } catch (cause) {
    // An SVG's size is checked before it is drawn.
    if (cause instanceof RangeError) throw cause;
    const name = address ?? (source instanceof File ? source.name : 'the image');
    throw new TypeError(`Could not decode ${name}: ${reason}`, { cause });
  }
}
