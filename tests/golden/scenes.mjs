// Each scene gives a renderer that is ready to render. Its picture is <name>.png in this folder.
import { Mode7, PaletteCycle, Raycaster, Stage, Texture } from 'retroraster';
import { bands, bricks, cloud, grate, heads, hills, tiles, track, tree } from './art.mjs';

const SIZE = { width: 128, height: 80 };
const HAZE = '#c8e6ff';
const SKY = { gradient: ['#3060d0', HAZE], layers: [{ image: hills, repeat: 3 }] };

const floorOf = (options) =>
  new Mode7({ ...SIZE, map: track, sky: SKY, camera: { x: 41.3, y: 112.1, angle: -1.45, height: 20 }, ...options });

const aboutTheCenter = (turn, zoom) => {
  const [a, c] = [Math.cos(turn) * zoom, Math.sin(turn) * zoom];
  return { a, b: -c, c, d: a, centerX: 48, centerY: 48, scrollX: 48 - 64, scrollY: 48 - 40 };
};

const LEGEND = {
  1: {
    wall: {
      north: bricks([200, 80, 60]),
      south: bricks([60, 160, 80]),
      east: bricks([70, 110, 210]),
      west: bricks([190, 160, 50]),
    },
  },
  2: { sprite: tree },
  D: { door: bricks([150, 90, 190]) },
  G: { thin: grate },
  o: { floor: tiles([70, 170, 80]), ceiling: null },
  d: { light: 0.4 },
};

function mazeOf(rows, options, planes = { floor: tiles([150, 140, 120]), ceiling: tiles([80, 80, 110]) }) {
  const maze = new Raycaster({ ...SIZE, shade: 0.8, level: { rows, legend: LEGEND, ...planes }, ...options });
  maze.camera.angle += 0.07;
  return maze;
}

/** Renders each, and lays them out `columns` to a row. */
function sheetOf(columns, renderers) {
  const [width, height] = [renderers[0].width + 2, renderers[0].height + 2];
  const size = { width: columns * width, height: Math.ceil(renderers.length / columns) * height };
  const stage = new Stage({ ...size, background: '#f0f' });
  for (const [place, renderer] of renderers.entries()) {
    renderer.render();
    stage.draw(renderer, (place % columns) * width + 1, Math.floor(place / columns) * height + 1);
  }
  return stage;
}

const MODES = ['forward', 'reverse', 'pingpong', 'sine', 'half-sine'];
const RANGES = [
  ...MODES.map((mode, band) => ({ low: 6 * band, high: 6 * band + 5, rate: 1, mode })),
  { entries: [30, 32, 34], rate: 1 },
];
const cycleOf = (fields) => Object.assign(new PaletteCycle(bands(RANGES)), fields);

export const SCENES = {
  'mode7-fog-sky-sprites'() {
    const floor = floorOf({ fog: { color: HAZE, near: 40, far: 260 } });
    for (const [x, y] of [
      [30, 60],
      [70, 50],
      [66, 30],
      [20, -60],
    ])
      floor.sprites.add({ image: tree, x, y });
    floor.sprites.add({ image: heads, x: 50, y: 82, z: 2, height: 8, directions: 8, frame: 1, angle: Math.PI });
    return floor;
  },
  'mode7-outside'() {
    const outsides = [
      'wrap',
      'clamp',
      'transparent',
      '#246',
      { checker: ['#ddd', '#888'], size: 20 },
      { tile: bricks([200, 80, 60]) },
    ];
    const camera = { x: 45.3, y: 140.1, angle: -1.45, height: 70, horizon: 0.1 };
    return sheetOf(
      3,
      outsides.map((outside) => floorOf({ width: 64, height: 48, camera, outside })),
    );
  },
  'mode7-affine': () => floorOf({ affine: aboutTheCenter(0.5, 1.3) }),
  'mode7-scanline'() {
    const heat = (row, matrix) => Object.assign(matrix, { scrollX: matrix.scrollX + 3 * Math.sin(row / 2) });
    const barrel = (row, matrix) => Object.assign(matrix, { a: Math.cos((row - 40) / 36) });
    return sheetOf(2, [floorOf({ scanline: heat }), floorOf({ affine: aboutTheCenter(0, 1.21), scanline: barrel })]);
  },
  'mode7-filter': () =>
    sheetOf(
      2,
      ['nearest', 'smooth'].map((filter) => floorOf({ filter, outside: { checker: ['#fff', '#222'], size: 8 } })),
    ),
  'mode7-layers'() {
    const [ground, clouds] = [floorOf({}), floorOf({ map: cloud, outside: 'wrap', sky: 'transparent' })];
    clouds.camera.height = 12;
    const stage = new Stage(SIZE);
    for (const plane of [ground, clouds]) stage.draw(plane.render() && plane);
    return stage;
  },
  'mode7-split-and-skid-marks'() {
    const map = new Texture(track);
    const first = floorOf({ map });
    first.sprites.add({ image: heads, x: 48, y: 80, directions: 8, frames: 2, angle: Math.PI / 2 });
    for (const y of [84, 88]) map.fillRect(30, y, 36, 1, '#000000c0');
    return sheetOf(2, [first, first.split({ ...SIZE, camera: { x: 18.2, y: 84.3, angle: -0.1 } })]);
  },
  'sprite-directions'() {
    const floor = floorOf({
      height: 40,
      outside: '#246',
      sky: '#468',
      camera: { x: 500, y: 0, height: 14, fov: 0.1, horizon: 0.3 },
    });
    for (let place = 0; place < 16; place++) {
      const [column, frame] = [place % 8, place >> 3];
      const angle = Math.PI + (column * Math.PI) / 4;
      floor.sprites.add({
        image: heads,
        x: 1779,
        y: 15 * column - 52.2,
        z: 14.2 - 16 * frame - 4,
        angle,
        directions: 8,
        frame,
        flipX: frame === 1,
      });
    }
    return floor;
  },
  'cycle-modes': () =>
    sheetOf(
      4,
      [0, 1.1, 2.1, 3.1, 4.1, 5.1, 7.1, -0.9].map((time) => cycleOf({ time })),
    ),
  'cycle-blend-and-fade'() {
    const night = bands(RANGES).palette.map((value, at) => (at % 4 === 3 ? value : value / 4));
    const blends = [0, 0.25, 0.5, 0.75].map((time) => cycleOf({ time, blend: true }));
    return sheetOf(4, [
      ...blends,
      ...[0, 0.33, 0.67, 1].map((amount) => cycleOf({ fade: { palette: night, amount } })),
    ]);
  },
  'raycaster-walls-and-sprites': () =>
    mazeOf(['11111', '12001', '10021', '11001', '10001', '10N01'], {}, { floor: '#554', ceiling: '#334' }),
  'raycaster-doors'() {
    const mazes = [0, 0.4, 0.9].map((open) => {
      const maze = mazeOf(['111', '121', '1D1', '101', '1N1'], { width: 64, height: 48, camera: { y: 3.9 } });
      maze.setDoor(1, 2, open);
      return maze;
    });
    return sheetOf(3, mazes);
  },
  'raycaster-thin-walls'() {
    const maze = mazeOf(['11111', '10201', '1GGG1', '10001', '10N01']);
    maze.sprites.add({ image: heads, x: 3, y: 3, height: 0.5, directions: 8, frames: 2, angle: 2 });
    return maze;
  },
  'raycaster-sky-and-light': () =>
    mazeOf(['11111', '1ooo1', '1ooo1', '1doo1', '1d001', '10N01'], { sky: SKY, camera: { fov: 1.5 } }),
  'raycaster-darkness-look-crouch'() {
    const cameras = [{}, { horizon: 0.8 }, { height: 0.2 }];
    const options = { width: 64, height: 48, fog: { color: 0, near: 1, far: 5 } };
    return sheetOf(
      3,
      cameras.map((camera) => mazeOf(['111', '101', '121', '101', '101', '1N1'], { ...options, camera })),
    );
  },
  'raycaster-live-walls'() {
    const [cycle, floor] = [cycleOf({ time: 2.1 }), floorOf({})];
    for (const source of [cycle, floor]) source.render();
    const legend = { C: { wall: cycle }, F: { wall: floor } };
    return new Raycaster({
      ...SIZE,
      shade: 1,
      level: { rows: ['CF', '00', '0N'], legend, floor: '#554', ceiling: '#334' },
      camera: { x: 1.1, y: 2.7, angle: -1.62 },
    });
  },
  stage() {
    const stages = [SIZE, { width: 51, height: 42 }].map((size) => {
      const stage = new Stage({ ...size, virtual: SIZE, background: '#246' });
      stage.text('Lap 2/3 ♥', 64, 4, '#fd4', { scale: 2, align: 'center', outline: '#000', order: 1 });
      stage.draw(bricks([200, 80, 60]), 8, 14, { width: 48, height: 48, flipX: true });
      stage.draw(heads, 70, 30, { crop: { x: 24, y: 12, width: 12, height: 12 }, width: 36, height: 36 });
      stage.fillRect(40, 50, 50, 20, '#00ff0080');
      stage.line(0, 79, 127, 60, '#fff');
      return stage;
    });
    return sheetOf(2, stages);
  },
};
