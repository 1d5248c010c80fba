// The page's explanations do their own sums. These must be what the library really draws.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, Mode7, Raycaster } from 'retroraster';
import { importPageSource } from '../../scripts/page-source.mjs';

const { rowLine, walkRay, Fisheye } = await importPageSource('mode7/row-line', 'raycast/ray-walk', 'raycast/fisheye');
await init();

/** Each texel has its own place in its red and its green. */
const data = Uint8Array.from({ length: 256 * 256 * 4 }, (_, at) => [(at >> 2) & 255, at >> 10, 0, 255][at & 3]);
const heat = (row, matrix) => {
  matrix.scrollX += Math.sin(row) * 5;
};

for (const [name, options] of Object.entries({
  'in perspective': {},
  'under a heat wave': { scanline: heat },
  'by a matrix': {
    affine: { a: 0.3, b: -0.4, c: 0.4, d: 0.3, centerX: 90.1, centerY: 70.3, scrollX: 7 },
    scanline: heat,
  },
})) {
  test(`a row's line is the texels that it shows, ${name}`, () => {
    const camera = { x: 101.3, y: 77.7, angle: 2.2, height: 19 };
    const floor = new Mode7({
      width: 160,
      height: 100,
      map: { width: 256, height: 256, data },
      outside: 'wrap',
      camera,
      ...options,
    });
    const pixels = floor.render();
    assert.equal(rowLine(floor, 35) === undefined, !options.affine);
    let same = 0;
    for (let row = 36; row < 100; row++) {
      const { start, step } = rowLine(floor, row);
      for (let column = 0; column < 160; column++) {
        const [x, y] = [start.x + step.x * column, start.y + step.y * column].map((at) => Math.floor(at) & 255);
        same += (pixels[row * 160 + column] & 0xffff) === x + y * 256;
      }
    }
    assert.ok(same > 64 * 160 * 0.995, String(same));
  });
}

const WALL = 0xff0000ff;
const level = {
  rows: ['1111111', '1000001', '10001D1', '1000001', '100N001', '1111111'],
  legend: { 1: { wall: '#f00' }, D: { door: '#f00' } },
  floor: '#000',
  ceiling: '#000',
};
const mazeAt = (camera) => new Raycaster({ width: 160, height: 400, level, shade: 1, camera });
const wallRows = ({ pixels, width }, column) =>
  pixels.filter((pixel, at) => at % width === column && pixel === WALL).length;

test('a ray hops one cell at a time to what its column shows, at the height that is drawn', () => {
  for (let angle = -3; angle < 0; angle += 0.37) {
    const maze = mazeAt({ x: 3.3, y: 4.4, angle });
    maze.render();
    for (let column = 0; column < 160; column += 7) {
      const { hops, hit, turn, focal, isInside } = walkRay(maze, column);
      for (const [at, { cell }] of hops.slice(1).entries())
        assert.equal(Math.abs(cell.x - hops[at].cell.x) + Math.abs(cell.y - hops[at].cell.y), 1);
      const { cell, side } = hops.at(-1);
      assert.deepEqual(cell, maze.pick(column + 0.5, 200).cell);
      assert.equal(isInside, maze.cellAt(cell.x, cell.y) === 'D');
      if (!isInside) assert.equal(side, /east|west/.test(hit.face) ? 'x' : 'y');
      assert.ok(Math.abs(wallRows(maze, column) - focal / (hit.distance * Math.cos(turn))) <= 1.01);
    }
  }
});

test("with the fisheye, a wall's height comes from the ray's length", () => {
  const maze = mazeAt({ x: 2.5, y: 2.2, angle: -Math.PI / 2, fov: 1.5 });
  const frame = new Fisheye(maze).render();
  assert.ok(frame.pixels.every((pixel) => pixel >>> 24 === 255));
  for (const column of [0, 30, 80, 159]) {
    const { hit, focal } = walkRay(maze, column);
    assert.ok(Math.abs(wallRows(frame, column) - focal / hit.distance) <= 2);
  }
  assert.ok(wallRows(frame, 0) < wallRows(frame, 80) * 0.8);
});
