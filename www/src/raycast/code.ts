import type { Raycaster } from 'retroraster';

/** The settings that the program shows and the renderer does not hold. */
interface Choices {
  name: string;
  options: { strict: boolean; walls: string };
  textures: boolean;
  minimap: boolean;
}

/** A program that turns on the spot in a maze set up like `maze`. */
export function mazeCode(maze: Raycaster, { name, options, textures, minimap }: Choices): string {
  const flags = [options.strict && 'strict: true', options.walls === 'facing' && "walls: 'facing'"].filter(Boolean);
  const address = encodeURIComponent(name).replaceAll("'", '%27');
  const lines = [
    `import { Display, ${minimap ? 'drawMinimap, ' : ''}init, loop, Raycaster } from 'retroraster';`,
    "import { loadCub } from 'retroraster/formats';\n",
    'await init();',
    'const read = async (path) => (await fetch(path)).arrayBuffer();',
    `const { level } = await loadCub(await read('${address}'), read${flags.length > 0 ? `, { ${flags.join(', ')} }` : ''});`,
    !textures && "level.legend[1] = { wall: '#76718f' };",
    'const maze = new Raycaster({',
    `  width: ${maze.width},`,
    `  height: ${maze.height},`,
    '  level,',
    `  camera: { fov: ${maze.camera.fov.toFixed(3)} },`,
    `  shade: ${maze.shade},`,
    maze.fog && `  fog: { color: '#1b1230', near: ${maze.fog.near}, far: ${maze.fog.far} },`,
    '});',
    "const display = new Display(document.querySelector('canvas'));\n",
    'loop((seconds) => {',
    '  const { camera } = maze;',
    '  camera.angle += seconds * 0.4;',
    '  // move() slides along walls.',
    '  maze.move(camera, Math.cos(camera.angle) * seconds, Math.sin(camera.angle) * seconds);',
    '  maze.render();',
    '  display.present(maze);',
    minimap && '  drawMinimap(display.context, maze);',
    '});',
  ];
  return lines.filter(Boolean).join('\n');
}
