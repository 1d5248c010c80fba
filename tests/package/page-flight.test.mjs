// The rules of the page's flight, and the race over hills, with no page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'retroraster';
import { importPageSource } from '../../scripts/page-source.mjs';
import { seeded } from '../support/frames.mjs';

const [island, circuit] = [await importPageSource('flight/world'), await importPageSource('mode7/world')];
await init();
const FRAME = 1 / 60;

test('the autopilot flies every ring clear of the ground, and sets no best time', () => {
  const { flight } = new island.World();
  for (let frame = 0; frame < 40 / FRAME && !flight.lastRound; frame++) {
    flight.advance(FRAME, null);
    assert.ok(!flight.isScraping, `before ring ${flight.next}`);
  }
  assert.ok(flight.lastRound > 15);
  assert.equal(flight.bestRound, 0);
});

test('wherever a pilot leaves the aeroplane, it is above the ground, and the autopilot finds the next ring', () => {
  const [world, random] = [new island.World(), seeded(5)];
  const { flight, floor } = world;
  for (let turn = 0; turn < 30; turn++) {
    flight.advance(random() * 6, { bank: random() * 2 - 1, climb: random() * 2 - 1.2, boosts: random() < 0.5 });
    world.follow(1);
    assert.ok(flight.z > floor.heightAt(flight.x, flight.y));
    assert.ok(floor.camera.height > floor.heightAt(floor.camera.x, floor.camera.y));
    const { next } = flight;
    for (let seconds = 0; seconds < 60 && flight.next === next; seconds += 0.25) flight.advance(0.25, null);
    assert.notEqual(flight.next, next, `turn ${turn}`);
  }
});

test('a round by hand is the best time', () => {
  const { flight } = new island.World();
  while (!flight.lastRound && flight.time < 90) {
    const ring = flight.rings[flight.next];
    const turn = Math.sin(Math.atan2(ring.y - flight.y, ring.x - flight.x) - flight.angle);
    const within = (value) => Math.max(-1, Math.min(1, value));
    flight.advance(FRAME, { bank: within(turn * 3), climb: within((ring.z - flight.z) / 8), boosts: false });
  }
  assert.ok(flight.bestRound > 15 && flight.bestRound === flight.lastRound);
});

test('over the highest hills, the player’s kart is in sight and in its row for a whole lap', () => {
  for (const eyeHeight of [5, 16]) {
    const world = Object.assign(new circuit.World(), { hills: 40, eyeHeight });
    const { floor, race } = world;
    world.resize(160, 100);
    const rows = [];
    for (let frame = 0; frame < 200; frame++) {
      race.advance(0.1, null);
      world.follow(0.1);
      const { x, y } = race.player;
      const [foot, helmet] = [0, 7].map((up) => floor.project(x, y, floor.heightAt(x, y) + up));
      rows.push(foot.y);
      assert.equal(floor.pick(helmet.x, helmet.y)?.kind, 'sprite', `frame ${frame}`);
    }
    assert.ok(Math.max(...rows) - Math.min(...rows) < 0.01);
  }
});
