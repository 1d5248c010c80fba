import type { Sprite, SpriteOptions, Sprites } from 'retroraster';
import { PARTICLE_FRAMES } from '../art/kart/effects';
import type { Land } from './land';

/** How one kind of particle looks and moves. */
interface Kind {
  sprite: SpriteOptions;
  count: number;
  seconds: number;
  /** Downward, in texels a second squared. */
  gravity: number;
}

interface Particle {
  sprite: Sprite;
  age: number;
  /** Above the ground. */
  lift: number;
  /** Texels a second. */
  speedX: number;
  speedY: number;
  speedZ: number;
}

/** A fixed pool of sprites that fly, play their frames once and go. When all are in the air, the oldest is reused. */
export class Particles {
  readonly #kind: Kind;
  readonly #pool: Particle[];
  #next = 0;

  constructor(sprites: Sprites, kind: Kind) {
    this.#kind = kind;
    this.#pool = Array.from({ length: kind.count }, () => ({
      sprite: sprites.add({ ...kind.sprite, frames: PARTICLE_FRAMES, visible: false }),
      age: 0,
      lift: 0,
      speedX: 0,
      speedY: 0,
      speedZ: 0,
    }));
  }

  get sprites(): Sprite[] {
    return this.#pool.map(({ sprite }) => sprite);
  }

  /** Starts a particle, for the caller to place and give a speed. */
  take(): Particle {
    const particle = this.#pool[this.#next];
    this.#next = (this.#next + 1) % this.#pool.length;
    particle.age = 0;
    particle.lift = 0;
    particle.sprite.frame = 0;
    particle.sprite.visible = true;
    return particle;
  }

  advance(seconds: number, land: Land): void {
    const { seconds: life, gravity } = this.#kind;
    for (let index = 0; index < this.#pool.length; index++) {
      const particle = this.#pool[index];
      const { sprite } = particle;
      particle.age += seconds;
      sprite.visible &&= particle.age < life;
      if (!sprite.visible) continue;
      particle.speedZ -= gravity * seconds;
      sprite.x += particle.speedX * seconds;
      sprite.y += particle.speedY * seconds;
      particle.lift = Math.max(0, particle.lift + particle.speedZ * seconds);
      sprite.z = land.at(sprite.x, sprite.y) + particle.lift;
      sprite.frame = Math.floor((particle.age / life) * PARTICLE_FRAMES);
    }
  }

  clear(): void {
    for (const { sprite } of this.#pool) sprite.visible = false;
  }
}
