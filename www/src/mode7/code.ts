import type { Mode7 } from 'retroraster';
import { NIGHT_GRADIENT } from '../art/kart/night';
import { SKY_GRADIENT } from '../art/kart/sky';
import { hex } from '../shell/code-card';
import { BEAM, HEADLIGHT, MOONLIGHT } from './night';
import type { Effect } from './overhead';

/** The settings that the program shows and the renderer does not hold. */
interface Choices {
  speed: number;
  /** Texels a pixel, when the view is flat. */
  zoom: number | null;
  effect: Effect;
  outside: string;
  minimap: boolean;
  isNight: boolean;
  eyeHeight: number;
  leans: boolean;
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

const HEADLIGHTS = `const beam = [${BEAM.map(({ radius }) => radius).join(', ')}].map((radius) =>
  floor.lights.add({ radius, color: ${hex(HEADLIGHT)}, intensity: 1 }));`;
const AIM_HEADLIGHTS = `  for (const light of beam) {
    light.x = camera.x + Math.cos(camera.angle) * light.radius * 2.2;
    light.y = camera.y + Math.sin(camera.angle) * light.radius * 2.2;
  }`;

const flatView = (zoom: number) => `  const { x, y, angle } = camera;
  const [sin, cos] = [Math.sin(angle) * ${zoom}, Math.cos(angle) * ${zoom}];
  floor.affine = {
    a: -sin, b: -cos, c: cos, d: -sin, centerX: x, centerY: y,
    scrollX: x - floor.width / 2, scrollY: y - floor.height / 2,
  };`;

/** A program that flies over a floor set up like `floor`. */
export function floorCode(
  floor: Mode7,
  { speed, zoom, effect, outside, minimap, isNight, eyeHeight, leans }: Choices,
): string {
  const { fog, heights } = floor;
  const gradient = (isNight ? NIGHT_GRADIENT : SKY_GRADIENT).filter((_, index) => index % 2 === 0);
  const lines = [
    `import { Display, ${minimap ? 'drawMinimap, ' : ''}init, loadBitmap, loop, Mode7 } from 'retroraster';\n`,
    'await init();',
    'const floor = new Mode7({',
    `  width: ${floor.width},`,
    `  height: ${floor.height},`,
    "  map: await loadBitmap('track.png'),",
    heights && `  heights: { image: await loadBitmap('heights.png'), scale: ${heights.scale}, sun: {} },`,
    `  camera: { height: ${eyeHeight}${leans ? ', roll: 0.15' : ''} },`,
    `  sky: { gradient: [${gradient.map(hex).join(', ')}] },`,
    fog && `  fog: { color: ${hex(fog.color)}, near: ${fog.near}, far: ${fog.far} },`,
    isNight && `  ambient: ${hex(MOONLIGHT)},`,
    outside !== 'grass' && `  outside: '${outside}',`,
    floor.filter === 'smooth' && "  filter: 'smooth',",
    '});',
    isNight && HEADLIGHTS,
    EFFECTS[effect],
    "const display = new Display(document.querySelector('canvas'));\n",
    'loop((seconds) => {',
    '  const { camera } = floor;',
    `  const step = seconds * ${speed};`,
    '  camera.angle += step * 0.6;',
    '  camera.x += Math.cos(camera.angle) * step * 50;',
    '  camera.y += Math.sin(camera.angle) * step * 50;',
    heights && `  camera.height = floor.heightAt(camera.x, camera.y) + ${eyeHeight};`,
    isNight && AIM_HEADLIGHTS,
    zoom && flatView(Number(zoom.toPrecision(3))),
    '  floor.render();',
    '  display.present(floor);',
    minimap && '  drawMinimap(display.context, floor);',
    '});',
  ];
  return lines.filter(Boolean).join('\n');
}
