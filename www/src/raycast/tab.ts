import type { Level, Raycaster } from 'retroraster';
import { drawCornerMinimap, Hud } from '../hud';
import { clamp } from '../math';
import { LABELS, WIDTHS } from '../shell/controls';
import { download, element } from '../shell/dom';
import { formats } from '../shell/lazy';
import type { Host, Scene, Tab } from '../shell/tab';
import { mazeCode } from './code';
import { Doors } from './doors';
import { fogFor, lightKeep, loadKeep, mazeOf } from './keep';
import { KeepView } from './keep-view';
import { listenToLooking } from './mouse-look';
import { Night } from './night';
import { Quest } from './quest';
import { untextured } from './untextured';
import { VisitorLevels } from './visitor-levels';
import { look, walk } from './walker';
import { ABOUT, WORDS } from './words';

/** The steps of light in the old look. */
const BANDS = 4;

async function saveFrame(maze: Raycaster, { notices }: Host): Promise<void> {
  const frame = maze.snapshot();
  try {
    const { encodePng } = await formats();
    download('retroraster-maze.png', await encodePng(frame), 'image/png');
  } catch (fault) {
    notices.failed(WORDS.unsaved, fault);
  }
}

async function start(host: Host): Promise<Scene> {
  const { caption, controls, display, input } = host;
  const keep = await loadKeep();
  const maze = mazeOf(keep);
  const keepView = new KeepView(maze);
  const night = new Night(maze, keepView, keep);
  const hud = new Hud(240);
  const stride = { forward: 0, right: 0, turn: 0, isCrouching: false };
  let level = keep.level;
  let doors = new Doors(maze, level);
  let quest: Quest | undefined;
  let shape = 1.6;
  const wanted = { textures: true, lights: true, bands: false };
  /** A visitor's map has no lamps, so night never falls on it. */
  const isNight = () => wanted.lights && level === keep.level;

  function dress(): void {
    const shown = isNight() ? keep.nightLevel : level;
    maze.level = wanted.textures ? shown : untextured(shown);
    if (shown === keep.level) lightKeep(maze, level.rows);
    night.turn(isNight());
    maze.lightBands = level === keep.level && wanted.bands ? BANDS : 0;
  }

  function want(what: keyof typeof wanted, isOn: boolean): void {
    if (wanted[what] === isOn) return;
    wanted[what] = isOn;
    // A new level moves the camera to its start.
    const camera = { ...maze.camera };
    dress();
    Object.assign(maze.camera, camera);
  }

  function enter(next: Level): void {
    const before = level;
    level = next;
    try {
      dress();
    } catch (fault) {
      level = before;
      throw fault;
    }
    maze.camera.horizon = 0.5;
    maze.fog &&= fogFor(level);
    doors = new Doors(maze, level);
    quest = level === keep.level ? new Quest(maze) : undefined;
    for (const part of [story, lights.row, bands.row]) part.hidden = !quest;
  }

  function restart(): void {
    enter(level);
    host.play();
  }

  const playAgain = { label: WORDS.playAgain, action: restart };
  function advanceQuest(running: Quest, seconds: number): void {
    const hadWon = running.news === 'won';
    running.advance(seconds, doors);
    if (hadWon && input.pressed('playAgain')) restart();
    // The mouse is wanted for the button.
    else if (!hadWon && running.news === 'won' && document.pointerLockElement) document.exitPointerLock();
  }

  const resize = (width: number) => maze.resize(width, Math.round(width / clamp(shape, 1, 2.7)));
  const game = controls.group(WORDS.quest);
  const story = game.element.appendChild(element('p', {}, WORDS.story));
  game.button(LABELS.restart, restart);
  game.button(WORDS.save, () => saveFrame(maze, host));
  const view = controls.group(WORDS.view);
  const lights = view.toggle({
    key: 'lights',
    label: WORDS.lights,
    value: true,
    apply: (isOn) => want('lights', isOn),
  });
  const bands = view.toggle({ key: 'bands', label: WORDS.bands, value: false, apply: (isOn) => want('bands', isOn) });
  enter(level);
  view.slider({
    key: 'fov',
    label: WORDS.fov,
    min: 40,
    max: 120,
    step: 1,
    value: 67,
    format: (degrees) => `${degrees}°`,
    apply: (degrees) => Object.assign(maze.camera, { fov: (degrees * Math.PI) / 180 }),
  });
  view.toggle({ key: 'textures', label: WORDS.textures, value: true, apply: (isOn) => want('textures', isOn) });
  view.toggle({
    key: 'fog',
    label: LABELS.fog,
    value: true,
    apply: (isOn) => Object.assign(maze, { fog: isOn ? fogFor(level) : null }),
  });
  const minimap = view.toggle({ key: 'minimap', label: LABELS.minimap, value: true });
  const width = view.choice({
    key: 'width',
    label: LABELS.resolution,
    value: 320,
    choices: WIDTHS,
    apply: resize,
  });
  const visitorLevels = new VisitorLevels(host, (next) => enter(next ?? keep.level));
  listenToLooking(host.canvas, (right, down) => look(maze, right, down));

  return {
    frame(seconds) {
      stride.forward = clamp(input.axis('back', 'forward') - input.stick.y, -1, 1);
      stride.right = clamp(input.axis('left', 'right') + input.stick.x, -1, 1);
      stride.turn = input.axis('turnLeft', 'turnRight');
      stride.isCrouching = input.held('crouch');
      if (quest?.isFree !== false) walk(maze, stride, seconds);
      if (quest) advanceQuest(quest, seconds);
      else doors.knock(maze.camera);
      doors.slide(seconds);
      for (const cycle of keep.cycles) {
        cycle.advance(seconds);
        cycle.render();
      }
      keepView.show(quest);
      if (quest) night.advance(seconds, quest);
      caption.show(quest?.news === 'won' ? WORDS.won : undefined, playAgain);
      maze.render();
      if (quest) {
        hud.begin(maze);
        keepView.drawHud(hud, quest);
        hud.present(display);
      } else display.present(maze);
      if (minimap.value) drawCornerMinimap(display, maze);
    },
    size: () => maze,
    reshape(next) {
      shape = next;
      resize(width.value);
    },
    code() {
      const { name, options } = visitorLevels;
      return mazeCode(maze, { name, options, textures: wanted.textures, lights: isNight(), minimap: minimap.value });
    },
    opener: visitorLevels.opener,
  };
}

/** The maze. */
export const tab: Tab = {
  ...ABOUT,
  shape: { wide: 1.6, narrow: 4 / 3 },
  keys: {
    forward: ['KeyW', 'ArrowUp'],
    back: ['KeyS', 'ArrowDown'],
    left: ['KeyA'],
    right: ['KeyD'],
    turnLeft: ['ArrowLeft'],
    turnRight: ['ArrowRight'],
    crouch: ['KeyC'],
    playAgain: ['Space', 'KeyR'],
  },
  pad: [{ action: 'crouch', label: WORDS.crouch, latches: true }],
  start,
};
