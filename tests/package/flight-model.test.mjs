// Hills, pitch, roll, curvature and planes in seeded worlds, against a model that works out each pixel by itself.
import assert from 'node:assert/strict';
import { init, Mode7 } from 'retroraster';
import { colorOf, crossingOf, groundOf, sightOf, thingsAt, worldOf } from '../support/flight-model.mjs';
import { assertNear, colorAt, seeded, test } from '../support/frames.mjs';
import { diceOf, worldOf as levelWorldOf, placeIn } from '../support/heights-model.mjs';

await init();

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed + 1 + Number(process.env.SEED ?? 0));
const KINDS = [
  'hills',
  'hills lights',
  'hills roll',
  'hills planes',
  'hills curvature',
  'hills planes roll curvature',
  'pitch',
  'roll',
  'curvature',
  'planes',
  'planes lights pitch',
  'pitch roll planes',
  'pitch curvature roll',
  'planes curvature',
];

function open({ sprites, lights, ...options }) {
  const floor = new Mode7(options);
  for (const light of lights) floor.lights.add(light);
  floor.added = sprites.map((sprite) => floor.sprites.add(sprite));
  return floor;
}

function* pixelsOf({ width, height }, seed, count) {
  const random = seeded(seed);
  for (let turn = 0; turn < count; turn++) yield [Math.floor(random() * width), Math.floor(random() * height)];
}

/** The middle, and then places round it. */
function around(reach) {
  const offsets = [0, -1, 1, -0.5, 0.5].map((share) => 0.5 + share * reach);
  return offsets.flatMap((x) => offsets.map((y) => [x, y]));
}

for (const kinds of KINDS) {
  test(`${kinds}: the frame is the model's`, () => {
    for (const seed of seeds(6)) {
      const world = worldOf(seed, kinds);
      const floor = open(world);
      floor.render();
      // A rolled pixel is the nearest of a level picture, and hills are straight between steps.
      const places = around(kinds.includes('roll') ? 0.65 : kinds.includes('hills') ? 0.3 : 0.01);
      const wrong = [...pixelsOf(world, seed, 400)].filter(([x, y]) => {
        const [drawn, colors] = [colorAt(floor, x, y), []];
        const isAmong = (channel, at) =>
          at === 3 || (colors.some((it) => it[at] <= channel + 7) && colors.some((it) => it[at] >= channel - 7));
        return !places.some(([right, down]) => {
          colors.push(colorOf(world, thingsAt(world, x + right, y + down)));
          return drawn.every(isAmong);
        });
      });
      assert.ok(wrong.length <= 2, `seed ${seed}: ${wrong.join(' ')}`);
      floor.free();
    }
  });

  test(`${kinds}: pick, project and unproject are the model's`, () => {
    for (const seed of seeds(6)) {
      const world = worldOf(seed, kinds);
      const floor = open(world);
      const wrong = [...pixelsOf(world, seed, 150)].filter(([x, y]) => {
        const things = thingsAt(world, x + 0.5, y + 0.5);
        const ground = things.find(({ plane }) => plane === world);
        const covers = ({ texel, plane }) => texel[3] * (plane?.opacity ?? 1) >= 127.5;
        const [top, hit] = [things.findLast(covers), floor.pick(x, y)];
        if (ground) {
          const { x: east, y: south, z } = ground.place;
          assertNear(floor.project(east, south, z), { x: x + 0.5, y: y + 0.5, depth: ground.depth }, 1e-4);
          const point = floor.unproject(x + 0.5, y + 0.5);
          if (Math.hypot(point.x - east, point.y - south) > 1e-3) return true;
        }
        if (!top) return hit !== null && hit.distance < 1e4;
        if (top.sprite) return hit?.sprite !== floor.added[world.sprites.indexOf(top.sprite)];
        const kind = top.place.z > world.camera.height ? 'ceiling' : 'floor';
        return hit?.kind !== kind || Math.hypot(hit.x - top.place.x, hit.y - top.place.y, hit.z - top.place.z) > 1e-3;
      });
      assert.ok(wrong.length <= 1, `seed ${seed}: ${wrong.join(' ')}`);
      floor.free();
    }
  });
}

test('heightAt and cast are the model’s', () => {
  for (const seed of seeds(12)) {
    const [world, random] = [worldOf(seed, 'hills'), seeded(seed)];
    const floor = open(world);
    let misses = 0;
    for (let turn = 0; turn < 60; turn++) {
      const [x, y, angle, pitch] = [random() * 600 - 300, random() * 600 - 300, random() * 7, 0.3 - random() * 1.8];
      assertNear(floor.heightAt(x, y), groundOf(world, x, y));
      const height = groundOf(world, x, y) + 0.1 + random() * 20;
      const sight = sightOf(
        { ...world, camera: { x, y, height, angle, pitch, fov: 1, horizon: 0 } },
        world.width / 2,
        0,
      );
      const gap = (depth) => sight.at(depth).z - groundOf(world, sight.at(depth).x, sight.at(depth).y);
      const distance = crossingOf(gap, 300, 0.05);
      const hit = floor.cast({ x, y, height, angle, pitch, maxDistance: 300, sprites: false });
      if (distance === null) misses += hit !== null;
      else assertNear(hit, { kind: 'floor', distance, ...sight.at(distance) }, 1e-4);
    }
    assert.equal(misses, 0);
  }
});

test('a maze with roll is its level picture, turned about the middle of the horizon', () => {
  for (const seed of seeds(24)) {
    const random = seeded(seed * 31);
    const dice = diceOf(seed);
    const world = levelWorldOf(dice, { hasHeights: seed % 2 > 0, isClosed: seed % 3 > 0 });
    const [width, height, side] = [seed % 4 ? 150 : 41, 50, 340];
    const [roll, horizon] = [(random() - 0.5) * (seed % 3 ? 0.8 : 8), Math.round(random() * 50) / 50];
    const plain = {
      rows: ['1111', '1E21', '1001', '1111'],
      legend: { 1: { wall: world.picture() }, 2: { sprite: world.picture() } },
    };
    const { x, y, z } = seed % 5 ? placeIn(world, dice) : { x: 1.3, y: 1.7, z: 0.5 };
    if (seed % 5 === 0) world.maze.level = { ...plain, floor: world.picture(), ceiling: seed % 2 ? null : 0x405060 };
    const maze = world.maze.split({ width, height, camera: { x, y, height: z, angle: seed, fov: 1.1, horizon } });
    maze.sprites.add({ image: world.picture(), x: x + Math.cos(seed), y: y + Math.sin(seed), z: z - 0.5 });
    const wide = side + (width % 2);
    const fov = 2 * Math.atan((Math.tan(0.55) * wide) / width);
    const large = maze.split({ width: wide, height: side, camera: { fov, horizon: 0.5, roll: 0 } });
    // What an earlier frame left must not show.
    for (const turn of [roll + 1, roll]) {
      maze.camera.roll = turn;
      maze.render();
    }
    const pixels = large.render();
    const wrong = [...pixelsOf(maze, seed, 3000)].filter(([x, y]) => {
      const [right, down] = [x + 0.5 - width / 2, y + 0.5 - horizon * height];
      const column = wide / 2 + right * Math.cos(roll) - down * Math.sin(roll);
      const row = side / 2 + right * Math.sin(roll) + down * Math.cos(roll);
      const shown = ([a, b]) => pixels[Math.floor(row + b - 0.5) * wide + Math.floor(column + a - 0.5)];
      return !around(0.14).some((place) => shown(place) === maze.pixels[y * width + x]);
    });
    assert.ok(wrong.length <= 3, `seed ${seed}: ${wrong.join(' ')}`);
  }
});
