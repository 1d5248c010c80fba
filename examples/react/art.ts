// Stand-in art. For a picture from a paint program, use `await decodeIndexed(bytes)` of 'retroraster/formats'.
import type { IndexedBitmap } from 'retroraster';

const [WIDTH, HEIGHT] = [240, 150];
const BANDS = [
  0x2b1b5a, 0x4a2178, 0x7a2a8c, 0xb23a8e, 0xe8548a, 0xff8078, 0xffb26b, 0xffe29a, 0x8fdad2, 0x43adb8, 0x2a73a8,
  0x27448a,
];
const SHADES = 8;

/** A twisting tunnel. The bands come in several shades, each a range of its own, so the far end stays dark. */
export function drawTunnel(): IndexedBitmap {
  const indices = Uint8Array.from({ length: WIDTH * HEIGHT }, (_, at) => {
    const [x, y] = [(at % WIDTH) - WIDTH / 2 + 0.5, Math.floor(at / WIDTH) - HEIGHT / 2 + 0.5];
    const [radius, angle] = [Math.hypot(x, y), Math.atan2(y, x)];
    const band = Math.floor(
      22 * Math.log(radius + 1) + BANDS.length * (1 + angle / Math.PI) + 1.2 * Math.sin(angle * 8),
    );
    const shade = Math.min(SHADES - 1, Math.floor(radius / 7 + ((x + y) & 1) / 2));
    return shade * BANDS.length + (band % BANDS.length);
  });
  const shades = Array.from({ length: SHADES }, (_, shade) => shade);
  const dimmed = (color: number, shade: number): number[] =>
    [color >> 16, (color >> 8) & 255, color & 255].map((channel) => (channel * shade) / (SHADES - 1));
  return {
    width: WIDTH,
    height: HEIGHT,
    indices,
    palette: Uint8Array.from(shades.flatMap((shade) => BANDS.flatMap((color) => [...dimmed(color, shade), 255]))),
    ranges: shades.map((shade) => ({ low: shade * BANDS.length, high: (shade + 1) * BANDS.length - 1, rate: 10 })),
  };
}
