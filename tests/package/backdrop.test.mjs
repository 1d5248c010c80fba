// Plain rows are kept from frame to frame, and the SIMD kernels write past the ends of their spans.
import assert from 'node:assert/strict';
import { init, Raycaster } from 'retroraster';
import { dungeon } from '../../benches/scenes.mjs';
import { test } from '../support/frames.mjs';

await init();

test('a textured ceiling leaves nothing on the plain floor under it', () => {
  for (const width of [15, 16, 37, 161, 640]) {
    const { options, states } = dungeon(width, width, 40);
    // With no walls, the ceiling's last row runs to the frame's edge.
    const maze = new Raycaster({ ...options, level: { ...options.level, rows: ['S'], floor: 0x102030 } });
    for (const state of states) {
      maze.camera = { ...state, height: 0.999 };
      assert.deepEqual(new Set(maze.render().subarray(20 * width)), new Set([0xff302010]));
    }
  }
});
