// The island's shape, which both the flight and the art are made from.
import { noise } from '../art/noise';
import { clamp } from '../math';

/** The map's width and height in texels, and the height of the highest ground that it can have. */
export const [SIZE, SCALE] = [640, 132];
/** Texels of the map to one of the heights. */
export const COARSENESS = 2;

/** x, y, radius and height from 0 to 1. */
const PEAKS = [
  [250, 230, 128, 0.97],
  [420, 215, 92, 0.7],
  [215, 420, 84, 0.52],
  [505, 500, 34, 0.2],
];
/** x, y and radius of the land. A negative one is a bay. */
const LANDS = [
  [300, 290, 225],
  [430, 240, 135],
  [215, 410, 130],
  [505, 500, 58],
  [112, 130, 36],
  [385, 420, -92],
];

const smooth = (share: number) => clamp(share, 0, 1) ** 2 * (3 - 2 * clamp(share, 0, 1));
const away = (x: number, y: number, [toX, toY]: number[]) => Math.sqrt((x - toX) ** 2 + (y - toY) ** 2);

/** About how many texels a point lies inland. It is negative at sea. */
function inland(x: number, y: number): number {
  let depth = -999;
  for (const land of LANDS) {
    const inside = Math.abs(land[2]) - away(x, y, land);
    depth = land[2] > 0 ? Math.max(depth, inside) : Math.min(depth, -inside);
  }
  return depth + (noise(x / 62, y / 62, 1) - 0.5) * 46 + (noise(x / 21, y / 21, 2) - 0.5) * 14;
}

function heightOf(x: number, y: number, shore: number): number {
  if (shore <= 0) return 0;
  const ridge = (size: number, seed: number) => 1 - Math.abs(2 * noise(x / size, y / size, seed) - 1);
  const crags = 0.62 + 0.27 * ridge(38, 3) + 0.11 * ridge(15, 4);
  // Bending the map before it is measured gives each mountain spurs and gullies.
  const [bentX, bentY] = [x + (noise(x / 33, y / 33, 12) - 0.5) * 44, y + (noise(x / 33, y / 33, 13) - 0.5) * 44];
  let mountain = 0;
  for (const peak of PEAKS)
    mountain = Math.max(mountain, peak[3] * Math.max(0, 1 - away(bentX, bentY, peak) / peak[2]) ** 1.25);
  const meadow = 0.03 + 0.1 * noise(x / 48, y / 48, 5);
  return 0.012 * smooth(shore / 8) + meadow * smooth((shore - 8) / 46) + mountain * crags * smooth(shore / 30);
}

/** A value for each texel of the heights, read smoothly at any point of the map. */
export class Field {
  static readonly SIDE = SIZE / COARSENESS;
  readonly values = new Float32Array(Field.SIDE ** 2);

  at(x: number, y: number): number {
    const { values } = this;
    const u = clamp(x / COARSENESS - 0.5, 0, Field.SIDE - 1.001);
    const v = clamp(y / COARSENESS - 0.5, 0, Field.SIDE - 1.001);
    const first = Math.floor(v) * Field.SIDE + Math.floor(u);
    const below = first + Field.SIDE;
    const north = values[first] + (values[first + 1] - values[first]) * (u % 1);
    return north + (values[below] + (values[below + 1] - values[below]) * (u % 1) - north) * (v % 1);
  }
}

export interface Island {
  /** Texels inland, and negative at sea. */
  shore: Field;
  /** From 0 to 1. */
  heights: Field;
}

export function shapeIsland(): Island {
  const [shore, heights] = [new Field(), new Field()];
  for (let at = 0; at < shore.values.length; at++) {
    const [x, y] = [((at % Field.SIDE) + 0.5) * COARSENESS, (Math.floor(at / Field.SIDE) + 0.5) * COARSENESS];
    shore.values[at] = inland(x, y);
    heights.values[at] = heightOf(x, y, shore.values[at]);
  }
  return { shore, heights };
}

/** From 0 to 1: how thickly trees grow at a place, if it is not too high or too steep. */
export const woodsAt = (x: number, y: number): number => noise(x / 34, y / 34, 6) * 0.8 + noise(x / 9, y / 9, 7) * 0.2;

/** The rise of the ground in one unit, where it is steepest. */
export function slopeAt({ heights }: Island, x: number, y: number): number {
  const [east, south] = [heights.at(x + 2, y) - heights.at(x - 2, y), heights.at(x, y + 2) - heights.at(x, y - 2)];
  return (Math.sqrt(east * east + south * south) * SCALE) / 4;
}
