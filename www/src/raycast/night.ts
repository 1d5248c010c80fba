// The keep with its lights on. All that moves here follows from the time alone, so a paused picture is whole.
import type { Light, Raycaster, Sky, Sprite } from 'retroraster';
import { drawHangingLamp, GUARD } from '../art/maze/figures';
import { drawSilhouette } from '../art/maze/glows';
import { drawStars, moonlit, NIGHT_GRADIENT } from '../art/maze/night-sky';
import { distance, type Point } from '../math';
import { Fire } from './fire';
import { GuardLight } from './guard-light';
import { floorAt, type Keep } from './keep';
import { ARMOUR, BARRELS, BRAZIERS, CHEST, CRATES, GEM, KEY, LAMPS, TREES } from './keep-plan';
import type { KeepView } from './keep-view';
import { NightKit } from './night-kit';
import type { Quest } from './quest';

/** Cool, and bright enough that a corridor with no lamp still reads on a dim screen. */
const AMBIENT = 0x606aa0;
const MOONLIGHT = { x: 12.5, y: 5, radius: 10, color: 0x80b0ff, intensity: 0.65 };
const LAMPLIGHT = { radius: 3, color: 0xffa828, intensity: 1.1 };
const TORCHLIGHT = { radius: 2.4, color: 0xff9a30, intensity: 0.55 };
const [FIREFLIES, GLEAM] = [12, 0xffd060];

interface Parts {
  torch: Light;
  fires: Fire[];
  guardLight: GuardLight;
  fireflies: Sprite[];
  key: { light: Light; halo: Sprite };
  treasure: { light: Light; halo: Sprite };
}

export class Night {
  readonly #maze: Raycaster;
  readonly #view: KeepView;
  readonly #kit: NightKit;
  readonly #lamp = drawHangingLamp();
  readonly #day: Raycaster['sky'];
  readonly #sky: Sky;
  #parts: Parts | undefined;
  /** An object, because a fraction that is handed to a function may be boxed, which is garbage. */
  readonly #clock = { time: 0 };

  constructor(maze: Raycaster, view: KeepView, { clouds, mountains }: Keep) {
    this.#maze = maze;
    this.#view = view;
    this.#kit = new NightKit(maze);
    this.#day = maze.sky;
    const layers = [
      { image: drawStars() },
      { image: moonlit(clouds), repeat: 2, lift: 44 },
      { image: moonlit(mountains), repeat: 2, lift: -14 },
    ];
    this.#sky = { gradient: NIGHT_GRADIENT, layers };
  }

  /** Lets night fall, or leaves no trace of it. */
  turn(isOn: boolean): void {
    this.#kit.clear();
    this.#maze.ambient = isOn ? AMBIENT : 0xffffff;
    this.#maze.sky = isOn ? this.#sky : this.#day;
    this.#parts = isOn ? this.#furnish() : undefined;
  }

  /** Call it after the view has posed its sprites. */
  advance(seconds: number, quest: Quest): void {
    if (!this.#parts) return;
    this.#clock.time += seconds;
    const { torch, fires, guardLight, fireflies, key, treasure } = this.#parts;
    const { camera } = this.#maze;
    torch.x = camera.x;
    torch.y = camera.y;
    for (const fire of fires) fire.show(this.#clock, camera);
    guardLight.follow(this.#view.guard, fires);
    for (let index = 0; index < fireflies.length; index++) {
      const fly = fireflies[index];
      const time = this.#clock.time * (1 + Math.sin(index * 5) * 0.3) + index * 9;
      fly.x = 8.8 + (index / FIREFLIES) * 8 + Math.sin(time * 0.5) * 0.5;
      fly.y = 6.8 + Math.sin(index * 2.4) * 0.8 + Math.sin(time * 0.37) * 0.5;
      fly.z = 0.35 + Math.sin(time * 0.8) * 0.22;
      // A speck, however near.
      fly.height = Math.min(0.07, 0.005 + Math.sqrt((fly.x - camera.x) ** 2 + (fly.y - camera.y) ** 2) * 0.018);
      fly.opacity = Math.min(1, Math.max(0, 0.6 + Math.sin(time * 1.3)));
    }
    key.halo.visible = !quest.hasKey;
    key.light.intensity = quest.hasKey ? 0 : 0.8;
    treasure.halo.visible = quest.news === 'won';
    treasure.light.intensity = quest.news === 'won' ? 1.2 : 0.4;
  }

  #furnish(): Parts {
    const [kit, maze] = [this.#kit, this.#maze];
    kit.light(MOONLIGHT);
    for (const place of LAMPS) {
      const { ceiling } = maze.heightsAt(place.x, place.y);
      kit.light({ ...place, ...LAMPLIGHT });
      kit.halo(place, ceiling - 0.2, 0.4, LAMPLIGHT.color, 0.8);
      kit.sprite({ image: this.#lamp, ...place, z: ceiling - 18 / 64, height: 18 / 64, lit: false });
    }
    const shade = (place: Point, height: number) => kit.shadow({ ...place, z: floorAt(maze, place), height });
    for (const place of [...BRAZIERS, ...BARRELS, ...CRATES, ...ARMOUR]) shade(place, 0.44);
    for (const place of [CHEST, ...TREES]) shade(place, 0.8);
    const glow = (place: Point, z: number, size: number, opacity: number) =>
      kit.halo(place, floorAt(maze, place) + z, size, GLEAM, opacity);
    const isPaired = (place: Point) => BRAZIERS.some((other) => other !== place && distance(other, place) < 3);
    kit.light({ ...GEM, radius: 2, color: 0xc060ff });
    return {
      torch: kit.light(TORCHLIGHT),
      fires: BRAZIERS.map((place) => new Fire(kit, { ...place, z: floorAt(maze, place) }, isPaired(place))),
      guardLight: new GuardLight(kit, drawSilhouette(this.#view.nightGuard, GUARD)),
      fireflies: Array.from({ length: FIREFLIES }, () => kit.spark(0xd8ff70, 0.07)),
      key: { light: kit.light({ ...KEY, radius: 1.8, color: GLEAM }), halo: glow(KEY, 0.45, 0.7, 0.4) },
      treasure: {
        light: kit.light({ ...CHEST, radius: 2.5, color: GLEAM }),
        // Behind the chest, as it is seen from the door.
        halo: glow({ x: CHEST.x + 0.05, y: CHEST.y }, 0.45, 0.9, 0.7),
      },
    };
  }
}
