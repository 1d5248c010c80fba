import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importPageSource } from '../../scripts/page-source.mjs';

const { courseThrough, lineAmong, Race, layCircuit } = await importPageSource(
  'mode7/course',
  'mode7/race',
  'mode7/circuit',
);
const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

test('a drawn course keeps to its line, and the autopilot finishes on it', () => {
  const corners = points([40, 40], [340, 40], [340, 120], [140, 120], [140, 300], [40, 300]);
  const course = courseThrough(corners);
  for (const { x, y } of corners) assert.ok(course.line.some((place) => Math.hypot(place.x - x, place.y - y) < 12));
  const race = new Race(course);
  race.advance(120, null);
  assert.ok(race.result > 0);
});

test('a line that is too short, too long or all in one place is no course', () => {
  const scribble = Array.from({ length: 400 }, (_, at) => [at % 2, 0]);
  for (const pairs of [
    [
      [0, 0],
      [500, 0],
    ],
    [
      [0, 0],
      [9, 0],
      [9, 9],
    ],
    [
      [0, 0],
      [1e9, 0],
      [0, 1],
    ],
    [
      [0, 0],
      [Number.NaN, 0],
      [0, 300],
    ],
    scribble,
  ]) {
    assert.equal(courseThrough(points(...pairs)), undefined);
  }
});

test("of a map's objects, the one called the course comes before other lines, and turns with its rotation", () => {
  const object = {
    name: '',
    type: '',
    layer: '',
    shape: 'polyline',
    x: 10,
    y: 20,
    rotation: 0,
    points: points([5, 0]),
  };
  const course = { ...object, name: '코스', shape: 'polygon', rotation: Math.PI / 2 };
  assert.deepEqual(lineAmong([object, course]), points([10, 25]));
  assert.deepEqual(lineAmong([{ ...object, shape: 'polygon', x: 0 }, object]), points([15, 20]));
  assert.equal(lineAmong([{ ...object, shape: 'polygon' }]), undefined);
});

test('a coin is taken once, comes back, and makes the kart faster', () => {
  const race = new Race({ ...layCircuit(), groundAt: () => 'road' });
  const [coin] = race.coins;
  Object.assign(race.player, { x: coin.x, y: coin.y });
  race.advance(0.5, { steer: 0, gas: 0 });
  assert.deepEqual([race.purse, coin.isThere], [1, false]);
  Object.assign(race.player, { x: 0, y: -500, angle: 0, travel: 0 });
  race.advance(6, { steer: 0, gas: 1 });
  assert.deepEqual([race.player.speed, coin.isThere], [58 * 1.01, true]);
});
