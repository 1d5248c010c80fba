// Joins the editor to the maze.
import type { Raycaster } from 'retroraster';
import type { Controls } from '../../shell/controls';
import type { Host } from '../../shell/tab';
import type { VisitorLevels } from '../visitor-levels';
import type { Walker } from '../walker';
import { Editor } from './editor';
import type { Built } from './furnish';

export const openEditor =
  (host: Host, maze: Raycaster, walker: Walker, levels: VisitorLevels) =>
  async (controls: Controls): Promise<Editor> => {
    let start = '';
    function walk(built: Built, isNew: boolean): void {
      const [{ x, y, angle, horizon }, oldStart] = [maze.camera, start];
      start = [built.camera.x, built.camera.y, built.camera.angle].join();
      levels.showBuilt(built);
      const character = maze.cellAt(x, y);
      const canStay = !isNew && start === oldStart && character !== ' ' && !built.level.legend[character].wall;
      if (canStay) Object.assign(maze.camera, { x, y, angle, horizon });
      walker.land();
      host.refreshCode();
    }
    levels.editor = new Editor(host, maze, { options: () => levels.options, walk }, controls);
    await levels.editor.bench.recall();
    return levels.editor;
  };
