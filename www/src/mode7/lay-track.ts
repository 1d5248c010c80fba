import { type Bitmap, Stage } from 'retroraster';
import { LAWN } from '../art/kart/track';
import { Painter } from '../art/painter';
import { clamp } from '../math';
import { SMALLEST_MAP } from './circuit';

const LONGEST_SIDE = 8192;

function hasAlpha({ data }: Bitmap, isSought: (alpha: number) => boolean): boolean {
  for (let at = 3; at < data.length; at += 4) if (isSought(data[at])) return true;
  return false;
}

function overLawn(picture: Bitmap, width: number, height: number): Bitmap {
  const [columns, rows] = [Math.ceil(width / LAWN.size), Math.ceil(height / LAWN.size)];
  const squares = new Painter(columns, rows).fill((x, y) => LAWN.checker[(x + y) % 2]).bitmap();
  const stage = new Stage({ width, height });
  try {
    stage.draw(squares, 0, 0, { width: columns * LAWN.size, height: rows * LAWN.size });
    stage.draw(picture, 0, 0, { width, height });
    stage.render();
    return stage.snapshot();
  } finally {
    stage.free();
  }
}

/** Makes a picture fit to race on: enlarged by a whole number until a lap fits, and with grass wherever it is clear. */
export function layTrack(picture: Bitmap): { track: Bitmap; enlargement: number; isBlank: boolean } {
  const { width, height } = picture;
  const most = Math.floor(LONGEST_SIDE / Math.max(width, height));
  const enlargement = clamp(Math.ceil(SMALLEST_MAP / Math.min(width, height)), 1, most);
  const isFit = enlargement === 1 && !hasAlpha(picture, (alpha) => alpha < 255);
  return {
    track: isFit ? picture : overLawn(picture, width * enlargement, height * enlargement),
    enlargement,
    isBlank: !hasAlpha(picture, (alpha) => alpha > 0),
  };
}
