import type { Bitmap } from 'retroraster';

/** The map is a strip that the road runs down, and it repeats both ways. */
export const [WIDTH, LENGTH] = [1024, 2048];
export const HALF_ROAD = 26;

const wave = (y: number, times: number) => Math.sin((2 * Math.PI * times * y) / LENGTH);

/** The x of the road's middle. */
export const middleAt = (y: number): number => WIDTH / 2 + 110 * wave(y, 2) + 34 * wave(y, 5);

/** A bitmap from a function that gives `0xRRGGBB`, or nothing where it is clear. */
function paint(width: number, height: number, colorAt: (x: number, y: number) => number | undefined): Bitmap {
  const data = new Uint8ClampedArray(width * height * 4);
  const pixels = new DataView(data.buffer);
  for (let at = 0; at < width * height; at++) {
    const color = colorAt(at % width, Math.floor(at / width));
    if (color !== undefined) pixels.setUint32(at * 4, color * 256 + 255);
  }
  return { width, height, data };
}

/** Stripes across the road give the feeling of speed. */
export function drawRoad(): Bitmap {
  const middles = Array.from({ length: LENGTH }, (_, y) => middleAt(y));
  return paint(WIDTH, LENGTH, (x, y) => {
    const [away, stripe] = [Math.abs(x + 0.5 - middles[y]), (y >> 4) & 1];
    if (away > HALF_ROAD + 4) return [0x4fae54, 0x5fbe58][stripe];
    if (away > HALF_ROAD) return [0xe8434f, 0xfff4ea][stripe];
    return stripe && Math.abs(away - HALF_ROAD / 3) < 0.8 ? 0xfff4ea : [0x66647f, 0x6e6c88][stripe];
  });
}

/** One texel wide, so that the land rises and falls only along the road. */
export const drawCrests = (): Bitmap =>
  paint(1, 64, (_, row) => {
    const y = ((row + 0.5) / 64) * LENGTH;
    return Math.round(128 + 80 * wave(y, 3) + 46 * wave(y + 100, 7)) * 0x010101;
  });

const INKS: Record<string, number> = {
  r: 0xe8434f,
  R: 0xa82a4a,
  k: 0x241a3a,
  w: 0xfff4ea,
  y: 0xffd166,
  b: 0x8fdcf0,
  g: 0x17464f,
  G: 0x1d7654,
  t: 0x985c3a,
};
const stamp = (rows: string[]) => paint(rows[0].length, rows.length, (x, y) => INKS[rows[y][x]]);

export const drawCar = (): Bitmap =>
  stamp([
    '.....RRRRRRRRRRRRRR.....',
    '....RbbbbbbbbbbbbbbR....',
    '...RbbbkkbbbbbbttbbbR...',
    '...RbbbkkbbbbbbttbbbR...',
    '.rrrrrrrrrrrrrrrrrrrrrr.',
    'rrrrrrrrrrrrrrrrrrrrrrrr',
    'ryyyyRRRRRRRRRRRRRRyyyyr',
    'RRRRRRRRRwwwwwwRRRRRRRRR',
    'RRRRRRRRRRRRRRRRRRRRRRRR',
    '.kkkkkkkkkkkkkkkkkkkkkk.',
    '.kkkkk............kkkkk.',
  ]);

export const drawPalm = (): Bitmap =>
  stamp([
    '...GGG.GGG...',
    '.GGGGGGGGggg.',
    'GG..GGtggg.gg',
    'G..GGgtt.gg.g',
    '..GG..tt..g..',
    '..G...tt..g..',
    ...Array(5).fill('.......t.....'),
    ...Array(8).fill('......tt.....'),
  ]);
