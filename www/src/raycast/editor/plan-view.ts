// Draws a draft from above, and tells which cell lies under a place.
import type { Bitmap, Camera, Faces } from 'retroraster';
import type { Board } from '../../drawer/board';
import { TONES } from '../../drawer/diagram';
import { clamp, type Point } from '../../math';
import { isWall, STARTS, THINGS } from './brushes';
import { type Draft, keyOf, LONGEST_SIDE } from './draft';
import type { Verdict } from './judge';
import { Layout } from './layout';
import { type TextureName, texture } from './textures';

/** The fewest cells across the board, the spare ones past a level's edge, and the cells across a close-up. */
const [FEWEST, SPARE, CLOSE] = [14, 2, 10];
/** The pixels a side of the picture of the cells. */
const DETAIL = 720;

const canvases = new WeakMap<Bitmap, OffscreenCanvas>();

export function canvasOf(picture: TextureName | Bitmap): OffscreenCanvas {
  const bitmap = typeof picture === 'string' ? texture(picture) : picture;
  if (!canvases.has(bitmap)) {
    const { width, height, data } = bitmap;
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
    canvases.set(bitmap, canvas);
  }
  return canvases.get(bitmap) as OffscreenCanvas;
}

export class PlanView {
  /** The cells on show: the top left one, and how many there are each way. */
  #window = { x: 0, y: 0, count: FEWEST };
  readonly #board: Board;
  /** The cells are drawn again only when they change. */
  readonly #cells = new OffscreenCanvas(DETAIL, DETAIL);
  #drawn: object[] = [];

  constructor(board: Board) {
    this.#board = board;
  }

  /** Shows all of a level, or the cells round one. A close-up moves only when that cell nears its edge. */
  aim({ width, rows }: Layout, close?: Point): void {
    const whole = clamp(Math.max(width, rows.length) + SPARE, FEWEST, LONGEST_SIDE);
    const old = this.#window;
    const follow = (at: number, from: number) =>
      old.count === CLOSE && at > from && at < from + CLOSE - 1 ? from : clamp(at - CLOSE / 2, 0, whole - CLOSE);
    this.#window = close
      ? { x: follow(close.x, old.x), y: follow(close.y, old.y), count: CLOSE }
      : { x: 0, y: 0, count: whole };
  }

  cellAt({ x, y }: Point): Point {
    const { count, ...corner } = this.#window;
    const index = (at: number) => clamp(Math.floor((at * count) / this.#board.width), 0, count - 1);
    return { x: corner.x + index(x), y: corner.y + index(y) };
  }

  draw(draft: Draft, verdict: Verdict, camera: Camera, cursor?: Point): void {
    const [board, { count, ...corner }] = [this.#board, this.#window];
    const sources = [draft, verdict, this.#window];
    if (sources.some((source, at) => source !== this.#drawn[at])) this.#drawCells(draft, verdict);
    this.#drawn = sources;
    const context = board.begin();
    context.imageSmoothingEnabled = true;
    context.drawImage(this.#cells, 0, 0, board.width, board.height);
    const side = board.width / count;
    const onBoard = ({ x, y }: Point) => ({ x: (x - corner.x) * side, y: (y - corner.y) * side });
    const frame = (cell: Point, strokeStyle: string, fillStyle: string) => {
      const { x, y } = onBoard(cell);
      Object.assign(context, { strokeStyle, fillStyle, lineWidth: 2.5 }).fillRect(x, y, side, side);
      context.strokeRect(x + 1, y + 1, side - 2, side - 2);
    };
    for (const { cell, isMild } of verdict.faults)
      if (cell) frame(cell, isMild ? TONES.gold : '#ff3b4e', isMild ? '#ffc86150' : '#ff3b4e90');
    board.arrow(onBoard(camera), camera.angle, TONES.text, clamp(side / 3, 5, 9));
    if (cursor) frame(cursor, TONES.aqua, '#0000');
  }

  #drawCells({ text, marks }: Draft, { level }: Verdict): void {
    const wall = (level?.legend[1].wall as Faces | undefined)?.north as Bitmap | undefined;
    const context = this.#cells.getContext('2d') as OffscreenCanvasRenderingContext2D;
    const [layout, { count, ...corner }] = [new Layout(text), this.#window];
    const side = DETAIL / count;
    const fill = (fillStyle: string) => Object.assign(context, { fillStyle }).fillRect(1, 1, 62, 62);
    const write = (words: string, fillStyle: string, size: number, y = 34) =>
      Object.assign(context, { fillStyle, font: `700 ${size}px system-ui, sans-serif` }).fillText(words, 32, y);
    context.resetTransform();
    context.clearRect(0, 0, DETAIL, DETAIL);
    Object.assign(context, { textAlign: 'center', textBaseline: 'middle' });
    for (let at = 0; at < count * count; at++) {
      const [across, down] = [at % count, Math.floor(at / count)];
      const character = layout.at(corner.x + across, corner.y + down);
      const { height, light, look }: NonNullable<Draft['marks'][string]> =
        marks[keyOf(corner.x + across, corner.y + down)] ?? {};
      context.setTransform(side / 64, 0, 0, side / 64, across * side, down * side);
      if (character === ' ') fill('#171125');
      else if (isWall(character)) context.drawImage(canvasOf(look ?? wall ?? 'stone'), 0, 0, 64, 64);
      if (character === ' ' || isWall(character)) continue;
      fill(`hsl(${(height ?? 0) < 0 ? 220 : 262} 28% ${24 + (height ?? 0) * 18}%)`);
      if (light) {
        const glow = context.createRadialGradient(32, 32, 6, 32, 32, 34);
        glow.addColorStop(0, light);
        glow.addColorStop(1, `${light}00`);
        Object.assign(context, { fillStyle: glow }).fillRect(0, 0, 64, 64);
      }
      const thing = THINGS[character];
      if (/d/i.test(character)) context.drawImage(canvasOf('door'), 4, 4, 56, 56);
      else if (thing) context.drawImage(canvasOf(thing), 8, 16, 48, 48, 2, 0, 60, 60);
      else if (character !== '0') write(character, STARTS.includes(character) ? TONES.gold : TONES.text, 44);
      if (height) write(String(height).replace('0.', '.'), TONES.text, 22, character === '0' ? 34 : 12);
    }
  }
}
