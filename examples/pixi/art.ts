// Stand-in art. For a picture from a paint program, use `await decodeIndexed(bytes)` of 'retroraster/formats'.
import { Graphics } from 'pixi.js';
import type { IndexedBitmap } from 'retroraster';

const SIDE = 128;
const RIPPLE = [
  0x14607f, 0x14607f, 0x125a7a, 0x115475, 0x115475, 0x125a7a, 0x14607f, 0x176a88, 0x1a7490, 0x1f819a, 0x2891a6,
  0x43adb8, 0x8fdad2, 0x2891a6, 0x1a7490, 0x176a88,
];

/** Rings round a few drops. The indices grow outward, so turning the palette makes the rings spread. */
export function drawWater(): IndexedBitmap {
  const drops = [
    [20, 24],
    [84, 44],
    [44, 92],
    [108, 108],
  ];
  // The shorter way round, so that the picture tiles.
  const gap = (from: number, to: number): number => SIDE / 2 - Math.abs(Math.abs(from - to) - SIDE / 2);
  const wobble = (texels: number): number => 0.8 * Math.sin((texels / SIDE) * 14 * Math.PI);
  const indices = Uint8Array.from({ length: SIDE * SIDE }, (_, at) => {
    const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
    // A soft minimum of the distances, so that the rings merge where they meet.
    const nearness = drops.reduce((sum, [u, v]) => sum + Math.exp(-Math.hypot(gap(x, u), gap(y, v)) / 6), 0);
    return Math.floor(32 - 6 * Math.log(nearness) + wobble(x) * wobble(y)) % RIPPLE.length;
  });
  const palette = Uint8Array.from(RIPPLE.flatMap((color) => [color >> 16, (color >> 8) & 255, color & 255, 255]));
  return { width: SIDE, height: SIDE, indices, palette, ranges: [{ low: 0, high: RIPPLE.length - 1, rate: 8 }] };
}

export function drawFish(color: number): Graphics {
  const fish = new Graphics();
  fish.poly([-26, 0, -56, -16, -48, 0, -56, 16]).poly([14, 0, -4, -24, 2, 0, -4, 24]).fill(color);
  fish.ellipse(0, 0, 36, 13).fill(0xfff4ea);
  fish.ellipse(15, -2, 11, 8).ellipse(-12, 2, 12, 8).fill(color);
  return fish.circle(28, -5, 2).circle(28, 5, 2).fill(0x1d1b2b);
}

export function drawLily(hasFlower: boolean): Graphics {
  const lily = new Graphics();
  lily.moveTo(0, 0).arc(0, 0, 42, 0.25, -0.25).closePath().fill(0x4fae5c).stroke({ color: 0x2c7a4b, width: 4 });
  if (hasFlower)
    lily
      .star(-6, 0, 8, 24, 13)
      .fill(0xff9ec0)
      .star(-6, 0, 8, 15, 8, 0.4)
      .fill(0xffe0ec)
      .circle(-6, 0, 5)
      .fill(0xffd166);
  return lily;
}
