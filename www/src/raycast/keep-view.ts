// The quest's sprites: the guard, the key, the chest and the gem.
import type { Bitmap, Raycaster, Sprite } from 'retroraster';
import { drawChest, drawGuard, drawKey, GUARD, GUARD_TEXEL, KEY_DIRECTIONS } from '../art/maze/figures';
import { drawGem } from '../art/maze/things';
import { floorAt, ONTO_SHADOW } from './keep';
import { CHEST, GEM, KEY } from './keep-plan';
import type { Quest } from './quest';

const [DAZED, UNHURT] = [[255, 220, 120, 130] as const, 'transparent'];

export class KeepView {
  readonly guard: Sprite;
  readonly prizes: Sprite[];
  /** The guard's sheet with a lantern in place of the shield. */
  readonly nightGuard = drawGuard(true);
  #dayGuard: Bitmap | undefined;
  readonly #maze: Raycaster;
  readonly #key: Sprite;
  readonly #gem: Sprite;
  readonly #chest: Sprite;
  #keyFloor = 0;

  constructor(maze: Raycaster) {
    const { sprites } = maze;
    this.#maze = maze;
    this.guard = sprites.add({ image: this.nightGuard, height: 64 * GUARD_TEXEL, ...GUARD });
    this.#key = sprites.add({ image: drawKey(), ...KEY, height: 0.36, directions: KEY_DIRECTIONS, solid: false });
    this.#gem = sprites.add({ image: drawGem(), ...GEM, height: 0.14, lit: false, solid: false });
    this.#chest = sprites.add({ image: drawChest(), ...CHEST, height: 0.6, angle: 2.8, directions: 8, frames: 2 });
    this.prizes = [this.#key, this.#gem, this.#chest];
  }

  /** Gives the guard his lantern or his shield. A sheet is slow to draw, so the second waits until it is wanted. */
  dress(isNight: boolean): void {
    if (!isNight) this.#dayGuard ??= drawGuard();
    this.guard.image = isNight ? this.nightGuard : (this.#dayGuard as Bitmap);
    // He stands in his lantern's full light, which would bleach him.
    this.guard.tint = isNight ? 0xa8b0cc : 0xffffff;
    this.#chest.z = floorAt(this.#maze, CHEST) + ONTO_SHADOW;
    this.#keyFloor = floorAt(this.#maze, KEY);
    this.#chest.lit = !isNight;
    this.#key.lit = !isNight;
  }

  /** Poses the sprites, or with no quest hides them. */
  show(quest: Quest | undefined): void {
    this.guard.visible = quest !== undefined;
    for (const sprite of this.prizes) sprite.visible = quest !== undefined;
    if (!quest) return;
    const { guard, time } = quest;
    this.guard.x = guard.x;
    this.guard.y = guard.y;
    this.guard.z = guard.z + ONTO_SHADOW;
    this.guard.angle = guard.angle + Math.sin(guard.dazed * 9) * Math.min(guard.dazed, 0.9);
    this.guard.frame = Math.floor(guard.walked * 6) % GUARD.frames;
    this.guard.flash = guard.dazed > 2.2 ? DAZED : UNHURT;
    this.#key.visible = !quest.hasKey;
    this.#key.angle = time * 2.5;
    this.#key.z = this.#keyFloor + 0.25 + Math.sin(time * 3) * 0.03;
    this.#gem.visible = !quest.hasGem;
    this.#gem.z = 0.3 + Math.sin(time * 3) * 0.03;
    this.#chest.frame = Number(quest.news === 'won');
  }
}
