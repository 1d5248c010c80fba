// What stands and lies along a course: the gantry, the coins, and where no road is painted, a start line and arrows.
import { type Mode7, type Sprite, type SpriteOptions, Texture } from 'retroraster';
import {
  COIN_FRAMES,
  COIN_TEXELS,
  drawArrow,
  drawBannerStrips,
  drawCoin,
  drawPost,
  drawStartLine,
} from '../art/kart/trackside';
import { beside, type Course, KERB } from './circuit';
import { FittedArt } from './fitted-art';
import type { Land } from './land';
import { KART_TEXEL } from './measures';
import type { Race } from './race';

const GANTRY = { half: KERB + 2, texelSize: 0.62, bannerZ: 22, strip: 2.375 };
const ARROW_SPACING = 16;
/** A coin that has been taken leaps for this long. */
const LEAP_SECONDS = 0.35;

export class Trackside {
  readonly #floor: Mode7;
  readonly #land: Land;
  readonly #art = {
    post: new Texture(drawPost()),
    strips: drawBannerStrips().map((strip) => new Texture(strip)),
    line: new Texture(drawStartLine()),
    arrow: new Texture(drawArrow()),
  };
  readonly #coinArt: FittedArt;
  #fixed: Sprite[] = [];
  coins: Sprite[] = [];

  constructor(floor: Mode7, land: Land) {
    [this.#floor, this.#land] = [floor, land];
    this.#coinArt = new FittedArt(floor, KART_TEXEL, (_, detail) =>
      drawCoin(Math.max(4, Math.round(COIN_TEXELS * detail))),
    );
  }

  /** Marks a race's course, in place of any other, on the ground as it now is. */
  lay({ course, coins }: Race): void {
    for (const sprite of [...this.#fixed, ...this.coins]) sprite.remove();
    const { sprites } = this.#floor;
    this.#fixed = [...this.#gantry(course), ...(course.isPainted ? [] : this.#marks(course))].map((each) =>
      sprites.add(each),
    );
    this.coins = coins.map(({ x, y }) => sprites.add({ image: this.#art.post, x, y, visible: false, lit: false }));
  }

  /** Call it after the camera has moved. */
  follow({ coins, time }: Race, clock: number): void {
    for (let index = 0; index < coins.length; index++) {
      const sprite = this.coins[index];
      const since = time - coins[index].takenAt;
      const isLeaping = since < LEAP_SECONDS;
      const depth = this.#coinArt.depthOf(sprite);
      sprite.visible = (isLeaping || coins[index].isThere) && depth > 17 && depth < 260;
      if (!sprite.visible) continue;
      this.#coinArt.dress(sprite, 0);
      sprite.frames = COIN_FRAMES;
      sprite.frame = Math.floor(clock * (isLeaping ? 30 : 9) + index) % COIN_FRAMES;
      sprite.z = this.#land.at(sprite.x, sprite.y) + 1 + (isLeaping ? since * 60 : 0);
    }
  }

  /** A sprite always faces the camera, so the banner is many narrow ones, which together have its perspective. */
  #gantry({ line: [start] }: Course): SpriteOptions[] {
    const { half, texelSize, bannerZ, strip } = GANTRY;
    const feet = [-half, half]
      .map((side) => beside(start, side))
      .map((at) => ({ ...at, z: this.#land.at(at.x, at.y) }));
    const z = Math.max(feet[0].z, feet[1].z) + bannerZ;
    const banner = Array.from({ length: Math.round((2 * half) / strip) }, (_, at) => ({
      image: this.#art.strips[at % 2],
      ...beside(start, (at + 0.5) * strip - half),
      z,
      texelSize,
    }));
    return [...banner, ...feet.map((foot) => ({ image: this.#art.post, ...foot, height: z - foot.z + 12 }))];
  }

  #marks({ line }: Course): SpriteOptions[] {
    const look = { flat: true, lit: false };
    const arrows = line.filter((_, at) => at % ARROW_SPACING === ARROW_SPACING - 1);
    return [
      { image: this.#art.line, ...line[0], texelSize: KERB / 5, ...look },
      ...arrows.map((place) => ({ image: this.#art.arrow, ...place, texelSize: 0.8, ...look })),
    ];
  }
}
