// The map without perspective, by one affine matrix, and the effects that change the matrix on each scanline.
import type { Affine, Bitmap, Color, Stage } from 'retroraster';
import { LEAF } from '../art/colors';
import { drawKartsFromAbove, KART_DIRECTIONS } from '../art/kart/karts';
import { drawCoin } from '../art/kart/trackside';
import { Painter } from '../art/painter';
import { INK } from '../art/ramp';
import { BLOSSOM, drawTreeTop } from '../art/trees';
import { modulo, type Point, TURN } from '../math';
import { GHOST_LOOK } from './kart-sprites';
import { BASE_WIDTH } from './measures';
import type { World } from './world';

/** The presets of the "Scanline effect" control. */
export type Effect = 'none' | 'heat' | 'barrel';

/** Texels for each pixel of the base width, at the default camera height. The overhead art is drawn for it. */
const ART_ZOOM = 0.6;

/** Texels for each pixel of the frame. */
export const zoomOf = ({ floor, eyeHeight }: World): number => (ART_ZOOM * (eyeHeight / 16) * BASE_WIDTH) / floor.width;

/** A Stage has no lights, so at night a tint stands in for them. */
const NIGHT_TINTS = { kart: 0xc8c0dc, tree: 0x6068a0 };

/** The heat wave at the base width: rows to a radian, radians a second, and pixels to either side. */
export const HEAT = { rows: 2.5, rate: 7, sway: 2.5 };

const barrelRadius = (world: World) => world.floor.height * 0.52;
/** The barrel's wall comes nearer toward the top and bottom of the frame. */
const barrelScale = (turn: number) => 0.4 + 0.6 * Math.cos(turn);

/** The `scanline` callback of an effect. */
export function scanlineOf(effect: Effect, world: World): ((row: number, matrix: Affine) => void) | null {
  if (effect === 'none') return null;
  if (effect === 'heat') {
    return (row, matrix) => {
      const pixel = world.floor.width / BASE_WIDTH;
      matrix.scrollX += Math.sin(row / pixel / HEAT.rows + world.clock * HEAT.rate) * HEAT.sway * pixel;
    };
  }
  return (row, matrix) => {
    const radius = barrelRadius(world);
    const down = row + 0.5 - world.floor.height / 2;
    const turn = Math.asin(down / radius);
    matrix.a *= barrelScale(turn);
    matrix.c *= barrelScale(turn);
    matrix.scrollY += turn * radius - down;
  };
}

/** The race from above. A matrix draws no sprites, so the karts, trees and coins go on the Stage. */
export class Overhead {
  readonly #world: World;
  readonly #karts = drawKartsFromAbove();
  readonly #trees = [drawTreeTop(LEAF), drawTreeTop(LEAF), drawTreeTop(BLOSSOM)];
  readonly #coin = { width: 7, height: 7, data: drawCoin(7).data.slice(0, 7 * 7 * 4) };
  readonly #dot = new Painter(4, 4)
    .rect(1, 1, 2, 2, 0xfffbf0)
    .outline(() => INK)
    .bitmap();
  readonly #matrix = { a: 1, b: 0, c: 0, d: 1, centerX: 0, centerY: 0, scrollX: 0, scrollY: 0 };
  readonly #options = {
    crop: { x: 0, y: 0, width: 0, height: 0 },
    width: 0,
    height: 0,
    tint: 0xffffff,
    flash: 'transparent' as Color,
    opacity: 1,
  };

  constructor(world: World) {
    this.#world = world;
  }

  /** Turns the map about the player, so that ahead is up. */
  aim(): void {
    const { floor, race } = this.#world;
    const zoom = zoomOf(this.#world);
    const matrix = this.#matrix;
    matrix.a = matrix.d = -Math.sin(floor.camera.angle) * zoom;
    matrix.c = Math.cos(floor.camera.angle) * zoom;
    matrix.b = -matrix.c;
    matrix.centerX = race.player.x;
    matrix.centerY = race.player.y;
    matrix.scrollX = race.player.x - floor.width / 2;
    matrix.scrollY = race.player.y - floor.height / 2;
    floor.affine = matrix;
  }

  drawSprites(stage: Stage, isBarrel: boolean): void {
    const { race, ghost, isNight } = this.#world;
    const options = this.#options;
    options.tint = isNight ? NIGHT_TINTS.kart : 0xffffff;
    const { line, isPainted, trees } = race.course;
    for (let at = 0; at < line.length && !isPainted; at += 8) this.#draw(stage, this.#dot, 0, line[at], isBarrel);
    for (const coin of race.coins) if (coin.isThere) this.#draw(stage, this.#coin, 0, coin, isBarrel);
    options.flash = GHOST_LOOK.flash;
    options.opacity = GHOST_LOOK.opacity;
    if (ghost.isDriving) this.#drawKart(stage, 0, ghost, isBarrel);
    options.flash = 'transparent';
    options.opacity = 1;
    for (let index = 0; index < race.karts.length; index++) this.#drawKart(stage, index, race.karts[index], isBarrel);
    options.tint = isNight ? NIGHT_TINTS.tree : 0xffffff;
    for (let index = 0; index < trees.length; index++)
      this.#draw(stage, this.#trees[index % 3], 0, trees[index], isBarrel);
  }

  #drawKart(stage: Stage, livery: number, kart: Point & { angle: number }, isBarrel: boolean): void {
    const turn = (kart.angle - this.#world.floor.camera.angle) / TURN + 0.5;
    const column = modulo(Math.round(turn * KART_DIRECTIONS), KART_DIRECTIONS);
    this.#draw(stage, this.#karts[livery], column, kart, isBarrel);
  }

  #draw(stage: Stage, sheet: Bitmap, column: number, { x, y }: Point, isBarrel: boolean): void {
    const { a, b, c, d, centerX, centerY } = this.#matrix;
    const determinant = a * d - b * c;
    let right = (d * (x - centerX) - b * (y - centerY)) / determinant;
    let down = (a * (y - centerY) - c * (x - centerX)) / determinant;
    const options = this.#options;
    options.width = options.height = Math.round((sheet.height * ART_ZOOM) / zoomOf(this.#world));
    if (isBarrel) {
      const turn = down / barrelRadius(this.#world);
      if (Math.abs(turn) > 1.4) return;
      right /= barrelScale(turn);
      down = Math.sin(turn) * barrelRadius(this.#world);
      options.width = Math.round(options.width / barrelScale(turn));
      options.height = Math.ceil(options.height * Math.cos(turn));
    }
    options.crop.x = column * sheet.height;
    options.crop.width = options.crop.height = sheet.height;
    stage.draw(sheet, (stage.width - options.width) / 2 + right, (stage.height - options.height) / 2 + down, options);
  }
}
