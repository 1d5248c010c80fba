import type { Bitmap, CycleRange, IndexedBitmap } from 'retroraster';

/** The value of a pixel that nothing has painted. */
export const CLEAR = -1;

/** One value for every pixel, or a function that picks it. `undefined` leaves the pixel as it is. */
export type Brush = number | ((x: number, y: number) => number | undefined);

/** Opaque RGBA bytes from `0xRRGGBB` colours. `CLEAR` becomes transparent. */
export function rgbaOf(colors: ArrayLike<number>): Uint8ClampedArray {
  const bytes = new Uint8ClampedArray(colors.length * 4);
  for (let index = 0; index < colors.length; index++) {
    const color = colors[index];
    if (color === CLEAR) continue;
    bytes[index * 4] = color >> 16;
    bytes[index * 4 + 1] = (color >> 8) & 255;
    bytes[index * 4 + 2] = color & 255;
    bytes[index * 4 + 3] = 255;
  }
  return bytes;
}

/** A sheet to draw art on, with no anti-aliasing and no DOM. Its values are `0xRRGGBB` colours or palette indices. */
export class Painter {
  readonly width: number;
  readonly height: number;
  readonly #values: Int32Array;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.#values = new Int32Array(width * height).fill(CLEAR);
  }

  get(x: number, y: number): number {
    return this.#holds(x, y) ? this.#values[Math.floor(y) * this.width + Math.floor(x)] : CLEAR;
  }

  set(x: number, y: number, value: number | undefined): this {
    if (value !== undefined && this.#holds(x, y)) this.#values[Math.floor(y) * this.width + Math.floor(x)] = value;
    return this;
  }

  fill(brush: Brush): this {
    return this.rect(0, 0, this.width, this.height, brush);
  }

  rect(left: number, top: number, width: number, height: number, brush: Brush): this {
    const right = Math.min(this.width, Math.round(left + width));
    const bottom = Math.min(this.height, Math.round(top + height));
    for (let y = Math.max(0, Math.round(top)); y < bottom; y++) {
      for (let x = Math.max(0, Math.round(left)); x < right; x++) {
        const value = typeof brush === 'number' ? brush : brush(x, y);
        if (value !== undefined) this.#values[y * this.width + x] = value;
      }
    }
    return this;
  }

  ellipse(centerX: number, centerY: number, radiusX: number, radiusY: number, brush: Brush): this {
    return this.rect(centerX - radiusX - 1, centerY - radiusY - 1, radiusX * 2 + 2, radiusY * 2 + 2, (x, y) => {
      if (((x + 0.5 - centerX) / radiusX) ** 2 + ((y + 0.5 - centerY) / radiusY) ** 2 > 1) return undefined;
      return typeof brush === 'number' ? brush : brush(x, y);
    });
  }

  line(fromX: number, fromY: number, toX: number, toY: number, value: number): this {
    const steps = Math.max(1, Math.ceil(Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY))));
    for (let step = 0; step <= steps; step++) {
      this.set(fromX + ((toX - fromX) * step) / steps, fromY + ((toY - fromY) * step) / steps, value);
    }
    return this;
  }

  /** Draws rows of characters, each `scale` pixels square. A character with no value is skipped. */
  stamp(left: number, top: number, rows: readonly string[], values: Record<string, number>, scale = 1): this {
    const [x0, y0] = [Math.round(left), Math.round(top)];
    const pick = (x: number, y: number) => values[rows[Math.floor((y - y0) / scale)][Math.floor((x - x0) / scale)]];
    return this.rect(x0, y0, rows[0].length * scale, rows.length * scale, pick);
  }

  /** Draws another sheet over this one. */
  draw(other: Painter, left: number, top: number): this {
    return this.rect(left, top, other.width, other.height, (x, y) => {
      const value = other.get(x - left, y - top);
      return value === CLEAR ? undefined : value;
    });
  }

  /** Draws a line one pixel wide round everything painted so far. `brush` gets the value that it borders. */
  outline(brush: (inside: number) => number): this {
    const before = new Painter(this.width, this.height).draw(this, 0, 0);
    return this.fill((x, y) => {
      if (before.get(x, y) !== CLEAR) return undefined;
      const inside = Math.max(before.get(x - 1, y), before.get(x + 1, y), before.get(x, y - 1), before.get(x, y + 1));
      return inside === CLEAR ? undefined : brush(inside);
    });
  }

  bitmap(): Bitmap {
    return { width: this.width, height: this.height, data: rgbaOf(this.#values) };
  }

  /** The sheet as palette indices. Unpainted pixels take entry 0. */
  indexed(palette: readonly number[], ranges: CycleRange[]): IndexedBitmap {
    const indices = new Uint8Array(this.#values.map((value) => Math.max(0, value)));
    return { width: this.width, height: this.height, indices, palette: rgbaOf(palette), ranges };
  }

  #holds(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }
}
