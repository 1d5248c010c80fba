// The circuit from above, 256 by 256. To use your own: `await loadBitmap('track.png')`, of any size.
import type { Bitmap, IndexedBitmap } from 'retroraster';
import { modulo, turnBetween } from '../../math';
import { type Circuit, fromWater, KERB, POND, ROAD, SIZE } from '../../mode7/circuit';
import { hash, noise, seededRandom, stoneAt } from '../noise';
import { CLEAR, Painter } from '../painter';
import { mix, step } from '../ramp';

const GRASS = [0x2f8551, 0x3f9c4e, 0x52ae4c, 0x62ba4e, 0x7fcb55, 0xa9df68];
/** Pale, so that black tyres stand out on it. */
const ASPHALT = [0x6f6888, 0x7c7694, 0x857f9c, 0x8d88a3, 0x9994ad];
const SAND = [0xb99464, 0xdcbc7c, 0xefd795, 0xf9e9b4];
const PETALS = [0xfffbea, 0xffd94f, 0xff8fb1, 0xfffbea, 0xb9a4ff];
const [PAINT, SOOT] = [0xf6f1e4, 0x2b2742];
const SQUARE = 16;

/** The mown grass, carried on past the map's edge. */
export const LAWN = { checker: [GRASS[2], GRASS[3]] as [number, number], size: SQUARE };

/** The lawn's squares, at one pixel each. */
export const drawSquares = (columns: number, rows: number): Bitmap =>
  new Painter(columns, rows).fill((x, y) => LAWN.checker[(x + y) % 2]).bitmap();

function grass(x: number, y: number, fromRoad: number): number {
  const shore = fromWater(x, y) + (hash(x, y, 3) - 0.5) * 1.2;
  if (shore < 7) return step(SAND, shore < 1.4 ? 0 : Math.min(2.2, shore / 2) + hash(x, y, 4) * 0.7 - 0.3);
  if (shore < 8.2 || fromRoad < KERB + 1) return GRASS[1];
  const mown = 2 + ((Math.floor(x / SQUARE) + Math.floor(y / SQUARE)) % 2);
  const tuft = hash(x >> 1, y, 5);
  return GRASS[mown + (tuft < 0.05 ? -1 : tuft > 0.96 ? 1 : 0)];
}

function road({ line }: Circuit, x: number, y: number, along: number, away: number): number {
  // Whole numbers of stripes and dashes, so that the lap closes without a seam.
  const stripe = (length: number) => Math.floor((along / line.length) * 2 * Math.round(line.length / length)) % 2 === 0;
  // Long and of one colour each, or at 160 wide the stripes run together.
  if (away >= ROAD - 1) return stripe(22) ? 0xe83c50 : PAINT;
  const pastStart = x - Math.round(line[0].x);
  const isByStart = along < 12 || along > line.length - 12;
  if (isByStart && pastStart >= 0 && pastStart < 9)
    return (Math.floor(pastStart / 3) + Math.floor(y / 3)) % 2 ? SOOT : PAINT;
  if (away < 0.9 && stripe(16) && !isByStart) return 0xffdf7a;
  // Tyres have worn two darker lanes, most of all in the bends.
  const bend = Math.abs(turnBetween(line[along].angle, line[(along + 12) % line.length].angle));
  const worn = Math.max(0, 1 - Math.abs(away - 6.5) / 3.5) * (0.5 + bend * 1.5);
  const grit = hash(x, y, 1);
  return step(ASPHALT, 2.2 - worn * 0.8 + (grit - 0.5) * 0.4 + (grit > 0.985 ? 1.5 : 0));
}

/** Draws the circuit. The pond's water is a picture of its own. */
export function drawTrack(circuit: Circuit): Bitmap {
  const { fromLine, nearest, trees } = circuit;
  const track = new Painter(SIZE, SIZE).fill((x, y) => {
    const away = fromLine[y * SIZE + x];
    return away < KERB ? road(circuit, x, y, nearest[y * SIZE + x], away) : grass(x, y, away);
  });
  const isLawn = (x: number, y: number) => GRASS.includes(track.get(x, y));
  const random = seededRandom(7);
  for (let count = 0; count < 1800; count++) {
    const [x, y] = [Math.floor(random() * SIZE), Math.floor(random() * SIZE)];
    if (noise(x / 13, y / 13, 2) < 0.56 || !isLawn(x, y) || !isLawn(x, y + 1)) continue;
    track.set(x, y, PETALS[Math.floor(noise(x / 30, y / 30, 9) * 9) % PETALS.length]).set(x, y + 1, GRASS[0]);
  }
  for (const { x, y } of trees) {
    track.ellipse(x, y, 6.5, 6.5, (atX, atY) =>
      isLawn(atX, atY) ? mix(track.get(atX, atY), 0x17485a, 0.45) : undefined,
    );
  }
  return track.bitmap();
}

/** The pond's water, clear outside its shore. Waves run up the beach, and glints cross the deep. */
export function drawPond(): IndexedBitmap {
  const surf = [0x4fc4d9, 0x4fc4d9, 0x48b8d9, 0x48b8d9, 0x4fc4d9, 0x6fd9de, 0xa6efe6, 0xf2fff6];
  const deep = [0x2f8fd6, 0x2f8fd6, 0x2a80cf, 0x2a80cf, 0x2f8fd6, 0x48b0e3, 0x9fe6f2, 0x48b0e3];
  const pads = [0x2a7f4b, 0x62ba4e, 0xffb3c9];
  const [SURF, DEEP, PAD] = [1, 9, 17];
  const pond = new Painter(POND.width, POND.height).fill((x, y) => {
    const shore = fromWater(x + POND.left, y + POND.top);
    if (shore > 0) return undefined;
    const wobble = noise(x / 9, y / 9, 1);
    if (shore > -5 - wobble * 3) return SURF + modulo(Math.floor(shore * 1.2 + wobble * 4), 8);
    return DEEP + modulo(Math.floor(y * 0.8 + stoneAt(x / 12, y / 5, 2).tone * 8 + wobble * 3), 8);
  });
  for (const [x, y] of [
    [36, 58],
    [44, 63],
    [98, 36],
    [92, 60],
    [104, 43],
  ]) {
    pond
      .ellipse(x, y + 1, 3, 2.5, PAD)
      .ellipse(x, y, 3, 2.5, PAD + 1)
      .set(x, y - 1, PAD + 2);
  }
  const ranges = [
    { low: SURF, high: SURF + 7, rate: 5 },
    { low: DEEP, high: DEEP + 7, rate: 5 },
  ];
  return pond.indexed([CLEAR, ...surf, ...deep, ...pads], ranges);
}
