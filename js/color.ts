import * as check from './check.js';
import type { Color } from './data.js';

const HEX = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;
const FORMS = "0xRRGGBB, '#rgb', '#rgba', '#rrggbb', '#rrggbbaa', 'transparent' or [r, g, b, a?]";

// Signed, because then an opaque pixel is a small integer, which the engine passes without allocating.
const pack = (r: number, g: number, b: number, a: number): number => r | (g << 8) | (b << 16) | (a << 24);

export function isColor(value: unknown): value is Color {
  return typeof value === 'number' || typeof value === 'string' || Array.isArray(value);
}

const channel = (value: unknown, field: string): number => Math.round(check.within(value, field, 0, 255));

// A game names the same few colours in every frame, and parsing one allocates.
const parsed = new Map<string, number>();
const MOST_PARSED = 1024;

function parse(color: string, field: string): number {
  if (!HEX.test(color)) check.outOfRange(field, FORMS, color);
  const digits = color.length < 7 ? color.slice(1).replace(/./g, '$&$&') : color.slice(1);
  const rgba = Number.parseInt(digits.padEnd(8, 'f'), 16);
  const pixel = pack(rgba >>> 24, (rgba >> 16) & 255, (rgba >> 8) & 255, rgba & 255);
  if (parsed.size === MOST_PARSED) parsed.clear();
  parsed.set(color, pixel);
  return pixel;
}

/** A colour as a pixel, 0xAABBGGRR. */
export function pixelOf(color: Color, field: string): number {
  // What most sprites have for their tint and their flash, in every frame.
  return color === 0xffffff ? -1 : color === 'transparent' ? 0 : anyPixelOf(color, field);
}

function anyPixelOf(color: Color, field: string): number {
  if (typeof color === 'number') {
    if ((color & 0xffffff) !== color) check.outOfRange(field, 'a colour, from 0x000000 to 0xffffff', color);
    return pack(color >> 16, (color >> 8) & 255, color & 255, 255);
  }
  if (typeof color === 'string') return parsed.get(color) ?? parse(color, field);
  if (!Array.isArray(color) || color.length < 3 || color.length > 4) check.wrongType(field, FORMS, color);
  return pack(
    channel(color[0], field),
    channel(color[1], field),
    channel(color[2], field),
    channel(color[3] ?? 255, field),
  );
}

export function channelsOf(pixel: number): [r: number, g: number, b: number, a: number] {
  return [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255, pixel >>> 24];
}

/** A colour to keep, which later changes to the caller's array do not reach. */
export function keptColor(color: Color): Color {
  return typeof color === 'object' ? Object.freeze([...color] as const) : color;
}
