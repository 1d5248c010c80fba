// Which part of the picture the screen shows, in its true shape.
import { type Display, type Source, Stage, type Viewport } from 'retroraster';
import { clamp, type Point } from '../../math';
import { type Shaped, trueSize } from '../../pixel-shape';

export const MOST_ZOOM = 32;
/** A frame is enlarged to about this before it is stretched, so that its rows come out nearly even. */
const FINE_SIDE = 1000;

interface Pointer {
  clientX: number;
  clientY: number;
}

export class Viewfinder {
  zoom = 1;
  /** The part on show, in the picture's pixels. */
  crop: Viewport = { x: 0, y: 0, width: 1, height: 1 };
  /** The middle of that part, as shares of the picture's sides. */
  readonly #middle = { x: 0.5, y: 0.5 };
  #picture: Shaped;
  #stage: Stage | undefined;
  readonly #canvas: HTMLCanvasElement;
  readonly #display: Display;

  constructor(canvas: HTMLCanvasElement, display: Display, picture: Shaped) {
    this.#canvas = canvas;
    this.#display = display;
    this.#picture = picture;
  }

  /** Works out the crop for a picture, and tells whether it has changed. */
  aim(picture: Shaped): boolean {
    const { width, height, pixelAspect = 1 } = picture;
    const room = [this.#canvas.width / pixelAspect, this.#canvas.height];
    const scale = Math.min(room[0] / width, room[1] / height) * this.zoom || 1;
    const [[x, across], [y, down]] = (['x', 'y'] as const).map((axis, at) => {
      const side = [width, height][at];
      const length = this.zoom > 1 ? clamp(Math.round(room[at] / scale), 1, side) : side;
      this.#middle[axis] = clamp(this.#middle[axis], length / side / 2, 1 - length / side / 2);
      return [clamp(Math.round(this.#middle[axis] * side - length / 2), 0, side - length), length];
    });
    const old = this.crop;
    this.#picture = picture;
    if (old.x !== x || old.y !== y || old.width !== across || old.height !== down) {
      this.crop = { x, y, width: across, height: down };
    }
    return this.crop !== old;
  }

  present(frame: Source): void {
    this.#display.present(this.zoom === 1 && !this.#picture.pixelAspect ? frame : this.#cropped(frame));
  }

  #cropped(frame: Source): Stage {
    const { crop } = this;
    const { pixelAspect } = this.#picture;
    const times = pixelAspect ? Math.ceil(FINE_SIDE / Math.max(crop.width, crop.height)) : 1;
    const size = trueSize({ ...crop, pixelAspect }, times);
    this.#stage ??= new Stage({ ...size, background: '#0000' });
    if (size.width !== this.#stage.width || size.height !== this.#stage.height)
      this.#stage.resize(size.width, size.height);
    this.#stage.draw(frame, 0, 0, { crop, ...size });
    this.#stage.render();
    return this.#stage;
  }

  /** From the picture's pixels to the canvas's. */
  get transform(): DOMMatrix {
    const [{ x, y, width, height }, { crop }] = [this.#display.viewport, this];
    return new DOMMatrix()
      .translate(x, y)
      .scale(width / crop.width || 1, height / crop.height || 1)
      .translate(-crop.x, -crop.y);
  }

  /** The place in the picture under a pointer. It may lie outside. */
  placeOf({ clientX, clientY }: Pointer): Point {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const onCanvas = {
      x: ((clientX - left) * this.#canvas.width) / width,
      y: ((clientY - top) * this.#canvas.height) / height,
    };
    const { x, y } = this.transform.inverse().transformPoint(onCanvas);
    return { x, y };
  }

  /** Moves the view by some of the picture's pixels. */
  pan(across: number, down: number): void {
    this.#middle.x += across / this.#picture.width;
    this.#middle.y += down / this.#picture.height;
  }

  /** Zooms so that `place` stays where it is on the screen. */
  zoomAbout(place: Point, zoom: number): void {
    const share = 1 - this.zoom / zoom;
    const { width, height } = this.#picture;
    this.pan((place.x - this.#middle.x * width) * share, (place.y - this.#middle.y * height) * share);
    this.zoom = zoom;
  }
}
