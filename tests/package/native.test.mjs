// The command's native build and the package's wasm build draw the same pixels.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, Mode7, Raycaster, TileMap } from 'retroraster';
import { decodeBitmap, encodePng, loadCub, loadTiled, loadTiledLevel } from 'retroraster/formats';
import { root } from '../../scripts/run.mjs';

const SCENE = `R 333 187
NO a.png
SO b.png
WE b.png
EA a.png
S lamp.png
D b.png
F b.png
C 30,40,90

11111111111
1000000D001
10200101101
10000000201
1E010000001
10002001001
11111111111
`;

function noise(width, height, isHoled) {
  const byteAt = (_, at) => (at % 4 === 3 && !isHoled ? 255 : Math.imul(at * at + width, 0x9e3779b1) >>> 24);
  return { width, height, data: Uint8Array.from({ length: width * height * 4 }, byteAt) };
}

/** A new folder, and ways to read its files and to have the command save a frame of one. */
function workplace(t) {
  const folder = mkdtempSync(join(tmpdir(), 'retroraster-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const read = (name) => readFileSync(join(folder, name));
  const cargo = ['run', '--quiet', '--manifest-path', join(root, 'Cargo.toml'), '--features', 'cli'];
  const save = (name) => {
    execFileSync('cargo', [...cargo, '--', name, '--save'], { cwd: folder });
    return decodeBitmap(read('screenshot.bmp'));
  };
  return { folder, read, save };
}

function assertSame(maze, saved) {
  assert.ok(new Set(maze.render()).size > 1000);
  assert.deepEqual([saved.width, saved.height], [maze.width, maze.height]);
  assert.equal(maze.data.filter((byte, at) => byte !== saved.data[at]).length, 0);
}

await init();

test('`retroraster scene.cub --save` writes the frame that the package draws', async (t) => {
  const { folder, read, save } = workplace(t);
  writeFileSync(join(folder, 'scene.cub'), SCENE);
  const images = { 'a.png': noise(64, 64), 'b.png': noise(23, 37), 'lamp.png': noise(11, 16, true) };
  for (const [name, image] of Object.entries(images)) writeFileSync(join(folder, name), await encodePng(image));

  const { level } = await loadCub(read('scene.cub'), read);
  assertSame(new Raycaster({ width: 333, height: 187, level }), await save('scene.cub'));
});

test('so does a Tiled level, with its heights, sprites and lights', async (t) => {
  const { folder, read, save } = workplace(t);
  cpSync(join(root, 'docs/cellar'), folder, { recursive: true });
  const { level, camera, ambient, sprites, lights } = await loadTiledLevel(read('cellar.tmx'), read);
  const maze = new Raycaster({ width: 640, height: 400, level, camera, ambient });
  for (const sprite of sprites) maze.sprites.add(sprite);
  for (const light of lights) maze.lights.add(light);
  assertSame(maze, await save('cellar.tmx'));
});

test('so does a Tiled map that is too large for one picture', async (t) => {
  const { folder, read, save } = workplace(t);
  const size = { tilewidth: 64, tileheight: 64 };
  const data = Array.from({ length: 132 * 132 }, (_, at) => (1 + (at % 5)) | (at << 29)).map((cell) => cell >>> 0);
  const tilesets = [{ firstgid: 1, ...size, image: 'tiles.png' }];
  const file = {
    type: 'map',
    orientation: 'orthogonal',
    width: 132,
    height: 132,
    ...size,
    tilesets,
    layers: [{ type: 'tilelayer', data }],
  };
  writeFileSync(join(folder, 'world.tmj'), JSON.stringify(file));
  writeFileSync(join(folder, 'tiles.png'), await encodePng(noise(192, 128)));

  const map = new TileMap((await loadTiled(read('world.tmj'), read, { bakeUpTo: 0 })).map);
  const [camera, sky] = [{ height: 512, angle: -Math.PI / 2 }, { gradient: [0x3f7fd9, 0xb4e1ff] }];
  const fog = { color: 0xb4e1ff, near: 2.5 * 512, far: 16 * 512 };
  assertSame(
    new Mode7({ width: 640, height: 400, map, outside: 'wrap', filter: 'smooth', camera, sky, fog }),
    await save('world.tmj'),
  );
});
