// The karts on the floor, with their shadows and the ghost.
import { type Mode7, type Sprite, Texture } from 'retroraster';
import { drawKartShadow } from '../art/kart/effects';
import { drawKart, KART_DIRECTIONS } from '../art/kart/karts';
import { bearing, modulo, TURN, turnBetween } from '../math';
import { FittedArt } from './fitted-art';
import type { Ghost } from './ghost';
import type { Land } from './land';
import { KART_TEXEL, TRAIL } from './measures';
import type { Kart, Race } from './race';

/** The ghost is the player's kart, washed with pale blue. */
export const GHOST_LOOK = { flash: '#80e8ffa0', opacity: 0.72 };
/** A kart's picture stands on its back wheels, so its shadow lies this far ahead. */
const SHADOW_AHEAD = 3;
/** Radians to the right that a driver may look: back over a shoulder, into a bend, or ahead. */
const GLANCES = [-3, -1, 0, 1, 3];

function drawPose(pose: number, detail: number) {
  const [side, rest] = [pose % KART_DIRECTIONS, Math.floor(pose / KART_DIRECTIONS)];
  const driver = Math.floor(rest / GLANCES.length);
  return drawKart(driver, (side * TURN) / KART_DIRECTIONS, GLANCES[rest % GLANCES.length], detail);
}

/** From −2 to 2. Drivers look at the camera on the grid and after the finish, and rivals now and then look back. */
function glanceOf(race: Race, index: number, seenFrom: number): number {
  const { steer } = race.karts[index];
  const isPosing = race.time < 0.6 || (index === 0 ? race.result > 0 : Math.sin(race.time * 0.9 + index * 2.1) > 0.75);
  if (isPosing && Math.abs(seenFrom) < 1) return seenFrom > 0 ? 2 : -2;
  return Math.abs(steer) > 0.4 ? Math.sign(steer) : 0;
}

export class KartSprites {
  /** The first of each is the player's. */
  readonly karts: Sprite[];
  readonly shadows: Sprite[];
  readonly ghost: Sprite;
  readonly #floor: Mode7;
  readonly #land: Land;
  readonly #art: FittedArt;

  constructor(floor: Mode7, land: Land, karts: readonly Kart[]) {
    const image = new Texture(drawKartShadow());
    const { sprites } = floor;
    [this.#floor, this.#land] = [floor, land];
    this.#art = new FittedArt(floor, KART_TEXEL, drawPose);
    this.shadows = karts.map(() => sprites.add({ image, texelSize: 0.45, flat: true, blend: 'multiply', lit: false }));
    this.karts = karts.map(() => sprites.add({ image, visible: false }));
    this.ghost = sprites.add({ image, visible: false, ...GHOST_LOOK, blend: 'alpha', lit: false });
  }

  /** Call it after the camera has moved. `clock` shakes a kart that is off the road. */
  follow(race: Race, ghost: Ghost, clock: number): void {
    for (let index = 0; index < race.karts.length; index++) {
      const kart = race.karts[index];
      const sprite = this.karts[index];
      const seenFrom = this.#stand(sprite, kart, true);
      if (kart.ground !== 'road' && Math.sin(clock * 40) * kart.speed > 3) sprite.z += KART_TEXEL;
      this.#dress(sprite, index, seenFrom, glanceOf(race, index, seenFrom));
      const shadow = this.shadows[index];
      shadow.x = kart.x + Math.cos(kart.angle) * SHADOW_AHEAD;
      shadow.y = kart.y + Math.sin(kart.angle) * SHADOW_AHEAD;
      shadow.angle = kart.angle;
      shadow.visible = sprite.visible;
    }
    this.#dress(this.ghost, 0, this.#stand(this.ghost, ghost, ghost.isDriving), 0);
    // It thins where it would veil the player.
    const apart = Math.abs(ghost.x - race.player.x) + Math.abs(ghost.y - race.player.y);
    this.ghost.opacity = GHOST_LOOK.opacity * Math.min(1, 0.25 + apart / 12);
  }

  /** Gives how far to the right the kart points, as the camera sees it. */
  #stand(sprite: Sprite, kart: Kart | Ghost, isThere: boolean): number {
    sprite.x = kart.x;
    sprite.y = kart.y;
    sprite.z = this.#land.at(kart.x, kart.y);
    // A rival on the camera's lens would hide the road.
    sprite.visible = isThere && this.#art.depthOf(kart) > TRAIL * 0.62;
    return turnBetween(bearing(this.#floor.camera, kart), kart.angle);
  }

  #dress(sprite: Sprite, driver: number, seenFrom: number, glance: number): void {
    const side = modulo(Math.round((seenFrom / TURN + 0.5) * KART_DIRECTIONS), KART_DIRECTIONS);
    if (sprite.visible) this.#art.dress(sprite, (driver * GLANCES.length + glance + 2) * KART_DIRECTIONS + side);
  }
}
