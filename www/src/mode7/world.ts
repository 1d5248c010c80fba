// The race as a Mode7 scene: the map, the sky, the sprites and the camera that follows the player.
import { type Bitmap, Mode7, PaletteCycle, type Sprite, Texture } from 'retroraster';
import { drawKarts, KART_CELL, KART_DIRECTIONS } from '../art/kart/karts';
import { drawClouds, drawHills, drawMountains, HAZE, SKY_GRADIENT } from '../art/kart/sky';
import { drawPond, drawTrack } from '../art/kart/track';
import { BLOSSOM, drawFir, drawTree } from '../art/trees';
import { easing } from '../math';
import { type Course, layCircuit, ovalOver, POND } from './circuit';
import { Race } from './race';
import { SkidMarks } from './skid-marks';

/** The width that the art is drawn for, and the focal length at that width. */
export const [BASE_WIDTH, FOCAL] = [160, 70];
/** The haze that melts the horizon. */
export const TRACK_FOG = { color: HAZE, near: 40, far: 260 };
/** How far the camera trails the kart, unless that would put the kart below the frame. */
const TRAIL = 22;
/** At this height, a trailed kart's texels are exactly the frame's pixels. */
const KART_HEIGHT = (KART_CELL * TRAIL) / FOCAL;

export class World {
  readonly floor: Mode7;
  race: Race;
  /** Seconds of play, which stand still at speed 0. */
  clock = 0;
  readonly #circuit = layCircuit();
  readonly #track = drawTrack(this.#circuit);
  readonly #pond = new PaletteCycle(drawPond());
  readonly #trees: Sprite[];
  #karts: Sprite[] = [];
  #detail = 0;
  #map = new Texture(this.#track);
  #skidMarks = new SkidMarks(this.#map, this.#track);

  constructor() {
    this.floor = new Mode7({ width: BASE_WIDTH, height: 100, map: this.#map });
    this.race = new Race(this.#circuit);
    this.floor.camera.angle = this.race.player.angle;
    const kinds = [drawTree(), drawFir(), drawTree(BLOSSOM)].map((tree) => new Texture(tree));
    this.#trees = this.#circuit.trees.map(({ x, y }, index) => {
      const image = kinds[index % kinds.length];
      return this.floor.sprites.add({ image, x, y, height: image.height * (0.46 + (index % 4) * 0.04) });
    });
    this.#paintPond();
  }

  get isCircuit(): boolean {
    return this.race.course === this.#circuit;
  }

  /** Sets the frame's size. From twice the base width, the karts and the sky are drawn twice as finely. */
  resize(width: number, height: number): void {
    if (width !== this.floor.width || height !== this.floor.height) this.floor.resize(width, height);
    const detail = width > BASE_WIDTH ? 2 : 1;
    if (detail === this.#detail) return;
    this.#detail = detail;
    const layers = [
      { image: drawClouds(detail), lift: 8 * detail, parallax: 0.6 },
      { image: drawMountains(detail), parallax: 0.8 },
      { image: drawHills(detail) },
    ];
    this.floor.sky = { gradient: SKY_GRADIENT, layers };
    for (const kart of this.#karts) kart.remove();
    this.#karts = drawKarts(detail).map((image) =>
      this.floor.sprites.add({ image, x: 0, y: 0, height: KART_HEIGHT, directions: KART_DIRECTIONS }),
    );
  }

  /** Races on a visitor's opaque picture, or with `null` on the built-in circuit. */
  useMap(picture: Bitmap | null): void {
    const map = new Texture(picture ?? this.#track);
    this.floor.map = map;
    this.#map.free();
    this.#map = map;
    this.#skidMarks = new SkidMarks(map, picture ?? this.#track);
    for (const tree of this.#trees) tree.visible = !picture;
    this.restart(0, picture ? ovalOver(picture) : this.#circuit);
    if (!picture) this.#paintPond();
  }

  restart(countdown: number, course: Course = this.race.course): void {
    this.race = new Race(course, countdown);
    this.floor.camera.angle = this.race.player.angle;
  }

  /** Brings the scene up to date with a race that has just moved on by `seconds`. */
  follow(seconds: number): void {
    const { camera, width, height } = this.floor;
    const { player, karts } = this.race;
    this.clock += seconds;
    this.#pond.advance(seconds);
    if (this.isCircuit) this.#pond.render();
    if (this.isCircuit && this.#pond.changed) this.#map.draw(this.#pond, POND.left, POND.top);

    camera.angle += (player.angle - camera.angle) * easing(6, seconds);
    const trail = Math.max(TRAIL, (camera.height * FOCAL * width) / (0.6 * height * BASE_WIDTH));
    const aheadX = Math.cos(camera.angle);
    const aheadY = Math.sin(camera.angle);
    camera.x = player.x - aheadX * trail;
    camera.y = player.y - aheadY * trail;

    for (let index = 0; index < karts.length; index++) {
      const kart = karts[index];
      const sprite = this.#karts[index];
      this.#skidMarks.leave(kart, seconds);
      sprite.x = kart.x;
      sprite.y = kart.y;
      sprite.angle = kart.angle;
      sprite.z = kart.ground !== 'road' && Math.sin(this.clock * 40) * kart.speed > 3 ? TRAIL / FOCAL : 0;
      // A rival on the camera's lens would hide the road.
      sprite.visible = (kart.x - camera.x) * aheadX + (kart.y - camera.y) * aheadY > TRAIL * 0.62;
    }
  }

  #paintPond(): void {
    this.#pond.render();
    this.#map.draw(this.#pond, POND.left, POND.top);
  }
}
