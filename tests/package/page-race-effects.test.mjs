// The kart race's shadows, dust, sparks, ghost and night, with no page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'retroraster';
import { importPageSource } from '../../scripts/page-source.mjs';

const page = await importPageSource(
  'mode7/circuit',
  'mode7/course',
  'mode7/ghost',
  'mode7/night',
  'mode7/race',
  'mode7/world',
);
await init();
const FRAME = 1 / 60;
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function newWorld() {
  const world = new page.World();
  world.resize(160, 100);
  world.follow(0);
  return world;
}

function drive(world, seconds, pedals) {
  for (let frame = 0; frame < seconds / FRAME; frame++) {
    world.race.advance(FRAME, pedals);
    world.follow(FRAME);
  }
}

/** The mean of red and green where a view shows a place on the ground. */
function brightnessAt(view, x, y) {
  view.render();
  const { x: column, y: row } = view.project(x, y);
  const at = (Math.floor(row) * view.width + Math.floor(column)) * 4;
  return (view.data[at] + view.data[at + 1]) / 2;
}

const grey = (side) => ({
  width: side,
  height: side,
  data: new Uint8Array(side * side * 4).map((_, at) => (at % 4 === 3 ? 255 : 120)),
});

test('the ghost drives the best lap where the player drove it, at any frame rate, and a slower lap does not replace it', () => {
  const ghost = new page.Ghost();
  const course = page.layCircuit();
  const race = new page.Race(course);
  const path = [];
  while (race.player.lapTimes.length === 0) {
    assert.equal(ghost.isDriving, false);
    race.advance(FRAME, null);
    ghost.follow(race);
    if (race.player.progress >= 0) path.push({ ...race.player });
  }
  const best = ghost.seconds;
  assert.ok(Math.abs(best - (path.length - 1) * FRAME) < 1e-6);

  // The player stops, and the ghost goes on alone in frames seven times as long.
  for (let frame = 7; frame < path.length - 1; frame += 7) {
    race.advance(FRAME * 7, { steer: 0, gas: 0 });
    ghost.follow(race);
    assert.ok(ghost.isDriving && apart(ghost, path[frame]) < 0.5, `frame ${frame}`);
    assert.ok(Math.abs(ghost.angle - path[frame].angle) < 0.05);
  }
  race.advance(1, null);
  ghost.follow(race);
  assert.equal(ghost.isDriving, false);
  const driveUntil = (next, isDone) => {
    do {
      next.advance(FRAME, null);
      ghost.follow(next);
    } while (!isDone(next));
  };
  driveUntil(race, ({ player }) => player.lapTimes.length === 2);
  assert.deepEqual([ghost.seconds, ghost.isDriving], [best, true]);

  const hasCrossed = ({ player }) => player.progress >= 0;
  driveUntil(new page.Race(course), hasCrossed);
  assert.equal(ghost.isDriving, true);
  driveUntil(new page.Race(page.ovalOver(grey(200))), hasCrossed);
  assert.equal(ghost.isDriving, false);
});

test('a quicker lap replaces the ghost, and one of over five minutes leaves none', () => {
  const timesAfterStop = (seconds) => {
    const [ghost, race, times] = [new page.Ghost(), new page.Race(page.ovalOver(grey(200))), []];
    while (times.length < 2) {
      race.advance(0.05, race.time > 3 && race.time < 3 + seconds ? { steer: 0, gas: 0 } : null);
      ghost.follow(race);
      if (race.player.lapTimes.length > times.length) times.push(ghost.seconds);
    }
    return times;
  };
  const [slow, quick] = timesAfterStop(5);
  assert.ok(quick < slow - 3 && slow < 20, `${slow}, ${quick}`);
  const [none, next] = timesAfterStop(305);
  assert.ok(none === Number.POSITIVE_INFINITY && next < 15);
});

test('dust and sparks fly when they should and settle, and no frame adds a sprite or a light', () => {
  const world = newWorld();
  world.isNight = true;
  const { sprites, lights } = world.floor;
  const before = [...sprites, ...lights];
  const near = (isLit) =>
    [...sprites].filter((it) => it.frames === 5 && it.visible && it.lit === isLit && apart(it, world.race.player) < 12);
  const flying = () => [near(true).length > 0, near(false).length > 0];
  // Alone, so that no rival's wake is counted.
  for (const rival of world.race.karts.slice(1)) rival.x += 2000;
  assert.deepEqual(flying(), [false, false]);
  drive(world, 0.3, { steer: 0, gas: 1 });
  assert.deepEqual(flying(), [true, false]);
  drive(world, 1.3, { steer: 0, gas: 1 });
  assert.deepEqual(flying(), [false, false]);
  drive(world, 0.2, { steer: 0, gas: -1 });
  assert.deepEqual(flying(), [true, true]);
  drive(world, 1.5, { steer: -0.6, gas: 1 });
  assert.notEqual(world.race.player.ground, 'road');
  assert.deepEqual(flying(), [true, false]);
  drive(world, 3, { steer: 0, gas: 0 });
  assert.deepEqual(flying(), [false, false]);
  const after = [...sprites, ...lights];
  assert.ok(after.length === before.length && after.every((each, index) => each === before[index]));
});

test("on a visitor's track a kart has a shadow, and night lights its way and the lamps, in a second view too", () => {
  const world = newWorld();
  const { floor } = world;
  const second = floor.split({ width: 160, height: 100 });
  world.useTrack({ map: grey(600), course: page.ovalOver(grey(600)) });
  world.follow(0);
  const { player, course } = world.race;
  const ahead = (by) => ({ x: player.x + Math.cos(player.angle) * by, y: player.y + Math.sin(player.angle) * by });
  const seen = ({ x, y }) => {
    Object.assign(second.camera, { x, y: y + 4, angle: -Math.PI / 2, height: 3 });
    return brightnessAt(second, x, y);
  };
  // 120 × 0x78 / 255 in red, and 120 × 0x72 / 255 in green.
  assert.equal(Math.round(seen(ahead(5.5))), 55);

  const places = [{ x: 300, y: 300 }, ahead(13), page.placeLamps(course)[9].pool];
  assert.deepEqual(places.map(seen), [120, 120, 120]);
  world.isNight = true;
  world.follow(0);
  const [dark, beam, pool] = places.map(seen);
  assert.ok(dark < 50 && beam > 130 && pool > 130, `${dark}, ${beam}, ${pool}`);

  world.useTrack();
  assert.equal(floor.lights.size, page.placeLamps(world.race.course).length + 16);
  world.isNight = false;
  assert.equal(floor.lights.size, 0);
});

test("the circuit's lamps stand on grass", () => {
  const circuit = page.layCircuit();
  const grounds = page.placeLamps(circuit).map(({ x, y }) => circuit.groundAt(x, y));
  assert.ok(grounds.length > 10);
  assert.deepEqual([...new Set(grounds)], ['grass']);
});
