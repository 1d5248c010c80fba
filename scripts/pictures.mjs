// Draws the README's pictures into docs/pictures, with the built package and the page's own scenes.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { init, PaletteCycle, Raycaster, Stage, Texture } from 'retroraster';
import { decodeIndexed, encodeGif, encodePng, loadCub, loadTiledLevel } from 'retroraster/formats';
import { importPageSource } from './page-source.mjs';
import { root } from './run.mjs';

const page = await importPageSource(
  ...[
    'arena/game',
    'arena/view',
    'art/kart/track',
    'art/sunset/picture',
    'hud',
    'mode7/measures',
    'mode7/race-hud',
    'mode7/world',
  ],
  ...['art/maze/figures', 'art/maze/walls', 'raycast/keep', 'raycast/keep-place', 'raycast/walker'],
);
const flight = await importPageSource('flight/cockpit', 'flight/world', 'hud');
const editor = await importPageSource('raycast/editor/cub-file', 'raycast/editor/templates');
const FOLDER = join(root, 'docs/pictures');
const FRAME = 1 / 60;

function race(width, height, seconds, hasHud) {
  const world = new page.World();
  world.resize(width, height);
  Object.assign(world.floor, { fog: page.TRACK_FOG, outside: page.LAWN });
  for (let time = 0; time < seconds; time += FRAME) {
    world.race.advance(FRAME, null);
    world.follow(FRAME);
  }
  world.floor.render();
  const hud = new page.Hud(page.BASE_WIDTH);
  hud.begin(world.floor);
  if (hasHud) new page.RaceHud(hud).draw(world.race, false);
  hud.stage.render();
  return hud.stage;
}

function island(seconds) {
  const [world, hud] = [new flight.World(), new flight.Hud(flight.BASE_WIDTH)];
  Object.assign(world, { sun: 2.8 }).floor.curvature = 1 / 4000;
  for (let time = 0; time < seconds; time += FRAME) {
    world.flight.advance(FRAME, null);
    world.follow(FRAME);
  }
  world.floor.render();
  hud.begin(world.floor);
  new flight.Cockpit().draw(hud, world);
  hud.stage.render();
  return hud.stage;
}

function sunset() {
  const cycle = new PaletteCycle(page.drawSunset());
  cycle.render();
  return cycle;
}

function keep(width, height, hasHud) {
  const built = page.buildKeep();
  const maze = page.mazeOf(built);
  const place = new page.KeepPlace(maze, new page.Walker(maze), built);
  maze.resize(width, height);
  place.dress({ textures: true, lights: true, bands: false, heights: true });
  place.begin();
  // Until the guard comes through the gate.
  while (place.quest.time < 6.5) place.advance(FRAME);
  maze.render();
  const hud = new page.Hud(240);
  hud.begin(maze);
  if (hasHud) place.drawHud(hud, 0);
  hud.stage.render();
  return hud.stage;
}

/** The sample level's tileset. */
function cellarTiles() {
  const [wall, planks, flags] = [page.drawAshlar, page.drawPlanks, page.drawFlagstones].map((draw) => draw().bitmap());
  const [water, brazier] = [page.drawWater(), page.drawBrazier()].map((picture) => new PaletteCycle(picture));
  for (const cycle of [water, brazier]) cycle.render();
  const rows = [
    [wall, page.drawBrick().bitmap(), page.drawIvy().bitmap(), page.drawDoor(false).bitmap()],
    [page.drawJamb().bitmap(), flags, water, page.drawCeiling().bitmap()],
    [planks, planks, planks, page.drawCobbles().bitmap()],
    [page.drawTimber().bitmap(), page.drawBarrel(), brazier, page.drawStone().bitmap()],
  ];
  const sheet = new Texture({ width: 256, height: 256 });
  // So that the three stairs can be told apart in the editor.
  const tints = { 8: 0xa0a0a0, 9: 0xd0d0d0 };
  for (const [id, tile] of rows.flat().entries())
    sheet.draw(tile, (id % 4) * 64 + (64 - tile.width) / 2, (id >> 2) * 64 + 64 - tile.height, { tint: tints[id] });
  return sheet;
}

async function cellar() {
  const read = (name) => readFileSync(join(root, 'docs/cellar', name));
  const { level, camera, ambient, sprites, lights } = await loadTiledLevel(read('cellar.tmx'), read);
  const maze = new Raycaster({ width: 320, height: 200, level, camera, ambient, shade: 0.8 });
  for (const sprite of sprites) maze.sprites.add(sprite);
  for (const light of lights) maze.lights.add(light);
  maze.render();
  return maze;
}

/** Writes the lettered scene, and draws it from the place that the manual names. */
async function compass() {
  const { 'level.cub': text, ...textures } = editor.writeCub(editor.TEMPLATES.compass.draft);
  mkdirSync(join(root, 'docs/compass/textures'), { recursive: true });
  for (const [path, bytes] of Object.entries({ 'compass.cub': text, ...textures })) save(`../compass/${path}`, bytes);
  const { level } = await loadCub(Buffer.from(text), (path) => textures[path.slice(2)], { strict: true });
  const camera = { x: 4.5, y: 4.5, angle: -Math.PI / 4, fov: (66 * Math.PI) / 180 };
  const maze = new Raycaster({ width: 640, height: 400, level, camera });
  maze.render();
  return maze;
}

/** The first moment of a round at which water runs while another bubble waits. */
function arena() {
  const game = page.Game.fromSeed(3);
  const { lawn } = game;
  const isLively = () => lawn.bubbles.length > 0 && lawn.water.filter(({ at }) => lawn.time - at > 0.15).length > 6;
  while (!game.outcome && !(lawn.time > 8 && isLively())) game.advance(FRAME, { directions: [], act: false });
  const stage = new Stage(page.VIRTUAL);
  new page.ArenaView(stage).draw(game);
  stage.render();
  return stage;
}

/** Frames side by side, each enlarged by a whole number to `height`. */
function row(frames, height, gap = 0) {
  const widths = frames.map((frame) => (frame.width * height) / frame.height);
  const stage = new Stage({ width: widths.reduce((sum, width) => sum + gap + width), height });
  let x = 0;
  for (const [index, frame] of frames.entries()) {
    stage.draw(frame, x, 0, { width: widths[index], height });
    x += widths[index] + gap;
  }
  stage.render();
  return stage;
}

function save(name, bytes) {
  writeFileSync(join(FOLDER, name), bytes);
  console.log(`${join('docs/pictures', name)}: ${Math.ceil(bytes.length / 1024)} KB`);
}

/** With a palette where the colours allow it, which is far smaller. */
async function savePng(name, picture) {
  const trueColor = await encodePng(picture);
  save(name, await decodeIndexed(trueColor).then(encodePng, () => trueColor));
}

await init();
mkdirSync(FOLDER, { recursive: true });
await savePng('mode7.png', row([race(160, 100, 9.8, true)], 400));
await savePng('flight.png', row([island(3.6)], 400));
// One turn of the lake. The rates are nudged to fit it, which keeps the file small.
save('cycle.gif', await encodeGif(page.drawSunset(), { scale: 3, maxSeconds: 2.7, onWarning() {} }));
await savePng('raycast.png', row([keep(320, 200, true)], 400));
await savePng('arena.png', row([arena()], 448));
await savePng('banner.png', row([race(160, 120, 9.8, false), sunset(), keep(320, 240, false)], 480, 16));
await savePng('../cellar/tiles.png', cellarTiles());
await savePng('cellar.png', row([await cellar()], 400));
await savePng('compass.png', await compass());
