// What the quest adds to the picture: its sprites, the courtyard's trees, and the HUD.
import { type Bitmap, type Raycaster, type Sprite, Texture } from 'retroraster';
import { drawChest, drawGuard, drawKey, GUARD, GUARD_TEXEL, KEY_DIRECTIONS } from '../art/maze/figures';
import { BLOSSOM, drawTree } from '../art/trees';
import { HUD_COLORS, type Hud, Stopwatch } from '../hud';
import { type HudPhrase, hudPhrase } from '../hud-words';
import { ONTO_SHADOW } from './keep';
import { CHEST, KEY, type News, type Quest } from './quest';

const { plain, gold, alarm } = HUD_COLORS;
const MESSAGES: Record<News, [text: HudPhrase, color: number]> = {
  'find-key': [hudPhrase('FIND THE KEY', '열쇠를 찾으세요'), plain],
  locked: [hudPhrase('LOCKED: FIND THE KEY', '잠긴 문: 열쇠를 찾으세요'), alarm],
  'has-key': [hudPhrase('FIND THE GOLD DOOR', '황금 문을 찾으세요'), gold],
  spotted: [hudPhrase('SPOTTED! RUN!', '들켰다! 도망쳐!'), alarm],
  caught: [hudPhrase('CAUGHT!', '붙잡혔다!'), alarm],
  won: [hudPhrase('TREASURE!', '보물 발견!'), gold],
};
const ALARM_TINT = '#b52a4a55';

export class KeepView {
  readonly guard: Sprite;
  readonly trees: Sprite[];
  /** The guard's sheet with a lantern in place of the shield. */
  readonly nightGuard = drawGuard(true);
  #dayGuard: Bitmap | undefined;
  readonly #sprites: Sprite[];
  readonly #key: Sprite;
  readonly #chest: Sprite;
  readonly #keyImage = new Texture(drawKey());
  readonly #keyIcon = { crop: { x: 0, y: 0, width: 18, height: 32 }, width: 0, height: 0 };
  readonly #stopwatch = new Stopwatch();

  constructor({ sprites }: Raycaster) {
    this.guard = sprites.add({ image: this.nightGuard, height: 64 * GUARD_TEXEL, ...GUARD });
    this.#key = sprites.add({ image: this.#keyImage, ...KEY, height: 0.36, directions: KEY_DIRECTIONS });
    this.#chest = sprites.add({ image: drawChest(), ...CHEST, height: 0.6, angle: 1.2, directions: 8, frames: 2 });
    this.trees = [
      sprites.add({ image: drawTree(BLOSSOM), x: 8.8, y: 1.3, height: 1.3 }),
      sprites.add({ image: drawTree(), x: 12.25, y: 1.25, height: 1.3 }),
    ];
    this.#sprites = [this.guard, this.#key, this.#chest, ...this.trees];
  }

  /** Gives the guard his lantern or his shield. A sheet is slow to draw, so the second waits until it is wanted. */
  dress(isNight: boolean): void {
    if (!isNight) this.#dayGuard ??= drawGuard();
    this.guard.image = isNight ? this.nightGuard : (this.#dayGuard as Bitmap);
    // He stands in his lantern's full light, which would bleach him.
    this.guard.tint = isNight ? 0xa8b0cc : 0xffffff;
    this.guard.z = isNight ? ONTO_SHADOW : 0;
    this.#chest.z = isNight ? ONTO_SHADOW : 0;
    this.#chest.lit = !isNight;
    this.#key.lit = !isNight;
  }

  /** Poses the sprites, or with no quest hides them. */
  show(quest: Quest | undefined): void {
    for (const sprite of this.#sprites) sprite.visible = quest !== undefined;
    if (!quest) return;
    this.guard.x = quest.guard.x;
    this.guard.y = quest.guard.y;
    this.guard.angle = quest.guard.angle;
    this.guard.frame = Math.floor(quest.guard.walked * 6) % GUARD.frames;
    this.#key.visible = !quest.hasKey;
    this.#key.angle = quest.time * 2.5;
    this.#key.z = 0.25 + Math.sin(quest.time * 3) * 0.03;
    this.#chest.frame = Number(quest.news === 'won');
  }

  drawHud(hud: Hud, { news, hasKey, time }: Quest): void {
    const { stage, scale } = hud;
    const [text, color] = MESSAGES[news];
    if (news === 'caught') stage.fillRect(0, 0, stage.width, stage.height, ALARM_TINT);
    if (news === 'caught' || news === 'won') hud.text(text, hud.width / 2, hud.height * 0.3, color, 'center', 2);
    else hud.text(text, 5, hud.height - 12, color);
    hud.text(this.#stopwatch.read(time), hud.width - 5, hud.height - 12, news === 'won' ? gold : plain, 'right');
    if (!hasKey) return;
    this.#keyIcon.width = this.#keyIcon.crop.width * scale;
    this.#keyIcon.height = this.#keyIcon.crop.height * scale;
    stage.draw(this.#keyImage, 4 * scale, 4 * scale, this.#keyIcon);
  }
}
