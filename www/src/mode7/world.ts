// The race as a Mode7 scene: the map, the sky, the sprites and the camera that follows the player.
import { type Bitmap, Mode7, PaletteCycle, type Sprite, Texture, type TileGrid, TileMap } from 'retroraster';
import { drawKartShadow } from '../art/kart/effects';
import { drawKarts, KART_CELL, KART_DIRECTIONS } from '../art/kart/karts';
import { byMoonlight, drawStars, NIGHT_GRADIENT } from '../art/kart/night';
import { drawRollingLand } from '../art/kart/relief';
import { drawClouds, drawHills, drawMountains, HAZE, SKY_GRADIENT } from '../art/kart/sky';
import { drawPond, drawSquares, drawTrack, LAWN } from '../art/kart/track';
import { Painter } from '../art/painter';
import { BLOSSOM, drawFir, drawTree } from '../art/trees';
import { clamp, easing, type Point } from '../math';
import { type Course, fromWater, layCircuit, ovalOver, POND } from './circuit';
import { Ghost } from './ghost';
import { Land } from './land';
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
/** Where the horizon lies over level ground, and the least that the camera clears a hill by. */
const [HORIZON, CLEARANCE] = [0.36, 4];
/** Radians of roll at full lock and full speed. */
const LEAN = 0.17;
/** The ghost is the player's kart, washed with pale blue. */
export const GHOST_LOOK = { flash: '#80e8ffa0', opacity: 0.72 };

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
  readonly #shadows: Sprite[];
  readonly #land: Land;
  readonly #wake: Wake;
  readonly #night: Night;
  #karts: Sprite[] = [];
  #ghost: Sprite | undefined;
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
    const shadow = new Texture(drawKartShadow());
    this.#shadows = this.race.karts.map(() =>
      this.floor.sprites.add({ image: shadow, texelSize: 0.45, flat: true, blend: 'multiply', lit: false }),
    );
    this.#wake = new Wake(this.floor.sprites, this.#land, TRAIL / FOCAL);
    this.#night = new Night(this.floor);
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

  /** Races on a visitor's opaque picture or tiles, or with `null` on the built-in circuit. It rolls, or has `heights`. */
  useMap(track: Bitmap | TileGrid | null, heights?: Bitmap): void {
    const source = track ?? this.#track;
    const map = 'tileset' in source ? new TileMap(source) : new Texture(source);
    this.floor.map = map;
    this.#map.free();
    this.#map = map;
    this.#skidMarks = map instanceof Texture && 'data' in source ? new SkidMarks(map, source) : undefined;
    // A tile map cannot be drawn over the lawn beforehand, as a picture is.
    this.floor.planes = map instanceof TileMap ? [{ map: drawSquares(2, 2), z: -0.01, texelSize: LAWN.size }] : [];
    this.#land.reshape(() => heights ?? (track ? drawRollingLand(map) : drawCircuitLand(this.#track)));
    for (const tree of this.#trees) tree.visible = !track;
    this.restart(0, track ? ovalOver(map) : this.#circuit);
    if (!track) this.#paintPond();
    this.#settle();
  }

  restart(countdown: number, course: Course = this.race.course): void {
    this.race = new Race(course, countdown);
    this.#wake.clear();
    this.floor.camera.angle = this.race.player.angle;
  }

  /** Brings the scene up to date with a race that has just moved on by `seconds`. */
  follow(seconds: number): void {
    const { karts } = this.race;
    this.clock += seconds;
    this.#pond.advance(seconds);
    if (this.#map instanceof TileMap) this.#map.time = this.clock;
    if (this.isCircuit) this.#pond.render();
    if (this.isCircuit && this.#pond.changed) this.#layPond();
    this.#followPlayer(seconds);

    for (let index = 0; index < karts.length; index++) {
      const kart = karts[index];
      const sprite = this.#karts[index];
      this.#skidMarks?.leave(kart, seconds);
      sprite.x = kart.x;
      sprite.y = kart.y;
      sprite.angle = kart.angle;
      const isJolted = kart.ground !== 'road' && Math.sin(this.clock * 40) * kart.speed > 3;
      sprite.z = this.#land.at(kart.x, kart.y) + (isJolted ? TRAIL / FOCAL : 0);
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
    if (this.#isNight) this.#night.fall(this.race.course, this.race.karts, this.#land);
  }

  #followGhost(): void {
    const { ghost } = this;
    const sprite = this.#ghost;
    ghost.follow(this.race);
    if (!sprite) return;
    sprite.x = ghost.x;
    sprite.y = ghost.y;
    sprite.z = this.#land.at(ghost.x, ghost.y);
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
