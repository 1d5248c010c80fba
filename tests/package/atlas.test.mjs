// frameAt, which needs no init.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { frameAt } from 'retroraster';
import { seeded } from '../support/formats/faults.mjs';

const atlasOf = (seconds, tags = {}) => ({
  frames: seconds.map((each, index) => ({ name: `${index}`, seconds: each })),
  tags,
});

/** The frames' names at each tenth of a second. */
const played = (atlas, tag, repeat) =>
  Array.from({ length: 12 }, (_, tenths) => frameAt(atlas, tag, tenths / 10, repeat).name).join('');

test('a tag plays in each of the directions, as often as Aseprite plays it', () => {
  for (const [direction, repeat, expected] of [
    [undefined, undefined, '123123123123'],
    ['forward', 2, '123123333333'],
    ['reverse', 0, '321321321321'],
    ['reverse', 1, '321111111111'],
    ['pingpong', 0, '123212321232'],
    ['pingpong', 1, '123333333333'],
    ['pingpong', 2, '123211111111'],
    ['pingpong', 3, '123212333333'],
    ['pingpong-reverse', 0, '321232123212'],
    ['pingpong-reverse', 2, '321233333333'],
  ]) {
    const atlas = atlasOf([9, 0.1, 0.1, 0.1, 9], { walk: { frames: [1, 2, 3], direction, repeat } });
    assert.equal(played(atlas, 'walk'), expected, `${direction} ${repeat}`);
  }
});

test('null plays every frame, and the call can say how often', () => {
  const atlas = atlasOf([0.1, 0.3, 0, 0.1], { once: { frames: [0, 3], repeat: 1 } });
  assert.equal(played(atlas, null), '011130111301');
  assert.equal(played(atlas, null, 1), '011133333333');
  assert.equal(played(atlas, 'once', 0), '030303030303');
  assert.equal(frameAt(atlas, null, -0.05), atlas.frames[0]);
  assert.equal(frameAt(atlas, null, 86400.4), atlas.frames[3]);
  assert.equal(frameAt(atlas, null, 1e300, 5), atlas.frames[3]);
});

test('one frame, or frames of no length, stand still', () => {
  const atlas = atlasOf([0, 0, 0.1], { one: { frames: [2], direction: 'pingpong' }, none: { frames: [1, 0] } });
  assert.deepEqual([played(atlas, 'one'), played(atlas, 'none')], ['2'.repeat(12), '1'.repeat(12)]);
});

test('it agrees with a player that steps through each pass', () => {
  const random = seeded(5);
  for (let round = 0; round < 300; round++) {
    const lengths = Array.from({ length: 1 + random(5) }, () => 1 + random(40));
    const direction = ['forward', 'reverse', 'pingpong', 'pingpong-reverse'][random(4)];
    const tag = { frames: [...lengths.keys()], direction, repeat: random(5) };
    const bounces = direction.startsWith('ping');
    let pass = direction.endsWith('reverse') ? tag.frames.toReversed() : tag.frames;
    const shown = [];
    for (let count = 0; count < (tag.repeat || 200); count++) {
      for (const index of pass.slice(bounces && count ? 1 : 0)) shown.push(...Array(lengths[index]).fill(index));
      if (bounces) pass = pass.toReversed();
    }
    const atlas = atlasOf(
      lengths.map((length) => length / 1000),
      { tag },
    );
    for (let time = 0; time < 200; time++) {
      assert.equal(frameAt(atlas, 'tag', time / 1000), atlas.frames[shown[time] ?? shown.at(-1)]);
    }
  }
});

test('a wrong argument is named', () => {
  const atlas = atlasOf([0.1], { idle: { frames: [0] }, lost: { frames: [0, 1] }, empty: { frames: [] } });
  for (const [call, name, message] of [
    [() => frameAt(atlas, 'wlak', 0), 'RangeError', /"idle", "lost", "empty".*"wlak"/],
    [() => frameAt(atlas, 'constructor', 0), 'RangeError', /"constructor"/],
    [() => frameAt(atlas, undefined, 0), 'TypeError', /tag/],
    [() => frameAt(Promise.resolve(atlas), null, 0), 'TypeError', /await/],
    [() => frameAt(atlas, 'idle', Number.NaN), 'RangeError', /seconds/],
    [() => frameAt(atlas, 'idle', 0, -1), 'RangeError', /repeat/],
    [() => frameAt(atlas, 'lost', 0), 'RangeError', /index/],
    [() => frameAt(atlas, 'empty', 0), 'RangeError', /no frames/],
    [() => frameAt(atlasOf([-1]), null, 0), 'RangeError', /seconds/],
  ]) {
    assert.throws(call, { name, message });
  }
});
