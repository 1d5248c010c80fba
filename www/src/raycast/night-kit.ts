// The pieces that the keep's night is made of.
import type { Light, LightOptions, Raycaster, Sprite, SpriteOptions } from 'retroraster';
import { drawFlame, drawHalo, drawPatch, drawSmoke, drawSpark, FLAME_FRAMES, SMOKE_FRAMES } from '../art/maze/glows';
import { INK } from '../art/ramp';
import type { Point } from '../math';

type Options = Partial<SpriteOptions>;

/** Adds lights and sprites to a maze, and takes them all out again. None of its sprites stops a `cast`. */
export class NightKit {
  readonly #maze: Raycaster;
  readonly #added: (Sprite | Light)[] = [];
  readonly #art = { flame: drawFlame(), halo: drawHalo(), patch: drawPatch(), smoke: drawSmoke(), spark: drawSpark() };

  constructor(maze: Raycaster) {
    this.#maze = maze;
  }

  light(options: LightOptions): Light {
    return this.#keep(this.#maze.lights.add(options));
  }

  sprite(options: SpriteOptions): Sprite {
    return this.#keep(this.#maze.sprites.add({ ...options, solid: false }));
  }

  flame(options: Options): Sprite {
    return this.#shining({ image: this.#art.flame, frames: FLAME_FRAMES, ...options });
  }

  /** A glow `size` across, whose middle is at the height `z`. */
  halo({ x, y }: Point, z: number, size: number, tint: number, opacity: number): Sprite {
    return this.#shining({ image: this.#art.halo, x, y, z: z - size / 2, height: size, tint, opacity });
  }

  spark(tint: number, height: number): Sprite {
    return this.#shining({ image: this.#art.spark, tint, height });
  }

  /** `shape` is any whole number. */
  smoke(tint: number, shape: number): Sprite {
    return this.sprite({
      image: this.#art.smoke,
      frames: SMOKE_FRAMES,
      frame: shape % SMOKE_FRAMES,
      blend: 'alpha',
      tint,
    });
  }

  /** A round shadow on the floor, or one in the shape of `image`. */
  shadow(options: Options): Sprite {
    return this.sprite({
      image: this.#art.patch,
      flat: true,
      blend: 'multiply',
      lit: false,
      tint: INK,
      opacity: 0.6,
      ...options,
    });
  }

  clear(): void {
    for (const thing of this.#added.splice(0)) thing.remove();
  }

  #shining(options: SpriteOptions): Sprite {
    return this.sprite({ blend: 'add', lit: false, ...options });
  }

  #keep<Thing extends Sprite | Light>(thing: Thing): Thing {
    this.#added.push(thing);
    return thing;
  }
}
