// Who drives the karts. Each is told from the others by its outline alone, since it is mostly seen from behind.
import { BLUE, GOLD, RED, RUBBER, VIOLET, WHITE } from '../colors';
import { type Part, pair, type Vector } from '../model';
import { Painter } from '../painter';
import { INK, type Ramp } from '../ramp';

const FOX = [0x9c3d35, 0xd9642c, 0xf7922f, 0xffbb55, 0xffbb55];
const CREAM = [0xc2939c, 0xecc9b8, 0xfff0dc, 0xfffbf0, 0xfffbf0];
const FROG = [0x1c6a55, 0x2fa055, 0x6fd24f, 0xb4ee6a, 0xb4ee6a];
const PINK = [0xe8709a, 0xffa3b8];

export interface Driver {
  paint: Ramp;
  /** The head's parts, about its middle. */
  head: Part[];
  /** What else shows, about the kart's middle. */
  tail: Part[];
  /** Its face for the HUD, 7 by 7, in the characters of `FACE_COLORS`. */
  face: string;
}

const ball = (at: Vector, size: Vector | number, skin: Part['skin']): Part => ({
  shape: 'ball',
  at,
  size: typeof size === 'number' ? [size, size, size] : size,
  skin,
});
const eyes = (side = 2.7, up = 0.8) => pair(ball([5.3, side, up], [1, 1, 1.5], [INK]));

/** The first is the player. */
export const DRIVERS: Driver[] = [
  {
    paint: RED,
    head: [
      ball([0, 0, 0], [6, 6.3, 5.4], FOX),
      ...pair(ball([1.6, 4.6, -2.2], [2.8, 2.8, 2], CREAM)),
      ...pair(ball([0, 4.2, 5], [2, 2.1, 3.2], FOX)),
      ...pair(ball([0, 4.7, 7.6], [1.1, 1.1, 1.7], RUBBER)),
      ball([5.6, 0, -1.8], [2.6, 2.4, 1.8], CREAM),
      ball([7.9, 0, -1.2], 1, [INK]),
      ...eyes(),
    ],
    tail: [ball([-9, -5, 10], [2.4, 2.4, 3.4], (_, __, up) => (up > 0.35 ? CREAM : FOX))],
    face: 'o.....o oco.oco ooooooo okoooko ccococc .cckcc. ..ccc..',
  },
  {
    paint: BLUE,
    head: [
      ball([0, 0, -0.4], [5.8, 5.8, 5.2], WHITE),
      ...pair(ball([-0.6, 2.9, 7], [1.7, 1.8, 5.2], (forward) => (forward > 0.6 ? PINK : WHITE))),
      ball([5.7, 0, -1.4], 1, PINK),
      ...eyes(2.6, 0.4),
    ],
    tail: [ball([-7, 0, 10.5], 2.4, WHITE)],
    face: '.wp.pw. .wp.pw. wwwwwww wkwwwkw wwwpwww .wwwww. ..www..',
  },
  {
    paint: GOLD,
    head: [
      ball([0, 0, -1], [6.2, 6.6, 4.4], FROG),
      ...pair(ball([1, 3.8, 3.8], 2.8, FROG)),
      ...pair(ball([2.6, 3.8, 4], 1.9, [0xffffff])),
      ...pair(ball([3.9, 3.8, 4], 1.1, [INK])),
      ball([3.4, 0, -2], [3.1, 4.4, 0.7], [RED[0]]),
    ],
    tail: [],
    face: '.gg.gg. gwkgkwg ggggggg ggggggg grgggrg .grrrg. ..ggg..',
  },
  {
    paint: VIOLET,
    head: [
      ball([0, 0, 0], [6.2, 6.4, 5.6], WHITE),
      ...pair(ball([0, 4.9, 4.8], 2.5, RUBBER)),
      ...pair(ball([4.4, 2.8, 0.4], [1.7, 1.7, 2.1], [INK])),
      ball([6.1, 0, -1.8], 1.1, [INK]),
    ],
    tail: [],
    face: 'dd...dd dwwwwwd wwwwwww wkkwkkw wkwwwkw .wwkww. ..www..',
  },
];

const FACE_COLORS = {
  k: INK,
  d: 0x4f4c6e,
  o: FOX[2],
  c: CREAM[2],
  w: 0xffffff,
  p: PINK[1],
  g: FROG[2],
  r: RED[1],
};

/** A driver's face with an outline, 9 by 9. */
export const drawFace = ({ face }: Driver) =>
  new Painter(9, 9)
    .stamp(1, 1, face.split(' '), FACE_COLORS)
    .outline(() => INK)
    .bitmap();
