// The race as a Mode7 scene: the map, the sky, the sprites and the camera that follows the player.
import { type Bitmap, Mode7, PaletteCycle, type Sprite, Texture, type TileGrid, TileMap } from 'retroraster';
import { byMoonlight, drawStars, NIGHT_GRADIENT } from '../art/kart/night';
import { drawRollingLand } from '../art/kart/relief';
import { drawClouds, drawHills, drawMountains, HAZE, SKY_GRADIENT } from '../art/kart/sky';
import { drawPond, drawSquares, drawTrack, LAWN } from '../art/kart/track';
import { Painter } from '../art/painter';
import { BLOSSOM, drawFir, drawTree } from '../art/trees';
import { clamp, easing } from '../math';
import { type Course, fromWater, layCircuit, POND } from './circuit';
import { Ghost } from './ghost';
import { KartSprites } from './kart-sprites';
import { Land } from './land';
import { BASE_WIDTH, FOCAL, KART_TEXEL, TRAIL } from './measures';
import { NIGHT_FOG, Night } from './night';
import { Race } from './race';
import { SkidMarks } from './skid-marks';
import { Trackside } from './trackside';
import { Wake } from './wake';

/** The haze that melts the lawn into the farthest meadows. */
export const TRACK_FOG = { color: HAZE, near: 60, far: 480 };
/** Where the horizon lies over level ground, and the least that the camera clears a hill by. */
const [HORIZON, CLEARANCE] = [0.36, 4];
/** Radians of roll at full lock and full speed. */
const LEAN = 0.17;

/** What a visitor races on. */
export interface Track {
  map: Bitmap | TileGrid;
  course: Course;
  heights?: Bitmap;
}

/** The land sinks to the pond's shore, so that its water is level. */
function drawCircuitLand(track: Bitmap): Bitmap {
  return drawRollingLand(track, (x, y) => {
    const rise = clamp((fromWater(x, y) - 2) / 18, 0, 1);
    return rise * rise * (3 - 2 * rise);
  });
}

export class World {
  readonly floor: Mode7;
  race: Race;
  /** Seconds of play, which stand still at speed 0. */
  clock = 0;
  /** The camera's height above the ground under the player. */
  eyeHeight = 16;
  /** Whether the camera rolls into bends. */
  leans = false;
  readonly ghost = new Ghost();
  readonly #circuit = layCircuit();
  readonly #track = drawTrack(this.#circuit);
  readonly #pond = new PaletteCycle(drawPond());
  readonly #trees: Sprite[];
  readonly sprites: KartSprites;
  readonly night: Night;
  readonly trackside: Trackside;
  readonly #land: Land;
  readonly wake: Wake;
  /** The visitor's track, or none on the built-in circuit. */
  track: Track | undefined;
  #isNight = false;
  #detail = 0;
  #map: Texture | TileMap;
  #skidMarks: SkidMarks | undefined;

  constructor() {
    this.#map = new Texture(this.#track);
    this.#skidMarks = new SkidMarks(this.#map, this.#track);
    this.floor = new Mode7({ width: BASE_WIDTH, height: 100, map: this.#map });
    this.#land = new Land(this.floor, () => drawCircuitLand(this.#track));
    this.race = new Race(this.#circuit);
    this.floor.camera.angle = this.race.player.angle;
    const kinds = [drawTree(), drawFir(), drawTree(BLOSSOM)].map((tree) => new Texture(tree));
    this.#trees = this.#circuit.trees.map(({ x, y }, index) => {
      const image = kinds[index % kinds.length];
      return this.floor.sprites.add({ image, x, y, height: image.height * (0.46 + (index % 4) * 0.04) });
    });
    this.trackside = new Trackside(this.floor, this.#land);
    this.sprites = new KartSprites(this.floor, this.#land, this.race.karts);
    this.wake = new Wake(this.floor.sprites, this.#land, KART_TEXEL);
    this.night = new Night(this.floor);
    this.#settle();
    this.#paintPond();
  }

  /** The height of the highest ground. At 0 the land is flat. */
  get hills(): number {
    return this.#land.scale;
  }

  set hills(scale: number) {
    this.#land.scale = scale;
    this.#settle();
  }

  get isNight(): boolean {
    return this.#isNight;
  }

  set isNight(isNight: boolean) {
    if (isNight === this.#isNight) return;
    this.#isNight = isNight;
    if (isNight) this.#settle();
    else this.night.lift();
    this.showFog(this.floor.fog !== null);
    if (this.#detail) this.#paintSky();
  }

  showFog(isOn: boolean): void {
    const fog = this.#isNight ? NIGHT_FOG : TRACK_FOG;
    this.floor.fog = isOn ? fog : null;
  }

  /** The course that came with the map. */
  get ownCourse(): Course {
    return this.track?.course ?? this.#circuit;
  }

  /** Sets the frame's size. From twice the base width, the sky is drawn twice as finely. */
  resize(width: number, height: number): void {
    if (width !== this.floor.width || height !== this.floor.height) this.floor.resize(width, height);
    const detail = width > BASE_WIDTH ? 2 : 1;
    if (detail === this.#detail) return;
    this.#detail = detail;
    this.#paintSky();
  }

  /** Races on a visitor's opaque picture or tiles, or with none on the built-in circuit. It rolls, unless it has heights. */
  useTrack(track?: Track, course = track?.course ?? this.#circuit): void {
    const source = track?.map ?? this.#track;
    const map = 'tileset' in source ? new TileMap(source) : new Texture(source);
    this.floor.map = map;
    this.#map.free();
    this.#map = map;
    this.track = track;
    this.#skidMarks = map instanceof Texture && 'data' in source ? new SkidMarks(map, source) : undefined;
    // A tile map cannot be drawn over the lawn beforehand, as a picture is.
    this.floor.planes = map instanceof TileMap ? [{ map: drawSquares(2, 2), z: -0.01, texelSize: LAWN.size }] : [];
    this.#land.reshape(() => track?.heights ?? (track ? drawRollingLand(map) : drawCircuitLand(this.#track)));
    if (!track) this.#paintPond();
    this.useCourse(course);
  }

  /** Starts a new race along another line. */
  useCourse(course: Course): void {
    for (const tree of this.#trees) tree.visible = course.trees.length > 0;
    this.restart(0, course);
    this.#settle();
  }

  restart(countdown: number, course: Course = this.race.course): void {
    this.race = new Race(course, countdown);
    this.wake.clear();
    this.floor.camera.angle = this.race.player.angle;
  }

  /** Brings the scene up to date with a race that has just moved on by `seconds`. */
  follow(seconds: number): void {
    const { karts } = this.race;
    this.clock += seconds;
    this.#pond.advance(seconds);
    if (this.#map instanceof TileMap) this.#map.time = this.clock;
    if (!this.track) this.#pond.render();
    if (!this.track && this.#pond.changed) this.#layPond();
    this.#followPlayer(seconds);
    for (let index = 0; index < karts.length; index++) this.#skidMarks?.leave(karts[index], seconds);
    this.ghost.follow(this.race);
    this.sprites.follow(this.race, this.ghost, this.clock);
    this.trackside.follow(this.race, this.clock);
    this.wake.follow(karts, seconds);
    this.night.follow(karts);
  }

  #followPlayer(seconds: number): void {
    const { camera, width, height } = this.floor;
    const { player } = this.race;
    const rowsToAUnit = (FOCAL * width) / (height * BASE_WIDTH);
    const trail = Math.max(TRAIL, (this.eyeHeight * rowsToAUnit) / 0.6);
    camera.angle += (player.angle - camera.angle) * easing(6, seconds);
    camera.x = player.x - Math.cos(camera.angle) * trail;
    camera.y = player.y - Math.sin(camera.angle) * trail;
    // On the way down a hill the camera keeps clear of it, and looks down so that the kart stays in its row.
    const usual = this.#land.at(player.x, player.y) + this.eyeHeight;
    camera.height = Math.max(usual, this.hills > 0 ? this.#land.at(camera.x, camera.y) + CLEARANCE : 0);
    camera.horizon = HORIZON - ((camera.height - usual) / trail) * rowsToAUnit;
    const roll = camera.roll ?? 0;
    const lean = LEAN * player.steer * clamp(player.speed / 58, 0, 1);
    camera.roll = this.leans ? roll + (lean - roll) * easing(5, seconds) : 0;
  }

  /** Stands what does not move on the ground as it now is. */
  #settle(): void {
    for (const tree of this.#trees) tree.z = this.#land.at(tree.x, tree.y);
    this.trackside.lay(this.race);
    if (this.#isNight) this.night.fall(this.race.course, this.race.karts, this.#land);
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
      // Hills end at the fog's far, and this carries the fog on from there to the horizon.
      { image: new Painter(1, 1).fill((isNight ? NIGHT_FOG : TRACK_FOG).color).bitmap(), lift: -1 },
    ];
    this.floor.sky = { gradient: isNight ? NIGHT_GRADIENT : SKY_GRADIENT, layers };
  }

  #paintPond(): void {
    this.#pond.render();
    this.#layPond();
  }

  #layPond(): void {
    if (this.#map instanceof Texture) this.#map.draw(this.#pond, POND.left, POND.top);
  }
}
