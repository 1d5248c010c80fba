// Turns what callers pass as an image into a texture of the module.
import { RawTexture } from '../build/renderers/raw.js';
import * as check from './check.js';
import { isColor, pixelOf } from './color.js';
import type { Bitmap, Surface } from './data.js';
import { LiveImage } from './renderer.js';
import { freeAfter, heap, outsideHeap } from './wasm.js';

export function checkBitmap(bitmap: Bitmap, field: string): Bitmap {
  if (typeof bitmap !== 'object' || bitmap === null || !('data' in bitmap)) {
    const hint = 'image' in Object(bitmap) ? 'pass its image' : 'loadBitmap makes one of an image or a canvas';
    check.wrongType(field, `a Bitmap, a Texture or a renderer (${hint})`, bitmap);
  }
  const [width, height] = [check.side(bitmap.width, `${field}.width`), check.side(bitmap.height, `${field}.height`)];
  const data = check.bytes(bitmap.data, `${field}.data`);
  if (data.length !== width * height * 4)
    check.outOfRange(`${field}.data.length`, `${width * height * 4}`, data.length);
  return { width, height, data };
}

/** A copy of a bitmap, which the caller frees. */
export function copyOf(bitmap: Bitmap, field: string): RawTexture {
  const { width, height, data } = checkBitmap(bitmap, field);
  const bytes = outsideHeap(data);
  const texture = new RawTexture(width, height);
  new Uint8Array(heap(), texture.address(), bytes.length).set(bytes);
  texture.note_written();
  return texture;
}

/** Calls `use` with a live source's own texture, or with a copy of a bitmap. */
export function withSource<T>(source: Bitmap, field: string, use: (texture: RawTexture) => T): T {
  return source instanceof LiveImage ? use(source._texture) : freeAfter(copyOf(source, field), use);
}

/** The same, where a colour is a texture of one texel. */
export function withSurface<T>(surface: Surface, field: string, use: (texture: RawTexture) => T): T {
  return isColor(surface) ? freeAfter(RawTexture.plain(pixelOf(surface, field)), use) : withSource(surface, field, use);
}

/** For one of several images that a call takes: copying the others may grow the memory, which would empty this one. */
export function steadied<T>(image: T): T | Bitmap {
  const data = image instanceof LiveImage ? undefined : (image as Partial<Bitmap> | null | undefined)?.data;
  if (!ArrayBuffer.isView(data) || data.buffer !== heap()) return image;
  return { width: (image as Bitmap).width, height: (image as Bitmap).height, data: data.slice() };
}

/** The same for the image in one field of an option, if there is one. */
export function steadiedIn<T>(option: T, field: string): T {
  const image = (option as Record<string, unknown> | undefined)?.[field];
  return image ? { ...option, [field]: steadied(image) } : option;
}
