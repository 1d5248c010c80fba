// Draws a figure made of balls, boxes and drums from every side, so that its directions agree with each other.
import { TURN } from '../math';
import { CLEAR, Painter } from './painter';
import { type Ramp, shadowed, step } from './ramp';

/** Forward, sideways and up, in pixels from the ground under the figure's middle. */
export type Vector = readonly [forward: number, side: number, up: number];

/** One solid of a figure. A wheel's axis runs sideways, a drum's upward and a pipe's forward. */
export interface Part {
  shape: 'ball' | 'box' | 'wheel' | 'drum' | 'pipe';
  at: Vector;
  /** Half its length, width and height. */
  size: Vector;
  /** Radians by which its top leans forward. */
  lean?: number;
  /** Its colours, or a function that picks them from the place on the part, each from −1 to 1. */
  skin: Ramp | ((forward: number, side: number, up: number) => Ramp);
}

/** How a figure is drawn. Sizes are in the figure's pixels, before `detail` multiplies them. */
export interface ViewLayout {
  width: number;
  height: number;
  /** How far the ground under the figure's middle lies above the cell's bottom. */
  ground: number;
  /** Radians by which the viewer looks down. */
  tilt: number;
  /** Radians by which the picture is turned clockwise, about the ground under the figure's middle. */
  bank?: number;
  detail?: number;
}

/** How a sheet is drawn. */
export interface SheetLayout extends ViewLayout {
  directions: number;
}

/** For each axis, whether the shape is round along it. The other axes end in flat faces. */
const ROUND = { ball: [1, 1, 1], box: [0, 0, 0], wheel: [1, 0, 1], drum: [1, 1, 0], pipe: [0, 1, 1] };
const CREASE_DEPTH = 4.5;

const creased = (color: number) => shadowed(color, 0.45);
const outlined = (color: number) => shadowed(color, 0.8);
const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const each = (pick: (axis: number) => number): Vector => [pick(0), pick(1), pick(2)];

/** A part and its mirror image. */
export const pair = (part: Part): Part[] => [part, { ...part, at: [part.at[0], -part.at[1], part.at[2]] }];

/** Where a line leaves the unit shape on the viewer's side. It writes the surface's normal, and gives NaN on a miss. */
function pierce(round: number[], from: number[], toward: Vector, normal: number[]): number {
  let [a, b, c, near, far, face] = [0, 0, -1, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, -1];
  for (let axis = 0; axis < 3; axis++) {
    const slope = toward[axis] || 1e-9;
    if (round[axis]) {
      a += slope * slope;
      b += slope * from[axis];
      c += from[axis] * from[axis];
      continue;
    }
    const exit = (Math.sign(slope) - from[axis]) / slope;
    far = Math.max(far, (-Math.sign(slope) - from[axis]) / slope);
    if (exit >= near) continue;
    near = exit;
    face = axis;
  }
  if (a > 0) {
    if (b * b < a * c) return Number.NaN;
    const root = Math.sqrt(b * b - a * c);
    far = Math.max(far, (-b - root) / a);
    if ((root - b) / a < near) face = -1;
    near = Math.min(near, (root - b) / a);
  }
  for (let axis = 0; axis < 3; axis++) {
    normal[axis] = (face < 0 ? round[axis] : Number(face === axis)) * (from[axis] + toward[axis] * near);
  }
  return near < far ? Number.NaN : near;
}

/** A figure from one side. At `turn` 0 it faces the viewer, and at a quarter turn the viewer's left. */
export function drawView(parts: readonly Part[], turn: number, layout: ViewLayout): Painter {
  const { detail = 1, tilt, bank = 0 } = layout;
  const cell = new Painter(Math.round(layout.width * detail), Math.round(layout.height * detail));
  const depths = new Float32Array(cell.width * cell.height).fill(Number.NEGATIVE_INFINITY);
  const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
  const level: Vector = [-sin, cos, 0];
  const upright: Vector = [-cos * Math.sin(tilt), -sin * Math.sin(tilt), Math.cos(tilt)];
  const right = each((axis) => level[axis] * Math.cos(bank) + upright[axis] * Math.sin(bank));
  const up = each((axis) => upright[axis] * Math.cos(bank) - level[axis] * Math.sin(bank));
  const out: Vector = [cos * Math.cos(tilt), sin * Math.cos(tilt), Math.sin(tilt)];
  // From the viewer's upper left in every direction, as on a sheet drawn by hand.
  const light = each((axis) => -0.48 * right[axis] + 0.66 * up[axis] + 0.58 * out[axis]);
  const [from, normal] = [Array<number>(3).fill(0.5), Array<number>(3).fill(0.5)];

  for (const { shape, at, size, lean = 0, skin } of parts) {
    const leaned = ([forward, side, rise]: Vector): Vector => [
      forward * Math.cos(lean) - rise * Math.sin(lean),
      side,
      forward * Math.sin(lean) + rise * Math.cos(lean),
    ];
    const [across, upward, toward] = [right, up, out].map(leaned).map((way) => each((axis) => way[axis] / size[axis]));
    const lit = leaned(light);
    const centerX = cell.width / 2 + dot(at, right) * detail;
    const centerY = cell.height - (layout.ground + dot(at, up)) * detail;
    const [reachX, reachY] = [right, up].map(leaned).map(
      (way) =>
        1 +
        detail *
          dot(
            size,
            each((i) => Math.abs(way[i])),
          ),
    );
    cell.rect(centerX - reachX, centerY - reachY, reachX * 2, reachY * 2, (x, y) => {
      for (let axis = 0; axis < 3; axis++) {
        from[axis] = (across[axis] * (x + 0.5 - centerX) + upward[axis] * (centerY - y - 0.5)) / detail;
      }
      const along = pierce(ROUND[shape], from, toward, normal);
      if (!(along + dot(at, out) > depths[y * cell.width + x])) return undefined;
      depths[y * cell.width + x] = along + dot(at, out);
      const place = (axis: number) => from[axis] + toward[axis] * along;
      const ramp = typeof skin === 'function' ? skin(place(0), place(1), place(2)) : skin;
      const facing = each((axis) => normal[axis] / size[axis]);
      const brightness = dot(facing, lit) / Math.sqrt(dot(facing, facing));
      // The last step of a ramp is kept for the glint.
      return brightness > 0.955
        ? step(ramp, 9)
        : step(ramp, Math.min(0.27 + brightness, 1) * Math.max(0, ramp.length - 2));
    });
  }

  // A darker line where one part passes behind another. In a small picture, such lines would be all that shows.
  const crease = CREASE_DEPTH / Math.min(1, detail) ** 2;
  const depthAt = (x: number, y: number) => depths[y * cell.width + x] ?? Number.NEGATIVE_INFINITY;
  cell.fill((x, y) => {
    const color = cell.get(x, y);
    const nearest = Math.max(depthAt(x - 1, y), depthAt(x + 1, y), depthAt(x, y - 1));
    return color !== CLEAR && nearest - depthAt(x, y) > crease ? creased(color) : undefined;
  });
  return cell.outline(outlined);
}

/** A sprite sheet with one column a direction, starting from the front, and one row for each pose. */
export function drawSheet(poses: readonly (readonly Part[])[], layout: SheetLayout): Painter {
  const { detail = 1, directions } = layout;
  const [width, height] = [layout.width * detail, layout.height * detail];
  const sheet = new Painter(width * directions, height * poses.length);
  for (const [row, parts] of poses.entries()) {
    for (let column = 0; column < directions; column++) {
      sheet.draw(drawView(parts, (column * TURN) / directions, layout), column * width, row * height);
    }
  }
  return sheet;
}

/** A copy of a sheet with one ramp swapped for another, which is far quicker than drawing it again. */
export function repaint(sheet: Painter, from: Ramp, to: Ramp): Painter {
  const shades = (ramp: Ramp) => [...ramp, ...ramp.map(creased)].flatMap((color) => [color, outlined(color)]);
  const replacements = shades(to);
  const swaps = new Map(shades(from).map((color, index) => [color, replacements[index]]));
  return new Painter(sheet.width, sheet.height).fill((x, y) => swaps.get(sheet.get(x, y)) ?? sheet.get(x, y));
}
