import type { Bitmap } from './data.js';
import { LiveImage } from './renderer.js';
import { checkBitmap } from './source.js';

/** A canvas of a frame's own size, since only `drawImage` can scale and only `putImageData` takes pixels. */
export class Staging {
  readonly canvas = new OffscreenCanvas(1, 1);
  readonly #context = this.canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;

  put(source: Bitmap): void {
    const image = imageDataOf(source);
    if (this.canvas.width !== image.width) this.canvas.width = image.width;
    if (this.canvas.height !== image.height) this.canvas.height = image.height;
    this.#context.putImageData(image, 0, 0);
  }
}

export function imageDataOf(source: Bitmap): ImageData {
  if (source instanceof LiveImage) return source.imageData;
  const { width, height, data } = checkBitmap(source, 'source');
  return new ImageData(new Uint8ClampedArray(data.buffer as ArrayBuffer, data.byteOffset, data.length), width, height);
}
