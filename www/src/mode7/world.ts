// The race as a Mode7 scene: the map, the sky, the sprites and the camera that follows the player.
import { type Bitmap, Mode7, PaletteCycle, type Sprite, Texture } from 'retroraster';
import { drawKartShadow } from '../art/kart/effects';
import { drawKarts, KART_CELL, KART_DIRECTIONS } from '../art/kart/karts';
import { byMoonlight, drawStars, NIGHT_GRADIENT } from '../art/kart/night';
import { drawClouds, drawHills, drawMountains, HAZE, SKY_GRADIENT } from '../art/kart/sky';
import { drawPond, drawTrack } from '../art/kart/track';
import { BLOSSOM, drawFir, drawTree } from '../art/trees';
import { easing, type Point } from '../math';
import { type Course, layCircuit, ovalOver, POND } from './circuit';
import { Ghost } from './ghost';
import { NIGHT_FOG, Night } from './night';
import { Race } from './race';
import { SkidMarks } from './skid-marks';
import { Wake } from './wake';

/** The width that the art is drawn for, and the focal length at that width. */
export const [BASE_WIDTH, FOCAL] = [160, 70];
/** The haze that melts the horizon. */
export const TRACK_FOG = { color: HAZE, near: 40, far: 260 };
/** How far the camera trails the kart, unless that would put the kart below the frame. */
const TRAIL = 22;
/** At this height, a trailed kart's texels are exactly the frame's pixels. */
const KART_HEIGHT = (KART_CELL * TRAIL) / FOCAL;
/** A kart's picture stands on its back wheels, so its shadow lies this far ahead. */
const SHADOW_AHEAD = 3;
/** The ghost is the player's kart, washed with pale blue. */
export const GHOST_LOOK = { flash: '#80e8ffa0', opacity: 0.72 };

export class World {
  readonly floor: Mode7;
  race: Race;
  /** Seconds of play, which stand still at speed 0. */
  clock = 0;
  readonly ghost = new Ghost();
  readonly #circuit = layCircuit();
  readonly #track = drawTrack(this.#circuit);
  readonly #pond = new PaletteCycle(drawPond());
  readonly #trees: Sprite[];
  readonly #shadows: Sprite[];
  readonly #wake: Wake;
  readonly #night: Night;
  #karts: Sprite[] = [];
  #ghost: Sprite | undefined;
  #isNight = false;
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
    const shadow = new Texture(drawKartShadow());
    this.#shadows = this.race.karts.map(() =>
      this.floor.sprites.add({ image: shadow, texelSize: 0.45, flat: true, blend: 'multiply', lit: false }),
    );
    this.#wake = new Wake(this.floor.sprites, TRAIL / FOCAL);
    this.#night = new Night(this.floor);
    this.#paintPond();
  }

  get isNight(): boolean {
    return this.#isNight;
  }

  set isNight(isNight: boolean) {
    if (isNight === this.#isNight) return;
    this.#isNight = isNight;
    if (isNight) this.#night.fall(this.race.course, this.race.karts);
    else this.#night.lift();
    this.showFog(this.floor.fog !== null);
    if (this.#detail) this.#paintSky();
  }

  showFog(isOn: boolean): void {
    const fog = this.#isNight ? NIGHT_FOG : TRACK_FOG;
    this.floor.fog = isOn ? fog : null;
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
    this.#paintSky();
    for (const kart of this.#karts) kart.remove();
    this.#karts = drawKarts(detail).map((image) =>
      this.floor.sprites.add({ image, x: 0, y: 0, height: KART_HEIGHT, directions: KART_DIRECTIONS }),
    );
    this.#ghost?.remove();
    this.#ghost = this.floor.sprites.add({ ...this.#karts[0], ...GHOST_LOOK, blend: 'alpha', lit: false });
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
    if (this.#isNight) this.#night.fall(this.race.course, this.race.karts);
  }

  restart(countdown: number, course: Course = this.race.course): void {
    this.race = new Race(course, countdown);
    this.#wake.clear();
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
    camera.x = player.x - Math.cos(camera.angle) * trail;
    camera.y = player.y - Math.sin(camera.angle) * trail;

    for (let index = 0; index < karts.length; index++) {
      const kart = karts[index];
      const sprite = this.#karts[index];
      this.#skidMarks.leave(kart, seconds);
      sprite.x = kart.x;
      sprite.y = kart.y;
      sprite.angle = kart.angle;
      sprite.z = kart.ground !== 'road' && Math.sin(this.clock * 40) * kart.speed > 3 ? TRAIL / FOCAL : 0;
      sprite.visible = this.#isClearOfLens(kart);
      const shadow = this.#shadows[index];
      shadow.x = kart.x + Math.cos(kart.angle) * SHADOW_AHEAD;
      shadow.y = kart.y + Math.sin(kart.angle) * SHADOW_AHEAD;
      shadow.angle = kart.angle;
      shadow.visible = sprite.visible;
    }
    this.#wake.follow(karts, seconds);
    this.#night.follow(karts);
    this.#followGhost();
  }

  #followGhost(): void {
    const { ghost } = this;
    const sprite = this.#ghost;
    ghost.follow(this.race);
    if (!sprite) return;
    sprite.x = ghost.x;
    sprite.y = ghost.y;
    sprite.z = 0;
    sprite.angle = ghost.angle;
    sprite.visible = ghost.isDriving && this.#isClearOfLens(ghost);
    // It thins where it would veil the player.
    const apart = Math.abs(ghost.x - this.race.player.x) + Math.abs(ghost.y - this.race.player.y);
    sprite.opacity = GHOST_LOOK.opacity * Math.min(1, 0.25 + apart / 12);
  }

  /** A rival on the camera's lens would hide the road. */
  #isClearOfLens({ x, y }: Point): boolean {
    const { camera } = this.floor;
    return (x - camera.x) * Math.cos(camera.angle) + (y - camera.y) * Math.sin(camera.angle) > TRAIL * 0.62;
  }

  #paintSky(): void {
    const detail = this.#detail;
    const isNight = this.#isNight;
    const lit = (image: Bitmap) => (isNight ? byMoonlight(image) : image);
    const layers = [
      isNight
        ? { image: drawStars(detail), parallax: 0.6 }
        : { image: drawClouds(detail), lift: 8 * detail, parallax: 0.6 },
      { image: lit(drawMountains(detail)), parallax: 0.8 },
      { image: lit(drawHills(detail)) },
    ];
    this.floor.sky = { gradient: isNight ? NIGHT_GRADIENT : SKY_GRADIENT, layers };
  }

  #paintPond(): void {
    this.#pond.render();
    this.#map.draw(this.#pond, POND.left, POND.top);
  }
}
