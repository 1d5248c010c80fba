// Looks, regions, rotation and masks, which Stage and Texture share.
import assert from 'node:assert/strict';
import { init, Stage, Texture } from 'retroraster';
import { assertNear, colorAt, ink, letters, paint, read, seeded, test } from '../support/frames.mjs';

await init();

/** The frame after one draw on a stage, having checked that a texture gets the same. */
function drawn({ width, height, background = 'transparent' }, ...call) {
  const [stage, texture] = [new Stage({ width, height, background }), new Texture({ width, height })];
  texture.fillRect(0, 0, width, height, background);
  for (const target of [stage, texture]) target.draw(...call);
  stage.render();
  const frame = stage.snapshot();
  assert.deepEqual(texture.snapshot(), frame);
  for (const target of [stage, texture]) target.free();
  return frame;
}

const shown = (width, height, ...call) => read(drawn({ width, height }, ...call));
const dot = (color) => paint(1, 1, () => color);
const QUARTER = Math.PI / 2;

test('each formula gives its worked value', () => {
  const ground = { width: 1, height: 1, background: [100, 200, 40] };
  for (const [options, expected] of [
    [{}, [150, 150, 20]],
    [{ opacity: 0.5 }, [125, 175, 30]],
    [{ blend: 'cutout' }, [200, 100, 0]],
    [{ blend: 'cutout', opacity: 0.25 }, [125, 175, 30]],
    [{ blend: 'add' }, [200, 250, 40]],
    [{ blend: 'add', flash: '#fff' }, [228, 255, 168]],
    [{ blend: 'multiply' }, [89, 139, 20]],
    [{ blend: 'cutout', tint: [255, 128, 0] }, [200, 50, 0]],
    [{ tint: [255, 255, 255, 128] }, [125, 175, 30]],
    // The tint comes first, so the flash's blue survives it.
    [{ blend: 'cutout', tint: [255, 128, 0], flash: [0, 0, 255, 64] }, [150, 38, 64]],
    [{ mask: dot([9, 9, 9, 128]) }, [125, 175, 30]],
    [{ mask: dot([9, 9, 9, 191]), blend: 'cutout' }, [125, 175, 30]],
  ]) {
    assertNear(colorAt(drawn(ground, dot([200, 100, 0, 128]), 0, 0, options), 0, 0), [...expected, 255], 1);
  }
  assert.deepEqual(
    colorAt(drawn(ground, dot([200, 100, 0, 127]), 0, 0, { blend: 'cutout' }), 0, 0),
    [100, 200, 40, 255],
  );
});

test("a region's pivot lands at (x, y), however it is stretched or flipped", () => {
  const [sheet, crop] = [letters('-abc', '-def'), { x: 1, y: 0, width: 3, height: 2 }];
  const region = { name: 'walk', seconds: 0.1, crop, pivot: { x: 1, y: 2 } };
  assert.deepEqual(shown(6, 2, sheet, 3, 0, { region: { crop } }), ['...abc', '...def']);
  assert.deepEqual(shown(6, 2, sheet, 3, 2, { region }), ['..abc.', '..def.']);
  assert.deepEqual(shown(6, 2, sheet, 3, 2, { region, flipX: true }), ['.cba..', '.fed..']);
  assert.deepEqual(shown(6, 2, sheet, 3, 0, { region, flipY: true }), ['..def.', '..abc.']);
  assert.deepEqual(shown(7, 2, sheet, 3, 2, { region, width: 6 }), ['.aabbcc', '.ddeeff']);
});

test('a picture turns clockwise about its pivot, or else its centre', () => {
  const sheet = letters('abcd', 'efgh');
  assert.deepEqual(shown(4, 4, sheet, 0, 1, { rotation: QUARTER }), ['.ea.', '.fb.', '.gc.', '.hd.']);
  assert.deepEqual(shown(4, 4, sheet, 0, 1, { rotation: -QUARTER, flipX: true }), ['.ae.', '.bf.', '.cg.', '.dh.']);
  assert.deepEqual(shown(4, 2, sheet, 0, 0, { rotation: Math.PI }), ['hgfe', 'dcba']);
  assert.deepEqual(shown(4, 2, sheet, 0, 0, { rotation: 8 * QUARTER }), ['abcd', 'efgh']);
  const region = { crop: { x: 0, y: 0, width: 4, height: 2 }, pivot: { x: 0, y: 0 } };
  assert.deepEqual(shown(3, 4, sheet, 2, 0, { region, rotation: QUARTER }), ['ea.', 'fb.', 'gc.', 'hd.']);

  // Here each pixel's centre falls on a texel's edge.
  for (let turn = 0; turn < 16; turn++) {
    const options = { rotation: turn * QUARTER, flipX: (turn & 4) > 0, flipY: turn >= 8 };
    const seen = shown(7, 7, letters('abc', 'def'), 2, 2, options).join('').replaceAll('.', '');
    assert.equal([...seen].sort().join(''), 'abcdef');
  }
});

test("a mask lies in the target's coordinates, and hides nothing beyond its edges", () => {
  const [figure, mask] = [letters('abcde', 'fghij'), letters('..#', '#.#')];
  assert.deepEqual(shown(6, 2, figure, 1, 0, { mask }), ['.a.cde', '.f.hij']);
  assert.deepEqual(shown(6, 2, figure, 1, 0, { mask, maskX: 2, maskY: -1 }), ['.a.c.e', '.fghij']);

  const texture = new Texture(mask);
  texture.draw(figure, 0, 0, { mask: texture });
  assert.deepEqual(read(texture), ['ab#', '#g#']);
});

test('seeded draws agree with a model that works pixel by pixel', () => {
  const random = seeded(7);
  const whole = (least, most) => least + Math.floor(random() * (most - least + 1));
  const pick = (...choices) => choices[whole(0, choices.length - 1)];
  const color = (alpha = pick(0, 255, 255, whole(0, 255))) => [whole(0, 255), whole(0, 255), whole(0, 255), alpha];
  let checked = 0;
  for (let scene = 0; scene < 400; scene++) {
    const [sheet, under, x, y] = [paint(12, 9, () => color()), color(255), whole(-5, 60), whole(-5, 25)];
    const crop = { x: whole(0, 4), y: whole(0, 4), width: whole(1, 8), height: whole(1, 5) };
    const pivot = pick(undefined, { x: whole(-4, 20) / 2, y: whole(-4, 12) / 2 });
    const options = {
      ...{ region: { crop, pivot }, width: pick(crop.width, whole(1, 120)), height: pick(crop.height, whole(1, 60)) },
      ...{ flipX: pick(true, false), flipY: pick(true, false), rotation: pick(0, random() * 14 - 7) },
      ...{ opacity: pick(1, random()), tint: pick([255, 255, 255, 255], color()), flash: pick([0, 0, 0, 0], color()) },
      ...{
        mask: pick(
          null,
          paint(40, 20, () => color()),
        ),
        maskX: whole(-9, 30),
        maskY: whole(-9, 9),
      },
      blend: pick('cutout', 'alpha', 'alpha', 'add', 'multiply'),
    };
    const frame = drawn({ width: 70, height: 24, background: under }, sheet, x, y, options);
    for (let row = 0; row < 24; row++) {
      for (let column = 0; column < 70; column++) {
        const expected = model(sheet, under, [x, y], options, [column, row]);
        if (!expected) continue;
        const pixel = colorAt(frame, column, row);
        const isNear = pixel[3] === 255 && expected.every((channel, at) => Math.abs(channel - pixel[at]) <= 3.5);
        if (!isNear) assert.fail(`scene ${scene} has ${pixel} at ${column}, ${row}, not ${expected}`);
        if (expected !== under) checked++;
      }
    }
  }
  assert.ok(checked > 30_000, `${checked}`);
});

/** A pixel's red, green and blue, or null where its centre is too near a texel's edge to say. */
function model(sheet, under, [x, y], options, [column, row]) {
  const { region, width, height, rotation, opacity, tint, flash, blend, mask } = options;
  const { crop, pivot } = region;
  const axisOf = (at, texels, pixels, own, isFlipped) => {
    const [scale, sign] = [pixels / texels, isFlipped ? -1 : 1];
    if (own === undefined) return { center: at + pixels / 2, pivot: texels / 2, scale: scale * sign };
    const lead = (own * pixels) / texels;
    return { center: at + sign * (lead - Math.round(lead)), pivot: own, scale: scale * sign };
  };
  const across = axisOf(x, crop.width, width, pivot?.x, options.flipX);
  const down = axisOf(y, crop.height, height, pivot?.y, options.flipY);
  const [dx, dy] = [column + 0.5 - across.center, row + 0.5 - down.center];
  const [angle, radius] = [Math.atan2(dy, dx) - rotation, Math.hypot(dx, dy)];
  const u = across.pivot + (radius * Math.cos(angle)) / across.scale;
  const v = down.pivot + (radius * Math.sin(angle)) / down.scale;
  if ([u, v].some((place) => Math.abs(place - Math.round(place)) < 1e-3)) return null;
  if (u < 0 || v < 0 || u > crop.width || v > crop.height) return under;

  const texel = colorAt(sheet, crop.x + Math.floor(u), crop.y + Math.floor(v));
  const [maskX, maskY] = [column - options.maskX, row - options.maskY];
  const isMasked = mask && maskX >= 0 && maskY >= 0 && maskX < mask.width && maskY < mask.height;
  const alpha = blend === 'cutout' ? Math.round(texel[3] / 255) : texel[3] / 255;
  const cover = alpha * opacity * (tint[3] / 255) * (isMasked ? 1 - colorAt(mask, maskX, maskY)[3] / 255 : 1);
  return [0, 1, 2].map((at) => {
    const tinted = (texel[at] * tint[at]) / 255;
    const top = tinted + ((flash[at] - tinted) * flash[3]) / 255;
    if (blend === 'add') return Math.min(255, under[at] + top * cover);
    return blend === 'multiply' ? under[at] * (1 + (top / 255 - 1) * cover) : under[at] + (top - under[at]) * cover;
  });
}

test('the farthest and finest values are clipped', () => {
  const random = seeded(3);
  const some = () => [0, 1, -1, 0.5, 7, 1e-300, -1e-12, 1e9, -1e9, 1e308, -1e308][Math.floor(random() * 11)];
  const [sheet, mask] = [letters('aaa', 'aaa'), new Texture(letters('#.'))];
  const stages = [8192, 5].map((width) => new Stage({ width, height: 2 }));
  const seen = new Set();
  for (let round = 0; round < 4000; round++) {
    const region = { crop: { x: 0, y: 0, width: 3, height: 2 }, pivot: round % 3 ? { x: some(), y: some() } : null };
    const sizes = { width: some(), height: some(), maskX: some(), maskY: some(), rotation: some() };
    const stage = stages[round % 2];
    stage.draw(sheet, some(), some(), { ...sizes, region, mask, flipX: random() < 0.5, flipY: random() < 0.5 });
    for (const pixel of new Set(stage.render())) seen.add(pixel >>> 24 === 0 ? 0 : pixel);
  }
  assert.deepEqual([...seen].sort(), [0, 0xff000061]);
});

test('a texture of just a size is blank, and a wrong option names its field', () => {
  const [stage, texture, sheet] = [
    new Stage({ width: 2, height: 1 }),
    new Texture({ width: 2, height: 1 }),
    letters('ab'),
  ];
  assert.throws(() => new Texture({ width: 0, height: 1 }), /^RangeError: width/);
  for (const other of [{ width: 1, height: 1, indices: new Uint8Array(1) }, Object.create({ width: 1, height: 1 })]) {
    assert.throws(() => new Texture(other), /^TypeError: bitmap must be a Bitmap/);
  }
  const crop = { x: 0, y: 0, width: 1, height: 1 };
  for (const [options, message] of [
    [{ blend: 'screen' }, /^blend must be one of/],
    [{ tint: 'red' }, /^tint/],
    [{ flash: true }, /^flash/],
    [{ rotation: Number.NaN }, /^rotation/],
    [{ region: crop }, /^region.crop must be an object/],
    [{ region: { crop: { ...crop, x: 2 } } }, /^region.crop.x/],
    [{ region: { crop, pivot: { x: 0 } } }, /pivot.y/],
    [{ region: { crop }, crop }, /not both/],
    [{ mask: 'pillar.png' }, /^mask must be a Bitmap/],
    [{ angle: 1 }, /no option "angle"/],
  ]) {
    for (const target of [stage, texture]) assert.throws(() => target.draw(sheet, 0, 0, options), { message });
  }
  assert.throws(() => stage.draw(sheet, 0, 0, { mask: stage }), /^TypeError: mask cannot be this stage/);
  stage.pixel(1, 0, ink('k'));
  stage.render();
  assert.deepEqual([read(stage), read(texture)], [['.k'], ['..']]);
});
