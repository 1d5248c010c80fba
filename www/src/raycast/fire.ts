import type { Light, Sprite } from 'retroraster';
import { FLAME_FRAMES } from '../art/maze/glows';
import { hash } from '../art/noise';
import { clamp, type Point } from '../math';
import type { NightKit } from './night-kit';

/** A brazier's light, about which it flickers. */
export const FIRELIGHT = { radius: 3.6, color: 0xff9410, intensity: 1.55 };

const PAIRED = { radius: 2.9, intensity: 1.45 };

/** The flame's frames a second. Its light changes only with them, and costs less in the frames between. */
const RATE = 14;
const [PUFFS, EMBERS, COALS] = [7, 5, 0.41];
/** Random numbers from −½ to ½. */
const CHANCES = Float64Array.from({ length: 256 }, (_, index) => hash(index) - 0.5);

/** A place, with the height of its floor. */
type Foot = Point & { z: number };

/** What burns in a brazier. Each puff and ember starts again when it has faded, so none is ever made or dropped. */
export class Fire {
  readonly light: Light;
  readonly #place: Foot;
  /** Keeps the fires out of step. */
  readonly #seed: number;
  readonly #halo: Sprite;
  readonly #flames: Sprite[];
  readonly #intensity: number;
  /** The puffs, then the embers. */
  readonly #particles: Sprite[];

  /** One that `isPaired` reaches less far, so that it and its neighbour make two pools of light and not one. */
  constructor(kit: NightKit, place: Foot, isPaired: boolean) {
    this.#place = place;
    this.#seed = Math.floor(hash(place.x, place.y) * 1000);
    this.light = kit.light({ x: place.x, y: place.y, ...FIRELIGHT });
    if (isPaired) Object.assign(this.light, PAIRED);
    this.#intensity = this.light.intensity;
    this.#halo = kit.halo(place, place.z + COALS + 0.12, 0.95, 0xff6a18, 0);
    const flame = { ...place, z: place.z + COALS, height: 30 / 64 };
    // Added to a bright wall, fire would be white. A dark body behind it keeps its reds.
    this.#flames = [kit.flame({ ...flame, blend: 'alpha', tint: 0x501008, opacity: 0.6 }), kit.flame(flame)];
    this.#particles = Array.from({ length: PUFFS + EMBERS }, (_, index) =>
      index < PUFFS ? kit.smoke(0x6674b0, index) : kit.spark(0xffb040, 0.04),
    );
  }

  show({ time }: { time: number }, viewer: Point): void {
    const { x, y, z } = this.#place;
    const beat = Math.floor(time * RATE) + this.#seed;
    const flicker = Math.sin(beat * 0.43) * 0.05 + Math.sin(beat * 1.1) * 0.03 + CHANCES[beat & 255] * 0.08;
    this.light.intensity = this.#intensity * (1 + flicker);
    // The shadows waver with the flame.
    this.light.x = x + Math.sin(beat * 0.7) * 0.025;
    this.light.y = y + Math.sin(beat * 0.53) * 0.025;
    for (const flame of this.#flames) flame.frame = beat % FLAME_FRAMES;

    // Nothing stops a walk through a brazier, where smoke and glare would fill the screen.
    const away = Math.sqrt((viewer.x - x) ** 2 + (viewer.y - y) ** 2);
    const clearness = clamp((away - 0.4) / 0.6, 0, 1);
    this.#halo.opacity = (0.42 + flicker) * clearness;
    this.#halo.visible = clearness > 0;
    for (let index = 0; index < PUFFS + EMBERS; index++) {
      const particle = this.#particles[index];
      const isPuff = index < PUFFS;
      const lives = isPuff ? time * 0.42 + index / PUFFS : time * 0.8 + index / EMBERS;
      const life = Math.floor(lives) + this.#seed;
      const age = lives % 1;
      // It drifts a new way in each life.
      particle.x = x + CHANCES[(life + index * 19) & 255] * 0.45 * age + Math.sin(age * 7 + life) * 0.02;
      particle.y = y + CHANCES[(life + index * 19 + 128) & 255] * 0.45 * age + Math.cos(age * 7 + life) * 0.02;
      particle.visible = clearness > 0;
      if (isPuff) {
        particle.height = 0.12 + age * 0.22;
        // It slows and spreads as it cools.
        particle.z = z + 0.99 - (1 - age) * (1 - age) * 0.28 - particle.height / 2;
        particle.opacity = Math.min(age * 5, 1 - age) * 0.75 * clearness;
      } else {
        particle.z = z + COALS + 0.1 + age * 0.42;
        particle.opacity = Math.min(1, (1 - age) * 2) * clearness;
      }
    }
  }
}
