import { Stage } from 'retroraster';
import { LABELS } from '../shell/controls';
import type { Phrase } from '../shell/language';
import type { Host, Scene, Tab } from '../shell/tab';
import { arenaProgram } from './code';
import { Game } from './game';
import { COLUMNS, ROWS } from './grid';
import { Steering } from './steering';
import { TreeView } from './tree-view';
import { ArenaView, VIRTUAL } from './view';
import { ABOUT, CAPTIONS } from './words';

/** Three pixels a tile: 51 columns and 21 lines of half blocks. */
const TERMINAL_WIDTH = 51;
/** The frame's widths: 32, 16, 8 and 5 pixels a tile. */
const WIDTHS = [544, 272, 136, 85];
/** So that a last frantic press does not skip the result. */
const RESULT_SECONDS = 0.8;

function captionOf({ outcome, player, needles }: Game): Phrase | undefined {
  if (outcome) return CAPTIONS[outcome];
  if (player.state !== 'free') return needles > 0 ? CAPTIONS.needle : CAPTIONS.trapped;
  return undefined;
}

const heightAt = (width: number) => (width / COLUMNS) * ROWS;

function start({ canvas, display, input, controls, caption, play }: Host): Scene {
  const stage = new Stage({ ...VIRTUAL, virtual: VIRTUAL });
  const [view, steering, tree] = [new ArenaView(stage), new Steering(input), new TreeView()];
  let seed = 1;
  let game = Game.fromSeed(seed);

  const screen = controls.group({ en: 'Screen', ko: '화면' });
  const mind = controls.group({ en: 'Behaviour tree', ko: '행동 트리' });
  const watched = mind.choice<number>({
    label: { en: 'Cat', ko: '고양이' },
    value: 0,
    choices: [
      [0, { en: 'Pink', ko: '분홍' }],
      [1, { en: 'Purple', ko: '보라' }],
      [2, { en: 'White', ko: '하양' }],
    ],
  });
  mind.element.append(tree.element);

  let chosenWidth = VIRTUAL.width;
  const resize = (width: number) => stage.resize(width, heightAt(width));
  const terminal = screen.toggle({
    key: 'terminal',
    label: { en: 'As in a terminal (51×42)', ko: '터미널처럼 보기 (51×42)' },
    value: false,
    apply: (isOn) => resize(isOn ? TERMINAL_WIDTH : chosenWidth),
  });
  const resolution = screen.choice({
    key: 'width',
    label: LABELS.resolution,
    value: VIRTUAL.width,
    choices: WIDTHS.map((width) => [width, `${width}×${heightAt(width)}`]),
    apply(width) {
      chosenWidth = width;
      if (!terminal.value) resize(width);
    },
  });
  resolution.row.addEventListener('change', () => {
    terminal.value = false;
  });

  const restart = () => {
    game = Game.fromSeed(++seed);
    play();
  };
  const isOver = () => game.outcome !== null && game.lawn.time > game.endedAt + RESULT_SECONDS;
  screen.button(LABELS.restart, restart);
  canvas.addEventListener('click', () => isOver() && restart());

  return {
    frame(seconds) {
      if (input.pressed('restart') || (isOver() && input.pressed('bubble'))) restart();
      else game.advance(seconds, steering.read(game.player));

      const remaining = game.enemies.findIndex(({ state }) => state !== 'out');
      if (game.enemies[watched.value].state === 'out' && remaining >= 0) watched.value = remaining;
      const cat = game.enemies[watched.value];
      tree.show(cat, game);
      caption.show(captionOf(game));

      view.draw(game, cat);
      stage.render();
      display.present(stage);
    },
    size: () => stage,
    program: () => arenaProgram(stage, game),
  };
}

/** The bubble arena. */
export const tab: Tab = {
  ...ABOUT,
  shape: { wide: COLUMNS / ROWS, narrow: COLUMNS / ROWS },
  keys: {
    up: ['ArrowUp', 'KeyW'],
    down: ['ArrowDown', 'KeyS'],
    left: ['ArrowLeft', 'KeyA'],
    right: ['ArrowRight', 'KeyD'],
    bubble: ['Space', 'KeyX'],
    restart: ['KeyR'],
  },
  pad: [{ action: 'bubble', label: { en: 'Bubble', ko: '물풍선' } }],
  start,
};
