// A still painting of a waterfall and a camp, 320 by 200. As in most paintings, its parts share their colours.
import type { IndexedBitmap } from 'retroraster';
import { clamp } from '../math';
import { hash, noise, stoneAt } from './noise';
import { Painter } from './painter';
import { dithered, step } from './ramp';
import { Swatchbook } from './swatchbook';

const [WIDTH, HEIGHT, SHORE] = [320, 200, 136];
const FIRE = { x: 250, y: 174 };
const MOON = { x: 236, y: 36 };

const fallMiddle = (y: number) => 92 + Math.sin(y / 30) * 3;
const fallHalf = (y: number) => 10 + (y - 44) * 0.1 + noise(y / 6, 0, 1) * 3;
const cliffTop = (x: number) =>
  46 -
  Math.min(16, Math.max(0, Math.abs(x - 94) - 10) * 1.1) +
  Math.max(0, x - 132) ** 1.45 * 0.32 +
  noise(x / 7, 0, 2) * 5;
const bankTop = (x: number) => 204 - Math.sqrt(Math.max(0, x - 150)) * 4.3 + noise(x / 9, 0, 3) * 4;

export function drawGlade(): IndexedBitmap & { rangeNames: [] } {
  const [book, sheet] = [new Swatchbook(), new Painter(WIDTH, HEIGHT)];
  const blue = book.ramp([0x121536, 0x1a2350, 0x24366b, 0x304d87, 0x4068a3, 0x5a88bd, 0x80acd4, 0xb0d2e8, 0xedf7fa]);
  const rock = book.ramp([0x0f0e21, 0x1a1933, 0x282747, 0x3a3a5e, 0x545779, 0x7a809e]);
  const leaf = book.ramp([0x0a1420, 0x10242e, 0x173a3a, 0x235445, 0x3d7552]);
  const lit = book.ramp([0x10242e, 0x2b3030, 0x4d3f2e, 0x7a522e, 0xad6c30, 0xe09a45]);
  const flame = book.ramp([0xa8262b, 0xde4a26, 0xf7822e, 0xffb840, 0xffe488, 0xfffbe0]);

  sheet.fill((x, y) => {
    const fromMoon = Math.hypot(x - MOON.x, y - MOON.y);
    if (fromMoon < 13) return blue[noise(x / 4, y / 4, 4) > 0.68 ? 7 : 8];
    if (hash(x, y, 5) < 0.004 && y < 80) return blue[7];
    const cloud = Math.max(0, noise(x / 42, y / 5, 6) - 0.62) * 6;
    return dithered(blue, 0.3 + y / 36 + Math.exp(-fromMoon / 24) * 4.4 + cloud, x, y, 0.7);
  });
  for (const [level, top, size] of [
    [3, 108, 44],
    [2, 124, 30],
  ]) {
    const ridge = (x: number) =>
      top - (1 - Math.abs(noise(x / size, 0, level) * 2 - 1)) * size * 0.62 - noise(x / 5, 0, 7) * 3;
    sheet.fill((x, y) => (y > ridge(x) ? dithered(blue, level - 0.6 + (y - ridge(x)) / 40, x, y) : undefined));
  }
  sheet.rect(0, SHORE, WIDTH, HEIGHT - SHORE, (x, y) => {
    const wave = noise(x / (9 + (y - SHORE) / 4), y / 1.2, 8) - 0.5;
    const gleam = Math.exp(-(((x - 94) / 30) ** 2)) * 2.4 + Math.exp(-(((x - MOON.x) / 17) ** 2)) * 3.4;
    return step(
      blue,
      1.5 + clamp((x - 150 + wave * 60) / 60, 0, 0.9) - (y - SHORE) / 90 + gleam * (0.8 + wave) + wave * 1.2,
    );
  });
  sheet.rect(0, 0, 200, SHORE + 4, (x, y) => {
    const down = y - cliffTop(x);
    if (down < 0 || y > SHORE + noise(x / 6, 0, 9) * 4) return undefined;
    if (down < 3 + noise(x / 2.5, 0, 10) * 7) return step(leaf, 4 - down / 2.4);
    const slab = stoneAt(x / 13, y / 21, 11);
    return dithered(rock, slab.joint < 0.08 ? 0 : 1.1 + slab.tone + slab.x * 1.8 - slab.y * 1.2 + x / 130, x, y, 0.3);
  });
  sheet.rect(60, 46, 70, 104, (x, y) => {
    const across = (x - fallMiddle(y)) / fallHalf(y);
    const foam = Math.hypot((x - 92) / 32, (y - 139) / 9) + (noise(x / 4, y / 3, 12) - 0.5) * 0.6;
    if (foam < 1) return dithered(blue, 8.6 - foam * 3, x, y);
    if (Math.abs(across) > 1 || y > 139) return undefined;
    return step(
      blue,
      5.6 + across * 0.6 - across ** 4 * 1.8 + (noise(across * 7, y / 26, 13) - 0.5) * 3 + (y < 50 ? 1 : 0),
    );
  });
  const glowAt = (x: number, y: number) => Math.exp(-Math.hypot(x - FIRE.x, (y - FIRE.y) * 2.2) / 30) * 6.5;
  sheet.fill((x, y) => {
    const [down, grass] = [y - bankTop(x), noise(x / 1.5, y / 3, 14) - 0.5];
    if (down < -hash(x, 0, 15) * 3) return undefined;
    return glowAt(x, y) + grass > 0.9
      ? dithered(lit, glowAt(x, y) + grass, x, y)
      : step(leaf, 2.6 - down / 16 + grass * 1.6);
  });
  for (const [footX, footY, height] of [
    [12, 34, 30],
    [34, 35, 22],
    [58, 34, 28],
    [126, 35, 24],
    [143, 44, 18],
    [310, 160, 104],
  ]) {
    sheet.rect(footX - height, footY - height, height * 2, height, (x, y) => {
      const [down, across] = [y - footY + height, Math.abs(x - footX)];
      const tier = ((down - across * 0.3 + hash(x, 0, 16) * 2) / (3 + height / 11)) % 1;
      return across < 0.6 + down * 0.28 * (0.45 + tier * 0.6)
        ? leaf[tier < 0.3 && x < footX ? 2 : Number(tier < 0.6)]
        : undefined;
    });
  }
  sheet.rect(266, 146, 50, 30, (x, y) => {
    const [across, down] = [x - 288, y - 146];
    if (across < -down * 0.7 || across > down * 0.9) return undefined;
    return Math.abs(across + down * 0.1) < (down - 10) * 0.3 ? rock[0] : dithered(lit, across < 0 ? 4.4 : 2.2, x, y);
  });
  sheet.rect(FIRE.x - 14, FIRE.y - 36, 28, 37, (x, y) => {
    const [up, across] = [FIRE.y - y, x - FIRE.x + Math.sin(y / 4) * (FIRE.y - y) * 0.07];
    const heat = 5.4 - (Math.abs(across) / 4.4) ** 1.9 - up / (4 + noise(across / 2, 0, 17) * 3);
    return heat > -0.3 ? step(flame, heat) : undefined;
  });
  for (const side of [-1, 1])
    for (const thick of [0, 1, 2])
      sheet.line(FIRE.x + side * 13, FIRE.y + 1 + thick, FIRE.x, FIRE.y - 2 + thick, thick ? rock[0] : lit[3]);
  // It has no hours of its own, as an artist's picture would have none.
  return { ...book.finish(sheet, [0, 0], [0, 0]), hours: undefined, rangeNames: [] };
}
