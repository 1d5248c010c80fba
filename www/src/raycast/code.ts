import type { Raycaster } from 'retroraster';
import { hex } from '../shell/code-card';
import { FIRELIGHT } from './fire';

/** The settings that the program shows and the renderer does not hold. */
interface Choices {
  name: string;
  options: { strict: boolean; walls: string };
  isTiled: boolean;
  textures: boolean;
  lights: boolean;
  minimap: boolean;
}

/** A program that turns on the spot in a maze set up like `maze`. */
export function mazeCode(maze: Raycaster, { name, options, isTiled, textures, lights, minimap }: Choices): string {
  const flags = [options.strict && 'strict: true', options.walls === 'facing' && "walls: 'facing'"].filter(Boolean);
  const address = encodeURIComponent(name).replaceAll("'", '%27');
  const lines = [
    `import { Display, ${minimap ? 'drawMinimap, ' : ''}init, loop, Raycaster } from 'retroraster';`,
    `import { ${isTiled ? 'loadTiledLevel' : 'loadCub'} } from 'retroraster/formats';\n`,
    'await init();',
    'const read = async (path) => (await fetch(path)).arrayBuffer();',
    isTiled
      ? `const { level, camera: start, ambient, sprites, lights } = await loadTiledLevel(await read('${address}'), read);`
      : `const { level } = await loadCub(await read('${address}'), read${flags.length > 0 ? `, { ${flags.join(', ')} }` : ''});`,
    !textures && !isTiled && "level.legend[1] = { wall: '#76718f' };",
    'const maze = new Raycaster({',
    `  width: ${maze.width},`,
    `  height: ${maze.height},`,
    '  level,',
    `  camera: { ${isTiled ? '...start, ' : ''}fov: ${maze.camera.fov.toFixed(3)} },`,
    `  shade: ${maze.shade},`,
    maze.fog && `  fog: { color: '#1b1230', near: ${maze.fog.near}, far: ${maze.fog.far} },`,
    lights && `  ambient: ${hex(maze.ambient)},`,
    maze.lightBands > 0 && `  lightBands: ${maze.lightBands},`,
    isTiled && '  ambient,',
    '});',
    isTiled && 'for (const sprite of sprites) maze.sprites.add(sprite);',
    isTiled && 'for (const light of lights) maze.lights.add(light);',
    lights && '// A fire at each sprite that the map has as a 2.',
    lights && 'const fires = [...maze.sprites]',
    lights && "  .filter(({ x, y }) => maze.cellAt(x, y) === '2')",
    lights &&
      `  .map(({ x, y }) => maze.lights.add({ x, y, radius: ${FIRELIGHT.radius}, color: ${hex(FIRELIGHT.color)} }));`,
    "const display = new Display(document.querySelector('canvas'));\n",
    'loop((seconds) => {',
    '  const { camera } = maze;',
    '  camera.angle += seconds * 0.4;',
    '  // move() slides along walls, and climbs low steps.',
    '  const { floor } = maze.move(camera, Math.cos(camera.angle) * seconds, Math.sin(camera.angle) * seconds);',
    '  camera.height = floor + 0.5;',
    lights && `  for (const fire of fires) fire.intensity = ${FIRELIGHT.intensity} + Math.random() * 0.1;`,
    '  maze.render();',
    '  display.present(maze);',
    minimap && '  drawMinimap(display.context, maze);',
    '});',
  ];
  return lines.filter(Boolean).join('\n');
}
