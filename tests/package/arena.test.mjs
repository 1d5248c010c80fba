// The arena's rules and its cats' behaviour tree, with no page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importPageSource } from '../../scripts/page-source.mjs';

const { COLUMNS, ENEMY_TREE, findPath, Game, Lawn, Mind, ROWS, tileAt } = await importPageSource(
  ...['behaviour-tree', 'enemy', 'game', 'grid', 'lawn'].map((name) => `arena/${name}.ts`),
);

const FRAME = 1 / 60;
const IDLE = { directions: [], act: false };

/** A game from a drawing: P the player, C a cat, x a box, . grass. Its top left is tile (1, 2); the rest is wall. */
function garden(...rows) {
  const cells = Array.from(
    { length: COLUMNS * ROWS },
    (_, at) => rows[Math.floor(at / COLUMNS) - 2]?.[(at % COLUMNS) - 1],
  );
  const ground = cells.map((cell) => (cell === 'x' ? 'box' : '.PC'.includes(cell) ? 'grass' : 'wall'));
  const cats = cells.flatMap((cell, tile) => (cell === 'C' ? [tile] : []));
  return new Game(new Lawn(ground, new Map()), [cells.indexOf('P'), ...cats]);
}

const at = (column, row) => tileAt(column + 1, row + 2);

function run(game, seconds, intent = IDLE, watch = () => {}) {
  for (let frame = 0; frame < Math.round(seconds / FRAME); frame++) {
    game.advance(FRAME, { ...intent, act: intent.act && frame === 0 });
    watch();
  }
}

const plant = (game, tile, fuse, reach = 2) =>
  game.lawn.bubbles.push({ tile, reach, owner: null, burstsAt: game.lawn.time + fuse });
const branchOf = (cat) =>
  ENEMY_TREE.children.find((node) => (cat.mind.statuses.get(node) ?? 'failure') !== 'failure')?.name;
const near = (actual, expected, slack) =>
  assert.ok(Math.abs(actual - expected) <= slack, `${actual} is not ${expected}`);

/** The times at which the cat drops bubbles that are taken away at once, so that only its cooldown holds it back. */
function dropTimes(game, seconds, branch) {
  const times = [];
  run(game, seconds, IDLE, () => {
    if (!game.lawn.bubbles.pop()) return;
    assert.equal(branchOf(game.enemies[0]), branch);
    times.push(game.lawn.time);
  });
  return times;
}

test('a selector stops at the first child that does not fail, and a sequence at the first that does not succeed', () => {
  const composite = (kind, ...answers) => {
    const children = answers.map((answer) => ({ kind: 'action', act: () => answer }));
    const mind = new Mind({ kind, children });
    return [mind.tick(null, 0), children.filter((child) => mind.statuses.has(child)).length];
  };
  assert.deepEqual(composite('selector', 'failure', 'running', 'success'), ['running', 2]);
  assert.deepEqual(composite('selector', 'failure', 'failure'), ['failure', 2]);
  assert.deepEqual(composite('sequence', 'success', 'failure', 'success'), ['failure', 2]);
  assert.deepEqual(composite('sequence', 'success', 'success'), ['success', 2]);
});

test('a cooldown starts only when its child succeeds', () => {
  const mind = new Mind({ kind: 'cooldown', seconds: 2, children: [{ kind: 'condition', holds: (holds) => holds }] });
  const answers = [mind.tick(false, 0), mind.tick(true, 1), mind.tick(true, 2.9), mind.tick(true, 3)];
  assert.deepEqual(answers, ['failure', 'success', 'failure', 'success']);
});

test('the player glides between tiles, turns back half way and stops at a box', () => {
  const game = garden('P..x#C');
  game.advance(0.11, { directions: ['right'] });
  near(game.player.x, 1.5, 1e-9);
  game.advance(0.055, { directions: ['left'] });
  near(game.player.x, 1.25, 1e-9);
  run(game, 2, { directions: ['up', 'right'] });
  assert.deepEqual([game.player.x, game.player.y], [3, 2]);
});

test('a bubble bursts in a cross that stops at walls and takes one box from each arm', () => {
  const game = garden('P#.###C', '#..xx', '##.', '##.', '##.');
  plant(game, at(2, 1), 1);
  run(game, 0.95);
  assert.deepEqual(game.lawn.water, []);
  run(game, 0.1);
  const cross = [at(2, 1), at(2, 0), at(2, 2), at(2, 3), at(1, 1), at(3, 1)];
  assert.deepEqual(new Set(game.lawn.water.map(({ tile }) => tile)), new Set(cross));
  run(game, 0.6);
  assert.deepEqual([game.lawn.water, game.lawn.ground[at(3, 1)], game.lawn.ground[at(4, 1)]], [[], 'grass', 'box']);
});

test('bubbles set each other off, but not out of reach', () => {
  const game = garden('.........#P#C');
  plant(game, at(4, 0), 9);
  plant(game, at(2, 0), 9);
  plant(game, at(0, 0), 0.5);
  plant(game, at(7, 0), 9);
  run(game, 0.6);
  assert.deepEqual(
    game.lawn.bubbles.map(({ tile }) => tile),
    [at(7, 0)],
  );
  assert.ok(game.lawn.isWet(at(6, 0)));
});

test('the needle frees the player once, and the second trap loses the game', () => {
  const game = garden('P#C');
  run(game, 2.6, { ...IDLE, act: true });
  assert.equal(game.player.state, 'trapped');
  run(game, 1, { ...IDLE, act: true });
  assert.deepEqual([game.player.state, game.needles], ['free', 0]);
  run(game, 2.6, { ...IDLE, act: true });
  run(game, 3.7, { ...IDLE, act: true });
  assert.deepEqual([game.player.state, game.outcome], ['trapped', null]);
  run(game, 0.3);
  assert.equal(game.outcome, 'lost');
});

test('touching the last trapped cat wins the game', () => {
  const game = garden('P...C');
  plant(game, at(3, 0), 0.2, 1);
  run(game, 0.8);
  assert.equal(game.enemies[0].state, 'trapped');
  run(game, 0.9, { directions: ['right'] });
  assert.equal(game.outcome, 'won');
});

test('a gift counts once', () => {
  const game = garden('P.#C');
  game.lawn.gifts.set(at(1, 0), 'reach');
  run(game, 1, { directions: ['right'] });
  assert.equal(game.player.reach, 3);
});

test('fleeing comes before attacking, and counts on a chain reaction', () => {
  const game = garden('.....CP', '#####.#');
  plant(game, at(1, 0), 0.5);
  plant(game, at(3, 0), 60);
  run(game, FRAME);
  assert.equal(branchOf(game.enemies[0]), 'flee');
  run(game, 1);
  assert.equal(game.enemies[0].state, 'free');
});

test('next to the player, a cat drops a bubble every 1.5 s at most', () => {
  const times = dropTimes(garden('PC...'), 3.5, 'attack');
  assert.equal(times.length, 3);
  near(times[1] - times[0], 1.56, 0.061);
});

test('a cat chases along the shortest open path, a step each 0.4 s', () => {
  const game = garden('C....', '.#x#.', '.#P..', '.....');
  const [cat] = game.enemies;
  run(game, 0.6);
  assert.equal(branchOf(cat), 'chase');
  near(cat.y, 3.5, 1e-6);
  run(game, 1.2);
  near(cat.x, 2.5, 1e-6);
  assert.equal(cat.y, 5);
});

test('with no open path, a cat walks to the box in the way and drops a bubble every 3 s at most', () => {
  const game = garden('x.C..xP', '###.###');
  const times = dropTimes(game, 5, 'dig');
  assert.equal(game.enemies[0].tile, at(4, 0));
  assert.equal(times.length, 2);
  near(times[1] - times[0], 3.06, 0.061);
});

test('a cat drops no bubble that it could not get clear of', () => {
  const game = garden('.CxP');
  assert.deepEqual(dropTimes(game, 2, 'dig'), []);
  assert.equal(branchOf(game.enemies[0]), 'wait');
});

test('in each seeded garden a cat gets clear of its own bubbles, and every branch fires in the order of need', () => {
  for (let seed = 1; seed <= 20; seed++) {
    const game = Game.fromSeed(seed, 1);
    const [cat] = game.enemies;
    const fired = new Set();
    while (!game.outcome && game.lawn.time < 200) {
      game.advance(1 / 30, IDLE);
      fired.add(branchOf(cat));
      assert.equal(cat.state, 'free', `seed ${seed} at ${game.lawn.time} s`);
    }
    fired.delete('wait');
    assert.deepEqual([[...fired], game.outcome], [['dig', 'flee', 'chase', 'attack'], 'lost'], `seed ${seed}`);
  }
});

test('a seed decides the garden, and its corners start apart', () => {
  const groundOf = (seed) => Game.fromSeed(seed).lawn.ground;
  assert.deepEqual(groundOf(5), groundOf(5));
  assert.notDeepEqual(groundOf(5), groundOf(6));
  const { lawn, player, enemies } = Game.fromSeed(5);
  const isCat = (tile) => enemies.some((cat) => cat.tile === tile);
  assert.equal(
    findPath(player.tile, isCat, (tile) => lawn.isOpen(tile)),
    null,
  );
});
