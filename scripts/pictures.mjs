// Draws the README's pictures into docs/pictures, with the built package and the page's own scenes.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { init, PaletteCycle, Stage } from 'retroraster';
import { decodeIndexed, encodeGif, encodePng } from 'retroraster/formats';
import { importPageSource } from './page-source.mjs';
import { root } from './run.mjs';

const page = await importPageSource(
  ...['arena/game', 'arena/view', 'art/kart/track', 'art/sunset/picture', 'hud', 'mode7/race-hud', 'mode7/world'],
  ...['raycast/doors', 'raycast/keep', 'raycast/keep-view', 'raycast/night', 'raycast/quest'],
);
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
  if (hasHud) page.drawRaceHud(hud, world.race, false);
  hud.stage.render();
  return hud.stage;
}

function sunset() {
  const cycle = new PaletteCycle(page.drawSunset());
  cycle.render();
  return cycle;
}

async function keep(width, height) {
  const castle = await page.loadKeep();
  const maze = page.mazeOf(castle);
  const view = new page.KeepView(maze);
  const night = new page.Night(maze, view, castle);
  maze.level = castle.nightLevel;
  night.turn(true);
  const [quest, doors] = [new page.Quest(maze), new page.Doors(maze, castle.level)];
  // Until the guard comes down the path.
  while (quest.time < 2.5) quest.advance(FRAME, doors);
  maze.resize(width, height);
  view.show(quest);
  night.advance(quest.time, quest);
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
  console.log(`docs/pictures/${name}: ${Math.ceil(bytes.length / 1024)} KB`);
}

/** With a palette where the colours allow it, which is far smaller. */
async function savePng(name, picture) {
  const trueColor = await encodePng(picture);
  save(name, await decodeIndexed(trueColor).then(encodePng, () => trueColor));
}

await init();
mkdirSync(FOLDER, { recursive: true });
await savePng('mode7.png', row([race(160, 100, 9.8, true)], 400));
await savePng('cycle.png', row([sunset()], 360));
// One turn of the lake. The rates are nudged to fit it, which keeps the file small.
save('cycle.gif', await encodeGif(page.drawSunset(), { scale: 3, maxSeconds: 2.7, onWarning() {} }));
await savePng('raycast.png', row([await keep(320, 200)], 400));
await savePng('arena.png', row([arena()], 448));
await savePng('banner.png', row([race(160, 120, 9.8, false), sunset(), await keep(320, 240)], 480, 16));
