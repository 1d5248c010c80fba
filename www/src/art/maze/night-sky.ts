// The sky over the keep when its lights are on.
import type { Bitmap } from 'retroraster';
import { hash, noise } from '../noise';
import { Painter } from '../painter';
import { mix, step } from '../ramp';

/** From the top of the frame to the horizon. */
export const NIGHT_GRADIENT = [0x0c0a28, 0x141440, 0x232a68, 0x4a4488, 0x7a5490];

const MOON = [0x8f9ad8, 0xc3cdf2, 0xe6ecff, 0xfffdf0];

/** A full turn of stars, with the moon a little east of north. */
export function drawStars(): Bitmap {
  const sky = new Painter(1760, 200);
  for (let star = 0; star < 1100; star++) {
    const [x, y, glint] = [hash(star, 1) * sky.width, hash(star, 2) * (sky.height - 24), hash(star, 3) ** 3];
    if (glint > 0.85) sky.stamp(x - 1, y - 1, ['.d.', 'dld', '.d.'], { d: 0x5c68b8, l: MOON[3] });
    else sky.set(x, y, mix(0x5560a8, MOON[2], glint));
  }
  const [moonAt, moonY] = [1338, sky.height - 44];
  sky.ellipse(moonAt, moonY, 6.5, 6.5, (x, y) => {
    const isLimb = Math.hypot(x - moonAt + 2, y - moonY + 2) > 7;
    return step(MOON, isLimb ? 1 : 3.9 - noise(x / 2.2, y / 2.2, 7) * 3);
  });
  return sky.bitmap();
}

/** A daytime panorama as the moon shows it. The sky takes no light, so it is darkened here. */
export function moonlit({ width, height, data }: Bitmap): Bitmap {
  const shares = [0.3, 0.33, 0.56, 1];
  const dark = new Uint8ClampedArray(data.length);
  for (let at = 0; at < dark.length; at++) dark[at] = data[at] * shares[at % 4];
  return { width, height, data: dark };
}
