// A small game that uses all four renderers, to be played for a long time.
import { Display, Stage } from 'retroraster';
import { hall, lake, track } from '../scenes.mjs';
import { open } from './race.mjs';

/** Gives `play(frames)`, which gives the bytes of wasm memory afterwards. */
export function startGame() {
  const [water, floor, maze] = [lake(1, 64, 64), track(1, 160, 100), hall(1, 160, 100)].map(
    (each) => open(each).renderer,
  );
  const stage = new Stage({ width: 160, height: 100 });
  const display = new Display(new OffscreenCanvas(160, 100));
  const sprites = [];
  floor.outside = { tile: water };
  let frame = 0;

  function step() {
    // Shots come and go, as in a game.
    if (sprites.push(floor.sprites.add({ image: water, x: frame % 256, y: 140, height: 3 })) > 50)
      sprites.shift().remove();
    for (const sprite of sprites) sprite.y += 0.5;
    water.advance(1 / 60);
    floor.camera.angle += 0.01;
    maze.camera.angle += 0.01;
    maze.move(maze.camera, Math.cos(maze.camera.angle) / 30, Math.sin(maze.camera.angle) / 30);
    for (const renderer of [water, floor, maze]) renderer.render();
    stage.draw(floor);
    stage.draw(maze, 100, 0, { width: 60, height: 40 });
    stage.text(`${frame++} ${maze.cast(maze.camera)?.face}`, 2, 2, 0xffffff);
    stage.render();
    display.present(stage);
  }

  return (frames) => {
    for (let left = frames; left > 0; left--) step();
    return stage.pixels.buffer.byteLength;
  };
}
