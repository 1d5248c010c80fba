import { SKY_GRADIENT } from '../art/flight/air';
import { hex } from '../shell/code-card';
import { SCALE } from './island';
import { CLOUD_HEIGHTS, FOG, ROLL, type World } from './world';

/** A program that circles over an island set up like this one. */
export function flightCode({ floor, hasClouds, rolls }: World): string {
  const lines = [
    "import { Display, init, loadBitmap, loop, Mode7 } from 'retroraster';\n",
    'await init();',
    'const floor = new Mode7({',
    `  width: ${floor.width},`,
    `  height: ${floor.height},`,
    "  map: await loadBitmap('island.png'),",
    "  outside: '#2468c8',",
    '  heights: {',
    "    image: await loadBitmap('heights.png'),",
    `    scale: ${SCALE},`,
    `    sun: { angle: ${floor.heights?.sun?.angle?.toFixed(2)} },`,
    '  },',
    hasClouds && `  planes: [{ map: await loadBitmap('clouds.png'), z: ${CLOUD_HEIGHTS[0]}, texelSize: 3 }],`,
    floor.curvature > 0 && `  curvature: 1 / ${Math.round(1 / floor.curvature)},`,
    `  sky: { gradient: [${SKY_GRADIENT.map(hex).join(', ')}] },`,
    `  fog: { color: ${hex(FOG.color)}, near: ${FOG.near}, far: ${FOG.far} },`,
    rolls && `  camera: { roll: ${ROLL / 2} },`,
    '});',
    "const display = new Display(document.querySelector('canvas'));\n",
    'loop((seconds) => {',
    '  const { camera } = floor;',
    '  camera.angle += seconds * 0.4;',
    '  camera.x += Math.cos(camera.angle) * seconds * 52;',
    '  camera.y += Math.sin(camera.angle) * seconds * 52;',
    '  camera.height = Math.max(60, floor.heightAt(camera.x, camera.y) + 14);',
    '  floor.render();',
    '  display.present(floor);',
    '});',
  ];
  return lines.filter(Boolean).join('\n');
}
