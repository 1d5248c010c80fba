// What the player throws from the torch. Each flies in an arc, and leaves soot where it lands.
import { type Hit, type Light, type Raycaster, type Sprite, Texture } from 'retroraster';
import { drawHalo, drawScorch, drawSpark } from '../art/maze/glows';
import { INK } from '../art/ramp';
import type { Point } from '../math';

const [IN_FLIGHT, FLOOR_MARKS, WALL_MARKS] = [3, 24, 48];
/** Cells a second, and cells a second in each second. */
const [SPEED, GRAVITY] = [8, 3];
const [SECONDS_TO_THROW, SECONDS_TO_BURST, LONGEST_FLIGHT] = [0.35, 0.25, 4];
const SOOT = { blend: 'multiply', tint: INK, opacity: 0.9, lit: false, height: 0.34 } as const;

interface Ember {
  /** Where it is and where it is going, as `cast` takes it. */
  ray: { x: number; y: number; height: number; angle: number; pitch: number; maxDistance: number };
  rise: number;
  /** Seconds left of its flight, and then of its burst. */
  flight: number;
  burst: number;
  core: Sprite;
  glow: Sprite;
  light: Light | undefined;
}

export class Embers {
  /** What is left of the last throw, from 1 to 0. */
  swing = 0;
  readonly #maze: Raycaster;
  readonly #soot = new Texture(drawScorch());
  readonly #embers: Ember[];
  readonly #marks: Sprite[] = [];
  #thrown = 0;
  #hasLights = false;

  constructor(maze: Raycaster) {
    this.#maze = maze;
    maze.decals.limit = WALL_MARKS;
    const shining = { blend: 'add', lit: false, solid: false, visible: false } as const;
    const [halo, spark] = [drawHalo(), drawSpark()];
    this.#embers = Array.from({ length: IN_FLIGHT }, () => ({
      ray: { x: 0, y: 0, height: 0, angle: 0, pitch: 0, maxDistance: 0 },
      rise: 0,
      flight: 0,
      burst: 0,
      glow: maze.sprites.add({ image: halo, ...shining, tint: 0xff7a20 }),
      core: maze.sprites.add({ image: spark, ...shining, tint: 0xffeaa0, height: 0.1 }),
      light: undefined,
    }));
  }

  /** Puts every ember out, and cleans the floors. A new level has clean walls. */
  reset(hasLights: boolean): void {
    this.#hasLights = hasLights;
    for (const ember of this.#embers) this.#putOut(ember);
    for (const mark of this.#marks.splice(0)) mark.remove();
  }

  /** Throws one at the middle of the picture, unless the arm is still busy. */
  throw(): void {
    if (this.swing > 0) return;
    const { camera, width, height } = this.#maze;
    const ember = this.#embers[this.#thrown++ % IN_FLIGHT];
    const slope = ((camera.horizon - 0.5) * height * 2 * Math.tan(camera.fov / 2)) / width;
    this.swing = 1;
    this.#putOut(ember);
    Object.assign(ember.ray, { x: camera.x, y: camera.y, height: camera.height - 0.08, angle: camera.angle });
    Object.assign(ember, { rise: SPEED * (slope + 0.1), flight: LONGEST_FLIGHT });
    if (this.#hasLights) ember.light = this.#maze.lights.add({ x: camera.x, y: camera.y, radius: 2, color: 0xff8020 });
  }

  /** `onHit` hears of each sprite that is hit. */
  advance(seconds: number, onHit: (sprite: Sprite) => void): void {
    this.swing = Math.max(0, this.swing - seconds / SECONDS_TO_THROW);
    for (const ember of this.#embers) {
      if (ember.flight > 0) this.#fly(ember, seconds, onHit);
      else if (ember.burst > 0) ember.burst -= seconds;
      if (ember.flight > 0 || ember.burst > 0) this.#show(ember);
      else this.#putOut(ember);
    }
  }

  #fly(ember: Ember, seconds: number, onHit: (sprite: Sprite) => void): void {
    const { ray } = ember;
    ember.flight -= seconds;
    ember.rise -= GRAVITY * seconds;
    ray.pitch = Math.atan2(ember.rise, SPEED);
    // A cast passes sprites that are very near its start, so this one looks further than the ember goes.
    const step = (SPEED * seconds) / Math.cos(ray.pitch);
    ray.maxDistance = step + 0.15;
    const hit = this.#maze.cast(ray);
    const flown = hit ? Math.max(0, hit.distance - 0.15) : step;
    ray.x += Math.cos(ray.angle) * Math.cos(ray.pitch) * flown;
    ray.y += Math.sin(ray.angle) * Math.cos(ray.pitch) * flown;
    ray.height += Math.sin(ray.pitch) * flown;
    if (!hit) return;
    Object.assign(ember, { flight: 0, burst: SECONDS_TO_BURST });
    if (hit.sprite) onHit(hit.sprite);
    else this.#mark(hit);
  }

  /** Soot would hang between bars, float on water, and stay in the air when the lift has gone. */
  #mark(hit: Hit): void {
    const character = this.#maze.cellAt(hit.cell.x, hit.cell.y);
    if ('~Ww'.includes(character) || ('PF'.includes(character) && !isOnEdge(hit))) return;
    if (hit.kind === 'wall') this.#maze.decals.add({ image: this.#soot, at: hit, ...SOOT });
    else if (character !== 'U') {
      if (this.#marks.length === FLOOR_MARKS) this.#marks.shift()?.remove();
      const { x, y, z } = hit;
      this.#marks.push(this.#maze.sprites.add({ image: this.#soot, x, y, z, angle: x * 40, flat: true, ...SOOT }));
    }
  }

  #show({ ray, flight, burst, core, glow, light }: Ember): void {
    const left = flight > 0 ? 1 : burst / SECONDS_TO_BURST;
    glow.height = flight > 0 ? 0.4 : 1.1 - left * 0.5;
    glow.opacity = left;
    core.visible = flight > 0;
    glow.visible = true;
    core.x = glow.x = ray.x;
    core.y = glow.y = ray.y;
    core.z = ray.height - core.height / 2;
    glow.z = ray.height - glow.height / 2;
    if (light) Object.assign(light, { x: ray.x, y: ray.y, intensity: 1.3 * left });
  }

  #putOut(ember: Ember): void {
    ember.flight = ember.burst = 0;
    ember.core.visible = ember.glow.visible = false;
    ember.light?.remove();
    ember.light = undefined;
  }
}

/** Whether a hit lies on a cell's own side, and not on the pane across its middle. */
const isOnEdge = ({ x, y }: Point): boolean =>
  Math.min(Math.abs(x - Math.round(x)), Math.abs(y - Math.round(y))) < 1e-6;
