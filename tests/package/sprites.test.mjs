import assert from 'node:assert/strict';
import { init, Mode7, Raycaster, Texture } from 'retroraster';
import {
  assertNear,
  colorAt,
  ink,
  letters,
  levelOf,
  paint,
  RIGHT_ANGLE,
  read,
  rendered,
  seeded,
  test,
} from '../support/frames.mjs';

await init();

// The focal length is 4, so at x = 4 a unit is one pixel, and the floor is the frame's bottom edge.
const OPTIONS = {
  width: 8,
  height: 4,
  sky: 'transparent',
  camera: { x: 0, y: 0, height: 2, angle: 0, fov: RIGHT_ANGLE, horizon: 0.5 },
};
const VOIDS = {
  Mode7: () => new Mode7({ map: letters('.'), outside: 'transparent', ...OPTIONS }),
  Raycaster: () => new Raycaster({ level: levelOf(['0'], {}, { floor: 'transparent', ceiling: null }), ...OPTIONS }),
};
const EMPTY = '........';

for (const [name, makeVoid] of Object.entries(VOIDS)) {
  test(`${name}: a sprite stands on its bottom centre, and its fields are read at render()`, () => {
    const view = makeVoid();
    const sprite = view.sprites.add({ image: letters('abcd', 'ef.h'), x: 4, height: 2 });
    assert.deepEqual(rendered(view), [EMPTY, EMPTY, '..abcd..', '..ef.h..']);
    Object.assign(sprite, { y: 3, z: 3, flipX: true });
    assert.deepEqual(rendered(view), ['.....h.f', EMPTY, EMPTY, EMPTY]);
    Object.assign(sprite, { x: 2, y: 0, z: 1, flipX: false });
    assert.deepEqual(rendered(view), ['aabbccdd', 'aabbccdd', 'eeff..hh', 'eeff..hh']);
    sprite.image = letters('z', 'z');
    assert.equal(rendered(view)[0], '...zz...');
    sprite.visible = false;
    assert.equal(rendered(view)[0], EMPTY);
  });

  test(`${name}: the nearer sprite wins, whatever the order of adding`, () => {
    const view = makeVoid();
    const near = view.sprites.add({ image: letters('n'), x: 4, y: 1, z: 1, height: 2 });
    view.sprites.add({ image: letters('f'), x: 8, z: 0, height: 4 });
    assert.equal(rendered(view)[2], '...fnn..');
    Object.assign(near, { x: 12, y: 3, z: -1, height: 6 });
    assert.equal(rendered(view)[2], '...ffn..');
  });

  test(`${name}: of two at one depth the later is on top, frame after frame`, () => {
    const view = makeVoid();
    for (let frame = 0; frame < 3; frame++) {
      view.sprites.clear();
      const [, blue] = ['r', 'b'].map((letter) =>
        view.sprites.add({ image: letters(letter), x: 4, y: 0.5, height: 1 }),
      );
      assert.equal(rendered(view)[3], '....b...');
      if (view.cast) assert.equal(view.cast({ x: 0, y: 0.5, angle: 0 }).sprite, blue);
    }
    [...view.sprites][0].remove();
    view.sprites.add({ image: letters('g'), x: 4, y: 0.5, height: 1 });
    assert.equal(rendered(view)[3], '....g...');
  });

  test(`${name}: a spread sprite makes a clone, and its image stays out of JSON and of Object.assign`, () => {
    const view = makeVoid();
    const sprite = view.sprites.add({ image: letters('ab', 'cd'), x: 4, y: -2, height: 1, frames: 2, frame: 1.5 });
    const clone = view.sprites.add({ ...sprite, y: 2 });
    assert.deepEqual([rendered(view)[3], clone.frame, clone.image === sprite.image], ['.cd..cd.', 1.5, true]);
    const other = view.sprites.add({ ...sprite, image: letters('wx', 'yz') });
    Object.assign(other, clone, { y: 0 });
    assert.deepEqual([rendered(view)[3], 'image' in JSON.parse(JSON.stringify(other))], ['.cdyzcd.', false]);
  });

  test(`${name}: a texel is opaque from alpha 128, and is fogged by its depth`, () => {
    const view = makeVoid();
    view.sprites.add({ image: paint(2, 1, (x) => [200, 0, 0, 127 + x]), x: 4, height: 1 });
    view.fog = { color: [0, 0, 100], near: 3, far: 7 };
    view.render();
    assert.equal(colorAt(view, 3, 3)[3], 0);
    assert.deepEqual(colorAt(view, 4, 3), [150, 0, 25, 255]);
  });

  test(`${name}: a sheet has a column for each direction and a row for each frame`, () => {
    const view = makeVoid();
    const sprite = view.sprites.add({
      image: letters('01234567', 'abcdefgh'),
      x: 4,
      height: 2,
      directions: 8,
      frame: 0,
    });
    const shown = (fields) => Object.assign(sprite, fields) && rendered(view)[3].replaceAll('.', '');
    // Facing the viewer, then the viewer's left (−y), away, and right.
    assert.deepEqual(
      [2, 3, 0, 1].map((quarters) => shown({ angle: quarters * RIGHT_ANGLE })),
      ['00', '22', '44', '66'],
    );
    assert.deepEqual(
      [0.39, 0.4, -0.4].map((turn) => shown({ angle: Math.PI + turn })),
      ['00', '11', '77'],
    );
    assert.equal(shown({ angle: 0, frame: 1.9 }), 'ee');
    // What counts is the line to the viewer, not the way that the viewer looks.
    assert.equal(shown({ y: 4 }), 'd');
  });

  test(`${name}: a sprite is left out from its nearest depth on`, () => {
    const [view, nearest] = [makeVoid(), name === 'Mode7' ? 1 : 0.1];
    const sprite = view.sprites.add({ image: letters('s'), x: nearest * 1.01, height: 4 });
    assert.equal(rendered(view)[0], 'ssssssss');
    for (sprite.x of [nearest, 0, -4]) assert.equal(rendered(view)[0], EMPTY);
  });

  test(`${name}: sprites can be listed, removed and cleared, even while you go through them`, () => {
    const view = makeVoid();
    const add = (letter, y) => view.sprites.add({ image: letters(letter), x: 4, y, height: 1 });
    const [a, b, c] = [add('a', -1.5), add('b', -0.5), add('c', 0.5)];
    const seen = [];
    for (const sprite of view.sprites) {
      seen.push(sprite);
      b.remove();
      if (sprite === a) add('d', 1.5);
    }
    assert.deepEqual([seen, view.sprites.size], [[a, c], 3]);
    // The new sprite has taken its place, and must not be moved or removed with it.
    Object.assign(b, { x: Number.NaN, image: letters('!') }).remove();
    assert.equal(rendered(view)[3], '..a.cd..');
    view.sprites.clear();
    assert.deepEqual([rendered(view)[3], view.sprites.size, [...view.sprites]], [EMPTY, 0, []]);
  });

  test(`${name}: a wrong field throws at render(), and leaves the frame as it was`, () => {
    const view = makeVoid();
    const sprite = view.sprites.add({ image: letters('s'), x: 4, height: 1 });
    const [good, frame] = [{ ...sprite }, rendered(view)];
    const wrong = {
      x: Number.NaN,
      y: '1',
      z: Infinity,
      height: -1,
      angle: null,
      directions: 1.5,
      frames: 0,
      frame: 1,
      visible: 1,
      flipX: 'no',
    };
    for (const [field, value] of Object.entries(wrong)) {
      Object.assign(sprite, good, { [field]: value });
      const error = {
        name: field in { visible: 0, y: 0, angle: 0, flipX: 0 } ? 'TypeError' : 'RangeError',
        message: new RegExp(`^sprite.${field} must`),
      };
      assert.throws(() => view.render(), error);
      assert.throws(() => view.sprites.add({ ...sprite, frames: 1, [field]: value, image: sprite.image }), error);
      assert.deepEqual([read(view), view.sprites.size], [frame, 1]);
    }
    Object.assign(sprite, good);
    assert.deepEqual(rendered(view), frame);
  });
}

test('the defaults follow the sheet', () => {
  const [floor, maze] = [VOIDS.Mode7(), VOIDS.Raycaster()];
  const image = paint(16, 12, () => ink('s'));
  const fieldsOf = (sprite) => Object.fromEntries(Object.entries(sprite));
  const plain = {
    ...{ x: 0, y: 0, z: 0, angle: 0, directions: 1, frames: 1, frame: 0, visible: true, flipX: false },
    ...{ opacity: 1, blend: 'cutout', tint: 0xffffff, flash: 'transparent', lit: true },
    ...{ region: null, texelSize: null, flat: false, solid: true },
  };
  assert.deepEqual(fieldsOf(floor.sprites.add({ image })), { ...plain, height: 12 });
  assert.deepEqual(fieldsOf(maze.sprites.add({ image })), { ...plain, height: 1 });
  assertNear(floor.sprites.add({ image, directions: 4 }), { frames: 1, height: 12 });
  assertNear(floor.sprites.add({ image, directions: 4, frame: 2 }), { frames: 3, height: 4 });
  assertNear(floor.sprites.add({ image, directions: 4, frames: 2 }), { frames: 2, height: 6 });
  assert.throws(() => floor.sprites.add({ image, directions: 3 }), /^RangeError: sprite.directions must be a divisor/);
  assert.throws(() => floor.sprites.add({ image, frames: 5 }), /^RangeError: sprite.frames must be a divisor/);
});

test('a crowd shares one copy of a bitmap, until the bitmap changes', () => {
  const [view, image] = [VOIDS.Mode7(), paint(256, 256, () => ink('a'))];
  const before = view.pixels.buffer.byteLength;
  for (let count = 0; count < 200; count++) view.sprites.add({ image, x: 4, y: -0.5, height: 1 });
  assert.ok(view.pixels.buffer.byteLength - before < 4 << 20);
  new Uint32Array(image.data.buffer).fill(0xff000062);
  view.sprites.add({ image, x: 4, y: 0.5, height: 1 });
  assert.equal(rendered(view)[3], '...ab...');
});

test('a world takes 65,536 sprites and no more', () => {
  const [view, image] = [VOIDS.Mode7(), new Texture(letters('s'))];
  let last;
  while (view.sprites.size < 65_536) last = view.sprites.add({ image, x: 4, y: -0.5 });
  assert.throws(() => view.sprites.add({ image }), /^RangeError: sprites must be at most 65536/);
  last.remove();
  view.sprites.add({ image: letters('t'), x: 4, y: 0.5 });
  assert.equal(rendered(view)[3], '...st...');
});

test("leaving out a sprite's transparent margins changes no pixel", () => {
  const random = seeded(8);
  const below = (count) => Math.floor(random() * count);
  let shown = 0;
  for (let round = 0; round < 300; round++) {
    const [width, height] = [4 + below(61), 1 + below(64)];
    const [left, top] = [below(width), below(height)];
    const [right, bottom] = [left + below(width - left), top + below(height - top)];
    const isSolid = (x, y) => x >= left && x <= right && y >= top && y <= bottom;
    const image = paint(width, height, (x, y) => [4 * x, 4 * y, 9, isSolid(x, y) ? 255 : 0]);
    // Nothing is known of a texture whose pixels a program has taken.
    const unknown = new Texture(image);
    void unknown.pixels;
    const sprite = { x: 2.2 + 3 * random(), y: 1 + random(), z: random() / 2, flipX: random() < 0.5 };
    const level = levelOf(['000000', round % 2 ? '0s0000' : '000000', '000000'], { s: { floorHeight: 0.3 } });
    const [frame, expected, empty] = [image, unknown, null].map((sheet) => {
      const view = new Raycaster({ width: 96, height: 60, level, camera: { x: 0.5, y: 1.5, angle: 0 } });
      if (sheet) view.sprites.add({ ...sprite, image: sheet, blend: ['cutout', 'add', 'multiply'][round % 3] });
      return view.render().join();
    });
    assert.ok(frame === expected, `round ${round}`);
    shown += frame !== empty;
  }
  assert.ok(shown > 200);
});

test('an atlas in place of its image, a number that is no colour and a change to a decal are refused', () => {
  const maze = new Raycaster({ width: 8, height: 4, level: levelOf(['01'], { 1: { wall: '#fff' } }) });
  assert.throws(() => maze.sprites.add({ image: { image: letters('a'), frames: [] } }), /pass its image/);
  assert.throws(() => Object.assign(maze, { ambient: 0.3 }), /ambient must be a colour/);
  const decal = maze.decals.add({ image: letters('a'), at: maze.cast({ x: 0.5, y: 0.5, angle: 0 }) });
  assert.throws(() => Object.assign(decal, { opacity: 0.5 }), TypeError);
});

test('a sprite that goes back to fields that it once had is drawn with them', () => {
  const level = levelOf(['0k0'], { k: { sprite: letters('k') } }, { floor: 'transparent', ceiling: null });
  const maze = new Raycaster({ level, width: 16, height: 16, camera: { x: 0.1, y: 0.5, angle: 0 } });
  const [sprite] = maze.sprites;
  const frame = () => maze.render().join();
  const first = frame();

  maze.setHeights(1, 0, { floor: 0.25 });
  sprite.z = 0;
  const sunk = frame();
  sprite.z = 0.25;
  assert.notEqual(frame(), sunk, 'after the floor has raised it');
  maze.setHeights(1, 0, { floor: 0 });
  assert.equal(frame(), first);

  Object.assign(sprite, { x: 2.5, y: 'south' });
  assert.throws(frame, /sprite\.y/);
  sprite.y = 0.5;
  assert.notEqual(frame(), first, 'after a refusal');

  sprite.remove();
  maze.sprites.add({ image: letters('k'), x: 1.5, y: 0.5 }).x = 2.5;
  assert.notEqual(frame(), first, 'in the slot of another');
});
