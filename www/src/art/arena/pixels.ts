// Makes bitmaps from formulas and from drawings in text. A real game would call loadBitmap() instead.
import type { Bitmap } from 'retroraster';

/** '#rrggbb' or '#rrggbbaa'. Undefined is transparent. */
export type Paint = string | undefined;

export const INK = '#2b2140';

export function paint(width: number, height: number, colorAt: (x: number, y: number) => Paint): Bitmap {
  const data = new Uint8Array(width * height * 4);
  const view = new DataView(data.buffer);
  for (let at = 0; at < width * height; at++) {
    const color = colorAt(at % width, Math.floor(at / width));
    if (color) view.setUint32(at * 4, Number.parseInt(color.slice(1).padEnd(8, 'f'), 16));
  }
  return { width, height, data };
}

/** One character a pixel. It gains a pixel on each side, for the outline. */
export function outlined(drawing: string, palette: Record<string, string>, outline = INK): Bitmap {
  const rows = drawing.trim().split(/\s+/);
  const at = (x: number, y: number): Paint => palette[rows[y - 1]?.[x - 1]];
  return paint(
    rows[0].length + 2,
    rows.length + 2,
    (x, y) => at(x, y) ?? ((at(x - 1, y) ?? at(x + 1, y) ?? at(x, y - 1) ?? at(x, y + 1)) && outline),
  );
}
