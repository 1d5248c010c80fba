// Draws a round on a Stage, in virtual pixels. Things sort by the row that they stand in.
import type { Stage } from 'retroraster';
import { type Animal, cats, duckling } from '../art/arena/animals';
import { card, icon, shadow, TILE } from '../art/arena/garden';
import { bubbles, splash, trap } from '../art/arena/water';
import { hudPhrase } from '../hud';
import type { Actor } from './actor';
import { Backdrop } from './backdrop';
import { Blocks } from './blocks';
import { Brush, OVERLAY } from './brush';
import { type Game, TRAPPED_SECONDS } from './game';
import { COLUMNS, columnOf, ROWS, rowOf, type Tile } from './grid';
import { type Lawn, WATER_SECONDS } from './lawn';
import { Scoreboard } from './scoreboard';

/** The size that the game draws in, whatever the frame's. */
export const VIRTUAL = { width: COLUMNS * TILE, height: ROWS * TILE };

/** The order of what lies on the grass. */
const FLAT = 1;
const POP_SECONDS = 0.5;
const VIEWS = { down: 'front', up: 'back', left: 'side', right: 'side' } as const;
const YOU = hudPhrase('YOU', '나');
const WALK = [1, 0, 2, 0];

const left = (tile: Tile) => columnOf(tile) * TILE;
const top = (tile: Tile) => rowOf(tile) * TILE;
const blinks = (time: number) => Math.floor(time * 10) % 2 === 0;

export class ArenaView {
  readonly #art = {
    shadow: shadow(),
    card: card(),
    icons: { bubble: icon('bubble'), reach: icon('reach'), speed: icon('speed'), needle: icon('needle') },
    bubbles: bubbles(),
    trap: trap(),
    centre: splash('centre', false),
    arm: [splash('arm', false), splash('arm', true)],
    tip: [splash('tip', false), splash('tip', true)],
    duckling: duckling(),
    cats: cats(),
  };
  readonly #backdrop = new Backdrop();
  readonly #blocks = new Blocks(this.#backdrop.hedges);
  readonly #brush: Brush;
  readonly #scoreboard: Scoreboard;

  constructor(readonly stage: Stage) {
    this.#brush = new Brush(stage);
    this.#scoreboard = new Scoreboard(
      this.#brush,
      this.#art.cats.map(({ front }) => front[0]),
    );
  }

  /** All but the player. */
  drawGarden(game: Game): void {
    const { lawn, enemies } = game;
    this.stage.draw(this.#backdrop.of(lawn.ground));
    this.#blocks.draw(this.#brush, lawn);
    for (let tile = COLUMNS; tile < lawn.ground.length; tile++)
      if (lawn.ground[tile] === 'grass') this.#gift(lawn, tile);
    this.#water(lawn);
    for (let index = 0; index < enemies.length; index++) this.#actor(enemies[index], this.#art.cats[index], game);
    this.#scoreboard.draw(game);
  }

  /** `watched` is the cat whose tree the page shows. */
  draw(game: Game, watched?: Actor): void {
    const { lawn, player } = game;
    this.drawGarden(game);
    this.#actor(player, this.#art.duckling, game);
    if (watched?.state === 'free' && !game.outcome) {
      this.#brush.text('↓', watched.x * TILE + TILE / 2, watched.y * TILE - 12 + Math.sin(lawn.time * 6), '#ffffff');
    }
    this.#hint(game);
  }

  #gift(lawn: Lawn, tile: Tile): void {
    const gift = lawn.gifts.get(tile);
    if (!gift) return;
    const y = top(tile) + 1.4 * Math.sin(lawn.time * 4 + tile);
    this.#brush.image(this.#art.shadow, left(tile) + 2, top(tile) + 12);
    this.#brush.image(this.#art.card, left(tile) + 1, y - 1, FLAT);
    this.#brush.image(this.#art.icons[gift], left(tile) + 2, y, FLAT);
  }

  #water(lawn: Lawn): void {
    const art = this.#art;
    for (const { tile, burstsAt } of lawn.bubbles) {
      const fuse = burstsAt - lawn.time;
      const image = art.bubbles[Math.floor(fuse * (fuse < 0.8 ? 18 : 6)) & 3];
      this.#brush.image(art.shadow, left(tile) + 2, top(tile) + 12);
      this.#brush.image(image, left(tile) + (TILE - image.width) / 2, top(tile) + 15 - image.height, rowOf(tile));
    }
    for (const { tile, direction, isTip, at } of lawn.water) {
      const isUpright = direction === 'up' || direction === 'down';
      const frames = direction ? (isTip ? art.tip : art.arm)[Number(isUpright)] : art.centre;
      const image = frames[Math.min(3, Math.floor((4 * (lawn.time - at)) / WATER_SECONDS))];
      const order = direction ? FLAT : FLAT + 0.5;
      this.#brush.image(image, left(tile), top(tile), order, 1, direction === 'left', direction === 'up');
    }
  }

  #actor(actor: Actor, animal: Animal, { lawn, outcome }: Game): void {
    const brush = this.#brush;
    const x = actor.x * TILE;
    const y = actor.y * TILE;
    const age = lawn.time - actor.since;
    const order = actor.y + 0.5;
    if (actor.state === 'out') {
      if (age < POP_SECONDS) this.#pop(x + TILE / 2, y + 4, age / POP_SECONDS);
      return;
    }
    brush.image(this.#art.shadow, x + 2, y + 13);
    if (actor.state === 'trapped') {
      const float = y - 5 + 1.5 * Math.sin(age * 5);
      brush.image(animal.shocked, x, float, order + 1);
      brush.image(this.#art.trap, x - 4, float - 3, order + 1, age > TRAPPED_SECONDS - 1 && blinks(age) ? 0.5 : 1);
    } else if (outcome) {
      brush.image(animal.front[0], x, y - 2 - 4 * Math.abs(Math.sin(lawn.time * 7)), order);
    } else {
      const frame = actor.isGliding ? WALK[Math.floor(actor.progress * WALK.length)] : 0;
      brush.image(animal[VIEWS[actor.facing]][frame], x, y - (frame ? 3 : 2), order, 1, actor.facing === 'left');
    }
  }

  /** Drops fly out from a bubble that has popped. `progress` runs from 0 to 1. */
  #pop(x: number, y: number, progress: number): void {
    for (let drop = 0; drop < 10; drop++) {
      const [dx, dy] = [Math.cos((drop * Math.PI) / 5), Math.sin((drop * Math.PI) / 5)];
      const [inner, outer] = [6 + 14 * progress, 12 + 8 * progress];
      this.stage.line(x + dx * inner, y + dy * inner, x + dx * outer, y + dy * outer, '#ffffff', OVERLAY);
      this.stage.fillRect(x + dx * outer - 1, y + dy * outer - 1, 2, 2, '#3fa9f5', OVERLAY);
    }
  }

  #hint({ player, needles, lawn }: Game): void {
    const x = player.x * TILE;
    const y = player.y * TILE;
    if (player.state === 'trapped' && needles > 0) {
      this.#brush.image(this.#art.icons.needle, x + 15 - 3 * Math.abs(Math.sin(lawn.time * 8)), y - 14, OVERLAY);
    } else if (player.state === 'free' && lawn.time < 3) {
      this.#brush.text(YOU, x + TILE / 2, y - 12, '#ffd83d');
    }
  }
}
