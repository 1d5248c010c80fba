// Text in a font of one's own.
import assert from 'node:assert/strict';
import { fontFromGrid, init, Stage } from 'retroraster';
import { assertNear, colorAt, ink, letters, paint, rendered, seeded, test } from '../support/frames.mjs';

await init();

const WHITE = '#fff';
const glyph = (x, y, width, height, advance, offset = { x: 0, y: 0 }) => ({
  crop: { x, y, width, height },
  offset,
  advance,
});

/** Each character is one texel, which reads as the letter in its place. */
const fontOf = (characters, shown = characters) =>
  fontFromGrid(letters(shown.replaceAll(' ', '.')), { width: 1, height: 1, characters });

/** The rows that text fills, having checked that `measure` says the same. */
function lines(text, options) {
  const stage = new Stage({ width: 40, height: 12 });
  stage.text(text, 0, 0, WHITE, options);
  const { width, height } = Stage.measure(text, options);
  const rows = rendered(stage).map((row) => row.replace(/\.+$/, ''));
  assert.equal(rows.slice(height).join(''), '');
  assert.equal(Math.max(...rows.map((row) => row.length)), width);
  return rows.slice(0, height);
}

test('glyphs follow their offsets, advances and kerning', () => {
  const glyphs = { A: glyph(0, 0, 2, 2, 3), '😀': glyph(2, 0, 1, 1, 1, { x: 0, y: 2 }), ' ': glyph(0, 0, 0, 0, 2) };
  const font = { image: letters('abe', 'cd.'), lineHeight: 3, glyphs, kerning: { 'A😀': -2 } };
  assert.deepEqual(lines('AA😀 😀\n😀', { font }), ['ab.ab', 'cd.cd', '....e..e', '', '', 'e']);
  assert.deepEqual(Stage.measure('A😀', { font, scale: 3 }), { width: 6, height: 9 });
});

test('ink is multiplied by the colour, and a soft edge lies on the outline', () => {
  const image = paint(2, 1, (x) => (x ? [255, 255, 255, 128] : [255, 128, 0, 255]));
  const [font, stage] = [
    fontFromGrid(image, { width: 2, height: 1, characters: 'a' }),
    new Stage({ width: 4, height: 1 }),
  ];
  stage.text('a', 1, 0, [200, 100, 50], { font, outline: '#00f' });
  stage.render();
  const expected = [
    [0, 0, 255, 255],
    [200, 50, 0, 255],
    [100, 50, 152, 255],
    [0, 0, 255, 128],
  ];
  assert.deepEqual(
    [0, 1, 2, 3].map((x) => colorAt(stage, x, 0)),
    expected,
  );
});

test('lines wrap at spaces, and inside a word only when it cannot fit', () => {
  const font = fontOf('abcdef! ');
  for (const [text, wrap, expected] of [
    ['ab cd ef', 5, ['ab.cd', 'ef']],
    ['ab cd ef', 4, ['ab', 'cd', 'ef']],
    ['ab   cd   \nef  ', 3, ['ab', 'cd', 'ef']],
    ['a bcdefab c', 4, ['a', 'bcde', 'fab', 'c']],
    ['  ab\n\n  abcd', 4, ['..ab', '', 'abcd']],
    ['abcd!', 4, ['abc', 'd!']],
    ['!!!', 2, ['!!', '!']],
    ['a b\u00a0c', 3, ['a', 'b.c']],
    ['ab', 0, ['a', 'b']],
  ]) {
    assert.deepEqual(lines(text, { font, wrap }), expected, text);
  }
  assert.deepEqual(lines('a b c', { font, wrap: 7.9, scale: 2 }), ['aa..bb', 'aa..bb', 'cc', 'cc']);
  assert.deepEqual(Stage.measure('GAME OVER!', { wrap: 59 }), { width: 59, height: 8 });
  assert.deepEqual(Stage.measure('GAME OVER!', { wrap: 58 }), { width: 29, height: 17 });

  const stage = new Stage({ width: 6, height: 2 });
  stage.text('abcd ef', 3, 0, WHITE, { font, wrap: 6, align: 'center' });
  assert.deepEqual(rendered(stage), ['.abcd.', '..ef..']);
});

test('Korean wraps between words, and text is the same however it was typed or saved', () => {
  const font = fontOf('한글을쓴다éが♥', 'abcdefgh');
  for (const text of ['한글을 쓴다\néが♥', '\ufeff한글을 쓴다\r\néが♥\ufe0f']) {
    for (const form of ['NFC', 'NFD']) {
      assert.deepEqual(lines(text.normalize(form), { font, wrap: 5 }), ['abc', 'de', 'fgh']);
    }
  }
});

test('a missing character is a box, or U+FFFD where the font has it', () => {
  const stage = new Stage({ width: 4, height: 6 });
  stage.text('가', 0, 0, ink('#'), { font: { ...fontOf('a'), lineHeight: 6 } });
  assert.deepEqual(rendered(stage), ['....', '###.', '#.#.', '#.#.', '###.', '....']);
  assert.deepEqual(lines('a가\ud800a', { font: fontOf('a\ufffd', 'a?') }), ['a??a']);
});

test('all 11,172 Hangul syllables are drawn, from a copy that is made once', () => {
  const characters = String.fromCharCode(...Array.from({ length: 11172 }, (_, at) => 0xac00 + at));
  const image = paint(133, 84, (x, y) => [x, y, 7]);
  const [font, stage] = [
    fontFromGrid(image, { width: 1, height: 1, characters }),
    new Stage({ width: 133, height: 84 }),
  ];
  const expected = image.data.slice();
  for (const form of ['NFC', 'NFD']) {
    stage.text(characters.normalize(form), 0, 0, WHITE, { font, wrap: 133 });
    stage.render();
    assert.deepEqual(stage.data, expected);
    image.data.fill(0);
  }
});

test('seeded text agrees with a model that works pixel by pixel', () => {
  const random = seeded(12);
  const whole = (least, most) => least + Math.floor(random() * (most - least + 1));
  const stage = new Stage({ width: 300, height: 50, background: '#000' });
  for (let scene = 0; scene < 40; scene++) {
    const image = paint(40, 40, () => [255, 255, 255, random() < 0.15 ? 255 : 0]);
    const some = () =>
      glyph(whole(0, 20), whole(0, 4), whole(1, 20), whole(1, 36), whole(0, 24), { x: whole(-4, 4), y: whole(-4, 4) });
    const font = { image, lineHeight: 9, glyphs: { a: some(), b: some(), c: some() }, kerning: { ab: -3, ca: 2 } };
    const text = Array.from({ length: 30 }, () => 'abc'[whole(0, 2)]);
    const [left, top, scale] = [whole(-40, 10), whole(-9, 9), whole(1, 3)];
    stage.text(text.join(''), left, top, '#ff000080', { font, scale, outline: '#0000ff80' });
    stage.render();

    const inked = new Set();
    text.reduce((pen, character, at) => {
      const { crop, offset, advance } = font.glyphs[character];
      const start = pen + (font.kerning[text[at - 1] + character] ?? 0);
      for (let y = 0; y < crop.height; y++) {
        for (let x = 0; x < crop.width; x++) {
          if (colorAt(image, crop.x + x, crop.y + y)[3]) inked.add(start + offset.x + x + (offset.y + y) * 4096);
        }
      }
      return start + advance;
    }, 0);
    const expected = paint(300, 50, (x, y) => {
      const at = Math.floor((x - left) / scale) + Math.floor((y - top) / scale) * 4096;
      const isNear = [-4097, -4096, -4095, -1, 1, 4095, 4096, 4097].some((step) => inked.has(at + step));
      return inked.has(at) ? [128, 0, 0] : [0, 0, isNear ? 128 : 0];
    });
    assert.equal(Buffer.compare(Buffer.from(stage.data), Buffer.from(expected.data)), 0, `scene ${scene}`);
  }
});

test('each call keeps its own font, from frame to frame', () => {
  const [stage, fonts] = [new Stage({ width: 4, height: 1 }), [fontOf('x', 'a'), fontOf('x', 'b')]];
  for (const expected of ['abba', 'baab']) {
    for (const [x, which] of [0, 1, 1, 0].entries()) stage.text('x', x, 0, WHITE, { font: fonts[which] });
    assert.deepEqual(rendered(stage), [expected]);
    fonts.reverse();
  }
});

test('a grid is read in rows, and a line break skips the rest of one', () => {
  const font = fontFromGrid(letters('aabbcc.', 'ddeeff.'), { width: 2, height: 1, characters: 'AB\r\nCAD\n' });
  assertNear(font.glyphs.D, glyph(4, 1, 2, 1, 2));
  assert.deepEqual(lines('DCBA', { font }), ['ffddbbaa']);
  assert.throws(
    () => fontFromGrid(letters('ab'), { width: 1, height: 1, characters: 'abc' }),
    /no cell for "c": the image has 2×1/,
  );
});

test('a broken font names its field, and queues nothing', () => {
  const [stage, good] = [new Stage({ width: 1, height: 1 }), fontOf('a')];
  for (const [font, message] of [
    ['Galmuri', /^font must be an object/],
    [Promise.resolve(good), /await/],
    [{ ...good, image: undefined }, /^font.image/],
    [{ ...good, lineHeight: 0 }, /^font.lineHeight/],
    [{ ...good, glyphs: { 97: good.glyphs.a } }, /key of font.glyphs must be one character, not "97"/],
    [{ ...good, glyphs: { a: glyph(0, 0, 2, 1, 1) } }, /^font.glyphs\["a"\].crop.width/],
    [{ ...good, glyphs: { a: glyph(0, 0, 1, 1, 0.5) } }, /^font.glyphs\["a"\].advance/],
    [{ ...good, glyphs: { a: glyph(0, 0, 1, 1, 1, { x: 0, y: 1e6 }) } }, /^font.glyphs\["a"\].offset.y/],
    [{ ...good, kerning: { a: 1 } }, /two characters/],
    [{ ...good, kerning: { aa: Number.NaN } }, /^font.kerning\["aa"\]/],
  ]) {
    assert.throws(() => stage.text('a', 0, 0, WHITE, { font }), { message });
    assert.throws(() => Stage.measure('a', { font }), { message });
  }
  assert.throws(() => stage.text('a', 0, 0, WHITE, { wrap: -1 }), /^RangeError: wrap/);
  assert.throws(() => Stage.measure('a', { width: 9 }), /no option "width"/);
  assert.deepEqual(rendered(stage), ['.']);
});

test('a font of one colour draws as it does with a stray texel of another, over a view and off the edges', () => {
  const random = seeded(5);
  const below = (count) => Math.floor(random() * count);
  for (let round = 0; round < 200; round++) {
    const [width, height] = [1 + below(9), 1 + below(5)];
    const solid = Array.from({ length: 2 * width * height }, () => random() < 0.5);
    const [plain, mixed] = [0, 99].map((stray) => ({
      image: paint(2 * width + 1, height, (x, y) => [
        255,
        255,
        255,
        x < 2 * width ? 255 * solid[2 * width * y + x] : stray,
      ]),
      lineHeight: height,
      glyphs: { a: glyph(0, 0, width, height, width - 1), b: glyph(width, 0, width, height, width, { x: -1, y: 1 }) },
      kerning: {},
    }));
    const under = paint(50, 30, (x, y) => [y < 20 ? 0 : x, y >> 2, 7, 255]);
    const [x, y, scale, bar] = [below(40) - 8, below(30) - 6, [1, 1, 2, 3, 5, 17][below(6)], below(25)];
    const [frame, expected] = [plain, mixed].map((font) => {
      const stage = new Stage({ width: 50, height: 30 });
      stage.draw(under);
      stage.fillRect(0, 0, 50, bar, '#0008');
      stage.text('abba\nba', x, y, '#fc4', { font, scale });
      return stage.render().join();
    });
    assert.ok(frame === expected, `round ${round}`);
  }
});
