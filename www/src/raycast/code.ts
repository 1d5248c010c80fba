import type { LevelState, Raycaster, Sky } from 'retroraster';
import { cameraLine, fogLine, furnish, furnitureOf, hex, type Program, ProgramWriter } from '../shell/program';
import type { Place } from './place';

const cellsOf = (runs: LevelState['doors']) =>
  runs.flatMap(([x, y, length, value]) => Array.from({ length }, (_, at) => [x + at, y, value]));

/** A program that walks through the maze as it now is. */
export function mazeProgram(maze: Raycaster, place: Place, hasMinimap: boolean): Program {
  const writer = new ProgramWriter();
  const setUp = [
    'const maze = new Raycaster({',
    `  width: ${maze.width},`,
    `  height: ${maze.height},`,
    '  level: scene.level, // rows of characters, and what each stands for',
    cameraLine(maze.camera),
    `  shade: ${maze.shade},`,
    writer.skyLines(maze.sky as Sky),
    fogLine(maze.fog),
    maze.ambient !== 0xffffff &&
      `  ambient: ${Array.isArray(maze.ambient) ? `[${maze.ambient.join(', ')}]` : hex(maze.ambient)},`,
    maze.lightBands > 0 && `  lightBands: ${maze.lightBands},`,
    '});',
    "maze.sprites.clear(); // the legend's sprites are among the scene's",
    furnish('maze'),
    'for (const decal of scene.decals) maze.decals.add(decal);',
    'for (const [x, y, open] of scene.doors) maze.setDoor(x, y, open);',
    'for (const [x, y, light] of scene.shadows) maze.setLight(x, y, light);',
  ];
  const step = [
    '  const { camera } = maze;',
    '  camera.angle += right * 2.4 * seconds;',
    '  // move() slides along walls, and climbs low steps.',
    '  const step = up * 2.7 * seconds;',
    '  const { floor } = maze.move(camera, Math.cos(camera.angle) * step, Math.sin(camera.angle) * step);',
    '  camera.height = floor + 0.5;',
    '  // A door opens when you stand before it.',
    '  const [x, y] = [camera.x + Math.cos(camera.angle), camera.y + Math.sin(camera.angle)];',
    '  const open = maze.doorAt(x, y);',
    '  if (open !== null) maze.setDoor(x, y, Math.min(1, open + 3 * seconds));',
    '  maze.render();',
    '  display.present(maze);',
    hasMinimap && '  drawMinimap(display.context, maze);',
  ];
  return writer.finish(setUp, step, () => ({
    level: maze.level,
    ...furnitureOf(maze),
    decals: place.decals ?? [],
    doors: cellsOf(maze.saveState().doors),
    shadows: cellsOf(maze.saveState().lights),
  }));
}
