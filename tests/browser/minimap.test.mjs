import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startLibraryPages } from '../support/library-page.mjs';

const TIMEOUT = { timeout: 120_000 };
const open = await startLibraryPages();

async function openCanvas(t) {
  const page = await open(t);
  await page.evaluate(() => {
    window.context = new OffscreenCanvas(400, 240).getContext('2d', { willReadFrequently: true });
    /** Draws a minimap on a clear canvas, and gives the colours at some places as `rrggbbaa`. */
    window.look = (view, options, ...places) => {
      context.clearRect(0, 0, 400, 240);
      drawMinimap(context, view, options);
      const hex = (byte) => byte.toString(16).padStart(2, '0');
      return places.map(([x, y]) => [...context.getImageData(x, y, 1, 1).data].map(hex).join(''));
    };
  });
  return page;
}

const [CLEAR, CAMERA, RED, BLUE] = ['00000000', 'ff3b4eff', 'ff0000ff', '0000ffff'];

test('a camera that has left the map shows at its nearest edge', TIMEOUT, async (t) => {
  const colors = await (await openCanvas(t)).evaluate(() => {
    const map = { width: 1, height: 1, data: Uint8Array.of(0, 0, 255, 255) };
    const floor = new Mode7({ width: 8, height: 8, map, camera: { x: -200 } });
    return look(floor, { x: 0, y: 0, size: 200 }, [1, 100], [100, 100]);
  });
  assert.deepEqual(colors, [CAMERA, BLUE]);
});

test("Mode7: the live map at the top right, with the camera and its view's cone", TIMEOUT, async (t) => {
  const [whole, turned, near] = await (await openCanvas(t)).evaluate(() => {
    const map = new Texture({ width: 600, height: 300, data: new Uint8Array(600 * 300 * 4) });
    map.fillRect(0, 0, 600, 300, '#00f');
    const floor = new Mode7({ width: 8, height: 8, map, outside: '#0f0' });
    // By default it is 80×40 at (314, 6), so the camera is at (354, 26).
    const whole = look(floor, undefined, [314, 6], [393, 45], [311, 20], [350, 49], [354, 26], [344, 26], [364, 26]);
    map.fillRect(0, 0, 300, 150, '#f00');
    floor.camera.angle = Math.PI;
    const turned = look(floor, undefined, [316, 8], [364, 26]);
    Object.assign(floor.camera, { x: 10, y: 10, angle: 0 });
    return [
      whole,
      turned,
      look(floor, { x: 0, y: 100, size: 100, range: 50 }, [50, 150], [32, 132], [28, 132], [32, 128]),
    ];
  });
  assert.deepEqual(whole.slice(0, 6), [BLUE, BLUE, CLEAR, CLEAR, CAMERA, BLUE]);
  assert.notEqual(whole[6], BLUE);
  assert.deepEqual(turned, [RED, BLUE]);
  assert.deepEqual(near, [CAMERA, RED, '00ff00ff', '00ff00ff']);
});

test('Raycaster: the grid, the player, and rays that stop at a door until it opens', TIMEOUT, async (t) => {
  const [shut, opened, large] = await (await openCanvas(t)).evaluate(() => {
    const level = {
      rows: ['111111', '0E0D01', '111111'],
      legend: { 1: { wall: 0 }, D: { door: 0 } },
      floor: 0,
      ceiling: 0,
    };
    const maze = new Raycaster({ width: 8, height: 8, level });
    // A cell is 40 pixels.
    const cells = () => look(maze, { x: 0, y: 0, size: 240 }, [20, 20], [60, 60], [20, 60], [100, 64], [180, 63]);
    const shut = cells();
    maze.setDoor(3, 1, 1);
    const opened = cells();
    maze.level = { ...level, rows: ['1'.repeat(200), `${'1'.repeat(150)}E1`] };
    return [shut, opened, look(maze, { x: 0, y: 0, size: 192 }, [96, 96], [3, 96])];
  });
  const [wall, floor] = ['8b9bb4ff', '262b44ff'];
  assert.deepEqual(shut.slice(0, 3), [wall, CAMERA, floor]);
  assert.deepEqual([shut[3] === floor, shut[4] === floor, opened[4] === floor], [false, true, false]);
  assert.deepEqual(large, [CAMERA, wall]);
});

test('it leaves the context as it was, and refuses wrong arguments', TIMEOUT, async (t) => {
  const [state, ...messages] = await (await openCanvas(t)).evaluate(async () => {
    const floor = new Mode7({ width: 1, height: 1, map: new ImageData(1, 1) });
    context.fillStyle = '#123456';
    const calls = [
      [context.canvas, floor],
      [context, new Stage({ width: 1, height: 1 })],
      [context, floor, { zoom: 2 }],
      [context, floor, { range: 0 }],
    ];
    const messages = await Promise.all(calls.map((values) => refusal(() => drawMinimap(...values))));
    drawMinimap(context, floor);
    floor.free();
    return [
      [context.fillStyle, context.getTransform().isIdentity, context.imageSmoothingEnabled],
      ...messages,
      await refusal(() => drawMinimap(context, floor)),
    ];
  });
  assert.deepEqual(state, ['#123456', true, true]);
  const expected = [/^TypeError: context/, /^TypeError: view/, /no option "zoom"/, /^RangeError: range/, /after free/];
  for (const [at, pattern] of expected.entries()) assert.match(messages[at], pattern);
});
