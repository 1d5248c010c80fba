// The keep's lights, fire and shadows, with no page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'retroraster';
import { importPageSource } from '../../scripts/page-source.mjs';

const page = await importPageSource(...['keep', 'keep-place', 'walker'].map((name) => `raycast/${name}`));
await init();
const keep = page.buildKeep();

function nightfall() {
  const maze = page.mazeOf(keep);
  const walker = new page.Walker(maze);
  const place = new page.KeepPlace(maze, walker, keep);
  const dress = (lights) => place.dress({ textures: true, lights, bands: false, heights: true });
  dress(true);
  place.begin();
  place.advance(0);
  return { maze, walker, place, dress, quest: place.quest, advance: (seconds) => place.advance(seconds) };
}

test('through a patrol and a chase, nothing is added, and no light strays into a wall', () => {
  const { maze, walker, quest, advance } = nightfall();
  Object.assign(maze.camera, { x: 12.5, y: 8.8 });
  walker.land();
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
  const { maze, dress } = nightfall();
  const met = new Set();
  for (let ray = 0; ray < 4000; ray++) {
    met.add(maze.cast({ x: 12.5, y: 14.5, angle: ray * 0.01, height: 0.3 + (ray % 7) / 10 })?.sprite);
  }
  const sprites = [...met].filter(Boolean);
  assert.ok(sprites.length >= 3 && sprites.every(({ blend }) => blend === 'cutout'));
  dress(false);
  assert.deepEqual([maze.lights.size, maze.ambient], [0, 0xffffff]);
  assert.ok([...maze.sprites].every(({ blend, visible }) => blend === 'cutout' || !visible));
});

test('an ember leaves soot on a wall and on a floor, and dazes the guard', () => {
  const { maze, walker, place, quest, advance } = nightfall();
  const throwFrom = (camera) => {
    const before = [maze.decals.size, maze.sprites.size];
    Object.assign(maze.camera, { horizon: 0.5 }, camera);
    walker.land();
    place.embers.throw();
    for (let frame = 0; frame < 16; frame++) advance(0.05);
    return [maze.decals.size - before[0], maze.sprites.size - before[1], quest.guard.dazed > 0, maze.lights.size];
  };
  const lights = maze.lights.size;
  assert.deepEqual(throwFrom({ x: 12.5, y: 17.5, angle: 0 }), [1, 0, false, lights]);
  assert.deepEqual(throwFrom({ x: 12.5, y: 16.5, angle: -Math.PI / 2, horizon: -0.1 }), [0, 1, false, lights]);
  assert.deepEqual(throwFrom({ x: 12.5, y: 9.9, angle: -Math.PI / 2 }), [0, 0, true, lights]);
});

test("the guard's shadow falls away from the braziers", () => {
  const { maze, quest, advance } = nightfall();
  const shadow = [...maze.sprites].find(({ flat, frames }) => flat && frames > 1);
  for (const [y, away] of [
    [13.2, -1],
    [15.2, 1],
  ]) {
    Object.assign(quest.guard, { x: 12.5, y, angle: Math.PI / 2 });
    advance(0);
    assert.ok((shadow.y - y) * away > 0.2 && shadow.opacity > 0.5, `${shadow.y} ${shadow.opacity}`);
  }
});

test('every place that can be walked to is bright enough to read, whichever way one looks', () => {
  const { maze, walker, advance } = nightfall();
  maze.resize(40, 25);
  const isOpen = ({ wall, door, thin, floorHeight = 0 }) => !(wall || door || thin) && floorHeight < 1.5;
  for (const cell of page.cellsOf(keep.level, isOpen)) {
    for (let quarter = 0; quarter < 4; quarter++) {
      Object.assign(maze.camera, cell, { angle: (quarter * Math.PI) / 2 });
      walker.land();
      advance(0);
      const pixels = maze.render();
      const peak = (pixel) => Math.max(pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255);
      const mean = pixels.reduce((sum, pixel) => sum + peak(pixel), 0) / pixels.length;
      assert.ok(mean > 40, `${mean} at ${cell.x}, ${cell.y}`);
    }
  }
});
