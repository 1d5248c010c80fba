import type { Raycaster, Sprite } from 'retroraster';
import { Hud } from '../hud';
import { clamp } from '../math';
import { MazeMinimap } from '../minimap';
import { LABELS, WIDTHS } from '../shell/controls';
import { download, element } from '../shell/dom';
import { EXPLAIN } from '../shell/drawers';
import { rowsFor } from '../shell/even-display';
import { formats } from '../shell/lazy';
import type { Host, Scene, Tab } from '../shell/tab';
import { mazeProgram } from './code';
import { ExploredMap } from './explored-map';
import type { Fisheye } from './fisheye';
import { buildKeep, fogFor, mazeOf } from './keep';
import { KeepPlace } from './keep-place';
import { listenToLooking } from './mouse-look';
import type { Place, Wanted } from './place';
import { VisitorLevels } from './visitor-levels';
import { VisitorPlace } from './visitor-place';
import { look, Walker } from './walker';
import { ABOUT, WORDS } from './words';

/** Looking round for the explored map is worth doing only this often. */
const SECONDS_BETWEEN_LOOKS = 0.15;

async function saveFrame(maze: Raycaster, { notices }: Host): Promise<void> {
  const frame = maze.snapshot();
  try {
    const { encodePng } = await formats();
    download('retroraster-maze.png', await encodePng(frame), 'image/png');
  } catch (fault) {
    notices.failed(WORDS.unsaved, fault);
  }
}

function start(host: Host): Scene {
  const { caption, controls, display, input } = host;
  const built = buildKeep();
  const maze = mazeOf(built);
  const walker = new Walker(maze);
  const keep = new KeepPlace(maze, walker, built);
  const [hud, explored, overview] = [new Hud(240), new ExploredMap(maze), new MazeMinimap(maze)];
  let lens: Fisheye | undefined;
  const stride = { forward: 0, right: 0, turn: 0, isCrouching: false };
  const wanted: Wanted = { textures: true, lights: true, bands: false, heights: true };
  let place: Place = keep;
  let [shape, untilLook] = [1.6, 0];
  const dotOf = (sprite: Sprite) => place.dotOf?.(sprite);

  function want(what: keyof Wanted, isOn: boolean): void {
    if (wanted[what] === isOn) return;
    wanted[what] = isOn;
    // A new level moves the camera to its start.
    const camera = { ...maze.camera };
    explored.keepThrough(() => place.dress(wanted));
    Object.assign(maze.camera, camera);
    if (what === 'heights') walker.land();
  }

  function enter(next: Place): void {
    const [before, camera] = [place, { ...maze.camera }];
    try {
      before.leave();
      next.dress(wanted);
    } catch (fault) {
      next.leave();
      before.dress(wanted);
      Object.assign(maze.camera, camera);
      throw fault;
    }
    place = next;
    place.begin();
    walker.land();
    untilLook = 0;
    maze.fog &&= fogFor(place.level);
    for (const part of [story, heights.row, lights.row, bands.row]) part.hidden = place !== keep;
  }

  function restart(): void {
    enter(place);
    host.play();
  }

  const playAgain = { label: WORDS.playAgain, action: restart };
  const hasWon = () => place === keep && keep.quest.news === 'won';
  function advance(seconds: number): void {
    const [hadWon, isFree] = [hasWon(), place !== keep || keep.quest.isFree];
    stride.forward = clamp(input.axis('back', 'forward') - input.stick.y, -1, 1);
    stride.right = clamp(input.axis('left', 'right') + input.stick.x, -1, 1);
    stride.turn = input.axis('turnLeft', 'turnRight');
    stride.isCrouching = input.held('crouch');
    if (isFree) walker.walk(stride, seconds);
    if (hadWon && (input.pressed('throw') || input.pressed('playAgain'))) restart();
    else if (place === keep && isFree && input.held('throw')) keep.embers.throw();
    if (input.pressed('map')) automap.value = !automap.value;
    place.advance(seconds);
    // The mouse is wanted for the button.
    if (!hadWon && hasWon() && document.pointerLockElement) document.exitPointerLock();
    untilLook -= seconds;
    if (untilLook > 0) return;
    untilLook = SECONDS_BETWEEN_LOOKS;
    maze.explore(16);
  }

  const resize = (width: number) => maze.resize(width, rowsFor(width, clamp(shape, 1, 2.7)));
  const game = controls.group(WORDS.quest);
  const story = game.element.appendChild(element('p', {}, WORDS.story));
  game.button(LABELS.restart, restart);
  game.button(WORDS.save, () => saveFrame(maze, host));
  const view = controls.group(LABELS.view);
  const switchFor = (key: keyof Wanted) =>
    view.toggle({ key, label: WORDS[key], value: wanted[key], apply: (isOn) => want(key, isOn) });
  const [heights, lights, bands] = [switchFor('heights'), switchFor('lights'), switchFor('bands')];
  enter(keep);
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
  const textures = switchFor('textures');
  const fog = view.toggle({
    key: 'fog',
    label: LABELS.fog,
    value: true,
    apply: (isOn) => Object.assign(maze, { fog: isOn ? fogFor(place.level) : null }),
  });
  view.pair(heights, lights);
  view.pair(textures, fog);
  const minimap = view.toggle({ key: 'minimap', label: LABELS.minimap, value: true });
  const automap = view.toggle({ key: 'automap', label: WORDS.automap, value: false });
  const width = view.choice({
    key: 'width',
    label: LABELS.resolution,
    value: 320,
    choices: WIDTHS,
    apply: resize,
  });
  const visitorLevels = new VisitorLevels(host, (loaded) => enter(loaded ? new VisitorPlace(maze, loaded) : keep));
  listenToLooking(host.canvas, (right, down) => look(maze, right, down));
  host.canvas.addEventListener('mousedown', () => {
    if (!document.pointerLockElement) return;
    input.press('throw', 'mouse');
    input.release('mouse');
  });

  return {
    frame(seconds) {
      advance(seconds);
      caption.show(hasWon() ? WORDS.won : undefined, playAgain);
      if (!lens) maze.render();
      hud.begin(lens?.render() ?? maze);
      place.drawHud?.(hud, seconds);
      if (automap.value) explored.draw(hud, dotOf);
      if (minimap.value) overview.draw(hud, place.level.rows);
      hud.present(display);
    },
    size: () => maze,
    reshape(next) {
      shape = next;
      resize(width.value);
    },
    program: () => mazeProgram(maze, place, minimap.value),
    drawers: {
      explain: {
        ...EXPLAIN,
        load: () =>
          import('./explain').then(({ explain }) =>
            explain(host, maze, (next) => {
              lens = next;
            }),
          ),
      },
      build: {
        label: WORDS.build,
        title: WORDS.editor,
        load: () => import('./editor/open').then(({ openEditor }) => openEditor(host, maze, walker, visitorLevels)),
      },
    },
    opener: visitorLevels,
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
    throw: ['Space'],
    map: ['KeyM'],
    playAgain: ['KeyR'],
  },
  pad: [
    { action: 'crouch', label: WORDS.crouch, latches: true },
    { action: 'throw', label: WORDS.throw },
  ],
  start,
};
