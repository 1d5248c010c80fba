// Pictures whose pixels are not square, such as an Amiga's high-resolution ones.
import type { PixelShape } from 'retroraster/formats';

/** A size in pixels. */
export interface Size {
  width: number;
  height: number;
}

/** A picture's size, and a pixel's width divided by its height. */
export type Shaped = Size & PixelShape;

const LONGEST_SIDE = 8192;

/** The size in square pixels at which a picture has its true shape, `times` over. Within the limit, no pixel is lost. */
export function trueSize({ width, height, pixelAspect = 1 }: Shaped, times = 1): Size {
  const [across, down] = [width * Math.max(1, pixelAspect), height / Math.min(1, pixelAspect)];
  const scale = Math.min(times, LONGEST_SIDE / Math.max(across, down));
  return { width: Math.round(across * scale) || 1, height: Math.round(down * scale) || 1 };
}
