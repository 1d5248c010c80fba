import type { Mode7 } from 'retroraster';
import type { Effect } from './overhead';

/** The settings that the program shows and the renderer does not hold. */
interface Choices {
  speed: number;
  /** Texels a pixel, when the view is flat. */
  zoom: number | null;
  effect: Effect;
  outside: string;
  minimap: boolean;
}

const EFFECTS = {
  none: '',
  heat: `floor.scanline = (row, matrix) => {
  matrix.scrollX += Math.sin(row / 2.5 + performance.now() / 140) * 2.5;
};`,
  barrel: `floor.scanline = (row, matrix) => {
  const radius = floor.height * 0.52;
  const down = row + 0.5 - floor.height / 2;
  const turn = Math.asin(down / radius);
  matrix.a *= 0.4 + 0.6 * Math.cos(turn);
  matrix.c *= 0.4 + 0.6 * Math.cos(turn);
  matrix.scrollY += turn * radius - down;
};`,
};

const flatView = (zoom: number) => `  const { x, y, angle } = camera;
  const [sin, cos] = [Math.sin(angle) * ${zoom}, Math.cos(angle) * ${zoom}];
  floor.affine = {
    a: -sin, b: -cos, c: cos, d: -sin, centerX: x, centerY: y,
    scrollX: x - floor.width / 2, scrollY: y - floor.height / 2,
  };`;

/** A program that flies over a floor set up like `floor`. */
export function floorCode(floor: Mode7, { speed, zoom, effect, outside, minimap }: Choices): string {
  const lines = [
    `import { Display, ${minimap ? 'drawMinimap, ' : ''}init, loadBitmap, loop, Mode7 } from 'retroraster';\n`,
    'await init();',
    'const floor = new Mode7({',
    `  width: ${floor.width},`,
    `  height: ${floor.height},`,
    "  map: await loadBitmap('track.png'),",
    `  camera: { height: ${floor.camera.height} },`,
    "  sky: { gradient: ['#3a6fe0', '#8fd0f7', '#fff3d0'] },",
    floor.fog && "  fog: { color: '#c4e8dc', near: 40, far: 260 },",
    outside !== 'grass' && `  outside: '${outside}',`,
    floor.filter === 'smooth' && "  filter: 'smooth',",
    '});',
    EFFECTS[effect],
    "const display = new Display(document.querySelector('canvas'));\n",
    'loop((seconds) => {',
    '  const { camera } = floor;',
    `  const step = seconds * ${speed};`,
    '  camera.angle += step * 0.6;',
    '  camera.x += Math.cos(camera.angle) * step * 50;',
    '  camera.y += Math.sin(camera.angle) * step * 50;',
    zoom && flatView(Number(zoom.toPrecision(3))),
    '  floor.render();',
    '  display.present(floor);',
    minimap && '  drawMinimap(display.context, floor);',
    '});',
  ];
  return lines.filter(Boolean).join('\n');
}
