import assert from 'node:assert/strict';
import { init, PaletteCycle } from 'retroraster';
import { colorAt, letters, paint, read, rendered, stripOf, test } from '../support/frames.mjs';

await init();

function shownAt(cycle, ...times) {
  return times.map((time) => {
    cycle.time = time;
    return rendered(cycle)[0];
  });
}

test('a setting among the fields of the picture is refused, and other fields are left alone', () => {
  assert.throws(() => new PaletteCycle({ ...stripOf('ab'), blend: true }), /^TypeError.*"blend"/);
  assert.deepEqual(rendered(new PaletteCycle({ ...stripOf('ab'), title: 'Lake' })), ['ab']);
});

test('each mode shifts by its formula, at negative times too', () => {
  const times = [-1.5, -0.5, 0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5];
  // With n = 8 and p = time, the sine's (sin(πp/4) + 1) · 4 is 0.30, 2.47, 5.53, 7.70, and back.
  for (const [mode, shifts] of Object.entries({
    forward: [6, 7, 0, 1, 2, 3, 4, 5, 6, 7, 0, 1],
    reverse: [2, 1, 0, 7, 6, 5, 4, 3, 2, 1, 0, 7],
    pingpong: [1, 0, 0, 1, 2, 3, 4, 5, 6, 7, 7, 6],
    sine: [0, 2, 5, 7, 7, 5, 2, 0, 0, 2, 5, 7],
    'half-sine': [0, 1, 2, 3, 3, 2, 1, 0, 0, 1, 2, 3],
  })) {
    const cycle = new PaletteCycle(stripOf('<abcdefgh>', [{ low: 1, high: 8, rate: 1, mode }]));
    const expected = shifts.map((shift) => `<${'abcdefghabcdefgh'.slice(8 - shift, 16 - shift)}>`);
    assert.deepEqual(shownAt(cycle, ...times), expected, mode);
  }
});

test('each range has its own length and rate, and turns the result of the one before', () => {
  const cycle = new PaletteCycle(
    stripOf('abcde', [
      { low: 0, high: 2, rate: 2 },
      { low: 3, high: 4, rate: -1 },
    ]),
  );
  assert.deepEqual(shownAt(cycle, 0, 0.5, 1, 3e9 + 1), ['abcde', 'cabed', 'bcaed', 'bcaed']);
  cycle.ranges = [
    { low: 0, high: 2, rate: 1 },
    { low: 2, high: 4, rate: 1 },
  ];
  assert.deepEqual(shownAt(cycle, 1, 1, 0), ['caebd', 'caebd', 'abcde']);
  cycle.ranges = [];
  assert.deepEqual(shownAt(cycle, 1), ['abcde']);
});

test('an entries range passes colours along its list', () => {
  const cycle = new PaletteCycle(stripOf('abcde', [{ entries: [4, 0, 2], rate: 1 }]));
  assert.deepEqual(shownAt(cycle, 1, 2), ['ebadc', 'cbeda']);
});

test('blend mixes toward the next shift by the dropped fraction', () => {
  const palette = paint(3, 1, (x) => [100 * x, 0, 0]).data;
  const cycle = new PaletteCycle({ ...stripOf('abc', [{ low: 0, high: 2, rate: 1 }]), palette });
  const reds = () => [...cycle.render()].map((pixel) => pixel & 255);
  cycle.time = 0.25;
  assert.deepEqual(reds(), [0, 100, 200]);
  cycle.blend = true;
  assert.deepEqual(reds(), [50, 75, 175]);
  cycle.ranges = [{ low: 0, high: 2, rate: 1, mode: 'reverse' }];
  assert.deepEqual(reds(), [25, 125, 150]);
});

test('speed and playing affect only advance', () => {
  const cycle = new PaletteCycle(stripOf('abc', [{ low: 0, high: 2, rate: 1 }]));
  assert.deepEqual([cycle.time, cycle.speed, cycle.playing, cycle.blend], [0, 1, true, false]);
  cycle.advance(0.5);
  cycle.speed = -3;
  cycle.advance(0.5);
  cycle.playing = false;
  cycle.advance(9);
  assert.deepEqual([cycle.time, rendered(cycle)], [-1, ['bca']]);
  assert.deepEqual(shownAt(cycle, 1), ['cab']);
});

test('the palette can be set and faded before it cycles, and the shown one can be read', () => {
  const cycle = new PaletteCycle(stripOf('abc', [{ low: 0, high: 1, rate: 1 }]));
  cycle.palette = letters('aei').data;
  cycle.fade = { palette: letters('eaa').data, amount: 0.25 };
  assert.deepEqual(shownAt(cycle, 0, 1), ['bdg', 'dbg']);
  assert.deepEqual(read({ width: 3, height: 1, data: cycle.shownPalette }), ['dbg']);
  assert.deepEqual([...cycle.palette], [...letters('aei').data]);
  cycle.fade = { ...cycle.fade, amount: 1 };
  assert.deepEqual(shownAt(cycle, 0), ['eaa']);
  cycle.fade = null;
  assert.deepEqual(shownAt(cycle, 0), ['aei']);
});

test('an entry keeps its alpha as it moves', () => {
  const cycle = new PaletteCycle(stripOf('a.c', [{ low: 0, high: 2, rate: 1 }]));
  assert.deepEqual(shownAt(cycle, 0, 1), ['a.c', 'ca.']);
});

test('changed tells whether the last render() changed a pixel', () => {
  const ranges = [
    { low: 0, high: 1, rate: 1 },
    { low: 2, high: 3, rate: 10 },
  ];
  // No pixel has an entry of the quick range.
  const cycle = new PaletteCycle({ ...stripOf('abcd', ranges), indices: Uint8Array.of(0, 1, 1, 0) });
  const changes = (time) => shownAt(cycle, time) && cycle.changed;
  assert.deepEqual([0, 0, 0.5, 1, 1.5, 3].map(changes), [true, false, false, true, false, false]);
  cycle.palette = letters('xbcd').data;
  assert.deepEqual([3, 3].map(changes), [true, false]);
});

test('pixels that cannot change are not redrawn', () => {
  const indices = Uint8Array.from({ length: 256 * 4 }, (_, at) => (at < 512 ? 2 : 0));
  const cycle = new PaletteCycle({ ...stripOf('abc', [{ low: 0, high: 1, rate: 1 }]), width: 256, height: 4, indices });
  cycle.render().fill(0);
  shownAt(cycle, 1);
  assert.deepEqual(
    [colorAt(cycle, 9, 0), colorAt(cycle, 9, 3)],
    [
      [0, 0, 0, 0],
      [98, 0, 0, 255],
    ],
  );
});

test('the picture, the palette and the ranges are copied both ways', () => {
  const picture = stripOf('abc', [{ entries: [0, 1], rate: 1 }]);
  const cycle = new PaletteCycle(picture);
  for (const array of [picture.indices, picture.palette, picture.ranges[0].entries, cycle.palette]) array.fill(0);
  assert.throws(() => cycle.ranges.pop(), TypeError);
  assert.deepEqual([shownAt(cycle, 1), cycle.ranges], [['bac'], [{ entries: [0, 1], rate: 1 }]]);
});
