// The island from above. To use your own: `await loadBitmap('island.png')`, and a grey picture of its heights.
import type { Bitmap, IndexedBitmap } from 'retroraster';
import { Field, type Island, SIZE, slopeAt, woodsAt } from '../../flight/island';
import { modulo } from '../../math';
import { greyOf } from '../kart/relief';
import { hash, noise } from '../noise';
import { Painter } from '../painter';
import { dither, dithered, type Ramp } from '../ramp';

/** The open sea repeats after this many texels, and the map is a whole number of them. */
const SEA = 128;

const COLORS = {
  deep: [0x2468c8, 0x2468c8, 0x2160c0, 0x2160c0, 0x2468c8, 0x2f7fd8, 0x7cc8f4, 0x2f7fd8],
  shelf: [0x2b8fd8, 0x2b8fd8, 0x2886d4, 0x2886d4, 0x2b8fd8, 0x3aa4e0, 0x9ce0f6, 0x3aa4e0],
  lagoon: [0x3cbcd8, 0x3cbcd8, 0x38b2d8, 0x38b2d8, 0x3cbcd8, 0x55cfdc, 0xa6efe6, 0x55cfdc],
  surf: [0x62d8d4, 0x62d8d4, 0x58d0d4, 0x58d0d4, 0x62d8d4, 0x8ae8dc, 0xc4f8ea, 0xffffff],
  sand: [0xd2b078, 0xecd494, 0xf9e9b4],
  grass: [0x35884e, 0x469a4c, 0x5ea84e, 0x7cb454, 0x9cbc60],
  woods: [0x1f6650, 0x2a7f4b, 0x36904c],
  rock: [0x5c5684, 0x736c94, 0x8c829c, 0xa89aa0],
  snow: [0xb4c4f4, 0xdce6ff],
};
const PALETTE = Object.values(COLORS).flat();
const ENTRIES = {} as Record<keyof typeof COLORS, Ramp>;
let entries = 0;
for (const name of Object.keys(COLORS) as (keyof typeof COLORS)[]) ENTRIES[name] = COLORS[name].map(() => entries++);
const WAVES = [ENTRIES.deep, ENTRIES.shelf, ENTRIES.lagoon, ENTRIES.surf].map(([low]) => ({
  low,
  high: low + 7,
  rate: 4,
}));

/** Which of a range's eight entries a texel of water has. Short crests drift across it. */
const swellAt = (x: number, y: number) =>
  modulo(Math.floor(y / 2 + noise(x / 8, y / 4, 8, SEA / 8, SEA / 4) * 7 + noise(x / 32, y / 32, 9, SEA / 32) * 8), 8);

function water(x: number, y: number, shore: number, swell: Painter): number {
  if (shore > -7) return ENTRIES.surf[modulo(Math.floor(shore * 0.9 + noise(x / 14, y / 14, 10) * 5), 8)];
  const depth = -shore + (dither(x, y) - 0.5) * 5;
  return (depth < 18 ? ENTRIES.lagoon : depth < 34 ? ENTRIES.shelf : ENTRIES.deep)[swell.get(x % SEA, y % SEA)];
}

function land(island: Island, x: number, y: number, shore: number): number {
  const [grain, height] = [hash(x, y, 1) - 0.5, island.heights.at(x, y)];
  if (shore < 10 + grain * 2) return dithered(ENTRIES.sand, shore < 1.6 ? 0 : 1.4 + grain * 0.8, x, y);
  const [slope, patch] = [slopeAt(island, x, y), noise(x / 11, y / 11, 11) - 0.5];
  if (height > 0.52 + patch * 0.16 + slope * 0.03) return dithered(ENTRIES.snow, 1.9 - slope * 0.7, x, y);
  if (height + slope * 0.17 > 0.42 + patch * 0.12 + grain * 0.03) {
    const strata = noise(x / 16, y / 16 + height * 60, 14) * 2 - 1;
    return dithered(ENTRIES.rock, 1.5 + strata * 0.75 + patch * 1.4 + grain * 0.4, x, y);
  }
  if (shore > 20 && woodsAt(x, y) > 0.56 + grain * 0.04)
    return dithered(ENTRIES.woods, 0.9 + hash(x >> 1, y >> 1, 2) * 1.6 - 0.8, x, y);
  return dithered(ENTRIES.grass, 2.7 - woodsAt(x, y) * 3.2 + height * 4 + patch * 0.9 + grain * 0.35, x, y);
}

/** The island in its sea, and the open sea that carries on round it. Their waves cycle in step. */
export function drawIsland(island: Island): { map: IndexedBitmap; sea: IndexedBitmap } {
  const swell = new Painter(SEA, SEA).fill(swellAt);
  const map = new Painter(SIZE, SIZE).fill((x, y) => {
    const shore = island.shore.at(x + 0.5, y + 0.5);
    return shore > 0 ? land(island, x, y, shore) : water(x, y, shore, swell);
  });
  const sea = new Painter(SEA, SEA).fill((x, y) => ENTRIES.deep[swell.get(x, y)]);
  return { map: map.indexed(PALETTE, WAVES), sea: sea.indexed(PALETTE, WAVES) };
}

export const drawHeights = ({ heights }: Island): Bitmap =>
  new Painter(Field.SIDE, Field.SIDE).fill((x, y) => greyOf(heights.values[y * Field.SIDE + x])).bitmap();
