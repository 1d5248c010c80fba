// A frame that is limited to a palette.
import assert from 'node:assert/strict';
import { init, Stage } from 'retroraster';
import { assertNear, colorAt, ink, letters, paint, rendered, seeded, test } from '../support/frames.mjs';

await init();

function limited(image, options) {
  const stage = new Stage({ width: image.width, height: image.height, ...options });
  stage.draw(image);
  stage.render();
  return Array.from({ length: stage.width * stage.height }, (_, at) => colorAt(stage, at, 0));
}

test('each pixel takes the nearest colour, or the first of two, and keeps its alpha', () => {
  const random = seeded(2);
  const color = (spread = 256) => [0, 0, 0].map(() => Math.floor(random() * spread));
  for (const [count, spread] of [
    [1, 256],
    [4, 256],
    [16, 256],
    [256, 256],
    [256, 12],
  ]) {
    const palette = Array.from({ length: count }, () => color(spread));
    const image = paint(100, 50, (x) => [...color(x % 2 ? 256 : spread), 1 + x]);
    const expected = Array.from({ length: 5000 }, (_, at) => {
      const [r, g, b, a] = colorAt(image, at, 0);
      const distances = palette.map(([red, green, blue]) => (red - r) ** 2 + (green - g) ** 2 + (blue - b) ** 2);
      return [...palette[distances.indexOf(Math.min(...distances))], a];
    });
    assert.deepEqual(limited(image, { palette }), expected);
  }
});

test("dithering follows Bayer's order, and averages to the colour", () => {
  const stage = new Stage({ width: 4, height: 4, palette: [ink('!'), ink('c')], dither: true });
  for (const [red, expected] of [
    [49, ['!!!!', 'c!c!', '!!!!', 'c!c!']],
    [66, ['!c!c', 'c!c!', '!c!c', 'c!c!']],
  ]) {
    stage.background = [red, 0, 0];
    assert.deepEqual(rendered(stage), expected);
  }

  const random = seeded(4);
  const corners = [0x000000, 0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0xff00ff, 0x00ffff, 0xffffff];
  for (let round = 0; round < 100; round++) {
    const color = [0, 0, 0].map(() => Math.floor(random() * 256));
    const pixels = limited(
      paint(4, 4, () => color),
      { palette: corners, dither: true },
    );
    assert.ok(pixels.flat().every((channel) => channel === 0 || channel === 255));
    // Half of a sixteenth of the gap, and half of a 5-bit step.
    assertNear(
      [0, 1, 2].map((at) => pixels.reduce((sum, pixel) => sum + pixel[at] / 16, 0)),
      color,
      12.5,
    );
  }
});

test("art in the palette's own colours is not dithered", () => {
  const image = paint(16, 16, (x, y) => [x * 3, y * 17, (x * y) % 7, 255]);
  assert.deepEqual(limited(image, { palette: image.data, dither: true }).flat(), [...image.data]);
});

test('a frame that grows is dithered in virtual pixels, and one that shrinks is still in the palette', () => {
  const options = { palette: ['transparent', ink('!'), ink('c')], dither: true };
  const grown = new Stage({
    width: 4,
    height: 2,
    virtual: { width: 2, height: 1 },
    background: [66, 0, 0],
    ...options,
  });
  assert.deepEqual(rendered(grown), ['!!cc', '!!cc']);
  const shrunk = new Stage({ width: 2, height: 1, virtual: { width: 6, height: 1 }, ...options, dither: false });
  shrunk.draw(letters('!cc...'));
  assert.deepEqual(rendered(shrunk), ['c.']);
});

test('a palette is copied, can be taken away, and is kept when a new one is refused', () => {
  const palette = [ink('p')];
  const stage = new Stage({ width: 1, height: 1, background: ink('b'), palette });
  palette[0][0] = 0;
  for (const wrong of [[], ['transparent'], Array(257).fill(0), new Uint8Array(3), [0, 'red'], '#fff']) {
    assert.throws(() => Object.assign(stage, { palette: wrong }), { message: /^palette/ });
  }
  assert.throws(() => Object.assign(stage, { dither: 1 }), /^TypeError: dither/);
  assert.deepEqual([rendered(stage), stage.palette, stage.dither], [['p'], [ink('p')], false]);
  stage.palette = null;
  assert.deepEqual(rendered(stage), ['b']);
});
