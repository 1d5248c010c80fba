// Bubbles and their bursts.
import type { Bitmap } from 'retroraster';
import { TILE } from './garden';
import { type Paint, paint } from './pixels';

const [FOAM, LIGHT, BLUE, DEEP, EDGE] = ['#ffffff', '#b5e6ff', '#3fa9f5', '#2a6fd6', '#1f3f96'];

/** `shade` gets a point of the unit disc, and whether it is on the rim. */
function ball(width: number, height: number, shade: (u: number, v: number, isRim: boolean) => Paint): Bitmap {
  const toDisc = (x: number, y: number) => [(2 * x + 1) / width - 1, (2 * y + 1) / height - 1] as const;
  const isIn = (x: number, y: number) => Math.hypot(...toDisc(x, y)) <= 1;
  return paint(width, height, (x, y) => {
    const isRim = !(isIn(x - 1, y) && isIn(x + 1, y) && isIn(x, y - 1) && isIn(x, y + 1));
    return isIn(x, y) ? shade(...toDisc(x, y), isRim) : undefined;
  });
}

/** A wobble: round, wide, round, tall. */
export function bubbles(): Bitmap[] {
  return [0, 1, 0, -1].map((squash) =>
    ball(14 + (squash > 0 ? 2 : 0), 14 - squash, (u, v, isRim) => {
      if (isRim) return EDGE;
      const fromGlint = Math.hypot(u + 0.35, v + 0.4);
      if (fromGlint < 0.2) return FOAM;
      if (fromGlint < 0.36 || Math.hypot(u - 0.42, v - 0.48) < 0.13) return LIGHT;
      return fromGlint < 1 ? BLUE : DEEP;
    }),
  );
}

/** The see-through bubble that holds whoever the water hits. */
export const trap = (): Bitmap =>
  ball(24, 24, (u, v, isRim) => {
    const radius = Math.hypot(u, v);
    if (isRim) return u + v < 0 ? LIGHT : DEEP;
    if (radius > 0.62 && radius < 0.8 && u < -0.2 && v < -0.2) return FOAM;
    return radius > 0.78 ? `${BLUE}b0` : `${LIGHT}60`;
  });

export type SplashPart = 'centre' | 'arm' | 'tip';

/** Four frames of one tile of water, swelling and then thinning. It runs right, or down if `isUpright`. */
export function splash(part: SplashPart, isUpright: boolean): Bitmap[] {
  return [5, 7, 6.4, 3.5].map((thickness, frame) =>
    paint(TILE, TILE, (x, y) => {
      const [along, across] = isUpright ? [y - 7.5, x - 7.5] : [x - 7.5, y - 7.5];
      const wave = (place: number) => Math.sin((place * Math.PI) / 4 - frame * 2);
      const depthOf = (place: number, fromAxis: number) => thickness + 0.7 * wave(place) - Math.abs(fromAxis);
      const depth = {
        arm: depthOf(along, across),
        tip: depthOf(along, Math.hypot(across, Math.max(along, 0))),
        centre: Math.max(depthOf(along, across), depthOf(across, along)),
      }[part];
      if (depth < 0) return undefined;
      if (depth < 1.2) return FOAM;
      if (depth < 2.4) return LIGHT;
      const ripple = part === 'centre' ? wave(Math.hypot(along, across) * 1.5) : wave(along + Math.abs(across) * 1.5);
      return ripple > 0.75 ? LIGHT : ripple < -0.6 && depth > 4 ? DEEP : BLUE;
    }),
  );
}
