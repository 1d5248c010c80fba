// The keep with all that is in it, as one place.
import type { DecalOptions, Level, Raycaster, Sprite } from 'retroraster';
import { HUD_COLORS, type Hud } from '../hud';
import { Embers } from './embers';
import { Furniture } from './furniture';
import { type Keep, lightKeep } from './keep';
import { KeepHud } from './keep-hud';
import { KeepView } from './keep-view';
import { Night } from './night';
import type { Place, Wanted } from './place';
import { Quest } from './quest';
import { untextured } from './surfaces';
import type { Walker } from './walker';

/** The steps of light in the old look. */
const BANDS = 4;

export class KeepPlace implements Place {
  readonly level: Level;
  readonly embers: Embers;
  quest: Quest;
  readonly #maze: Raycaster;
  readonly #walker: Walker;
  readonly #keep: Keep;
  readonly #view: KeepView;
  readonly #furniture: Furniture;
  readonly #night: Night;
  readonly #hud = new KeepHud();
  readonly #pose = { walked: 0, swing: 0 };
  #hasHeights = true;

  constructor(maze: Raycaster, walker: Walker, keep: Keep) {
    this.level = keep.level;
    this.#maze = maze;
    this.#walker = walker;
    this.#keep = keep;
    this.#view = new KeepView(maze);
    this.#furniture = new Furniture(maze);
    this.#night = new Night(maze, this.#view, keep);
    this.embers = new Embers(maze);
    this.quest = new Quest(maze, walker);
  }

  get decals(): DecalOptions[] {
    return this.#furniture.decals;
  }

  dress({ textures, lights, bands, heights }: Wanted): void {
    const level = heights ? this.#keep.level : this.#keep.flatLevel;
    this.#maze.level = textures ? level : untextured(level);
    this.#hasHeights = heights;
    this.quest.machines.show(heights);
    if (!lights) lightKeep(this.#maze, this.#keep.level);
    this.#furniture.place(lights, heights);
    this.#view.dress(lights);
    this.#night.turn(lights);
    this.embers.reset(lights);
    this.#maze.lightBands = bands ? BANDS : 0;
  }

  begin(): void {
    this.quest = new Quest(this.#maze, this.#walker);
  }

  leave(): void {
    this.#furniture.clear();
    this.#night.turn(false);
    this.embers.reset(false);
    this.#view.show(undefined);
    this.#maze.lightBands = 0;
  }

  advance(seconds: number): void {
    const { quest } = this;
    quest.advance(seconds);
    quest.machines.show(this.#hasHeights);
    for (const cycle of this.#keep.cycles) {
      cycle.advance(seconds);
      cycle.render();
    }
    this.#furniture.flames.advance(seconds);
    this.#furniture.flames.render();
    this.#view.show(quest);
    this.embers.advance(seconds, this.#onHit);
    this.#night.advance(seconds, quest);
  }

  drawHud(hud: Hud, seconds: number): void {
    this.#pose.walked = this.#walker.walked;
    this.#pose.swing = this.embers.swing;
    this.#hud.draw(hud, this.quest, this.#pose, seconds);
  }

  dotOf(sprite: Sprite): number | undefined {
    if (sprite === this.#view.guard) return HUD_COLORS.alarm;
    return sprite.visible && this.#view.prizes.includes(sprite) ? HUD_COLORS.gold : undefined;
  }

  readonly #onHit = (sprite: Sprite): void => {
    if (sprite === this.#view.guard) this.quest.daze();
  };
}
