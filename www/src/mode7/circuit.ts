// The circuit's geometry, which both the race and the art are made from.
import { bearing, distance, type Point } from '../math';

/** A point on the middle of the road, with the way that the road runs. */
export interface Waypoint extends Point {
  angle: number;
}

/** What a kart can be driving on. */
export type Ground = 'road' | 'grass' | 'water';

/** Somewhere to race. */
export interface Course {
  /** A closed line of points about one texel apart, from the start line onward. */
  line: readonly Waypoint[];
  /** Whether the map shows its road. */
  isPainted: boolean;
  trees: readonly Point[];
  groundAt(x: number, y: number): Ground;
}

/** The place `right` texels to the right of a waypoint. */
export const beside = ({ x, y, angle }: Waypoint, right: number): Point => ({
  x: x - Math.sin(angle) * right,
  y: y + Math.cos(angle) * right,
});

/** The circuit's width and height in texels. */
export const SIZE = 256;
/** From the centre line to the edge of the asphalt, and to the outer edge of the kerb. */
export const [ROAD, KERB] = [14, 17];
/** The pond's centre, and the rectangle that holds its water. */
export const POND = { x: 122, y: 160, left: 54, top: 112, width: 136, height: 96 };

// biome-ignore format: pairs of x and y
const CORNERS = [
  [112, 228], [170, 228], [220, 224], [238, 178], [204, 128], [238, 72], [220, 18], [164, 20], [138, 92],
  [98, 84], [84, 20], [28, 18], [20, 84], [26, 150], [16, 214], [60, 228],
];
// biome-ignore format: pairs of x and y
const TREES = [
  [96, 252], [126, 253], [156, 252], [186, 252], [222, 244], [248, 220], [258, 186], [250, 146], [244, 126],
  [256, 92], [256, 50], [240, 14], [204, 1], [164, 8], [128, 46], [118, 22], [86, 4], [44, -1], [8, 22],
  [-2, 64], [-1, 110], [-1, 156], [-1, 204], [18, 240], [56, 252], [194, 192], [200, 172], [184, 110],
  [198, 62], [180, 72], [160, 106], [56, 58], [54, 92], [76, 108], [52, 184],
].map(([x, y]) => ({ x, y }));

/** A closed B-spline through about these corners, cut into steps of one texel. */
export function smoothLoop(corners: number[][]): Waypoint[] {
  const points: Point[] = [];
  for (let index = 0; index < corners.length; index++) {
    const near = [-1, 0, 1, 2].map((offset) => corners.at((index + offset) % corners.length) ?? []);
    const steps = Math.ceil(Math.hypot(near[2][0] - near[1][0], near[2][1] - near[1][1]) * 8);
    for (let t = 0; t < 1; t += 1 / steps) {
      const along = (axis: number) =>
        (near[0][axis] * (1 - t) ** 3 +
          near[1][axis] * (3 * t ** 3 - 6 * t ** 2 + 4) +
          near[2][axis] * (-3 * t ** 3 + 3 * t ** 2 + 3 * t + 1) +
          near[3][axis] * t ** 3) /
        6;
      const point = { x: along(0), y: along(1) };
      if (points.length === 0 || distance(point, points[points.length - 1]) >= 0.95) points.push(point);
    }
  }
  return points.map((point, index) => ({ ...point, angle: bearing(point, points[(index + 2) % points.length]) }));
}

/** About how many texels a point lies outside the pond's water. */
export function fromWater(x: number, y: number): number {
  const [across, down] = [(x - POND.x) / 54, (y - POND.y) / 35];
  const reach = Math.sqrt(across ** 2 + down ** 2);
  if (reach > 1.6) return 20;
  const angle = Math.atan2(down, across);
  return (reach - 1 - 0.1 * Math.sin(angle * 3 + 2.6) - 0.05 * Math.sin(angle * 5)) * 40;
}

/** The built-in circuit. For each texel it knows the nearest point of the centre line, and how far that is. */
export interface Circuit extends Course {
  nearest: Uint16Array;
  fromLine: Float32Array;
}

/** Lays out the built-in circuit. */
export function layCircuit(): Circuit {
  const line = smoothLoop(CORNERS);
  const reach = KERB + 4;
  const nearest = new Uint16Array(SIZE * SIZE);
  const fromLine = new Float32Array(SIZE * SIZE).fill(reach);
  for (let index = 0; index < line.length; index++) {
    const { x: lineX, y: lineY } = line[index];
    for (let y = Math.max(0, Math.floor(lineY - reach)); y < Math.min(SIZE, lineY + reach); y++) {
      for (let x = Math.max(0, Math.floor(lineX - reach)); x < Math.min(SIZE, lineX + reach); x++) {
        const away = Math.sqrt((x + 0.5 - lineX) ** 2 + (y + 0.5 - lineY) ** 2);
        if (away >= fromLine[y * SIZE + x]) continue;
        fromLine[y * SIZE + x] = away;
        nearest[y * SIZE + x] = index;
      }
    }
  }
  const groundAt = (x: number, y: number): Ground => {
    if (x < 0 || y < 0 || x >= SIZE || y >= SIZE) return 'grass';
    if (fromLine[Math.floor(y) * SIZE + Math.floor(x)] < KERB) return 'road';
    return fromWater(x, y) < 0 ? 'water' : 'grass';
  };
  return { line, isPainted: true, trees: TREES, groundAt, nearest, fromLine };
}
