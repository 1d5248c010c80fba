// Hands an automap's options and marks to the module, which draws it.
import type { RawRaycaster } from '../build/renderers/raw.js';
import * as check from './check.js';
import { pixelOf } from './color.js';
import type { Color } from './data.js';
import { AUTOMAP_COLORS, AUTOMAP_OPTIONS } from './generated/constants.js';
import { writeAutomap } from './generated/records.js';
import { mailbox } from './mailbox.js';
import { sendParcel } from './parcel.js';
import type { Sprite } from './sprites.js';
import { Texture } from './texture.js';
import type { View } from './view.js';
import { heapDoubles } from './wasm.js';

/** What `drawAutomap` takes. */
export interface AutomapOptions {
  /** The place at the texture's centre. Default: the camera's. */
  x?: number;
  /** The same, down the map. */
  y?: number;
  /** Pixels to a cell, from 0.01 to 256. Default 4. */
  scale?: number;
  /** The heading that points up. Default −π/2, which is north. The camera's angle turns the map with the player. */
  up?: number;
  /** Whether it also shows what has not been seen. Default false. */
  all?: boolean;
  /** Gives the colour of a sprite's dot, or nothing to leave it out. A dot shows only in a cell that does. */
  spriteColor?: (sprite: Sprite) => Color | null | undefined;
  /** Floors run from `low` to `high` by their height, and `ledge` is the edge of a step. `background` is transparent. */
  colors?: { [name in 'background' | 'low' | 'high' | 'ledge' | 'wall' | 'door' | 'thin' | 'camera']?: Color };
}

const OPTIONS = [...AUTOMAP_OPTIONS, 'spriteColor'];

function marksOf(view: View, choose: AutomapOptions['spriteColor']): Float64Array {
  const marks: number[] = [];
  if (choose !== undefined) {
    check.callback(choose, 'spriteColor');
    for (const sprite of view.sprites) {
      const color = choose(sprite);
      if (color === null || color === undefined) continue;
      marks.push(
        check.finite(sprite.x, 'sprite.x'),
        check.finite(sprite.y, 'sprite.y'),
        pixelOf(color, "a sprite's dot"),
      );
    }
  }
  return new Float64Array(marks);
}

/** @internal */
export function drawAutomap(view: View, raw: RawRaycaster, target: Texture, options: AutomapOptions): void {
  if (!(target instanceof Texture)) check.wrongType('target', 'a Texture', target);
  const { spriteColor, colors } = check.options(options, 'options', OPTIONS);
  if (colors !== undefined) check.options(colors, 'colors', AUTOMAP_COLORS);
  const marks = marksOf(view, spriteColor);
  // Projecting hands the camera over.
  view.project(0, 0);
  sendParcel(marks);
  writeAutomap(heapDoubles(), mailbox(), options);
  raw.draw_automap(target._texture);
}
