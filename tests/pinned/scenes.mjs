// Seeded scenes that between them reach every kernel. Each yields the renderer once for each frame to draw.
import { Mode7, PaletteCycle, Raycaster, Stage, Texture } from 'retroraster';
import { confetti, dungeon, hall, lake, track } from '../../benches/scenes.mjs';
import { paint, seeded } from '../support/frames.mjs';

const FRAMES = 6;

function diceOf(seed) {
  const next = seeded(Math.imul(seed + 1, 0x9e3779b1));
  const between = (low, high) => low + next() * (high - low);
  const whole = (low, high) => Math.floor(between(low, high + 1));
  const pick = (...choices) => choices[whole(0, choices.length - 1)];
  const alpha = () => pick(0, 0, 70, 127, 128, 255, 255);
  const color = (isOpaque = true) => [whole(0, 255), whole(0, 255), whole(0, 255), isOpaque ? 255 : alpha()];
  const side = () => pick(1, 8, 16, 64, whole(2, 90), whole(2, 90));
  const image = (isOpaque = true, width = side(), height = side()) => paint(width, height, () => color(isOpaque));
  const times = (count, make) => Array.from({ length: count }, (_, place) => make(place));
  const size = () => ({ width: pick(160, 320, whole(1, 40), whole(41, 400)), height: whole(1, 200) });
  return { between, whole, pick, color, image, times, size, flip: () => pick(true, false) };
}

function dress(view, dice, unit, reach) {
  const { between, whole, pick, color, image, times, flip } = dice;
  const layer = () => ({ image: image(false), repeat: between(1, 9), lift: between(-4, 9), offset: between(0, 50) });
  view.sky = { gradient: times(whole(1, 3), () => color()), layers: times(pick(0, 0, 1, 2), layer) };
  view.fog = flip() ? null : { color: color(), near: between(0, 3) * unit, far: between(4, 14) * unit };
  times(whole(0, 25), () => {
    const [directions, frames] = [pick(1, 1, 8), whole(1, 3)];
    view.sprites.add({
      image: image(false, directions * whole(1, 20), frames * whole(1, 20)),
      ...{ x: between(0, reach), y: between(0, reach), z: between(-0.2, 0.5) * unit, height: between(0.2, 2) * unit },
      ...{ angle: between(-7, 7), directions, frames, frame: whole(0, frames - 1), flipX: flip() },
    });
  });
}

function* tour(view, { between }, reach, highest) {
  for (let frame = 0; frame < FRAMES; frame++) {
    const [x, y, height] = [between(0, reach), between(0, reach), between(0.05, 1) * highest];
    view.camera = { x, y, height, angle: between(-7, 7), fov: between(0.5, 2.2), horizon: between(0.1, 0.8) };
    yield view;
  }
}

function* floor(dice) {
  const { between, pick, color, image, size, flip } = dice;
  const checker = { checker: [color(), color(flip())], size: between(2, 20) };
  const outside = pick('wrap', 'wrap', 'clamp', 'transparent', color(), checker, { tile: image(flip()) });
  const view = new Mode7({ ...size(), map: image(flip()), outside, filter: pick('nearest', 'nearest', 'smooth') });
  dress(view, dice, 12, 90);
  yield* tour(view, dice, 90, 30);
  view.scanline = (row, matrix) => {
    matrix.scrollX += row % 7;
  };
  yield view;
  view.scanline = null;
  view.affine = { a: between(-2, 2), b: between(-1, 1), c: between(-1, 1), d: between(-2, 2), scrollX: 9 };
  yield view;
  view.affine = { scrollX: 2, scrollY: -3 };
  yield view;
}

function* maze(dice) {
  const { between, whole, pick, color, image, times, size, flip } = dice;
  const [side, isVaried, surface] = [whole(6, 30), flip(), () => (flip() ? color() : image())];
  const legend = {
    1: { wall: { north: image(), south: image(false), east: surface(), west: image() } },
    2: { sprite: image(false) },
    D: { door: image() },
    G: { thin: image(false) },
    o: isVaried ? { floor: surface(), ceiling: null } : {},
    d: isVaried ? { light: 0.4, ceiling: surface() } : {},
  };
  const cells = `${'0'.repeat(whole(4, 60))}111 2DGood`;
  const rows = times(side, () => times(side, () => pick(...cells)).join(''));
  const level = { rows, legend, floor: surface(), ceiling: pick(null, surface(), surface()) };
  const view = new Raycaster({ ...size(), level, shade: pick(0.5, 1, between(0, 1)) });
  for (const [y, row] of rows.entries())
    for (const [x, cell] of [...row].entries()) if (cell === 'D') view.setDoor(x, y, between(0, 1));
  dress(view, dice, 1, side);
  yield* tour(view, dice, side, pick(0.9, 0.9, 2));
}

function* cycle({ between, whole, pick, color, times, size, flip }) {
  const [{ width, height }, isOpaque, stripe] = [size(), flip(), pick(1, 5, 40)];
  const indices = Uint8Array.from({ length: width * height }, (_, at) => Math.floor(at / stripe) + whole(0, 3));
  const ranges = times(whole(1, 6), () => {
    const [low, mode] = [whole(0, 200), pick('forward', 'reverse', 'pingpong', 'sine', 'half-sine')];
    return { low, high: low + whole(1, 55), rate: between(1, 20), mode };
  });
  const palette = () => Uint8Array.from(times(256, () => color(isOpaque)).flat());
  const picture = new PaletteCycle({ width, height, indices, palette: palette(), ranges });
  for (let frame = 0; frame < FRAMES; frame++) {
    if (frame === 4) picture.fade = { palette: palette(), amount: between(0, 1) };
    yield Object.assign(picture, { time: between(-9, 9), blend: flip() });
  }
}

function* stage({ between, whole, pick, color, image, times, size, flip }) {
  const sheet = new Stage({ ...size(), virtual: pick(null, size()), background: color(flip()) });
  const [at, painted] = [() => whole(-20, 150), new Texture(image(flip(), 60, 40))];
  for (let frame = 0; frame < FRAMES; frame++) {
    painted.draw(image(false), whole(-9, 50), whole(-9, 30));
    painted.fillRect(whole(0, 50), whole(0, 30), 20, 9, color(false));
    if (flip()) painted.clearRect(whole(0, 50), whole(0, 30), 9, 9);
    if (flip()) sheet.draw(painted, 0, 0, { order: -1, width: 400, height: 200 });
    times(4, () => {
      const stretched = { width: whole(1, 200), flipX: flip(), flipY: flip(), opacity: pick(1, between(0, 1)) };
      sheet.draw(pick(painted, image(flip())), at(), at(), { order: whole(0, 3), ...pick({}, stretched) });
      sheet.fillRect(at(), at(), whole(0, 90), whole(0, 40), color(false), whole(0, 3));
      sheet.line(at(), at(), at(), at(), color(false), whole(0, 3));
      sheet.text('Lap 2/3\n♥×9', at(), at(), color(false), { scale: whole(1, 3), outline: color(false) });
    });
    yield sheet;
  }
}

function* benchmark({ whole, pick }) {
  for (const scene of [track, lake, confetti, hall, dungeon]) {
    const { kind, options, states } = scene(whole(1, 999), ...pick([160, 100], [320, 200], [640, 360]));
    const renderer = new { mode7: Mode7, paletteCycle: PaletteCycle, raycaster: Raycaster }[kind](options);
    for (const state of states) yield Object.assign(renderer, kind === 'paletteCycle' ? state : { camera: state });
  }
}

const withSeeds = (scene, count) => Array.from({ length: count }, (_, seed) => () => scene(diceOf(seed)));

export const SCENES = {
  floor: withSeeds(floor, 60),
  maze: withSeeds(maze, 80),
  cycle: withSeeds(cycle, 20),
  stage: withSeeds(stage, 20),
  benchmark: withSeeds(benchmark, 4),
};
