// The sunset's palette at three times of day. The picture's indices are the same for all three.
import type { CycleRange } from 'retroraster';
import { mix } from '../ramp';

/** Each ramp runs dark to light, but for the three that cycle, which run in the direction of flow. */
const SUNSET = {
  sky: [0x2a1f5c, 0x3f2670, 0x5e2d80, 0x853687, 0xb04385, 0xd9567c, 0xf2736e, 0xfc9563, 0xffb866, 0xffd885],
  sun: [0xffe9a0, 0xfffbe0],
  // By day and at sunset these hide in the first three steps of the sky.
  stars: [0x2a1f5c, 0x3f2670, 0x5e2d80],
  cloud: [0x6b2f7d, 0x963b83, 0xc24a7d, 0xff8a70, 0xffcf8a],
  hills: [0x5e2f78, 0x84397f, 0xa8477f, 0xcf5f7a],
  rock: [0x150f2b, 0x23173d, 0x35204f, 0x4d2a5e, 0x733866, 0xab5269, 0xed8a6b],
  leaf: [0x0f0f26, 0x151c38, 0x1c3047, 0x2f4d52, 0x77784f, 0xdba35c],
  mirror: [0x1d1a47, 0x2d2563, 0x43307a, 0x6b3a87, 0xa14a87, 0xd9667c, 0xf79470],
  fall: [
    0x5560b8, 0x4a4fa6, 0x5560b8, 0x6f7fd1, 0x8f9fe3, 0xc2c4f2, 0xffe9ec, 0x9fb0ea, 0x6473c7, 0x5560b8, 0x6473c7,
    0x7f8fdb, 0xa6b0ea, 0xe0cdf0, 0xfff6f0, 0x8f9fe3,
  ],
  lake: [
    0x43307a, 0x43307a, 0x3a2b72, 0x33286b, 0x3a2b72, 0x43307a, 0x54357f, 0x7d4089, 0x54357f, 0x43307a, 0x3a2b72,
    0x43307a, 0x54357f, 0x7d4089, 0xb85a8a, 0x6b3a87,
  ],
  glitter: [0x8f4487, 0xc2567f, 0xf2806e, 0xffb866, 0xfff6cf, 0xffd885, 0xf79470, 0xb04f85],
};

type Ramps = typeof SUNSET;

const brightness = (color: number) => (0.3 * (color >> 16) + 0.59 * ((color >> 8) & 255) + 0.11 * (color & 255)) / 255;

/** Recolours a ramp along other stops, keeping which of its entries are darker and which lighter. */
function regrade(ramp: number[], ...stops: number[]): number[] {
  const levels = ramp.map(brightness);
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  return levels.map((level) => {
    const place = ((level - low) / (high - low)) * (stops.length - 1);
    const stop = Math.min(stops.length - 2, Math.floor(place));
    return mix(stops[stop], stops[stop + 1], place - stop);
  });
}

/** The steps of the sky that each hidden thing lies over. */
export const BEHIND = { lowSun: [5, 6, 7, 8, 9], highSun: [0, 1, 2], birds: 4 };

/** The entries of things that come and go: at the hours that they are gone, they have the colour of the sky. */
function passing(sky: number[], hour: 'day' | 'sunset' | 'night', sun: number[]) {
  const disc = (steps: number[], shows: boolean) => steps.flatMap((step) => (shows ? sun : [sky[step], sky[step]]));
  const [air, bird] = [sky[BEHIND.birds], { day: 0x2b2a47, sunset: 0x35204f, night: sky[BEHIND.birds] }[hour]];
  return {
    lowSun: disc(BEHIND.lowSun, hour !== 'day'),
    highSun: disc(BEHIND.highSun, hour === 'day'),
    body: [bird],
    wings: [bird, air],
  };
}

const daySky = regrade(SUNSET.sky, 0x2f6fd9, 0x4f9ff0, 0x8fd0f7, 0xe3f7f0);
const DAY: Ramps = {
  sky: daySky,
  sun: [0xfff8d0, 0xffffff],
  stars: daySky.slice(0, 3),
  cloud: regrade(SUNSET.cloud, 0x9fbcf0, 0xe3edfc, 0xffffff),
  hills: regrade(SUNSET.hills, 0x4a86a8, 0x9fc8e3),
  rock: regrade(SUNSET.rock, 0x2b2a47, 0x77687a, 0xb59c8a, 0xf0dcb0),
  leaf: regrade(SUNSET.leaf, 0x14333f, 0x2f854b, 0x74bd4f, 0xcbe873),
  mirror: regrade(SUNSET.mirror, 0x1c4a78, 0x2a80c4, 0x5fb2e8, 0x8fd0f2, 0xc4ecf5),
  fall: regrade(SUNSET.fall, 0x3f94d6, 0x9fdcf2, 0xffffff),
  lake: regrade(SUNSET.lake, 0x2468a8, 0x3a94d6, 0x8fd4f2),
  glitter: regrade(SUNSET.glitter, 0x4aa3de, 0xa6def5, 0xffffff),
};
const NIGHT: Ramps = {
  sky: regrade(SUNSET.sky, 0x080a24, 0x121a47, 0x22356e, 0x42639c),
  sun: [0xb9cfea, 0xf0f6ff],
  stars: [0xffffff, 0xc9d6ff, 0x8f9fd9],
  cloud: regrade(SUNSET.cloud, 0x0f1438, 0x2a3a70, 0x7f9cc9),
  hills: regrade(SUNSET.hills, 0x0f1638, 0x24356b),
  rock: regrade(SUNSET.rock, 0x060717, 0x1c2450, 0x4f6ba3),
  leaf: regrade(SUNSET.leaf, 0x040612, 0x14304a, 0x3f7088),
  mirror: regrade(SUNSET.mirror, 0x070a24, 0x16235a, 0x3a5a96),
  fall: regrade(SUNSET.fall, 0x1c2c66, 0x4a6fb0, 0xb4d4f2),
  lake: regrade(SUNSET.lake, 0x0b1136, 0x18265c, 0x3a5799),
  glitter: regrade(SUNSET.glitter, 0x1c2c66, 0x5a7fb8, 0xf0f6ff),
};

const whole = (ramps: Ramps, hour: 'day' | 'sunset' | 'night') => ({
  ...ramps,
  ...passing(ramps.sky, hour, ramps.sun),
});
const ALL = whole(SUNSET, 'sunset');
const NAMES = Object.keys(ALL) as (keyof typeof ALL)[];
const flatten = (ramps: typeof ALL) => NAMES.flatMap((name) => ramps[name]);

/** The three palettes, as `0xRRGGBB`. */
export const PALETTES = {
  day: flatten(whole(DAY, 'day')),
  sunset: flatten(ALL),
  night: flatten(whole(NIGHT, 'night')),
};

/** The palette indices of each ramp. */
export const ENTRIES = Object.fromEntries(
  NAMES.map((name, order) => {
    const first = NAMES.slice(0, order).reduce((count, earlier) => count + ALL[earlier].length, 0);
    return [name, ALL[name].map((_, index) => first + index)];
  }),
) as typeof ALL;

const range = (entries: number[], rate: number) => ({ low: entries[0], high: entries[entries.length - 1], rate });

/** The waterfall, the lake at half its rate, the sun's glitter at 0.7 of it, and the birds' wings. */
export const RANGES: CycleRange[] = [
  range(ENTRIES.fall, 12),
  range(ENTRIES.lake, 6),
  range(ENTRIES.glitter, 8.4),
  range(ENTRIES.wings, 3),
];

/** What the page calls them. */
export const RANGE_NAMES = [
  { en: 'Waterfall', ko: '폭포' },
  { en: 'Lake', ko: '호수' },
  { en: 'Glitter', ko: '윤슬' },
  { en: 'Birds', ko: '새' },
];
