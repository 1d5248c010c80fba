import * as check from './check.js';
import type { Mode7 } from './mode7.js';
import { Raycaster } from './raycaster.js';
import { Staging } from './staging.js';
import { Texture } from './texture.js';
import { View } from './view.js';

/** What `drawMinimap` takes. Places and sizes are in the canvas's pixels. */
export interface MinimapOptions {
  /** The left edge. Default: in the top right corner. */
  x?: number;
  /** The top edge. Default: in the top right corner. */
  y?: number;
  /** The longer side. Default: a third of the canvas's shorter side. */
  size?: number;
  /** World units across, round the camera. Default: the whole map, or 64 cells of a larger level. */
  range?: number;
}

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** The map is sampled into at most this many pixels a side, so that its size costs nothing. */
const DETAIL = 256;
const WIDEST_LEVEL = 64;
const RAYS = 24;

const pictures = new WeakMap<View, { texture: Texture; staging: Staging }>();

function pictureOf(
  view: View,
  left: number,
  top: number,
  step: number,
  width: number,
  height: number,
): OffscreenCanvas {
  let picture = pictures.get(view);
  if (picture?.texture.width !== width || picture.texture.height !== height) {
    picture?.texture.free();
    const texture = new Texture({ width, height, data: new Uint8Array(width * height * 4) });
    picture = { texture, staging: picture?.staging ?? new Staging() };
    pictures.set(view, picture);
  }
  view._raw.draw_overview(picture.texture._texture, left, top, step);
  picture.staging.put(picture.texture);
  return picture.staging.canvas;
}

/** The ends of rays across the view: at a wall, or `reach` deep. */
function fanOf(view: View, reach: number): [x: number, y: number][] {
  const { x, y, angle, fov } = view.camera;
  const count = view instanceof Raycaster ? RAYS : 1;
  return Array.from({ length: count + 1 }, (_, ray) => {
    const turn = Math.atan(((2 * ray) / count - 1) * Math.tan(fov / 2));
    const hit = view instanceof Raycaster ? view.cast({ x, y, angle: angle + turn, sprites: false }) : null;
    return hit ? [hit.x, hit.y] : [x + Math.cos(angle + turn) * reach, y + Math.sin(angle + turn) * reach];
  });
}

/** Draws the map from above on a canvas: for Mode7 with the camera's view cone, for Raycaster with its fan of rays. */
export function drawMinimap(context: Context, view: Mode7 | Raycaster, options: MinimapOptions = {}): void {
  if (typeof context?.drawImage !== 'function')
    check.wrongType('context', 'a 2D context, such as display.context', context);
  if (!(view instanceof View)) check.wrongType('view', 'a Mode7 or a Raycaster', view);
  check.options(options, 'options', ['x', 'y', 'size', 'range']);
  view._checkCamera();
  const { camera } = view;
  const isMaze = view instanceof Raycaster;
  const [mapWidth, mapHeight] = [view._raw.map_width(), view._raw.map_height()];
  const isWhole = options.range === undefined && !(isMaze && Math.max(mapWidth, mapHeight) > WIDEST_LEVEL);
  const range = isWhole ? Math.max(mapWidth, mapHeight) : check.within(options.range ?? WIDEST_LEVEL, 'range', 1, 1e6);
  const [across, down] = isWhole ? [mapWidth, mapHeight] : [range, range];
  const [left, top] = isWhole ? [0, 0] : [camera.x - range / 2, camera.y - range / 2];

  const shorter = Math.min(context.canvas.width, context.canvas.height);
  const size = check.within(options.size ?? Math.ceil(shorter / 3 || 1), 'size', 1, 1e5);
  const scale = size / range;
  const [width, height, margin] = [Math.round(across * scale), Math.round(down * scale), Math.round(shorter / 40)];
  const x = check.finite(options.x ?? context.canvas.width - width - margin, 'x');
  const y = check.finite(options.y ?? margin, 'y');
  const stroke = Math.max(1, Math.round(size / 120));

  context.save();
  context.fillStyle = '#0b0d1acc';
  context.fillRect(x - stroke, y - stroke, width + 2 * stroke, height + 2 * stroke);
  context.beginPath();
  context.rect(x, y, width, height);
  context.clip();
  context.transform(scale, 0, 0, scale, x - left * scale, y - top * scale);
  context.imageSmoothingEnabled = false;
  // Whole samples from a fixed grid, so that a moving window does not shimmer.
  const step = Math.ceil(range / DETAIL);
  const [cornerX, cornerY] = [Math.floor(left / step) * step, Math.floor(top / step) * step];
  const spare = isWhole ? 0 : 1;
  const [columns, rows] = [Math.ceil(across / step) + spare, Math.ceil(down / step) + spare];
  context.drawImage(
    pictureOf(view, cornerX, cornerY, step, columns, rows),
    cornerX,
    cornerY,
    columns * step,
    rows * step,
  );
  context.lineWidth = stroke / scale;
  drawSight(context, view, isMaze ? range : range / 4);
  context.beginPath();
  // A camera that has left the map shows at its nearest edge.
  const within = (at: number, from: number, length: number): number => Math.min(Math.max(at, from), from + length);
  context.arc(within(camera.x, left, across), within(camera.y, top, down), (3 * stroke) / scale, 0, 2 * Math.PI);
  context.fillStyle = '#ff3b4e';
  context.strokeStyle = '#fff';
  context.fill();
  context.stroke();
  context.restore();
}

function drawSight(context: Context, view: View, reach: number): void {
  const { x, y } = view.camera;
  const fan = fanOf(view, reach);
  context.beginPath();
  context.moveTo(x, y);
  for (const end of fan) context.lineTo(...end);
  context.fillStyle = '#ffe98a4d';
  context.fill();
  context.beginPath();
  for (const end of fan) {
    context.moveTo(x, y);
    context.lineTo(...end);
  }
  context.lineWidth /= 2;
  context.strokeStyle = '#ffe98acc';
  context.stroke();
  context.lineWidth *= 2;
}
