// The pictures that the editor has of its own. A .cub names them as ./textures/NAME.xpm.
import type { Bitmap } from 'retroraster';
import { drawBarrel, drawCoals } from '../../art/maze/figures';
import { drawLettered } from '../../art/maze/lettered';
import { drawArmour, drawCrates } from '../../art/maze/things';
import { drawAshlar, drawBrick, drawCeiling, drawDoor, drawFlagstones, drawIvy } from '../../art/maze/walls';

const SIDE = 64;

/** A legend's sprite is one cell high, so a smaller thing stands at the foot of a clear square. */
function padded({ width, height, data }: Bitmap): Bitmap {
  const square = new Uint8ClampedArray(SIDE * SIDE * 4);
  for (let y = 0; y < height; y++)
    square.set(
      data.subarray(y * width * 4, (y + 1) * width * 4),
      ((SIDE - height + y) * SIDE + ((SIDE - width) >> 1)) * 4,
    );
  return { width: SIDE, height: SIDE, data: square };
}

const DRAWINGS = {
  stone: () => drawAshlar().bitmap(),
  brick: () => drawBrick().bitmap(),
  ivy: () => drawIvy().bitmap(),
  door: () => drawDoor(false).bitmap(),
  floor: () => drawFlagstones().bitmap(),
  ceiling: () => drawCeiling().bitmap(),
  barrel: () => padded(drawBarrel()),
  crates: () => padded(drawCrates()),
  armour: () => padded(drawArmour()),
  brazier: () => padded(drawCoals()),
  north: () => drawLettered('north'),
  south: () => drawLettered('south'),
  east: () => drawLettered('east'),
  west: () => drawLettered('west'),
};

export type TextureName = keyof typeof DRAWINGS;

const drawn = new Map<TextureName, Bitmap>();

export function texture(name: TextureName): Bitmap {
  if (!drawn.has(name)) drawn.set(name, DRAWINGS[name]());
  return drawn.get(name) as Bitmap;
}

export const pathOf = (name: TextureName): string => `./textures/${name}.xpm`;

/** As MiniLibX reads it. */
function xpmOf(name: string, { width, height, data }: Bitmap): string {
  const colorAt = (at: number) =>
    data[at * 4 + 3] < 128
      ? 'None'
      : `#${Array.from(data.subarray(at * 4, at * 4 + 3), (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
  const pixels = Array.from({ length: width * height }, (_, at) => colorAt(at));
  const colors = [...new Set(pixels)];
  const length = colors.length.toString(36).length;
  const keys = new Map(colors.map((color, at) => [color, at.toString(36).padStart(length, '0')]));
  const rows = Array.from({ length: height }, (_, y) =>
    pixels
      .slice(y * width, (y + 1) * width)
      .map((color) => keys.get(color))
      .join(''),
  );
  const strings = [
    `${width} ${height} ${colors.length} ${length}`,
    ...colors.map((color) => `${keys.get(color)} c ${color}`),
    ...rows,
  ];
  return `/* XPM */\nstatic char *${name}[] = {\n${strings.map((each) => `"${each}"`).join(',\n')}\n};\n`;
}

const files = new Map<string, Uint8Array>();

/** The file at one of the editor's own paths. */
export function ownFile(path: string): Uint8Array | undefined {
  const name = (Object.keys(DRAWINGS) as TextureName[]).find((each) => pathOf(each) === path);
  if (name && !files.has(path)) files.set(path, new TextEncoder().encode(xpmOf(name, texture(name))));
  return files.get(path);
}
