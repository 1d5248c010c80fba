// Gives a picture whose pixels are not square its true shape, on the screen and in a GIF.
import { type IndexedBitmap, type PaletteCycle, Stage } from 'retroraster';
import { type Shaped, trueSize } from '../pixel-shape';

/** A frame is enlarged to about this before it is stretched, so that its rows come out nearly even. */
const FINE_SIDE = 1000;

/** Stretches the frames of one picture. */
export class Stretcher {
  readonly stage: Stage;

  constructor(picture: Shaped) {
    const { width, height } = trueSize(picture);
    this.stage = new Stage(trueSize(picture, Math.ceil(FINE_SIDE / Math.max(width, height))));
  }

  stretch(frame: PaletteCycle): Stage {
    const { stage } = this;
    stage.draw(frame, 0, 0, { width: stage.width, height: stage.height });
    stage.render();
    return stage;
  }
}

/** Repeats each row or column as often as comes nearest to the true shape, since browsers show a GIF's pixels square. */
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
