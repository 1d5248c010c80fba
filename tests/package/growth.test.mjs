// How much the memory grows, and how often.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ink, letters, paint } from '../support/frames.mjs';
import { fresh } from '../support/fresh.mjs';

test('the memory grows in few steps', async (t) => {
  const { Texture, spy } = await fresh(t);
  const [bitmap, sizes] = [paint(256, 256, () => ink('a')), new Set()];
  const textures = Array.from({ length: 500 }, () => sizes.add(spy.memory.buffer.byteLength) && new Texture(bitmap));
  t.diagnostic(`${sizes.size} sizes for ${textures.length} textures`);
  assert.ok(sizes.size <= 20);
});

test('sprites share one copy of a bitmap, whichever of them are removed', async (t) => {
  const { Mode7, spy } = await fresh(t);
  const [{ sprites }, image] = [new Mode7({ width: 1, height: 1, map: letters('a') }), paint(256, 256, () => ink('a'))];
  const before = spy.memory.buffer.byteLength;
  for (let round = 0; round < 1000; round++) {
    sprites.add({ image });
    sprites.add({ image }).remove();
  }
  t.diagnostic(`${spy.memory.buffer.byteLength - before} bytes more`);
  assert.ok(sprites.size === 1000 && spy.memory.buffer.byteLength - before < 1.5 * 2 ** 20);
});
