import type { Bitmap, Light, Sprite } from 'retroraster';
import { GUARD, GUARD_TEXEL, lanternAt, STRIDES } from '../art/maze/figures';
import type { Fire } from './fire';
import { ONTO_SHADOW } from './keep';
import type { NightKit } from './night-kit';

const LANTERNS = STRIDES.map(lanternAt);
const [SHADOW_LENGTH, FIRES_REACH] = [1.05, 2.6];
/** How hard the moon, in the north, and his lantern push his shadow away. A fire at his feet pushes by 1. */
const [MOON_PUSH, LANTERN_PUSH] = [0.12, 0.16];

/** The light of the guard's lantern, and his shadow. */
export class GuardLight {
  readonly #light: Light;
  readonly #halo: Sprite;
  readonly #patch: Sprite;
  readonly #shadow: Sprite;

  constructor(kit: NightKit, silhouette: Bitmap) {
    this.#light = kit.light({ radius: 2.2, color: 0xffa428, intensity: 1.1 });
    this.#halo = kit.halo(this.#light, 0, 0.46, 0xff9830, 0.75);
    this.#patch = kit.shadow({ height: 0.5, opacity: 0.7 });
    this.#shadow = kit.shadow({ image: silhouette, frames: GUARD.frames, height: SHADOW_LENGTH });
  }

  follow(guard: Sprite, fires: readonly Fire[]): void {
    const lantern = LANTERNS[guard.frame];
    const sin = Math.sin(guard.angle) * GUARD_TEXEL;
    const cos = Math.cos(guard.angle) * GUARD_TEXEL;
    const east = cos * lantern[0] + sin * lantern[1];
    const south = sin * lantern[0] - cos * lantern[1];
    this.#halo.x = guard.x + east;
    this.#halo.y = guard.y + south;
    this.#halo.z = guard.z + (lantern[2] + 3) * GUARD_TEXEL - this.#halo.height / 2;
    // Nearer to him than the lantern, which may brush a wall: a light inside a wall lights nothing.
    this.#light.x = guard.x + east * 0.7;
    this.#light.y = guard.y + south * 0.7;
    this.#patch.x = guard.x;
    this.#patch.y = guard.y;
    this.#patch.z = this.#shadow.z = guard.z - ONTO_SHADOW + 0.002;
    this.#throwShadow(guard, fires);
  }

  /** Away from the lights, each by its strength where he stands. It fades where they balance. */
  #throwShadow(guard: Sprite, fires: readonly Fire[]): void {
    let east = -Math.sin(guard.angle) * LANTERN_PUSH;
    let south = Math.cos(guard.angle) * LANTERN_PUSH + MOON_PUSH;
    for (const { light } of fires) {
      // Not `distance`, which boxes its numbers once it has met this many kinds of object.
      const away = Math.max(0.01, Math.sqrt((guard.x - light.x) ** 2 + (guard.y - light.y) ** 2));
      const push = Math.max(0, 1 - away / FIRES_REACH) ** 2 / away;
      east += (guard.x - light.x) * push;
      south += (guard.y - light.y) * push;
    }
    const shadow = this.#shadow;
    shadow.angle = Math.atan2(south, east);
    shadow.x = guard.x + Math.cos(shadow.angle) * SHADOW_LENGTH * 0.45;
    shadow.y = guard.y + Math.sin(shadow.angle) * SHADOW_LENGTH * 0.45;
    shadow.opacity = Math.min(0.8, Math.sqrt(east * east + south * south) * 8);
    shadow.frame = guard.frame;
  }
}
