// One frame that takes all four renderers and the decoders.
import { init, Mode7, PaletteCycle, Raycaster, Stage } from 'retroraster';
import { decodeIndexed, encodePng } from 'retroraster/formats';

export async function drawScene() {
  await init();
  const png = await encodePng({
    width: 4,
    height: 4,
    indices: Uint8Array.from({ length: 16 }, (_, at) => (at + (at >> 2)) % 3),
    palette: Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255),
    ranges: [{ low: 0, high: 2, rate: 1 }],
  });
  const cycle = new PaletteCycle(await decodeIndexed(png));
  cycle.time = 1.5;
  const floor = new Mode7({
    width: 64,
    height: 24,
    map: cycle,
    outside: 'wrap',
    sky: '#123456',
    fog: { color: '#ffffff', near: 20, far: 200 },
    camera: { angle: 0.4 },
  });
  const maze = new Raycaster({
    width: 64,
    height: 24,
    level: { rows: ['11111', '1E001', '11111'], legend: { 1: { wall: cycle } }, floor: '#654321', ceiling: null },
  });
  const stage = new Stage({ width: 64, height: 48 });
  for (const renderer of [cycle, floor, maze]) renderer.render();
  stage.draw(floor, 0, 0);
  stage.draw(maze, 0, 24);
  stage.draw(cycle, 0, 0);
  stage.render();
  return stage;
}
