import { Hud } from '../hud';
import { clamp } from '../math';
import { FloorMinimap } from '../minimap';
import { LABELS, times, WIDTHS } from '../shell/controls';
import { rowsFor } from '../shell/even-display';
import type { Host, Scene, Tab } from '../shell/tab';
import { Cockpit } from './cockpit';
import { flightProgram } from './code';
import { ABOUT, WORDS } from './words';
import { BASE_WIDTH, World } from './world';

/** The radius of the world at the slider's end. */
const TIGHTEST_RADIUS = 400;

function addControls({ controls, play }: Host, world: World, resize: (width: number) => void) {
  const flight = controls.group(WORDS.flight);
  const view = controls.group(LABELS.view);
  const speed = flight.slider({
    key: 'speed',
    label: LABELS.speed,
    min: 0,
    max: 2,
    step: 0.1,
    value: 1,
    format: times,
  });
  const autopilot = flight.toggle({ label: { en: 'Autopilot', ko: '자동 비행' }, value: true });
  flight.button(WORDS.start, () => {
    autopilot.value = false;
    speed.value ||= 1;
    world.restart();
    play();
  });
  view.slider({
    key: 'sun',
    label: WORDS.sun,
    min: 0,
    max: 360,
    step: 5,
    value: 160,
    format: (degrees) => `${degrees}°`,
    apply: (degrees) => Object.assign(world, { sun: (degrees * Math.PI) / 180 }),
  });
  view.slider({
    key: 'curve',
    label: WORDS.curve,
    min: 0,
    max: 10,
    step: 1,
    value: 1,
    apply: (tenths) => Object.assign(world.floor, { curvature: tenths / 10 / TIGHTEST_RADIUS }),
  });
  view.pair(
    view.toggle({
      key: 'clouds',
      label: WORDS.clouds,
      value: true,
      apply: (hasClouds) => Object.assign(world, { hasClouds }),
    }),
    view.toggle({ key: 'roll', label: WORDS.roll, value: true, apply: (rolls) => Object.assign(world, { rolls }) }),
  );
  const minimap = view.toggle({ key: 'minimap', label: LABELS.minimap, value: false });
  const width = view.choice({
    key: 'width',
    label: LABELS.resolution,
    value: BASE_WIDTH,
    choices: WIDTHS,
    apply: resize,
  });
  return { speed, autopilot, minimap, width };
}

function start(host: Host): Scene {
  const { display, input } = host;
  const [world, hud, cockpit] = [new World(), new Hud(BASE_WIDTH), new Cockpit()];
  const { floor } = world;
  const minimap = new FloorMinimap(floor);
  const stick = { bank: 0, climb: 0, boosts: false };
  let baseHeight = 200;

  const resize = (width: number) => floor.resize(width, (baseHeight * width) / BASE_WIDTH);
  const settings = addControls(host, world, resize);

  return {
    frame(elapsed) {
      const seconds = elapsed * settings.speed.value;
      stick.bank = clamp(input.axis('left', 'right') + input.stick.x, -1, 1);
      stick.climb = clamp(input.axis('dive', 'climb') - input.stick.y, -1, 1);
      stick.boosts = input.held('boost');
      if (stick.bank !== 0 || stick.climb !== 0 || stick.boosts) settings.autopilot.value = false;
      world.flight.advance(seconds, settings.autopilot.value ? null : stick);
      world.follow(seconds);
      floor.render();
      hud.begin(floor);
      cockpit.draw(hud, world);
      if (settings.minimap.value) {
        minimap.draw(hud, true);
        minimap.player(hud, world.flight);
      }
      hud.present(display);
    },
    size: () => floor,
    reshape(shape) {
      baseHeight = 2 * clamp(rowsFor(BASE_WIDTH / 2, shape), 60, 150);
      resize(settings.width.value);
    },
    program: () => flightProgram(world, settings.minimap.value),
  };
}

/** The flight over an island. */
export const tab: Tab = {
  ...ABOUT,
  shape: { wide: 1.6, narrow: 4 / 3 },
  keys: {
    climb: ['ArrowUp', 'KeyW'],
    dive: ['ArrowDown', 'KeyS'],
    left: ['ArrowLeft', 'KeyA'],
    right: ['ArrowRight', 'KeyD'],
    boost: ['Space', 'KeyX'],
  },
  pad: [{ action: 'boost', label: WORDS.boost }],
  start,
};
