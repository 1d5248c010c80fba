// Stage and the half-block encoder through the package. tests/stage.rs has the drawing's finer points.
import assert from 'node:assert/strict';
import { HalfBlockEncoder, init, Mode7, Stage, Texture } from 'retroraster';
import { ink, letters, rendered, test } from '../support/frames.mjs';

await init();

test('every kind of call sorts by order, then by call, and render() empties the queue', () => {
  const stage = new Stage({ width: 6, height: 1 });
  stage.pixel(0, 0, ink('p'), 2.5);
  stage.line(0, 0, 1, 0, ink('l'), 2);
  stage.fillRect(0, 0, 4, 1, ink('r'));
  stage.draw(letters('iii'), 0, 0);
  stage.text('T', 0, 0, ink('t'), { order: -1 });
  assert.deepEqual(rendered(stage), ['plirt.']);
  assert.deepEqual(rendered(stage), ['......']);
});

test('shrinking averages, growing repeats, and alpha blends source-over', () => {
  const stage = new Stage({ width: 2, height: 1, virtual: { width: 3, height: 1 }, background: '#f00' });
  const draw = () => {
    stage.pixel(0, 0, '#0000ff80');
    return [...stage.render()];
  };
  // Two thirds of (127, 0, 128) and one third of (255, 0, 0).
  assert.deepEqual(draw(), [0xff5500aa, 0xff0000ff]);
  stage.resize(6, 1);
  assert.deepEqual(draw().slice(0, 3), [0xff80007f, 0xff80007f, 0xff0000ff]);
  stage.virtual = null;
  stage.background = 'transparent';
  assert.deepEqual(draw().slice(0, 2), [0x80ff0000, 0]);
});

test('a part of a sheet is flipped, stretched, faded and placed on the nearest pixel', () => {
  const [stage, sheet] = [new Stage({ width: 6, height: 3 }), letters('abc', 'def', 'ghi')];
  const crop = { x: 1, y: 0, width: 2, height: 2 };
  stage.draw(sheet, -1.4, 0.5, { crop, width: 4, flipX: true });
  stage.draw(sheet, 3.6, 0, { crop, flipY: true, opacity: 0.5 });
  stage.draw(sheet, 0, 0, { height: -3 });
  assert.deepEqual(rendered(stage), ['....ef', 'cbb.bc', 'fee...']);
  assert.equal(stage.data[4 * 4 + 3], 128);
});

test('text fills what measure() says, and a character outside the font is one box', () => {
  const stage = new Stage({ width: 40, height: 40 });
  assert.deepEqual(Stage.measure('H😀H\n_', 2), { width: 34, height: 34 });
  stage.text('H😀H\n_', 37, 3, ink('#'), { scale: 2, align: 'right' });
  const rows = rendered(stage);
  assert.equal(rows[3], '...##......##..##########..##......##...');
  assert.deepEqual(
    [rows[2], rows[36], rows[37]].map((row) => row.lastIndexOf('#')),
    [-1, 36, -1],
  );
});

test('a bitmap is copied once, while a texture is live and outlives its free()', () => {
  const [stage, bitmap] = [new Stage({ width: 2, height: 1 }), letters('a')];
  const texture = new Texture(bitmap);
  for (const change of ['b', 'c']) {
    stage.draw(bitmap, 0, 0);
    stage.draw(texture, 1, 0);
    bitmap.data.set(ink(change));
    texture.fillRect(0, 0, 1, 1, ink(change));
    if (change === 'c') texture.free();
    assert.deepEqual(rendered(stage), [`a${change}`]);
  }
  assert.throws(() => stage.draw(texture, 0, 0), /after free/);
});

test('a bitmap shows as it first was, whatever else is drawn in between', () => {
  const [stage, bitmap] = [new Stage({ width: 2, height: 1 }), letters('ab')];
  const data = new Uint8Array(1024 * 1024 * 4);
  for (let round = 0; round < 3; round++) {
    stage.draw(bitmap, 0, 0, { crop: { x: 0, y: 0, width: 2, height: 1 } });
    assert.deepEqual(rendered(stage), ['ab']);
    Object.assign(bitmap, letters('c'));
    for (let frame = 0; frame < 6; frame++) {
      stage.draw({ width: 1024, height: 1024, data });
      stage.render();
    }
  }
});

test('the queue survives the memory growing, and render() does not grow it', () => {
  const stage = new Stage({ width: 3, height: 1 });
  stage.pixel(0, 0, ink('a'), 1);
  for (let call = 0; call < 200_000; call++) stage.pixel(call % 2, 0, ink('b'), -call);
  stage.text('x'.repeat(500_000), 9, 9, 0);
  const { pixels } = stage;
  assert.equal(stage.render(), pixels);
  assert.deepEqual([...pixels], [0xff000061, 0xff000062, 0]);
});

test('a new bitmap in every frame does not fill the memory', () => {
  const [stage, steady] = [new Stage({ width: 2, height: 1 }), letters('s')];
  const data = new Uint8Array(512 * 512 * 4).fill(255);
  const sizes = [0, 1].map(() => {
    for (let frame = 0; frame < 150; frame++) {
      data[0] = 97 + (frame % 26);
      stage.draw({ width: 512, height: 512, data }, 0, 0);
      stage.draw(steady, 1, 0);
      assert.deepEqual(rendered(stage), [`${String.fromCharCode(data[0])}s`]);
    }
    return stage.pixels.buffer.byteLength;
  });
  assert.equal(sizes[1], sizes[0]);
});

test('a wrong argument names its field, queues nothing and leaves the stage usable', () => {
  const [stage, sheet] = [new Stage({ width: 2, height: 1 }), letters('ab')];
  stage.pixel(0, 0, ink('k'));
  for (const [call, name, message] of [
    [() => new Stage({ width: 8193, height: 1 }), 'RangeError', /^width/],
    [() => new Stage({ width: 1, height: 1, virtual: { width: 0, height: 1 } }), 'RangeError', /^virtual.width/],
    [() => stage.resize(1, 0.5), 'RangeError', /^height/],
    [() => stage.pixel(Number.NaN, 0, 0), 'RangeError', /^x /],
    [() => stage.line(0, 0, 1, '0', 0), 'TypeError', /^y1/],
    [() => stage.fillRect(0, 0, 2, 1, 'reddish'), 'RangeError', /^color/],
    [() => stage.fillRect(0, 0, 2, 1, 0, { order: 1 }), 'TypeError', /^order/],
    [() => stage.text(7, 0, 0, 0), 'TypeError', /^text/],
    [() => stage.text('T', 0, 0, 0, { scale: 1.5 }), 'RangeError', /^scale/],
    [() => stage.text('T'.repeat(2 ** 20 + 1), 0, 0, 0), 'RangeError', /1,048,576/],
    [() => stage.draw(sheet, 0, 0, { flip: true }), 'TypeError', /no option "flip"/],
    [() => stage.draw(sheet, 0, 0, { crop: { x: 1, y: 0, width: 2, height: 1 } }), 'RangeError', /^crop.width/],
    [() => stage.draw(sheet, 0, 0, { opacity: 2 }), 'RangeError', /^opacity/],
    [() => stage.pixel(0, 0, 0, 0, {}), 'TypeError', /^pixel.* takes no further/],
    [() => stage.fillRect(0, 0, 2, 1, 0, 0, {}), 'TypeError', /^fillRect.* takes no further/],
    [() => stage.line(0, 0, 1, 0, 0, 0, 2), 'TypeError', /^line.* takes no further/],
    [() => stage.text('T', 0, 0, 0, {}, 1), 'TypeError', /^text.* takes no further/],
    [() => stage.draw(sheet, 0, 0, {}, 1), 'TypeError', /^draw.* takes no further/],
    [() => stage.draw(undefined, 0, 0), 'TypeError', /^source/],
    [() => stage.draw(stage, 0, 0), 'TypeError', /its own source/],
  ]) {
    assert.throws(call, { name, message });
  }
  stage.line(-1e300, 5, 1e300, 5, 0);
  assert.deepEqual(rendered(stage), ['k.']);
  stage.free();
  stage.free();
  for (const call of [() => stage.pixel(0, 0, 0), () => stage.draw(sheet), () => stage.render()]) {
    assert.throws(call, /after free/);
  }
});

test('the encoder prints lines, and then only changes', () => {
  const [encoder, picture] = [new HalfBlockEncoder(), new Texture(letters('aa', 'ab', 'cc'))];
  const plain = (text) => text.replaceAll('\x1b', '^');
  assert.equal(
    plain(encoder.lines(picture)),
    '^[48;2;97;0;0m ^[38;2;97;0;0;48;2;98;0;0m▀^[0m\n^[38;2;99;0;0;49m▀▀^[0m\n',
  );
  const whole = encoder.changes(picture);
  assert.equal(encoder.changes(picture), '');
  picture.fillRect(1, 0, 1, 1, ink('b'));
  assert.equal(plain(encoder.changes(picture)), '^[1;2H^[48;2;98;0;0m ^[0m');
  encoder.reset();
  assert.equal(encoder.changes(letters('aa', 'ab', 'cc')), whole);
  assert.equal(plain(new HalfBlockEncoder({ colors: '256' }).lines(letters('_', '_'))), '^[48;5;52m ^[0m\n');

  assert.throws(() => new HalfBlockEncoder({ colors: '16' }), /colors must be one of/);
  assert.throws(() => encoder.lines(new Stage({ width: 2049, height: 1 })), /at most 2048/);
  encoder.free();
  assert.throws(() => encoder.changes(picture), /after free/);
});

test("a mark that a program makes in a view's plain sky reaches the stage", () => {
  const floor = new Mode7({ width: 40, height: 20, map: letters('m'), sky: ink('s') });
  const stage = new Stage({ width: 40, height: 20 });
  for (const place of [0, 57, 79]) {
    floor.render()[place] = 0xff010203;
    stage.draw(floor);
    assert.deepEqual(stage.render(), floor.pixels);
  }
});
