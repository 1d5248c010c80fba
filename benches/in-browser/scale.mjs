// The usual amount of each thing, and ten times as much.
import { Mode7, Stage, Texture } from 'retroraster';
import { hangulFont, keep, noise, SYLLABLES, tileMap } from './game.mjs';
import { race } from './race.mjs';

const [WIDTH, HEIGHT] = [640, 360];
/** From 0 to 1, evenly but in no order. */
const spread = (index, seed) => (index * seed) % 1;

/** The usual count, and what gives a function that draws a frame with so many. */
export const LOADS = {
  'moving lights': [
    8,
    (count) => {
      const maze = keep(WIDTH, HEIGHT);
      const lights = Array.from({ length: count }, (_, at) =>
        maze.lights.add({ y: 1.2 + 4.6 * spread(at, 0.618), radius: 3, intensity: 0.3 }),
      );
      return ({ angle }) => {
        for (const [at, light] of lights.entries()) light.x = 1.2 + 9.6 * spread(at + angle, 0.755);
        maze.render();
      };
    },
  ],
  decals: [
    100,
    (count) => {
      const [maze, image] = [keep(WIDTH, HEIGHT), new Texture(noise(16, 16))];
      maze.decals.limit = count;
      for (let at = 0; at < count; at++)
        maze.decals.add({
          image,
          at: { cell: { x: 2 + (at % 9), y: 0 }, face: 'north', u: spread(at, 0.618), z: 2 * spread(at, 0.755) },
        });
      return () => maze.render();
    },
  ],
  'cells of a tile map': [
    324 ** 2,
    (count) => {
      const map = tileMap(Math.round(Math.sqrt(count)));
      const floor = new Mode7({ width: WIDTH, height: HEIGHT, map });
      return ({ angle }) => {
        floor.camera.angle = map.time = angle;
        floor.render();
      };
    },
  ],
  glyphs: [
    300,
    (count) => {
      const [stage, options] = [new Stage({ width: WIDTH, height: HEIGHT }), { font: hangulFont(), wrap: WIDTH }];
      const text = SYLLABLES.repeat(3).slice(0, count);
      return () => {
        stage.text(text, 0, 0, 0xffffff, options);
        stage.render();
      };
    },
  ],
};

export function timeLoad(name) {
  const [count, make] = LOADS[name];
  const states = Array.from({ length: 8 }, (_, at) => ({ angle: at }));
  return { count, ...race(states, { usual: make(count), tenfold: make(count * 10) }) };
}
