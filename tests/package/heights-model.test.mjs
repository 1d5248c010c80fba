// Drawing, picking, casting and moving in seeded levels with heights, against a model that works by brute force.
import assert from 'node:assert/strict';
import { init } from 'retroraster';
import { assertNear, colorAt, test } from '../support/frames.mjs';
import { diceOf, meetingsOf, placeIn, roomOf, SKY, texelOf, worldOf } from '../support/heights-model.mjs';

await init();

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed + 1 + Number(process.env.SEED ?? 0));
const kindsOf = (seed) => ({ hasHeights: seed % 4 > 0, isClosed: seed % 3 > 0 });

function rayOf({ x, y, z }, angle, pitch) {
  return { x, y, z, dx: Math.cos(angle) * Math.cos(pitch), dy: Math.sin(angle) * Math.cos(pitch), dz: Math.sin(pitch) };
}

/** The line of sight through a pixel's centre. Its steps are depths. */
function sightOf({ camera: { x, y, height: z, angle, fov, horizon }, width, height }, column, row) {
  const focal = width / 2 / Math.tan(fov / 2);
  const [side, dz] = [(column + 0.5 - width / 2) / focal, (horizon * height - row - 0.5) / focal];
  return { x, y, z, dx: Math.cos(angle) - Math.sin(angle) * side, dy: Math.sin(angle) + Math.cos(angle) * side, dz };
}

/** The texel that a sprite shows along a line of sight, and its depth. */
function spriteAlong(sight, { angle }, { image, x, y, z, height, flat }) {
  const ahead = (x - sight.x) * Math.cos(angle) + (y - sight.y) * Math.sin(angle);
  const depth = flat ? (z - sight.z) / sight.dz : ahead;
  const [east, south] = [sight.x + sight.dx * depth - x, sight.y + sight.dy * depth - y];
  const right = flat ? south : south * Math.cos(angle) - east * Math.sin(angle);
  const u = 0.5 + right / ((height * image.width) / image.height);
  const v = flat ? 0.5 - east / height : 1 - (sight.z + sight.dz * depth - z) / height;
  return depth > (flat ? 0 : 0.1) && u >= 0 && u < 1 && v >= 0 && v < 1 ? { depth, texel: texelOf(image, u, v) } : null;
}

function decalAt(met, { on, image, height }) {
  const width = (height * image.width) / image.height / (on.isSlanted ? Math.SQRT2 : 1);
  const [u, v] = [0.5 + (met.u - on.u) / width, 0.5 - (met.z - on.z) / height];
  const isOnFace = ['cell', 'part', 'face'].every((field) => on[field] === met[field]);
  return isOnFace && u >= 0 && u < 1 && v >= 0 && v < 1 && texelOf(image, u, v);
}

/** Where the sky ends a ray it shows, and hides no sprite. */
function shownAt(world, things, column, row) {
  const { maze } = world;
  const sight = sightOf(maze, column, row);
  const [met] = meetingsOf(world, sight);
  const isSky = !met || met.kind === 'sky';
  const limit = isSky ? Infinity : met.steps;
  const covering = (isFlat) =>
    things.sprites
      .filter(({ flat }) => flat === isFlat)
      .map((sprite) => spriteAlong(sight, maze.camera, sprite))
      .filter((shown) => shown && shown.depth * (isFlat ? 0.999 : 1) < limit)
      .sort((a, b) => a.depth - b.depth)[0];
  const decal = isSky ? undefined : things.decals.map((each) => decalAt(met, each)).findLast(Boolean);
  // What is drawn among the upright sprites lies over every flat one.
  const isPane = !isSky && met.part === 'leaf' && (met.cell.thin || (world.hasHeights && !met.cell.ceiling));
  const sprite = covering(false) ?? (decal || isPane ? undefined : covering(true));
  if (sprite) return { kind: 'sprite', color: sprite.texel };
  if (isSky) return { kind: undefined, color: [...SKY, 255] };
  return { kind: met.kind, color: decal ?? [...texelOf(met.image, met.u, met.v).slice(0, 3), 255] };
}

function furnish(world, dice, from) {
  const { between, pick } = dice;
  const things = { sprites: [], decals: [] };
  // Without heights a wall hides a sprite's whole column, which has its own test.
  for (let count = 0; count < (world.hasHeights ? 6 : 0); count++) {
    const { x, y, z } = placeIn(world, dice);
    const flat = count === 0;
    const foot = flat ? world.at(x, y).heights.floor : z - 1;
    things.sprites.push(
      world.maze.sprites.add({ image: world.picture(), x, y, z: foot, height: between(0.5, 3), flat }),
    );
  }
  for (let count = 0; count < 12; count++) {
    const [on] = meetingsOf(world, rayOf(from, between(-4, 4), between(-0.5, 0.5)));
    if (on?.kind !== 'wall' || on.cell.isBlank || on.cell.thin || (on.cell.wall && on.part !== 'wall')) continue;
    const isSlanted = on.cell.diagonal && on.face === (on.cell.diagonal.startsWith('north') ? 'north' : 'south');
    const decal = { image: world.picture(), height: pick([0.2, 0.7]) };
    world.maze.decals.add({ ...decal, at: on });
    things.decals.push({ ...decal, on: { ...on, isSlanted } });
  }
  return things;
}

test('each pixel shows, and pick names, what its ray meets first', () => {
  const kinds = new Set();
  for (const seed of seeds(24)) {
    const dice = diceOf(seed);
    const world = worldOf(dice, kindsOf(seed));
    const [{ maze }, place] = [world, placeIn(world, dice)];
    const things = furnish(world, dice, place);
    let [wrongPixels, wrongPicks, count] = [0, 0, 0];
    for (let turn = 0; turn < 3; turn++) {
      const [angle, fov, horizon] = [turn * 2.1 + dice.between(0, 1), dice.between(1, 2.6), dice.between(0.1, 0.9)];
      maze.camera = { x: place.x, y: place.y, height: place.z, angle, fov, horizon };
      maze.render();
      for (let pixel = turn; pixel < maze.width * maze.height; pixel += 7, count++) {
        const [column, row] = [pixel % maze.width, Math.floor(pixel / maze.width)];
        const { kind, color } = shownAt(world, things, column, row);
        wrongPixels += colorAt(maze, column, row).join() !== color.join();
        wrongPicks += maze.pick(column, row)?.kind !== kind;
        kinds.add(kind);
      }
    }
    // A sample on an edge may fall either way.
    assert.ok(
      wrongPixels + wrongPicks <= count * 0.002,
      `seed ${seed}: ${wrongPixels} pixels and ${wrongPicks} picks of ${count}`,
    );
    maze.free();
  }
  assert.equal(kinds.size, 5);
});

test('a cast meets what the model meets', () => {
  const parts = new Set();
  for (const seed of seeds(40)) {
    const dice = diceOf(seed);
    const world = worldOf(dice, kindsOf(seed));
    for (let count = 0; count < 100; count++) {
      const [place, angle, pitch] = [
        placeIn(world, dice),
        dice.between(-4, 4),
        dice.pick([0, 0.2, 1.5]) * dice.between(-1, 1),
      ];
      const ray = { x: place.x, y: place.y, height: place.z, angle, pitch };
      const [[met], hit] = [meetingsOf(world, rayOf(place, angle, pitch)), world.maze.cast(ray)];
      parts.add(met?.part ?? met?.kind);
      if (!met || met.kind === 'sky') {
        assert.equal(hit, null, `seed ${seed}, ray ${count}`);
        continue;
      }
      const { kind, steps: distance, z, u, v, face = null, cell } = met;
      assertNear(
        hit,
        { kind, distance, z, u, v, face, ...(cell?.character && { cell: { x: cell.x, y: cell.y } }) },
        1e-6,
      );
      assert.equal(world.maze.cast({ ...ray, maxDistance: distance * 0.999 }), null);
      assertNear(world.maze.cast({ ...ray, maxDistance: distance * 1.001 }), { distance }, 1e-6);
    }
    world.maze.free();
  }
  assert.deepEqual([...parts].sort(), ['ceiling', 'floor', 'leaf', 'lintel', 'sky', 'step', 'wall', undefined]);
});

/** Walks a straight line in tiny steps. Gives how much of it the body can go. */
function walked(world, from, dx, dy, body) {
  const steps = Math.ceil(Math.hypot(dx, dy) / 0.01);
  let { floor } = roomOf(world, from, body);
  for (let step = 1; step <= steps; step++) {
    const room = roomOf(world, { x: from.x + (dx * step) / steps, y: from.y + (dy * step) / steps }, body);
    if (!room || room.floor > Math.max(floor, body.feet ?? floor) + body.step + 1e-7) return (step - 1) / steps;
    floor = room.floor;
  }
  return 1;
}

test('a body never ends in a solid, is told its room, and goes along an axis just as far as the model does', () => {
  const ends = { free: 0, stopped: 0, climbed: 0 };
  for (const seed of seeds(16)) {
    const dice = diceOf(seed);
    const { between, pick } = dice;
    const world = worldOf(dice, { ...kindsOf(seed), isClosed: true, side: 7 });
    for (let count = 0; count < 60; count++) {
      const body = { radius: pick([0.01, 0.25, 0.4]), height: pick([0.3, 0.75]), step: pick([0, 0.3, 2]) };
      const { x, y, z } = placeIn(world, dice, { ...body, radius: 0.01, height: 0.3 });
      if (count % 3 === 0) body.feet = z;
      const [from, start] = [{ x, y }, roomOf(world, { x, y }, body)];
      if (!start) continue;
      const isStraight = count % 4 === 0;
      const reach = isStraight ? 2 : pick([0.1, 3, 1e6]);
      const [dx, dy] = isStraight
        ? pick([
            [between(-reach, reach), 0],
            [0, between(-reach, reach)],
          ])
        : [between(-reach, reach), between(-reach, reach)];
      const place = { ...from };
      const told = world.maze.move(place, dx, dy, body);
      const room = roomOf(world, place, body);
      assert.ok(room, `seed ${seed}, move ${count}: in a solid`);
      assert.deepEqual(told, room);
      ends.climbed += room.floor > start.floor;
      // A diagonal leads it aside.
      if (!isStraight || (dx === 0 ? place.x !== x : place.y !== y)) continue;
      const share = walked(world, from, dx, dy, body);
      assertNear(place, { x: x + dx * share, y: y + dy * share }, 0.011);
      ends[share === 1 ? 'free' : 'stopped']++;
    }
    world.maze.free();
  }
  assert.ok(Math.min(...Object.values(ends)) > 15, JSON.stringify(ends));
});

test('any finite camera draws every pixel, inside a solid and among any heights too', () => {
  for (const seed of seeds(30)) {
    const dice = diceOf(seed);
    const { between, pick } = dice;
    const world = worldOf(dice, { isClosed: seed % 2 > 0 });
    const { maze } = world;
    const wild = (limit) => pick([0, 1, -1, 0.5, 1e-300, limit, -limit, Math.round(between(0, 9)), between(-1, 10)]);
    furnish(world, dice, placeIn(world, dice));
    maze.lights.add({ x: 4, y: 4, radius: 5 });
    for (let count = 0; count < 40; count++) {
      maze.setHeights(between(0, 9), between(0, 9), { floor: wild(1000), ceiling: wild(1000) });
      const angle = pick([between(-9, 9), Math.round(between(0, 8)) * (Math.PI / 4)]);
      const [fov, horizon] = [pick([0.01, 1.2, 3.13]), wild(1000)];
      maze.camera = { x: wild(1e9), y: wild(1e9), height: wild(1e6), angle, fov, horizon };
      maze.resize(pick([1, 7, 33, 90]), pick([1, 30]));
      maze.drawDistance = pick([1, 64, 4096]);
      maze.pixels.fill(0);
      assert.ok(
        maze.render().every((pixel) => pixel >>> 24 === 255),
        `seed ${seed}: ${JSON.stringify(maze.camera)}`,
      );
      for (const hit of [
        maze.pick(0, 0),
        maze.cast({ ...maze.camera, pitch: pick([0, 1, Math.PI / 2]) }),
        maze.unproject(0, 99),
      ])
        assert.ok(!hit || Number.isFinite(hit.x + hit.y + (hit.distance ?? 0)));
      maze.explore();
      assert.ok(Number.isFinite(maze.move({ ...maze.camera }, wild(1e300), wild(1e300), pick([0, 0.3, 3])).floor));
    }
    maze.free();
  }
});
