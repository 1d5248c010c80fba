// The flight as a Mode7 scene: the island, the clouds, the rings and the camera that follows the aeroplane.
import { Mode7, PaletteCycle, type Sprite, Texture } from 'retroraster';
import { drawCloudLayer, drawPlaneShadow, drawRing, HAZE, RING_FRAMES, SKY_GRADIENT } from '../art/flight/air';
import { drawHeights, drawIsland } from '../art/flight/island';
import { drawThings } from '../art/flight/things';
import { drawClouds } from '../art/kart/sky';
import { hash } from '../art/noise';
import { easing } from '../math';
import { type Island, SCALE, SIZE, shapeIsland, slopeAt, woodsAt } from './island';
import { Flight, RING_RADIUS } from './pilot';

/** The width that the art is drawn for. */
export const BASE_WIDTH = 320;
export const FOG = { color: HAZE, near: 160, far: 900 };
/** The heights of the two layers of cloud. The mountains stand through the lower. */
export const CLOUD_HEIGHTS = [88, 210];
/** Radians of roll at full bank. */
export const ROLL = 0.36;
/** How far the camera is behind the aeroplane, and above it. */
const [TRAIL, LIFT] = [30, 9];
const FOV = 1.5;

// biome-ignore format: pairs of x and y
const PLACES = {
  house: [[318, 352], [330, 343], [309, 366], [342, 336], [322, 372], [436, 336], [449, 341], [300, 384]],
  lighthouse: [[505, 500]],
  boat: [[392, 420], [350, 440], [440, 400], [70, 250], [560, 380]],
};

export class World {
  readonly floor: Mode7;
  readonly flight: Flight;
  hasClouds = true;
  /** Whether the camera rolls as the aeroplane banks. */
  rolls = true;
  #clock = 0;
  readonly #waters: PaletteCycle[];
  readonly #heights: Texture;
  readonly clouds = new Texture(drawCloudLayer());
  readonly #rings: Sprite[];
  readonly shadow: Sprite;

  constructor() {
    const island = shapeIsland();
    const { map, sea } = drawIsland(island);
    this.#waters = [new PaletteCycle(map), new PaletteCycle(sea)];
    this.#heights = new Texture(drawHeights(island));
    this.floor = new Mode7({
      width: BASE_WIDTH,
      height: 200,
      map: this.#waters[0],
      outside: { tile: this.#waters[1] },
      heights: { image: this.#heights, scale: SCALE },
      fog: FOG,
      sky: { gradient: SKY_GRADIENT, layers: [{ image: drawClouds(3), lift: -32, parallax: 1 }] },
      camera: { fov: FOV },
    });
    this.flight = new Flight((x, y) => this.floor.heightAt(x, y));
    this.#furnish(island);
    const [image, height] = [new Texture(drawRing()), RING_RADIUS * 2];
    this.#rings = this.flight.rings.map(({ x, y, z }) =>
      this.floor.sprites.add({ image, x, y, z: z - RING_RADIUS, height, frames: RING_FRAMES }),
    );
    this.shadow = this.floor.sprites.add({ image: drawPlaneShadow(), texelSize: 0.42, flat: true, blend: 'multiply' });
    this.restart();
  }

  /** The way toward the sun, in radians. */
  set sun(angle: number) {
    this.floor.heights = { image: this.#heights, scale: SCALE, sun: { angle, strength: 0.5 } };
  }

  restart(): void {
    this.flight.restart();
    this.floor.camera.angle = this.flight.angle;
  }

  /** Brings the scene up to date with a flight that has just moved on by `seconds`. */
  follow(seconds: number): void {
    const { floor, flight } = this;
    this.#clock += seconds;
    for (const water of this.#waters) {
      water.advance(seconds);
      water.render();
    }
    this.#followPlane(seconds);
    this.shadow.x = flight.x;
    this.shadow.y = flight.y;
    this.shadow.angle = flight.angle;
    for (let index = 0; index < this.#rings.length; index++) {
      const ring = this.#rings[index];
      const isNext = index === flight.next;
      ring.visible = index >= flight.next;
      ring.frame = isNext ? Math.floor(this.#clock * 12) % RING_FRAMES : 0;
      ring.flash = isNext ? 'transparent' : '#e8f4ffc0';
      ring.opacity = isNext ? 1 : 0.75;
    }
    const [map, drift] = [this.clouds, this.#clock * 3];
    floor.planes = this.hasClouds
      ? [
          { map, z: CLOUD_HEIGHTS[0], x: drift, texelSize: 3, opacity: 0.85 },
          { map, z: CLOUD_HEIGHTS[1], x: drift, y: 700, texelSize: 7 },
        ]
      : [];
  }

  #followPlane(seconds: number): void {
    const { floor, flight } = this;
    const { camera } = floor;
    camera.angle += (flight.angle - camera.angle) * easing(7, seconds);
    camera.x = flight.x - Math.cos(camera.angle) * TRAIL;
    camera.y = flight.y - Math.sin(camera.angle) * TRAIL;
    camera.height = Math.max(flight.z + LIFT - flight.climb * 4, floor.heightAt(camera.x, camera.y) + 3);
    camera.roll = this.rolls ? flight.bank * ROLL : 0;
    // Hills cannot be drawn with pitch, so the horizon moves to keep the aeroplane in its row.
    const focal = floor.width / 2 / Math.tan(FOV / 2);
    camera.horizon = 0.64 - ((camera.height - flight.z) * focal) / TRAIL / floor.height;
  }

  #furnish(island: Island): void {
    const things = drawThings();
    const textures = new Map(Object.values(things).map((bitmap) => [bitmap, new Texture(bitmap)]));
    const stand = (name: keyof typeof things, x: number, y: number, texelSize = 0.8) => {
      const image = textures.get(things[name]) ?? things[name];
      this.floor.sprites.add({ image, x, y, z: this.floor.heightAt(x, y) - texelSize, texelSize });
    };
    for (const name of ['house', 'lighthouse', 'boat'] as const) {
      for (const [x, y] of PLACES[name]) stand(name, x, y, name === 'lighthouse' ? 1.2 : 0.8);
    }
    for (let seed = 0; seed < 5200; seed++) {
      const [x, y] = [hash(seed, 1) * SIZE, hash(seed, 2) * SIZE];
      const [shore, height] = [island.shore.at(x, y), island.heights.at(x, y)];
      if (shore > 6 && shore < 13 && seed % 2) stand('palm', x, y);
      else if (shore > 22 && woodsAt(x, y) > 0.57 && height + slopeAt(island, x, y) * 0.17 < 0.38)
        stand(height > 0.12 ? 'fir' : 'oak', x, y, 0.6 + hash(seed, 3) * 0.25);
    }
  }
}
