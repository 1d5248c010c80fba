// The rules of the page's kart race and quest, and how it finds a visitor's files, with no page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'retroraster';
import { importPageSource } from '../../scripts/page-source.mjs';

const page = await importPageSource(
  ...[
    'mode7/circuit',
    'mode7/course',
    'mode7/lay-track',
    'mode7/race',
    'mode7/world',
    'raycast/keep',
    'raycast/quest',
    'raycast/walker',
    'shell/paths',
  ],
);
await init();
const FRAME = 1 / 60;
const FULL_GAS = { steer: 0, gas: 1 };

function repeat(seconds, step) {
  for (let frame = 0; frame < seconds / FRAME; frame++) step();
}

test('the autopilots race three timed laps and never leave the road', () => {
  const race = new page.Race(page.layCircuit());
  while (!race.result && race.time < 90) {
    race.advance(FRAME, null);
    for (const kart of race.karts) assert.equal(kart.ground, 'road', `at ${race.time} s`);
  }
  const { lapTimes } = race.player;
  assert.equal(lapTimes.length, 3);
  assert.ok(Math.abs(lapTimes[0] + lapTimes[1] + lapTimes[2] - race.time) < 1e-9);
  assert.ok(race.result >= 1 && race.result <= 4);
});

test('grass slows a kart, and water more', () => {
  const topSpeedOn = (ground) => {
    const race = new page.Race({ ...page.ovalOver({ width: 256, height: 256 }), groundAt: () => ground });
    repeat(3, () => race.advance(FRAME, FULL_GAS));
    return race.player.speed;
  };
  assert.deepEqual(['road', 'grass', 'water'].map(topSpeedOn), [58, 23, 11]);
});

test('driving in circles over the start line earns no lap', () => {
  const race = new page.Race({ ...page.layCircuit(), groundAt: () => 'road' });
  repeat(1.6, () => race.advance(FRAME, FULL_GAS));
  repeat(30, () => race.advance(FRAME, { steer: -1, gas: 1 }));
  assert.deepEqual(race.player.lapTimes, []);
});

test('after a short cut the race says that a part was missed, whichever way the kart goes, until it is made good', () => {
  const race = new page.Race(page.layCircuit());
  const { line } = race.course;
  const mistakeAt = (index, turn) => {
    const { x, y, angle } = line[index];
    Object.assign(race.player, { x, y, angle: angle + turn, travel: angle + turn, speed: 40 });
    race.advance(FRAME, FULL_GAS);
    return race.mistake;
  };
  race.player.progress = 100;
  assert.deepEqual([mistakeAt(100, 0), mistakeAt(100, Math.PI)], [undefined, 'wrong-way']);
  for (let index = 480; index < 560; index++) assert.equal(mistakeAt(index, 0), 'missed-part');
  let index = 560;
  while (mistakeAt(index, Math.PI) === 'missed-part') index--;
  assert.equal(mistakeAt(index, 0), undefined);
  assert.ok(Math.abs(race.player.progress - index) <= 30);
});

test('a track keeps its true shape, holds a lap, and stays within the largest size', () => {
  const sizeOf = (width, height, pixelAspect) => {
    const { track } = page.layTrack({ width, height, pixelAspect, data: new Uint8Array(width * height * 4).fill(255) });
    return [track.width, track.height];
  };
  assert.deepEqual(sizeOf(200, 128), [200, 128]);
  assert.deepEqual(sizeOf(64, 48), [192, 144]);
  assert.deepEqual(sizeOf(640, 200, 0.5), [640, 400]);
  assert.deepEqual(sizeOf(4096, 1), [8192, 2]);
});

test('the map itself gets skid marks and a moving pond', () => {
  const world = new page.World();
  world.resize(160, 100);
  const before = world.floor.map.snapshot().data;
  repeat(10.3, () => {
    world.race.advance(FRAME, null);
    world.follow(FRAME);
  });
  const after = world.floor.map.snapshot().data;
  const changed = { road: 0, water: 0, grass: 0 };
  for (let texel = 0; texel < 256 * 256; texel++) {
    if (before[texel * 4] !== after[texel * 4]) changed[world.race.course.groundAt(texel % 256, texel >> 8)]++;
  }
  assert.ok(changed.road > 100 && changed.water > 1000, JSON.stringify(changed));
});

/** A quest, and `wait(seconds, forward)`, which plays it and gives all the news of that time. */
function beginQuest(hasHeights = true) {
  const keep = page.buildKeep();
  const maze = page.mazeOf(hasHeights ? keep : { ...keep, level: keep.flatLevel });
  const walker = new page.Walker(maze);
  const quest = new page.Quest(maze, walker);
  const wait = (seconds, forward = 0) => {
    const news = new Set();
    repeat(seconds, () => {
      walker.walk({ forward, right: 0, turn: 0, isCrouching: false }, FRAME);
      quest.advance(FRAME);
      quest.machines.show(hasHeights);
      news.add(quest.news);
    });
    return [...news];
  };
  const standAt = (x, y, angle = 0) => {
    Object.assign(maze.camera, { x, y, angle });
    walker.land();
  };
  return { maze, walker, quest, wait, standAt };
}

test('the guard minds nobody until the key is gone, and then takes it back', () => {
  const { quest, wait, standAt } = beginQuest();
  standAt(12.5, 8.8);
  assert.deepEqual(wait(40), ['find-key']);
  quest.hasKey = true;
  assert.deepEqual(wait(40).slice(-3), ['spotted', 'caught', 'find-key']);
  assert.equal(quest.hasKey, false);
});

test('the guard sees someone on the ledge, but cannot reach them', () => {
  const { maze, quest, wait, standAt } = beginQuest();
  quest.hasKey = true;
  Object.assign(quest.guard, { x: 14.5, y: 9.3, angle: 0 });
  standAt(18.1, 8.5);
  const news = wait(3);
  assert.ok(Math.abs(quest.guard.x - maze.camera.x) < 0.75, `${quest.guard.x}`);
  // At its foot the ledge's edge hides them.
  assert.deepEqual(news, ['spotted', 'has-key']);
});

test('only the lift leads to the gold door, which is locked without the key', () => {
  const { walker, wait, standAt } = beginQuest();
  standAt(17.5, 8.5);
  wait(2, 1);
  assert.equal(walker.body.feet, 0);
  standAt(17.5, 7.5, -Math.PI / 2);
  wait(2);
  assert.equal(walker.body.feet, 1.25);
  standAt(18.4, 5.5);
  assert.equal(wait(2, 1).at(-1), 'locked');
});

test('the player is sent up only while the goal is above', () => {
  const climbs = (hasHeights, hasKey) => {
    const { quest, standAt } = beginQuest(hasHeights);
    quest.hasKey = hasKey;
    const [hall, gallery, ledge] = [
      [12.5, 15],
      [6, 7],
      [18, 5],
    ];
    return [hall, gallery, ledge].map((place) => {
      standAt(...place);
      return quest.mustClimb;
    });
  };
  assert.deepEqual(climbs(true, false), [true, false, true]);
  assert.deepEqual(climbs(true, true), [true, true, false]);
  assert.deepEqual([...climbs(false, false), ...climbs(false, true)].filter(Boolean), []);
});

test('the secret wall gives way to a push, with heights and without', () => {
  for (const hasHeights of [true, false]) {
    const { maze, quest, wait, standAt } = beginQuest(hasHeights);
    standAt(21.5, 17.5, Math.PI / 2);
    wait(3, 1);
    assert.deepEqual(maze.slideAt(21, 19), { x: 0, y: 1 });
    maze.camera.angle = Math.PI;
    wait(2, 1);
    assert.equal(quest.hasGem, true);
  }
});

test('an exact path is walked as a file system walks it', () => {
  const folders = ['game', 'game/maps', 'game/art'];
  const finds = (path) =>
    Boolean(page.findExactly([{ path: 'game/art/x.xpm' }], 'game/maps/a.cub', path, (each) => folders.includes(each)));
  for (const path of ['art/x.xpm', './art//x.xpm', '../art/x.xpm', 'maps/../art/x.xpm', '../../game/art/x.xpm'])
    assert.equal(finds(path), true, path);
  for (const path of ['x.xpm', 'Art/x.xpm', 'art\\x.xpm', 'none/../art/x.xpm', '/game/art/x.xpm', 'art/x.xpm/'])
    assert.equal(finds(path), false, path);
  assert.equal(finds('../../../game/art/x.xpm'), false);
});

test("a stand-in is sought from the map's folder, then from each parent, then by its ending", () => {
  const find = (path, ...paths) =>
    page.findLikeliest(
      paths.map((each) => ({ path: each })),
      'game/maps/a.cub',
      path,
    )?.path;
  assert.equal(find('./art/x.xpm', 'game/art/x.xpm', 'game/maps/art/x.xpm'), 'game/maps/art/x.xpm');
  assert.equal(find('./art/x.xpm', 'old/art/x.xpm', 'game/art/x.xpm'), 'game/art/x.xpm');
  assert.equal(find('../art/x.xpm', 'art/x.xpm', 'game/art/x.xpm'), 'game/art/x.xpm');
  assert.equal(find('C:\\Work\\Art\\X.XPM', 'old/x.xpm', 'new/art/x.xpm'), 'new/art/x.xpm');
  assert.equal(find('벽.xpm', '벽.xpm'.normalize('NFD')), '벽.xpm'.normalize('NFD'));
  assert.equal(find('x.xpm', 'ax.xpm'), undefined);
});
