// The race after dark: moonlight, lamps beside the road, and each kart's own lights.
import { type Light, type Mode7, type Sprite, Texture } from 'retroraster';
import { drawHalo, drawLamp, LAMP_TEXELS, LANTERN_TEXELS, NIGHT_HAZE } from '../art/kart/night';
import { distance, type Point } from '../math';
import { beside, type Course, KERB } from './circuit';
import type { Land } from './land';
import type { Kart } from './race';

/** The haze that melts the horizon at night. */
export const NIGHT_FOG = { color: NIGHT_HAZE, near: 70, far: 340 };
/** The light that falls everywhere. */
export const MOONLIGHT = 0x505890;
/** Lights are round, so a beam is a row of them that widens ahead of the kart. */
const BEAM = [
  { ahead: 13, radius: 15, intensity: 0.75 },
  { ahead: 24, radius: 21, intensity: 0.7 },
  { ahead: 40, radius: 28, intensity: 0.6 },
];
const HEADLIGHT = 0xffd460;

const LAMPLIGHT = 0xff9c38;
const TAIL = { ahead: -4, radius: 7, intensity: 1.5, color: 0xff4020 };
export const KART_LIGHTS = [...BEAM.map((light) => ({ ...light, color: HEADLIGHT })), TAIL];
const [LAMP_SPACING, LAMP_TEXEL, HALO_TEXELS] = [62, 0.42, 27];

/** Lamps stand just off the kerb, on alternate sides, and never on another stretch of the road. */
export function placeLamps({ line }: Course): (Point & { pool: Point })[] {
  const count = Math.round(line.length / LAMP_SPACING);
  return Array.from({ length: count }, (_, index) => {
    const place = line[Math.floor(((index + 0.5) * line.length) / count)];
    const side = index % 2 ? 1 : -1;
    return { ...beside(place, side * (KERB + 3)), pool: beside(place, side * (KERB - 3)) };
  }).filter((lamp) => line.every((point) => distance(point, lamp) > KERB));
}

/** It lives in the floor's world, so every view of that world shows it. By day it holds no light, and costs nothing. */
export class Night {
  readonly #floor: Mode7;
  readonly #lamp = new Texture(drawLamp());
  readonly #halo = new Texture(drawHalo(HALO_TEXELS));
  #sprites: Sprite[] = [];
  /** The first are the player's. */
  kartLights: Light[][] = [];

  constructor(floor: Mode7) {
    this.#floor = floor;
  }

  /** Lights a course for these karts, in place of any other. */
  fall(course: Course, karts: readonly Kart[], land: Land): void {
    this.lift();
    const { sprites, lights } = this.#floor;
    this.#floor.ambient = MOONLIGHT;
    for (const { x, y, pool } of placeLamps(course)) {
      lights.add({ ...pool, radius: 36, color: LAMPLIGHT, intensity: 1.3 });
      const foot = land.at(x, y);
      const z = foot + (LANTERN_TEXELS - HALO_TEXELS / 2) * LAMP_TEXEL;
      const halo = { image: this.#halo, z, height: HALO_TEXELS * LAMP_TEXEL, tint: LAMPLIGHT };
      this.#sprites.push(
        sprites.add({ ...halo, x, y, blend: 'add', lit: false }),
        sprites.add({ image: this.#lamp, x, y, z: foot, height: LAMP_TEXELS * LAMP_TEXEL, lit: false }),
      );
    }
    this.kartLights = karts.map(() => KART_LIGHTS.map(({ ahead, ...light }) => lights.add(light)));
  }

  /** Brings the day back. */
  lift(): void {
    this.#floor.ambient = 0xffffff;
    this.#floor.lights.clear();
    for (const sprite of this.#sprites) sprite.remove();
    this.#sprites = [];
    this.kartLights = [];
  }

  follow(karts: readonly Kart[]): void {
    for (let index = 0; index < this.kartLights.length; index++) {
      const { x, y, angle } = karts[index];
      for (let place = 0; place < KART_LIGHTS.length; place++) {
        const light = this.kartLights[index][place];
        light.x = x + Math.cos(angle) * KART_LIGHTS[place].ahead;
        light.y = y + Math.sin(angle) * KART_LIGHTS[place].ahead;
      }
    }
  }
}
