// What the studio draws over the picture: the chosen region's edge and arrow, and the stroke being made.
import type { FlowDirection } from 'retroraster/paint';
import { bearing, type Point, TURN } from '../../math';
import type { Size } from '../../pixel-shape';
import { fillRuns, type Runs } from '../work/mask';

type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const [GOLD, AQUA, INK] = ['#ffc861', '#62e0d0', '#0d0a15'];
const AQUA_PIXEL = 0xffd0e062;

export function trace(pen: Pen, points: readonly Point[]): void {
  pen.beginPath();
  pen.lineCap = pen.lineJoin = 'round';
  // The first point twice over, so that a tap leaves a dot.
  for (const { x, y } of [{ x: points[0].x + 0.01, y: points[0].y }, ...points]) pen.lineTo(x, y);
}

function strokeClearly(pen: Pen, color: string): void {
  for (const [strokeStyle, width] of [
    [INK, 5],
    [color, 2],
  ] as const) {
    Object.assign(pen, { strokeStyle, lineWidth: width * devicePixelRatio }).stroke();
  }
}

export function drawArrow(pen: Pen, direction: FlowDirection, transform: DOMMatrix): void {
  const places = 'path' in direction ? direction.path : [direction.from];
  const points = places.map((place) => transform.transformPoint(place));
  const [tip, size] = [points[points.length - 1], 11 * devicePixelRatio];
  const heading = bearing(points[Math.max(0, points.length - 3)], tip);
  trace(pen, points);
  for (const turn of 'path' in direction ? [2.6, -2.6] : [0, 1, 2, 3, 4, 5].map((sixth) => (sixth * TURN) / 6)) {
    pen.moveTo(tip.x, tip.y);
    pen.lineTo(tip.x + Math.cos(heading + turn) * size, tip.y + Math.sin(heading + turn) * size);
  }
  strokeClearly(pen, GOLD);
}

/** A brush's stroke of some width in the picture's pixels, or with none a lasso. */
export function drawStroke(pen: Pen, places: Point[], transform: DOMMatrix, width?: number): void {
  trace(
    pen,
    places.map((place) => transform.transformPoint(place)),
  );
  if (width) Object.assign(pen, { strokeStyle: `${AQUA}88`, lineWidth: width * transform.a }).stroke();
  else strokeClearly(pen, AQUA);
}

/** The edge of a mask. It is as thin at any zoom, and is worked out again only when the mask or the view changes. */
export class Outline {
  readonly #mask = new OffscreenCanvas(1, 1);
  readonly #edge = new OffscreenCanvas(1, 1);
  #runs: Runs | undefined;
  #view = '';

  draw(pen: Pen, runs: Runs, { width, height }: Size, transform: DOMMatrix): void {
    const view = `${transform} ${pen.canvas.width} ${pen.canvas.height}`;
    if (runs !== this.#runs) {
      const image = new ImageData(width, height);
      fillRuns(new Uint32Array(image.data.buffer), runs, AQUA_PIXEL);
      Object.assign(this.#mask, { width, height }).getContext('2d')?.putImageData(image, 0, 0);
    }
    if (runs !== this.#runs || view !== this.#view) this.#findEdge(pen.canvas, transform);
    [this.#runs, this.#view] = [runs, view];
    pen.drawImage(this.#edge, 0, 0);
  }

  #findEdge({ width, height }: Size, transform: DOMMatrix): void {
    const pen = Object.assign(this.#edge, { width, height }).getContext('2d');
    if (!pen) return;
    pen.imageSmoothingEnabled = false;
    const thickness = Math.ceil(devicePixelRatio);
    // The mask spread each way, less the mask itself.
    for (const [x, y] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
      [0, 0],
    ]) {
      pen.globalCompositeOperation = x || y ? 'source-over' : 'destination-out';
      pen.setTransform(new DOMMatrix().translate(x * thickness, y * thickness).multiply(transform));
      pen.drawImage(this.#mask, 0, 0);
    }
  }
}
