// The keep's lights, fire and shadows, with no page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'retroraster';
import { importPageSource } from '../../scripts/page-source.mjs';

const page = await importPageSource(
  ...['doors', 'keep', 'keep-view', 'night', 'quest'].map((name) => `raycast/${name}`),
);
await init();
const keep = await page.loadKeep();

function nightfall() {
  const maze = page.mazeOf(keep);
  const view = new page.KeepView(maze);
  const night = new page.Night(maze, view, keep);
  maze.level = keep.nightLevel;
  const things = new Set(maze.sprites);
  night.turn(true);
  const [quest, doors] = [new page.Quest(maze), new page.Doors(maze, keep.level)];
  const advance = (seconds) => {
    quest.advance(seconds, doors);
    doors.slide(seconds);
    view.show(quest);
    night.advance(seconds, quest);
  };
  advance(0);
  return { maze, night, quest, things, advance };
}

test('through a patrol and a chase, nothing is added, and no light strays into a wall', () => {
  const { maze, quest, advance } = nightfall();
  const [sprites, lights] = [[...maze.sprites], [...maze.lights]];
  const news = new Set();
  for (let frame = 0; frame < 1600; frame++) {
    if (frame === 800) quest.hasKey = true;
    advance(0.05);
    news.add(quest.news);
    for (const { x, y } of lights) assert.equal(keep.level.legend[maze.cellAt(x, y)]?.wall, undefined, `${x}, ${y}`);
    assert.ok(lights.some((light) => Math.hypot(light.x - quest.guard.x, light.y - quest.guard.y) < 0.2));
  }
  assert.ok(news.has('caught'));
  assert.equal(new Set([...sprites, ...maze.sprites]).size, sprites.length);
  assert.equal(new Set([...lights, ...maze.lights]).size, lights.length);
});

test('no flame, smoke or glow stops a ray, and the day has nothing of the night left', () => {
  const { maze, night, things } = nightfall();
  const met = new Set();
  for (let ray = 0; ray < 4000; ray++) {
    met.add(maze.cast({ x: 10.5, y: 6.5, angle: ray * 0.01, height: 0.3 + (ray % 7) / 10 }).sprite);
  }
  const sprites = [...met].filter(Boolean);
  assert.ok(sprites.length >= 3 && sprites.every((sprite) => things.has(sprite)));
  night.turn(false);
  assert.deepEqual([maze.sprites.size, maze.lights.size, maze.ambient], [things.size, 0, 0xffffff]);
});

test("the guard's shadow falls away from the braziers", () => {
  const { maze, quest, advance } = nightfall();
  const shadow = [...maze.sprites].find(({ flat, frames }) => flat && frames > 1);
  for (const [y, away] of [
    [4.5, -1],
    [6.5, 1],
  ]) {
    Object.assign(quest.guard, { x: 10.5, y, angle: Math.PI / 2 });
    advance(0);
    assert.ok((shadow.y - y) * away > 0.3 && shadow.opacity > 0.5, `${shadow.y} ${shadow.opacity}`);
  }
});

test('every place that can be walked to is bright enough to read, whichever way one looks', () => {
  const { maze } = nightfall();
  maze.resize(40, 25);
  for (const cell of page.cellsOf(keep.level.rows, '0Nrgp')) {
    for (let quarter = 0; quarter < 4; quarter++) {
      Object.assign(maze.camera, cell, { angle: (quarter * Math.PI) / 2 });
      const pixels = maze.render();
      const peak = (pixel) => Math.max(pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255);
      const mean = pixels.reduce((sum, pixel) => sum + peak(pixel), 0) / pixels.length;
      assert.ok(mean > 40, `${mean} at ${cell.x}, ${cell.y}`);
    }
  }
});
