// What stands and hangs in the keep, and never moves.
import {
  type Bitmap,
  type DecalOptions,
  PaletteCycle,
  type Raycaster,
  type Sprite,
  type SpriteOptions,
} from 'retroraster';
import { drawBarrel, drawBrazier, drawCoals } from '../art/maze/figures';
import { drawArmour, drawBones, drawCrates, THING_TEXEL } from '../art/maze/things';
import { drawBanner, drawWindow } from '../art/maze/walls';
import { BLOSSOM, drawTree } from '../art/trees';
import type { Point } from '../math';
import { floorAt, ONTO_SHADOW } from './keep';
import { ARMOUR, BANNERS, BARRELS, BONES, BRAZIERS, CRATES, TREES, WINDOWS } from './keep-plan';

export class Furniture {
  /** The braziers by day, whose flames are a palette cycle that someone must advance. */
  readonly flames = new PaletteCycle(drawBrazier());
  /** What hangs on the walls. */
  decals: DecalOptions[] = [];
  readonly #maze: Raycaster;
  readonly #sprites: Sprite[] = [];
  readonly #coals = drawCoals();
  readonly #banner = drawBanner().bitmap();
  readonly #window = drawWindow().bitmap();
  readonly #trees = [drawTree(BLOSSOM), drawTree()];
  readonly #things: [Bitmap, Point[]][] = [
    [drawBarrel(), BARRELS],
    [drawCrates(), CRATES],
    [drawArmour(), ARMOUR],
    [drawBones(), BONES],
  ];

  constructor(maze: Raycaster) {
    this.#maze = maze;
    this.flames.render();
  }

  /** Call it after the keep has been made the maze's level, which takes the decals away. */
  place(isNight: boolean, hasHeights: boolean): void {
    this.clear();
    // The tint keeps the stand from burning out to white in its own light.
    const brazier = isNight ? { image: this.#coals, tint: 0x8890b8 } : { image: this.flames };
    for (const place of BRAZIERS) this.#stand(place, brazier);
    for (const [image, places] of this.#things) for (const place of places) this.#stand(place, { image });
    for (const [index, place] of TREES.entries())
      this.#stand(place, { image: this.#trees[index], height: 1.5, texelSize: null });
    const [z, height] = hasHeights ? [1.6, 1.3] : [0.55, 0.75];
    const window = { image: this.#window, height: 0.95, keep: true, lit: false };
    this.decals = [
      ...BANNERS.map((wall) => ({ image: this.#banner, at: { ...wall, u: 0.5, z }, height, keep: true })),
      ...(hasHeights ? WINDOWS : []).map((wall) => ({ ...window, at: { ...wall, u: 0.5, z: 1.85 } })),
    ];
    for (const decal of this.decals) this.#maze.decals.add(decal);
  }

  clear(): void {
    for (const sprite of this.#sprites.splice(0)) sprite.remove();
  }

  #stand(place: Point, options: SpriteOptions): void {
    const z = floorAt(this.#maze, place) + ONTO_SHADOW;
    this.#sprites.push(this.#maze.sprites.add({ ...place, z, texelSize: THING_TEXEL, ...options }));
  }
}
