import type { Sky, Source } from 'retroraster';
import { BANKS, drawPlane, PLANE_CELL } from '../art/flight/air';
import { cameraLine, fogLine, furnish, furnitureOf, type Program, ProgramWriter, rounded } from '../shell/program';
import { SCALE } from './island';
import { CLOUD_HEIGHTS, ROLL, type World } from './world';

/** A program that flies over an island set up like this one. */
export function flightProgram({ floor, hasClouds, rolls, clouds, shadow }: World, hasMinimap: boolean): Program {
  const writer = new ProgramWriter();
  const { width, height } = PLANE_CELL;
  const setUp = [
    `const clouds = ${writer.picture('clouds', () => clouds)};`,
    'const floor = new Mode7({',
    `  width: ${floor.width},`,
    `  height: ${floor.height},`,
    `  map: ${writer.picture('island', () => floor.map)},`,
    `  outside: { tile: ${writer.picture('sea', () => (floor.outside as { tile: Source }).tile)} },`,
    '  heights: {',
    `    image: ${writer.picture('heights', () => floor.heights?.image as Source)},`,
    `    scale: ${SCALE},`,
    `    sun: { angle: ${floor.heights?.sun?.angle?.toFixed(2)}, strength: ${floor.heights?.sun?.strength} },`,
    '  },',
    `  planes: [{ map: clouds, z: ${CLOUD_HEIGHTS[0]}, texelSize: 3 }, { map: clouds, z: ${CLOUD_HEIGHTS[1]}, texelSize: 7 }],`,
    floor.curvature > 0 && `  curvature: 1 / ${Math.round(1 / floor.curvature)},`,
    cameraLine(floor.camera),
    writer.skyLines(floor.sky as Sky),
    fogLine(floor.fog),
    '});',
    furnish('floor'),
    '// The sheet has a column for each angle of bank.',
    `const sheet = ${writer.picture('aeroplane', () => drawPlane(1))};`,
    `const aeroplane = floor.sprites.add({ image: sheet, texelSize: 0.175, region: { crop: { x: ${((BANKS - 1) / 2) * width}, y: ${height}, width: ${width}, height: ${height} } } });`,
  ].filter((line) => hasClouds || !String(line).includes('clouds'));
  const step = [
    '  const { camera } = floor;',
    '  camera.angle += right * seconds;',
    rolls && `  camera.roll = (camera.roll ?? 0) * 0.9 + right * ${rounded(ROLL / 10)};`,
    '  camera.x += Math.cos(camera.angle) * seconds * 52;',
    '  camera.y += Math.sin(camera.angle) * seconds * 52;',
    '  aeroplane.x = camera.x + Math.cos(camera.angle) * 30;',
    '  aeroplane.y = camera.y + Math.sin(camera.angle) * 30;',
    '  // It climbs and dives, but never into the ground.',
    '  const ground = Math.max(floor.heightAt(camera.x, camera.y), floor.heightAt(aeroplane.x, aeroplane.y));',
    '  camera.height = Math.max(camera.height + up * 30 * seconds, ground + 14);',
    '  aeroplane.z = camera.height - 13;',
    '  floor.render();',
    '  display.present(floor);',
    hasMinimap && '  drawMinimap(display.context, floor);',
  ];
  return writer.finish(setUp, step, () => furnitureOf(floor, [shadow]));
}
