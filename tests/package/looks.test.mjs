// How sprites and thin walls are blended, cut from an atlas and laid flat.
import assert from 'node:assert/strict';
import { init, Mode7, Raycaster, Texture } from 'retroraster';
import {
  assertNear,
  colorAt,
  letters,
  levelOf,
  paint,
  RIGHT_ANGLE,
  rendered,
  seeded,
  test,
} from '../support/frames.mjs';
import {
  agreement,
  brightnessAt,
  coverOf,
  fogged,
  lay,
  meet,
  multiply,
  sightOf,
  texelAt,
} from '../support/look-model.mjs';

await init();

const UNDER = [100, 200, 40];
const dot = (color) => paint(1, 1, () => color);
const CAMERA = { x: 0, y: 0, angle: 0, height: 4, fov: RIGHT_ANGLE, horizon: 0.5 };

/** Both renderers, with nothing but one colour in sight. A unit at depth 4 is one pixel. */
const emptyViews = (color = UNDER, camera = CAMERA) => [
  new Mode7({ width: 8, height: 8, camera, map: dot(color), outside: 'wrap', sky: color }),
  new Raycaster({
    width: 8,
    height: 8,
    camera,
    sky: color,
    level: { rows: ['0'], legend: {}, floor: color, ceiling: null },
  }),
];

function assertLaid(options, expected, settings = {}) {
  for (const view of emptyViews()) {
    Object.assign(view, settings).sprites.add({ image: dot([200, 100, 0, 128]), x: 4, height: 8, ...options });
    view.render();
    assertNear(colorAt(view, 4, 2), [...expected, 255], 2);
  }
}

test('each blend gives its worked value', () => {
  assertLaid({}, [200, 100, 0]);
  assertLaid({ opacity: 0.25 }, [125, 175, 30]);
  assertLaid({ image: dot([200, 100, 0, 120]) }, UNDER);
  assertLaid({ image: dot([200, 100, 0, 120]), blend: 'alpha' }, [147, 153, 21]);
  assertLaid({ blend: 'alpha', opacity: 0.5 }, [125, 175, 30]);
  assertLaid({ blend: 'add' }, [200, 250, 40]);
  assertLaid({ blend: 'add', image: dot([200, 100, 0]) }, [255, 255, 40]);
  assertLaid({ blend: 'multiply' }, [89, 139, 20]);
});

test('a texel is tinted, lit, flashed and fogged, in that order', () => {
  const [tint, flash, ambient, fog] = [
    [255, 128, 0],
    [0, 0, 255, 64],
    [128, 255, 255],
    { color: [40, 40, 40], near: 0, far: 8 },
  ];
  assertLaid({ tint }, [200, 50, 0]);
  assertLaid({ tint }, [100, 50, 0], { ambient });
  assertLaid({ tint, lit: false }, [200, 50, 0], { ambient });
  assertLaid({ tint, flash }, [75, 38, 64], { ambient });
  assertLaid({ tint, flash }, [58, 39, 52], { ambient, fog });
  assertLaid({ blend: 'add' }, [150, 225, 40], { fog });
  assertLaid({ blend: 'multiply' }, UNDER, { fog: { ...fog, far: 4 } });
});

test('frames of different sizes stay in scale and in place', () => {
  const image = letters('ab.xyz', 'cd....');
  const [standing, fallen] = [
    { crop: { x: 0, y: 0, width: 2, height: 2 } },
    { crop: { x: 3, y: 0, width: 3, height: 1 }, pivot: { x: 1, y: 0 } },
  ];
  for (const view of emptyViews([95, 0, 0])) {
    const sprite = view.sprites.add({ image, x: 4, z: 4, region: standing, texelSize: 1 });
    assert.deepEqual(rendered(view).slice(2, 5), ['___ab___', '___cd___', '________']);
    sprite.region = fallen;
    assert.deepEqual(rendered(view).slice(2, 5), ['________', '________', '___xyz__']);
    sprite.flipX = true;
    assert.equal(rendered(view)[4], '__zyx___');
    sprite.region = { crop: { x: 4, y: 0, width: 3, height: 1 } };
    assert.throws(() => view.render(), /^RangeError: sprite.region.crop must be within the image/);
  }
});

test('a flat sprite turns with its angle, and lies under what stands', () => {
  for (const view of emptyViews([95, 0, 0], { ...CAMERA, horizon: 0 })) {
    const post = view.sprites.add({ image: letters('|'), x: 8, z: -20, height: 100, visible: false });
    const flat = view.sprites.add({ image: letters('ab', 'cd'), x: 4, height: 40, flat: true });
    const corners = () =>
      rendered(view)
        .filter((_, y) => y === 2 || y === 5)
        .map((row) => row[0] + row[7])
        .join('');
    assert.equal(corners(), 'abcd');
    flat.angle = RIGHT_ANGLE;
    assert.equal(corners(), 'cadb');
    post.visible = true;
    assert.equal(corners(), '||||');
  }
});

test('a wall hides the part of a flat sprite that lies behind it', () => {
  const maze = new Raycaster({
    width: 4,
    height: 8,
    shade: 1,
    camera: { fov: RIGHT_ANGLE, horizon: 0.25 },
    level: levelOf(['11', 'E1', '11']),
  });
  maze.sprites.add({ image: letters('f'), x: 1, y: 1.5, height: 50, flat: true });
  assert.deepEqual(rendered(maze).slice(2, 6), ['####', '####', 'ffff', 'ffff']);
});

test('a thin wall takes a look, and its turn among the sprites', () => {
  const glass = { thin: [0, 0, 200], look: { blend: 'alpha', opacity: 0.5 } };
  const field = { thin: [0, 60, 0], look: { blend: 'add', lit: false } };
  const level = levelOf(['1111111', 'E0G0F01', '1111111'], { 1: { wall: [100, 0, 0] }, G: glass, F: field });
  const maze = new Raycaster({ width: 9, height: 90, level, camera: { fov: 0.05 } });
  const middle = () => maze.render() && colorAt(maze, 4, 45);
  assertNear(middle(), [50, 30, 100, 255], 2);
  maze.ambient = [128, 128, 128];
  assertNear(middle(), [25, 30, 50, 255], 2);
  maze.sprites.add({ image: dot([0, 240, 0]), x: 3.5, y: 1.5 });
  assertNear(middle(), [0, 60, 50, 255], 2);
});

test("a legend's sprite takes the same options", () => {
  const image = new Texture(letters('ab', 'cd'));
  const look = { x: 0.75, z: 0.25, height: 0.5, directions: 2, frame: 1, blend: 'add', tint: '#f00', solid: false };
  const maze = new Raycaster({
    width: 8,
    height: 8,
    level: levelOf(['E0f0'], { f: { sprite: image, look }, g: { sprite: letters('g') } }),
  });
  maze.setCell(3, 0, 'g');
  const [fire, plain] = maze.sprites;
  assertNear(fire, { ...look, x: 3.25, y: 0.5, frames: 2 });
  assert.equal(fire.image, image);
  assertNear(plain, { x: 3.5, height: 1, blend: 'cutout', solid: true });
  assert.deepEqual(maze.level.legend.f.look, look);
  const withLook = (tile) => () => new Raycaster({ width: 1, height: 1, level: levelOf(['E'], { x: tile }) });
  assert.throws(withLook({ sprite: image, look: { opacity: 2 } }), /^RangeError: sprite.opacity must be from 0 to 1/);
  assert.throws(
    withLook({ thin: image, look: { flat: true } }),
    /^TypeError: level.legend\["x"\].look has no option "flat"/,
  );
  assert.throws(withLook({ wall: image, look: {} }), /^TypeError: .*look needs a sprite or a thin wall/);
});

test('a wrong look is refused by name, and the view stays usable', () => {
  const [view, crop] = [emptyViews()[0], { x: 0, y: 0, width: 1, height: 1 }];
  const wrong = [
    [{ opacity: Number.NaN }, /^RangeError: sprite.opacity/],
    [{ blend: 'screen' }, /^RangeError: sprite.blend must be one of 'cutout', 'alpha', 'add', 'multiply'/],
    [{ tint: 'red' }, /^RangeError: sprite.tint/],
    [{ texelSize: -1 }, /^RangeError: sprite.texelSize/],
    [{ region: 3 }, /^TypeError: sprite.region must be an object/],
    [{ region: crop }, /^TypeError: region.crop must be an object/],
    [{ region: { crop, pivot: { x: 1 / 0, y: 0 } } }, /^RangeError: pivot.x/],
  ];
  for (const [options, refusal] of wrong)
    assert.throws(() => view.sprites.add({ image: dot(UNDER), ...options }), refusal);
  assert.equal(view.sprites.size, 0);
  for (const flat of [false, true]) {
    for (const size of [0, 1e-300, 1e-9, 1e9, 1e300]) {
      const far = { crop, pivot: { x: size, y: -size } };
      view.sprites.add({ image: dot(UNDER), flat, x: 3, texelSize: size, blend: 'add' });
      view.sprites.add({ image: dot(UNDER), flat, x: size, z: size, region: far });
      view.sprites.add({ image: dot(UNDER), flat, x: 3, z: 4, region: { crop: { ...crop, width: 0 } } });
    }
  }
  assert.equal(view.render().length, 64);
  view.pick(4, 6);
});

function randomScene(seed) {
  const random = seeded(Math.imul(seed, 0x9e3779b1));
  const between = (low, high) => low + random() * (high - low);
  const pick = (...choices) => choices[Math.floor(between(0, choices.length))];
  const color = (...alpha) => [...[0, 1, 2].map(() => Math.floor(between(0, 256))), ...alpha];
  const image = paint(12, 12, () => color(pick(0, 60, 127, 128, 200, 255)));
  const sprites = Array.from({ length: 12 }, () => ({
    ...{ image, x: between(2, 14), y: between(-8, 8), z: between(0, 3), height: between(2, 7), angle: between(-4, 4) },
    ...{ blend: pick('cutout', 'alpha', 'add', 'multiply'), opacity: pick(1, random()), lit: pick(true, true, false) },
    ...{
      tint: pick([255, 255, 255], color()),
      flash: color(pick(0, 0, 90)),
      flat: pick(false, false, true),
      flipX: pick(true, false),
    },
    region: {
      crop: { x: pick(0, 5), y: pick(0, 3), width: pick(2, 7), height: pick(3, 9) },
      pivot: pick(undefined, { x: between(-1, 4), y: between(0, 9) }),
    },
    texelSize: pick(null, between(0.3, 1)),
  }));
  const light = () => ({
    x: between(0, 14),
    y: between(-8, 8),
    radius: between(15, 30),
    color: color(),
    intensity: between(0, 1.5),
  });
  const [ambient, lights] = pick([[255, 255, 255], []], [color(), [light(), light()]]);
  const camera = { ...CAMERA, angle: between(-0.4, 0.4), height: between(3.5, 6), horizon: between(0.2, 0.5) };
  return { sprites, ambient, lights, camera, fog: pick(null, { color: color(), near: 3, far: 25 }) };
}

/** The sprites that a line of sight meets, in the order that they are drawn. */
function layersOf(sight, sprites) {
  const met = sprites.map((sprite) => ({ sprite, ...meet(sight, sprite) }));
  const distance = ({ sprite, depth }) => (sprite.flat ? 1e3 + Math.abs(sight.camera.height - sprite.z) : depth);
  const shown = met.filter(({ sprite, depth, u, v }) => depth > (sprite.flat ? 0 : 1) && texelAt(sprite, { u, v }));
  return shown.sort((a, b) => distance(b) - distance(a));
}

test('both renderers agree with a model of each pixel, and so does pick', () => {
  for (let seed = 1; seed <= 12; seed++) {
    const scene = randomScene(seed);
    // Nearer than 1, the two renderers differ in what they leave out.
    const sprites = scene.sprites.filter(
      (sprite) => sprite.flat || meet(sightOf({ width: 2, height: 2, ...scene }, 0, 0), sprite).depth > 1,
    );
    for (const view of emptyViews(UNDER, scene.camera)) {
      view.resize(96, 64);
      Object.assign(view, { ambient: scene.ambient, fog: scene.fog });
      const added = sprites.map((sprite) => view.sprites.add(sprite));
      for (const light of scene.lights) view.lights.add(light);
      let [covered, misses] = [0, 0];
      const expectedAt = (x, y) => {
        const sight = sightOf(view, x, y);
        const [depth, layers] = [-scene.camera.height / sight.slope, layersOf(sight, sprites)];
        let color = depth > 0 ? fogged(multiply(UNDER, brightnessAt(scene, sight.at(depth))), scene.fog, depth) : UNDER;
        for (const layer of layers)
          color = lay(
            color,
            texelAt(layer.sprite, layer),
            layer.sprite,
            brightnessAt(scene, layer.sprite),
            scene.fog,
            layer.depth,
          );
        const top = layers.findLast((layer) => coverOf(layer.sprite, texelAt(layer.sprite, layer)[3]) >= 0.5);
        if (
          (x + y) % 5 === 0 &&
          view.pick(x, y)?.sprite !== (top ? added[sprites.indexOf(top.sprite)] : depth > 0 ? null : undefined)
        )
          misses++;
        covered += Math.sign(layers.length);
        return color;
      };
      const { share } = agreement(view, expectedAt, 6);
      assert.ok(
        share > 0.99 && covered > 500 && misses <= 3,
        `seed ${seed}: ${share} right, ${covered} covered, ${misses} picks wrong`,
      );
    }
  }
});
