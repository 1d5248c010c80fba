// Runs in a game's project, under Jest or Vitest. Each test takes a way that needs something which jsdom lacks.
import { Display, HalfBlockEncoder, init, loadBitmap, Raycaster, Stage } from 'retroraster';
import { decodeBitmap, detectFormat, encodeGif, FormatError, loadCub } from 'retroraster/formats';
import { drawScene } from '../src/scene.js';

const bytesOf = (text) => Buffer.from(text);
const RED_XPM = bytesOf('/* XPM */\nstatic char *a[] = {\n"1 1 1 1",\n"r c #ff0000",\n"r"\n};\n');

beforeAll(() => init());

test('all four renderers draw', async () => {
  expect(navigator.userAgent).toContain('jsdom');
  const { data } = await drawScene();
  const pixel = (x, y) => [...data.subarray((y * 64 + x) * 4, (y * 64 + x + 1) * 4)];
  expect(pixel(32, 2)).toEqual([0x12, 0x34, 0x56, 255]);
  expect(pixel(32, 47)).toEqual([0x65, 0x43, 0x21, 255]);
});

test('text goes into the renderers, and comes out', () => {
  const level = { rows: ['111', '1벽1', '111'], legend: { 1: { wall: '#fff' } }, floor: '#000', ceiling: null };
  expect(() => new Raycaster({ width: 8, height: 8, level })).toThrow('벽');
  const stage = new Stage({ width: 1, height: 2 });
  stage.pixel(0, 0, '#ff0000');
  stage.render();
  expect(new HalfBlockEncoder().lines(stage)).toMatch(/255;0;0.*▀/);
});

test('a scene is read with its files', async () => {
  const walls = ['NO', 'SO', 'EA', 'WE'].map((side) => `${side} 벽.xpm\n`).join('');
  const scene = bytesOf(`${walls}F 1,2,3\nC 4,5,6\n\n111\n1N1\n111\n`);
  const { level } = await loadCub(scene, (path) => (path === '벽.xpm' ? RED_XPM : undefined));
  expect([...level.legend[1].wall.north.data]).toEqual([255, 0, 0, 255]);
});

test('a bad file is refused with a FormatError', () =>
  expect(decodeBitmap(bytesOf('no'))).rejects.toThrow(FormatError));

test('a GIF is written', async () => {
  const [indices, palette] = [Uint8Array.of(0, 1), Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255)];
  const gif = await encodeGif({ width: 2, height: 1, indices, palette, ranges: [{ low: 0, high: 1, rate: 1 }] });
  expect(await detectFormat(gif)).toBe('gif');
});

test('what needs a browser says so', async () => {
  expect(() => new Display(document.createElement('canvas'))).toThrow('needs a browser');
  await expect(loadBitmap('track.png')).rejects.toThrow('needs a browser');
});
