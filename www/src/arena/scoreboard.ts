// The bar along the arena's top, and the banner that ends a round.
import type { Bitmap } from 'retroraster';
import { icon, TILE } from '../art/arena/garden';
import { INK } from '../art/arena/pixels';
import { hudPhrase, Stopwatch } from '../hud';
import { type Brush, OVERLAY } from './brush';
import type { Game } from './game';
import { COLUMNS, ROWS } from './grid';

const [WIDTH, HEIGHT] = [COLUMNS * TILE, ROWS * TILE];
const COUNTS = Array.from({ length: 10 }, (_, count) => `×${count}`);
const BANNER = { height: 60, color: `${INK}d8`, delay: 0.5 };
const [WON, LOST] = [hudPhrase('YOU WIN!', '승리!'), hudPhrase('GAME OVER', '게임 오버')];
const AGAIN = hudPhrase('Space or tap to play again', '스페이스나 화면을 눌러 한 판 더');

export class Scoreboard {
  readonly #icons = [icon('bubble'), icon('reach'), icon('needle')];
  readonly #face = { crop: { x: 0, y: 0, width: 16, height: 11 }, order: OVERLAY, opacity: 1 };
  readonly #stopwatch = new Stopwatch();

  constructor(
    readonly brush: Brush,
    readonly portraits: readonly Bitmap[],
  ) {}

  draw(game: Game): void {
    const { player, enemies, needles, lawn, outcome, endedAt } = game;
    const { stage } = this.brush;
    stage.fillRect(0, 0, WIDTH, TILE - 1, '#463a6b');
    stage.fillRect(0, TILE - 1, WIDTH, 1, INK);
    this.#stock(0, lawn.bubblesLeft(player));
    this.#stock(1, player.reach);
    this.#stock(2, needles);
    this.brush.text(this.#stopwatch.read(endedAt), WIDTH / 2, 4, '#ffd83d');
    for (let index = 0; index < enemies.length; index++) {
      this.#face.opacity = enemies[index].state === 'out' ? 0.2 : 1;
      stage.draw(this.portraits[index], WIDTH - 2 - 18 * (enemies.length - index), 2, this.#face);
    }
    if (outcome) this.#banner(outcome === 'won', lawn.time - endedAt - BANNER.delay);
  }

  #stock(place: number, count: number): void {
    this.brush.image(this.#icons[place], 4 + 32 * place, 2, OVERLAY);
    this.brush.text(COUNTS[count], 18 + 32 * place, 4, '#ffffff', 'left');
  }

  #banner(hasWon: boolean, age: number): void {
    const height = Math.min(1, age * 6) * BANNER.height;
    const middle = HEIGHT / 2 + 8;
    this.brush.stage.fillRect(0, middle - height / 2, WIDTH, height, BANNER.color, OVERLAY + 1);
    if (height < BANNER.height) return;
    this.brush.text(hasWon ? WON : LOST, WIDTH / 2, middle - 21, hasWon ? '#ffd83d' : '#7fd0ff', 'center', 4);
    this.brush.text(AGAIN, WIDTH / 2, middle + 17, '#ffffff');
  }
}
