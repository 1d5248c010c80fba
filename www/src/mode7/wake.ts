import { type Sprite, type Sprites, Texture } from 'retroraster';
import { drawDust, drawSparks } from '../art/kart/effects';
import type { Ground } from './circuit';
import type { Land } from './land';
import { Particles } from './particles';
import type { Kart } from './race';

/** Tyre smoke, earth and spray. */
const DUST_TINTS: Record<Ground, number> = { road: 0xf0ecff, grass: 0xf2d394, water: 0xb8ecff };
const BURSTS_A_SECOND = 30;
/** From a kart's middle to a back wheel. */
const [BACK, SIDE] = [1, 4];

/** The dust and sparks that the karts' back wheels throw up. */
export class Wake {
  readonly #dust: Particles;
  readonly #sparks: Particles;
  readonly #land: Land;
  #bursts = 0;
  #due = 0;
  #seed = 1;

  constructor(sprites: Sprites, land: Land, texelSize: number) {
    this.#land = land;
    this.#dust = new Particles(sprites, {
      sprite: { image: new Texture(drawDust()), texelSize, blend: 'alpha', opacity: 0.8 },
      count: 56,
      seconds: 0.42,
      gravity: 0,
    });
    this.#sparks = new Particles(sprites, {
      sprite: { image: new Texture(drawSparks()), texelSize, lit: false },
      count: 80,
      seconds: 0.32,
      gravity: 110,
    });
  }

  /** Follows karts that have just moved on by `seconds`. */
  follow(karts: readonly Kart[], seconds: number): void {
    this.#dust.advance(seconds, this.#land);
    this.#sparks.advance(seconds, this.#land);
    for (this.#due += seconds * BURSTS_A_SECOND; this.#due >= 1; this.#due--) {
      const wheel = this.#bursts++ % 2 ? 1 : -1;
      for (let index = 0; index < karts.length; index++) {
        const kart = karts[index];
        const isLoose = kart.ground !== 'road' && Math.abs(kart.speed) > 5;
        // A drift raises half as much, or the smoke would hide its sparks.
        const isSmoking = kart.isSpinning || (kart.isSkidding && this.#bursts % 4 < 2);
        if (isLoose || isSmoking) this.#raiseDust(kart, wheel, this.#roll());
        if (!kart.isScraping && !(kart.isSkidding && kart.ground === 'road')) continue;
        this.#strikeSpark(kart, 1, this.#roll());
        this.#strikeSpark(kart, -1, this.#roll());
      }
    }
  }

  get sprites(): Sprite[] {
    return [...this.#dust.sprites, ...this.#sparks.sprites];
  }

  clear(): void {
    this.#dust.clear();
    this.#sparks.clear();
  }

  /** From 0 to 15, the same in every visit. It is whole, because the engine allocates a fraction that is passed on. */
  #roll(): number {
    this.#seed = (this.#seed * 75) % 65537;
    return this.#seed % 16;
  }

  #raiseDust(kart: Kart, wheel: number, chance: number): void {
    const puff = fling(this.#dust, this.#land, kart, wheel, 1 + (chance >> 1));
    puff.speedZ = 8 - chance / 3;
    puff.sprite.tint = DUST_TINTS[kart.ground];
    puff.sprite.flipX = wheel < 0;
  }

  #strikeSpark(kart: Kart, wheel: number, chance: number): void {
    fling(this.#sparks, this.#land, kart, wheel, 8 + chance).speedZ = 13 + this.#roll();
  }
}

/** Throws a particle `outward` from a wheel. It keeps most of the kart's speed, or the camera would be past it at once. */
function fling(particles: Particles, land: Land, kart: Kart, wheel: number, outward: number) {
  const particle = particles.take();
  const sin = Math.sin(kart.travel);
  const cos = Math.cos(kart.travel);
  const forward = kart.speed * 0.92 - 4;
  particle.sprite.x = kart.x - cos * BACK - sin * SIDE * wheel;
  particle.sprite.y = kart.y - sin * BACK + cos * SIDE * wheel;
  particle.sprite.z = land.at(particle.sprite.x, particle.sprite.y);
  particle.speedX = cos * forward - sin * outward * wheel;
  particle.speedY = sin * forward + cos * outward * wheel;
  return particle;
}
