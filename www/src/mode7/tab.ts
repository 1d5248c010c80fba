import { LAWN } from '../art/kart/track';
import { Hud } from '../hud';
import { clamp } from '../math';
import { FloorMinimap } from '../minimap';
import { LABELS, times, WIDTHS } from '../shell/controls';
import { EXPLAIN } from '../shell/drawers';
import { rowsFor } from '../shell/even-display';
import { lateOpener } from '../shell/late-opener';
import type { Setting } from '../shell/settings';
import type { Host, Scene, Tab } from '../shell/tab';
import { floorProgram } from './code';
import { BASE_WIDTH } from './measures';
import { type Effect, Overhead, scanlineOf } from './overhead';
import { RaceHud } from './race-hud';
import { drawRaceMap } from './race-map';
import { ABOUT, WORDS } from './words';
import { World } from './world';

const [COUNTDOWN, VICTORY_LAP] = [3, 5];
/** How high a visitor's own heights are at first. */
const VISITORS_HILLS = 24;

function addControls({ controls, play }: Host, world: World, resize: (width: number) => void) {
  const { floor } = world;
  const race = controls.group(WORDS.race);
  const view = controls.group(LABELS.view);
  race.slider({
    key: 'height',
    label: WORDS.height,
    min: 5,
    max: 45,
    step: 1,
    value: 16,
    apply: (eyeHeight) => Object.assign(world, { eyeHeight }),
  });
  // Some settings cannot be drawn together, and the one that is set last switches the others off.
  const rivals: { smooth?: Setting<boolean>; effect?: Setting<Effect> } = {};
  const calmHeat = () => rivals.effect?.value === 'heat' && Object.assign(rivals.effect, { value: 'none' });
  const hills = race.slider({
    key: 'hills',
    label: WORDS.hills,
    min: 0,
    max: 40,
    step: 1,
    value: 0,
    apply(scale) {
      if (scale > 0) calmHeat();
      if (scale > 0 && rivals.smooth) rivals.smooth.value = false;
      world.hills = scale;
    },
  });
  const speed = race.slider({
    key: 'speed',
    label: LABELS.speed,
    min: 0,
    max: 2.5,
    step: 0.1,
    value: 1,
    format: times,
  });
  const autopilot = race.toggle({ label: WORDS.autopilot, value: true });
  const lean = race.toggle({
    key: 'lean',
    label: WORDS.lean,
    value: false,
    apply(leans) {
      if (leans) calmHeat();
      world.leans = leans;
    },
  });
  race.pair(autopilot, lean);
  race.button({ en: 'Start a race', ko: '경주 시작' }, () => {
    autopilot.value = false;
    // The countdown runs at the race's speed.
    speed.value ||= 1;
    world.restart(COUNTDOWN);
    play();
  });
  const perspective = view.toggle({ key: 'perspective', label: WORDS.perspective, value: true });
  const fog = view.toggle({
    key: 'fog',
    label: LABELS.fog,
    value: true,
    apply: (isOn) => world.showFog(isOn),
  });
  view.pair(perspective, fog);
  const night = view.toggle({
    key: 'night',
    label: WORDS.night,
    value: false,
    apply: (isNight) => Object.assign(world, { isNight }),
  });
  const minimap = view.toggle({ key: 'minimap', label: LABELS.minimap, value: true });
  view.pair(night, minimap);
  rivals.smooth = view.toggle({
    key: 'smooth',
    label: WORDS.smooth,
    value: false,
    apply(isOn) {
      if (isOn) hills.value = 0;
      floor.filter = isOn ? 'smooth' : 'nearest';
    },
  });
  const effect = view.choice<Effect>({
    key: 'effect',
    label: WORDS.effect,
    value: 'none',
    choices: (['none', 'heat', 'barrel'] as const).map((name) => [name, WORDS[name]]),
    apply(name) {
      if (name === 'heat') [hills.value, lean.value] = [0, false];
      floor.scanline = scanlineOf(name, world);
    },
  });
  rivals.effect = effect;
  const outside = view.choice<'grass' | 'wrap' | 'clamp'>({
    key: 'outside',
    label: WORDS.outside,
    value: 'grass',
    choices: (['grass', 'wrap', 'clamp'] as const).map((name) => [name, WORDS[name]]),
    apply: (name) => Object.assign(floor, { outside: name === 'grass' ? LAWN : name }),
  });
  const width = view.choice({
    key: 'width',
    label: LABELS.resolution,
    value: BASE_WIDTH,
    choices: WIDTHS,
    apply: resize,
  });
  return { speed, hills, autopilot, perspective, minimap, effect, outside, width };
}

function start(host: Host): Scene {
  const { display, input, caption } = host;
  const world = new World();
  const { floor } = world;
  const hud = new Hud(BASE_WIDTH);
  const [raceHud, minimap] = [new RaceHud(hud), new FloorMinimap(floor)];
  const pedals = { steer: 0, gas: 0 };
  let overhead: Overhead | undefined;
  let baseHeight = 100;

  const resize = (width: number) => world.resize(width, (baseHeight * width) / BASE_WIDTH);
  const settings = addControls(host, world, resize);
  world.follow(0);
  const isFlat = () => !settings.perspective.value || settings.effect.value === 'barrel';

  function drive(seconds: number): void {
    pedals.steer = clamp(input.axis('left', 'right') + input.stick.x, -1, 1);
    pedals.gas = input.axis('brake', 'gas') || (Math.abs(input.stick.y) > 0.4 ? -Math.sign(input.stick.y) : 0);
    if (pedals.steer !== 0 || pedals.gas !== 0) settings.autopilot.value = false;
    const { race } = world;
    race.advance(seconds, settings.autopilot.value ? null : pedals);
    if (race.result && race.time > race.player.lapStart + VICTORY_LAP)
      world.restart(settings.autopilot.value ? 0 : COUNTDOWN);
    world.follow(seconds);
    caption.show(world.race.mistake === 'missed-part' ? WORDS.missedPart : undefined);
  }

  return {
    frame(seconds) {
      drive(seconds * settings.speed.value);
      if (isFlat()) {
        overhead ??= new Overhead(world);
        overhead.aim();
      } else if (floor.affine) floor.affine = null;
      floor.render();
      hud.begin(floor);
      if (isFlat()) overhead?.drawSprites(hud.stage, settings.effect.value === 'barrel');
      if (settings.minimap.value) drawRaceMap(hud, minimap, world);
      raceHud.draw(world.race, !settings.autopilot.value);
      hud.present(display);
    },
    size: () => floor,
    reshape(shape) {
      baseHeight = clamp(rowsFor(BASE_WIDTH, shape), 60, 150);
      resize(settings.width.value);
    },
    program: () =>
      floorProgram(world, {
        speed: settings.speed.value,
        isFlat: isFlat(),
        effect: settings.effect.value,
        minimap: settings.minimap.value,
      }),
    drawers: {
      explain: { ...EXPLAIN, load: () => import('./explain').then(({ explain }) => explain(host, world)) },
      course: {
        label: WORDS.course,
        title: WORDS.drawCourse,
        load: () => import('./course-editor').then(({ courseEditor }) => courseEditor(host, world)),
      },
    },
    opener: lateOpener(host.notices, async () => {
      const { trackOpener } = await import('./visitor-maps');
      return trackOpener(host, world, () => {
        settings.hills.value ||= VISITORS_HILLS;
      });
    }),
  };
}

/** The kart race. */
export const tab: Tab = {
  ...ABOUT,
  shape: { wide: 1.6, narrow: 4 / 3 },
  keys: {
    gas: ['ArrowUp', 'KeyW'],
    brake: ['ArrowDown', 'KeyS'],
    left: ['ArrowLeft', 'KeyA'],
    right: ['ArrowRight', 'KeyD'],
  },
  pad: [
    { action: 'brake', label: WORDS.brake },
    { action: 'gas', label: WORDS.gas },
  ],
  start,
};
