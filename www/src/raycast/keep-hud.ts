// What lies over the keep's picture: the player's hand, and the status bar.
import { Texture } from 'retroraster';
import { drawFlame, FLAME_FRAMES } from '../art/maze/glows';
import { drawStatusBar, SLOT, STATUS_HEIGHT } from '../art/maze/status-bar';
import { drawGem, drawHand, drawKeyIcon, TORCH_HEAD } from '../art/maze/things';
import { HUD_COLORS, type Hud, Stopwatch } from '../hud';
import { type HudPhrase, hudPhrase } from '../hud-words';
import type { News, Quest } from './quest';

const { plain, gold, alarm } = HUD_COLORS;
/** The third stands in for the first while the player has still to climb. */
const MESSAGES: Record<News, [text: HudPhrase, color: number, fromBelow?: HudPhrase]> = {
  'find-key': [
    hudPhrase('FIND THE KEY', '열쇠를 찾으세요'),
    plain,
    hudPhrase('THE KEY IS UPSTAIRS', '열쇠는 위층에 있습니다'),
  ],
  locked: [hudPhrase('LOCKED: FIND THE KEY', '잠긴 문: 열쇠를 찾으세요'), alarm],
  'has-key': [hudPhrase('FIND THE TREASURE', '보물을 찾으세요'), gold, hudPhrase('TAKE THE LIFT', '승강기를 타세요')],
  spotted: [hudPhrase('SPOTTED! RUN!', '들켰다! 도망쳐!'), alarm],
  caught: [hudPhrase('CAUGHT!', '붙잡혔다!'), alarm],
  won: [hudPhrase('TREASURE!', '보물 발견!'), gold],
};
const ALARM_TINT = '#b52a4a55';
/** The frame's width in pixels of the hand, which are as large as those of a near wall. */
const HAND_PIXELS = 160;
/** A narrower bar has no room for the time. */
const WIDE_BAR = 220;

/** How the hand moves: how far its owner has walked, and what is left of a throw, from 1 to 0. */
export interface Pose {
  walked: number;
  swing: number;
}

export class KeepHud {
  readonly #hand = new Texture(drawHand());
  readonly #flame = new Texture(drawFlame());
  readonly #items = [new Texture(drawKeyIcon()), new Texture(drawGem())];
  readonly #stopwatch = new Stopwatch();
  #bar = new Texture({ width: 1, height: 1 });
  #time = 0;
  // One object for every call, so that a frame makes no garbage.
  readonly #plain = { width: 0, height: 0 };
  readonly #fire = {
    crop: { x: 0, y: 0, width: this.#flame.width, height: this.#flame.height / FLAME_FRAMES },
    width: 0,
    height: 0,
    blend: 'alpha' as 'alpha' | 'add',
    tint: 0,
  };

  draw(hud: Hud, quest: Quest, pose: Pose, seconds: number): void {
    const { stage } = hud;
    const [text, color, fromBelow] = MESSAGES[quest.news];
    this.#time += seconds;
    this.#drawHand(hud, pose);
    if (quest.news === 'caught') stage.fillRect(0, 0, stage.width, stage.height, ALARM_TINT);
    this.#drawBar(hud, quest);
    hud.text(fromBelow && quest.mustClimb ? fromBelow : text, 6, hud.height - STATUS_HEIGHT + 6, color);
    if (quest.news === 'caught' || quest.news === 'won')
      hud.text(text, hud.width / 2, hud.height * 0.3, quest.news === 'won' ? gold : plain, 'center', 2);
  }

  #drawHand({ stage, scale }: Hud, { walked, swing }: Pose): void {
    const size = Math.max(1, Math.floor(Math.min(stage.width, stage.height * 1.6) / HAND_PIXELS));
    const flick = Math.sin(swing * Math.PI);
    const x = Math.round(stage.width * 0.72 + (Math.sin(walked * 3.2) * 2 - flick * 12) * size);
    const dip = 4 + Math.cos(walked * 6.4) * 1.5 - flick * 2.5;
    const y = Math.round(stage.height - STATUS_HEIGHT * scale + (dip - this.#hand.height) * size);
    const fire = this.#fire;
    fire.crop.y = (Math.floor(this.#time * 14) % FLAME_FRAMES) * fire.crop.height;
    fire.width = fire.crop.width * size;
    fire.height = fire.crop.height * size;
    const [left, top] = [x + TORCH_HEAD.x * size - fire.width / 2, y + TORCH_HEAD.y * size - fire.height];
    // Added to a bright wall, fire would be white. A dark body behind it keeps its reds.
    fire.blend = 'alpha';
    fire.tint = 0x802010;
    stage.draw(this.#flame, left, top, fire);
    fire.blend = 'add';
    fire.tint = 0xffffff;
    stage.draw(this.#flame, left, top, fire);
    this.#place(stage, this.#hand, x, y, size);
  }

  #drawBar(hud: Hud, { hasKey, hasGem, time, news }: Quest): void {
    const { stage, scale } = hud;
    const [width, hasTime] = [Math.ceil(hud.width), hud.width >= WIDE_BAR];
    if (this.#bar.width !== width) {
      this.#bar.free();
      this.#bar = new Texture(drawStatusBar(width, hasTime ? [SLOT, SLOT, 2 * SLOT] : [SLOT, SLOT]));
    }
    const top = stage.height - STATUS_HEIGHT * scale;
    this.#place(stage, this.#bar, 0, top, scale);
    for (const [slot, item] of this.#items.entries()) {
      const middle = width - 2 - (slot + 0.5) * SLOT - slot * 2;
      const [x, y] = [Math.round(middle - item.width / 2), Math.round((STATUS_HEIGHT - item.height) / 2)];
      if (slot === 0 ? hasKey : hasGem) this.#place(stage, item, x * scale, top + y * scale, scale);
    }
    if (!hasTime) return;
    const clock = this.#stopwatch.read(time);
    hud.text(clock, width - 6 - 3 * SLOT, hud.height - STATUS_HEIGHT + 6, news === 'won' ? gold : plain, 'center');
  }

  #place(stage: Hud['stage'], image: Texture, x: number, y: number, size: number): void {
    this.#plain.width = image.width * size;
    this.#plain.height = image.height * size;
    stage.draw(image, x, y, this.#plain);
  }
}
