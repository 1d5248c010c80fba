import type { IndexedBitmap } from 'retroraster';
import type { Shaped } from '../../pixel-shape';

/** Repeats each row or column as often as comes nearest to the true shape, for a file whose pixels show square. */
export function withSquarePixels({ pixelAspect = 1, ...picture }: IndexedBitmap & Shaped): IndexedBitmap {
  const [across, down] = [pixelAspect, 1 / pixelAspect].map((factor) => Math.max(1, Math.round(factor)));
  if (across * down === 1) return picture;
  const [width, height] = [picture.width * across, picture.height * down];
  const indices = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const row = Math.floor(y / down) * picture.width;
    for (let x = 0; x < width; x++) indices[y * width + x] = picture.indices[row + Math.floor(x / across)];
  }
  return { ...picture, width, height, indices };
}
