// What is drawn over the race. It is laid out for 160 wide, where outlines clog, so words stand on dark plates.
import { type Bitmap, Stage } from 'retroraster';
import { drawIcons, tinyFont } from '../art/kart/dashboard';
import { DRIVERS, drawFace } from '../art/kart/drivers';
import { HUD_COLORS, type Hud, type HudWords, hudPhrase } from '../hud';
import { LAPS, type Race } from './race';

const { plain, gold, alarm, plate } = HUD_COLORS;
const PLACES = [hudPhrase('1st', '1위'), hudPhrase('2nd', '2위'), hudPhrase('3rd', '3위'), hudPhrase('4th', '4위')];
const MISTAKES = {
  'missed-part': hudPhrase('MISSED A PART', '코스를 건너뛰었어요'),
  'wrong-way': hudPhrase('WRONG WAY', '역주행!'),
};
const LAP_LABELS = Array.from({ length: LAPS }, (_, lap) => `${lap + 1}/${LAPS}`);
const [GO, WINNER, FINISH] = [hudPhrase('GO!', '출발!'), hudPhrase('WINNER!', '우승!'), hudPhrase('FINISH', '완주')];

export class RaceHud {
  readonly #hud: Hud;
  readonly #icons = drawIcons();
  readonly #faces = DRIVERS.map(drawFace);
  readonly #style = { font: tinyFont(), scale: 1, order: 1 };
  readonly #size = { width: 0, height: 0, order: 1 };

  constructor(hud: Hud) {
    this.#hud = hud;
  }

  /** Draws the standings, the lap, its times and the coins, and the countdown and the finish in their turn. */
  draw(race: Race, isDriving: boolean): void {
    const hud = this.#hud;
    const { lapTimes, lapStart } = race.player;
    for (let index = 0; index < race.karts.length; index++)
      this.#picture(this.#faces[index], race.placeOf(index) * 9 - 7, 2);
    hud.plate(1 + race.placeOf(0) * 9 - 7, 12, 7, 1, gold);

    const bottom = hud.height - 9;
    const lap = Math.min(LAPS - 1, lapTimes.length);
    const timeX = 4 + this.#tag(LAP_LABELS[lap], 2, bottom, plain, this.#icons.flag);
    for (let at = 0; at < lapTimes.length; at++)
      this.#tag(lapTimes[at].toFixed(2), timeX, bottom - (lap - at) * 8, gold);
    if (!race.result) this.#tag(Math.max(0, race.time - lapStart).toFixed(2), timeX, bottom, plain);
    this.#tag(String(race.purse), 2, bottom - 8, gold, this.#icons.coin);
    hud.sign(PLACES[race.place - 1], hud.width - 2, hud.height - 11, gold, 'right');

    if (race.result) this.#announce(race.result === 1 ? WINNER : FINISH, gold);
    else if (race.time < 0) this.#announce(String(Math.ceil(-race.time)), gold);
    else if (isDriving && race.time < 0.7) this.#announce(GO, gold);
    else if (race.mistake) this.#announce(MISTAKES[race.mistake], alarm);
  }

  /** Below the minimap, which a long one would reach. */
  #announce(words: HudWords, color: number): void {
    this.#hud.sign(words, this.#hud.width / 2, this.#hud.height * 0.38, color, 'center');
  }

  /** Small figures on a plate. Gives its width. */
  #tag(figures: string, x: number, y: number, color: number, icon?: Bitmap): number {
    const hud = this.#hud;
    const indent = icon ? 8 : 1;
    this.#style.scale = 1;
    const width = indent + Stage.measure(figures, this.#style).width;
    hud.plate(x, y, width, 7, plate);
    if (icon) this.#picture(icon, x + 1, y + 1);
    this.#style.scale = hud.scale;
    hud.stage.text(figures, (x + indent) * hud.scale, Math.round(y + 1) * hud.scale, color, this.#style);
    return width;
  }

  #picture(image: Bitmap, x: number, y: number): void {
    const { stage, scale } = this.#hud;
    this.#size.width = image.width * scale;
    this.#size.height = image.height * scale;
    stage.draw(image, x * scale, Math.round(y) * scale, this.#size);
  }
}
