import { type Bitmap, Stage } from 'retroraster';
import { drawSquares, LAWN } from '../art/kart/track';
import { type Shaped, type Size, trueSize } from '../pixel-shape';
import { SMALLEST_MAP } from './course';

function hasAlpha({ data }: Bitmap, isSought: (alpha: number) => boolean): boolean {
  for (let at = 3; at < data.length; at += 4) if (isSought(data[at])) return true;
  return false;
}

function overLawn(picture: Bitmap, { width, height }: Size): Bitmap {
  const [columns, rows] = [Math.ceil(width / LAWN.size), Math.ceil(height / LAWN.size)];
  const stage = new Stage({ width, height });
  try {
    stage.draw(drawSquares(columns, rows), 0, 0, { width: columns * LAWN.size, height: rows * LAWN.size });
    stage.draw(picture, 0, 0, { width, height });
    stage.render();
    return stage.snapshot();
  } finally {
    stage.free();
  }
}

/** Makes a picture fit to race on: in its true shape, enlarged until a lap fits, and with grass wherever it is clear. */
export function layTrack(picture: Bitmap & Shaped): { track: Bitmap; enlargement: number; isBlank: boolean } {
  const { width, height } = trueSize(picture);
  const size = trueSize(picture, Math.ceil(SMALLEST_MAP / Math.min(width, height)));
  const isFit = size.width === picture.width && size.height === picture.height;
  return {
    track: isFit && !hasAlpha(picture, (alpha) => alpha < 255) ? picture : overLawn(picture, size),
    enlargement: Math.round(size.width / width),
    isBlank: !hasAlpha(picture, (alpha) => alpha > 0),
  };
}
