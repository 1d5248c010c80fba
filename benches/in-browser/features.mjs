// What each feature costs, beside the same scene without it.
import { Stage, Texture, TileMap } from 'retroraster';
import { hills } from '../relief.mjs';
import { dungeon, generator, hall, lake, stairs, track } from '../scenes.mjs';
import { open, race } from './race.mjs';

const SPRITES = 1000;
const spriteImage = () => new Texture(hall(1, 1, 1, { textureSize: [16, 16] }).options.level.legend[2].sprite);

/** A place from 0 up to 1 that is spread evenly over the indices, and differently for each `axis`. */
const spread = (index, axis) => (index * [0.7548776662, 0.5698402909][axis]) % 1;

function addMovingSprites(view, draw, side, height) {
  const image = spriteImage();
  const sprites = Array.from({ length: SPRITES }, (_, index) =>
    view.sprites.add({ image, height, x: side * spread(index, 0), y: side * spread(index, 1) }),
  );
  let step = side / 1000;
  return (state) => {
    step = -step;
    for (const sprite of sprites) sprite.x += step;
    draw(state);
  };
}

/** The middle of the hall's corridor crossing that is nearest to a coordinate. */
const crossing = (at) => 3 * Math.floor(Math.min(Math.max(at, 1), 20) / 3) + 2;
const allOver = (_, index) => [24 * spread(index + 1, 0), 24 * spread(index + 1, 1)];

function allInSight({ x, y, angle }, index) {
  const [distance, turn] = [1 + 8 * spread(index, 0), angle + spread(index, 1) - 0.5];
  return [x + distance * Math.cos(turn), y + distance * Math.sin(turn)];
}

/** Coloured lights that move in every frame, each round a crossing near `placeOf(camera, index)`. */
const withLights = (count, placeOf) => (maze, draw) => {
  const lights = Array.from({ length: count }, (_, index) =>
    maze.lights.add({ radius: 6, color: [255 * spread(index, 0), 200, 255 * spread(index, 1)] }),
  );
  maze.ambient = '#334';
  let time = 0;
  return (state) => {
    time += 0.05;
    for (const [index, light] of lights.entries()) {
      const [x, y] = placeOf(state, index);
      light.x = crossing(x) + 0.8 * Math.cos(time + index);
      light.y = crossing(y) + 0.8 * Math.sin(time + index);
    }
    draw(state);
  };
};

/** Lamps along the track's circuit. */
function atNight(floor, draw) {
  floor.ambient = '#334';
  for (let turn = 0; turn < 8; turn++) {
    const [x, y] = [128 + 92 * Math.cos((turn * Math.PI) / 4), 128 + 82 * Math.sin((turn * Math.PI) / 4)];
    floor.lights.add({ x, y, radius: 50, color: '#fd9', intensity: 1.5 });
  }
  return draw;
}

/** Gives every sprite a blend, and its picture's solid texels an alpha from 128 up. */
const blending = (blend) => (view, draw) => {
  const { data, width, height } = [...view.sprites][0].image;
  const softened = data.map((byte, at) => (at % 4 === 3 && byte > 0 ? 128 + (data[at - 1] >> 1) : byte));
  const image = new Texture({ width, height, data: softened });
  for (const sprite of view.sprites) Object.assign(sprite, { blend, image });
  return draw;
};

/** Nothing but the hall's sprites, many of them, over plain rows. */
function crowd(seed, width, height) {
  const scene = hall(seed, width, height, { crowded: true });
  scene.options.level.legend[1] = {};
  return scene;
}

/** The hall, repeated to a side of 1,000 cells. The cameras stay in the first. */
function vastLevel(level) {
  const rowAt = (y) => level.rows[y % 24].replace('S', '0').replaceAll('2', '0').repeat(42);
  const rows = Array.from({ length: 1000 }, (_, y) => ((level.rows[y] ?? '') + rowAt(y)).slice(0, 1000));
  return { ...level, rows };
}

/** The same picture, repeated to a side of 4,096. */
function vastMap(map) {
  const vast = new Texture({ width: 4096, height: 4096, data: new Uint8Array(4096 * 4096 * 4) });
  for (let tile = 0; tile < 256; tile++) vast.draw(map, (tile % 16) * 256, (tile >> 4) * 256);
  return vast;
}

/** A cycling picture, and a `draw` that first renders its next frame. */
function flowing(side, draw) {
  const { renderer: water } = open(lake(1, side, side));
  const drawBoth = (state) => {
    water.advance(0.17);
    water.render();
    draw(state);
  };
  return [water, drawBoth];
}

function onLiveTrack(floor, draw) {
  const [water, drawBoth] = flowing(256, draw);
  floor.map = water;
  return drawBoth;
}

function inLiveMaze(maze, draw) {
  const [water, drawBoth] = flowing(64, draw);
  const legend = { ...maze.level.legend, 1: { wall: water } };
  maze.level = { ...maze.level, legend, floor: water, ceiling: water };
  return drawBoth;
}

/** A `draw` that puts the frame on a Stage of its size, under what `overlayFor(stage)` queues for each state. */
function staged(floor, draw, overlayFor) {
  const stage = new Stage({ width: floor.width, height: floor.height });
  const drawOver = overlayFor(stage);
  return (state) => {
    draw(state);
    stage.draw(floor);
    drawOver(state);
    stage.render();
  };
}

const underHud = (floor, draw) =>
  staged(floor, draw, (stage) => () => {
    const scale = stage.width / 160;
    stage.fillRect(0, 0, stage.width, 11 * scale, '#00000080');
    stage.text('LAP 2/3  0:41.27', 4 * scale, 2 * scale, 0xffffff, { scale });
  });

/** Gives a function that calls `drawAt(x, y)` for 1,000 sprites that are strewn over a frame, and move with the state. */
function strewn({ width, height }, drawAt) {
  const along = (side, axis) => Float64Array.from({ length: SPRITES }, (_, index) => side * spread(index, axis));
  const [xs, ys] = [along(width - 24, 0), along(height - 16, 1)];
  return ({ angle }) => {
    for (let index = 0; index < SPRITES; index++) drawAt(Math.round(xs[index] + angle), Math.round(ys[index]));
  };
}

function underSprites(floor, draw) {
  const image = spriteImage();
  return staged(floor, draw, (stage) => strewn(stage, (x, y) => stage.draw(image, x, y)));
}

/** The sprites alone, on a cleared Stage. */
function onStage({ width, height }) {
  const [image, stage] = [spriteImage(), new Stage({ width, height, background: 0x000000 })];
  const drawSprites = strewn(stage, (x, y) => stage.draw(image, x, y));
  return (state) => {
    drawSprites(state);
    stage.render();
  };
}

/** The same on a canvas that the processor draws. Reading a pixel makes it do the work that it has put off. */
function onCanvas({ width, height }) {
  const sheet = new OffscreenCanvas(16, 16);
  sheet.getContext('2d').putImageData(spriteImage().imageData, 0, 0);
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  const image = sheet.transferToImageBitmap();
  const drawSprites = strewn({ width, height }, (x, y) => context.drawImage(image, x, y));
  return (state) => {
    context.fillRect(0, 0, width, height);
    drawSprites(state);
    context.getImageData(0, 0, 1, 1);
  };
}

function shrunk(floor, draw) {
  const stage = new Stage({ width: 51, height: 42, virtual: { width: floor.width, height: floor.height } });
  return (state) => {
    draw(state);
    stage.draw(floor);
    stage.render();
  };
}

/** Gives a change that assigns what `valuesFor(renderer)` gives. */
const setting = (valuesFor) => (renderer, draw) => {
  Object.assign(renderer, valuesFor(renderer));
  return draw;
};

/** The same cells and cameras, all on one storey. */
function flatten(maze, draw) {
  const { legend, ceilingHeight, ...rest } = maze.level;
  const tiles = Object.entries(legend).map(([key, { floorHeight, ceilingHeight, side, ...tile }]) => [key, tile]);
  maze.level = { ...rest, legend: Object.fromEntries(tiles) };
  const camera = {};
  return (state) => draw(Object.assign(camera, state, { height: 0.5 }));
}

/** Moves the floor of the cell before the camera in every frame. */
const withLift = (maze, draw) => (state) => {
  const [x, y] = [state.x + Math.cos(state.angle), state.y + Math.sin(state.angle)];
  maze.setHeights(x, y, { floor: (state.angle * 100) % 0.5 });
  draw(state);
};

/** The eye is not midway, so that no row of the ceiling mirrors one of the floor. */
const lowDungeon = (seed, width, height) => dungeon(seed, width, height, { camera: () => ({ height: 0.37 }) });

const wrappedTrack = (seed, width, height) => track(seed, width, height, { options: { outside: 'wrap' } });

/** The map cut into tiles, which are strewn over 1,024² cells with random flips. */
const tiledBy = (side) =>
  setting(({ map: tileset }) => {
    const [random, count] = [generator(1), (tileset.width / side) ** 2];
    const cells = Uint32Array.from({ length: 1024 ** 2 }, () => (1 + random() * count) | ((random() * 8) << 29));
    return {
      map: new TileMap({ tileset, tileWidth: side, tileHeight: side, columns: 1024, rows: 1024, layers: [cells] }),
    };
  });

const tilted = (attitude) => (view, draw) => {
  Object.assign(view.camera, attitude);
  return draw;
};

const withClouds = setting(() => ({ planes: [{ map: spriteImage(), z: 60, texelSize: 4 }] }));
const trackAtDusk = (seed, width, height) =>
  track(seed, width, height, { options: { sky: { gradient: [0x202060, 0xffa060] } } });

/**
 * A scene, and a change that takes a renderer of it and its `draw`, and gives the `draw` to time.
 * A second change gives what to time it beside, in place of the bare scene.
 */
export const FEATURES = {
  'track, 1,000 moving sprites': [track, (floor, draw) => addMovingSprites(floor, draw, 256, 4)],
  'hall, 1,000 moving sprites': [hall, (maze, draw) => addMovingSprites(maze, draw, 24, 0.25)],
  'crowd, alpha sprites for cut-out ones': [crowd, blending('alpha')],
  'crowd, additive sprites for cut-out ones': [crowd, blending('add')],
  'dungeon, 8 moving lights': [dungeon, withLights(8, allOver)],
  'dungeon, 8 moving lights, all before the camera': [dungeon, withLights(8, allInSight)],
  'low dungeon, 8 moving lights': [lowDungeon, withLights(8, allOver)],
  'dungeon, 80 moving lights': [dungeon, withLights(80, allOver)],
  'track, 8 lights': [track, atNight],
  'wrapped track, a 4,096² map for its 256²': [wrappedTrack, setting(({ map }) => ({ map: vastMap(map) }))],
  'wrapped track, 1,024² tiles of 64² for its map': [wrappedTrack, tiledBy(64)],
  'wrapped track, 1,024² tiles of 32²': [wrappedTrack, tiledBy(32)],
  'wrapped track, 1,024² tiles of 16²': [wrappedTrack, tiledBy(16)],
  'wrapped track, 1,024² tiles of 8²': [wrappedTrack, tiledBy(8)],
  'track, roll 0.3': [track, tilted({ roll: 0.3 })],
  'track, roll π/4': [track, tilted({ roll: Math.PI / 4 })],
  'track under a gradient, roll 0.3': [trackAtDusk, tilted({ roll: 0.3 })],
  'track under a gradient, roll π/4': [trackAtDusk, tilted({ roll: Math.PI / 4 })],
  'hall, roll 0.3': [hall, tilted({ roll: 0.3 })],
  'hall, roll π/4': [hall, tilted({ roll: Math.PI / 4 })],
  'dungeon, roll 0.3': [dungeon, tilted({ roll: 0.3 })],
  'hills, roll 0.3': [hills, tilted({ roll: 0.3 })],
  'hills, a sun': [hills, setting(({ heights }) => ({ heights: { ...heights, sun: {} } }))],
  'hills, 8 lights': [hills, atNight],
  'track, a plane of clouds': [track, withClouds],
  'hall, a 1,000² level for its 24²': [hall, setting(({ level }) => ({ level: vastLevel(level) }))],
  'stairs, flattened': [stairs, flatten],
  'stairs, a moving lift': [stairs, withLift],
  'stairs, a 1,000² level for its 24²': [stairs, setting(({ level }) => ({ level: vastLevel(level) }))],
  'track, a live 256² lake as its map': [track, onLiveTrack],
  'dungeon, a live 64² lake on every surface': [dungeon, inLiveMaze],
  'lake, blended': [lake, setting(() => ({ blend: true }))],
  'track, the smooth filter': [track, setting(() => ({ filter: 'smooth' }))],
  'wrapped track, the smooth filter': [wrappedTrack, setting(() => ({ filter: 'smooth' }))],
  'track, on a Stage with a HUD': [track, underHud],
  'track, on a Stage with 1,000 sprites of 16²': [track, underSprites],
  "1,000 sprites of 16², Canvas 2D's drawImage for a Stage": [track, onCanvas, onStage],
  'track, shrunk by a Stage to 51×42': [track, shrunk],
};

/** Microseconds a frame for the `changed` scene and the `bare` one. */
export function timeFeature(name, width, height) {
  const [sceneOf, change, baseline = (_, draw) => draw] = FEATURES[name];
  const scene = sceneOf(1, width, height);
  const [bare, changed] = [open(scene), open(scene)];
  const times = race(scene.states, {
    bare: baseline(bare.renderer, bare.draw),
    changed: change(changed.renderer, changed.draw),
  });
  for (const { renderer } of [bare, changed]) renderer.free();
  return times;
}
