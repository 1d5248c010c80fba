// A small game that uses every renderer and what they have, to be played for a long time.
import { Display, frameAt, Mode7, Stage, Texture } from 'retroraster';
import { lake } from '../scenes.mjs';
import { hangulFont, keep, noise, SYLLABLES, tileMap } from './game.mjs';
import { open } from './race.mjs';

/** Adds a thing to a list, and removes the oldest once there are `most`. */
function cycleThrough(list, most, thing) {
  if (list.push(thing) > most) list.shift().remove();
}

/** Gives `play(frames)`, which gives the bytes of wasm memory afterwards. */
export function startGame() {
  const [water, map, maze] = [open(lake(1, 64, 64)).renderer, tileMap(256), keep(80, 50)];
  const [hills, clouds, automap] = [noise(32, 32), noise(32, 32), { width: 24, height: 24 }].map(
    (each) => new Texture(each),
  );
  const heights = { image: hills, scale: 20, sun: {} };
  const floor = new Mode7({
    width: 80,
    height: 50,
    map,
    heights,
    outside: { tile: water },
    fog: { color: 0, near: 9, far: 200 },
  });
  const frames = [0, 16].map((x) => ({ name: '', crop: { x, y: 0, width: 16, height: 16 }, seconds: 0.1 }));
  const atlas = { image: new Texture(noise(32, 16)), frames, tags: { run: { frames: [0, 1] } } };
  const stage = new Stage({ width: 160, height: 50, palette: [0, 0xff0000, 0x00ff00, 0xffffff], dither: true });
  const [display, font, sprites, lights] = [new Display(new OffscreenCanvas(160, 50)), hangulFont(), [], []];
  let frame = 0;

  function fly(time) {
    const { camera } = floor;
    const place = { x: camera.x + (frame % 60), y: camera.y };
    // Shots come and go, as in a game.
    cycleThrough(
      sprites,
      50,
      floor.sprites.add({
        image: atlas.image,
        ...place,
        z: 15,
        blend: frame % 2 ? 'add' : 'alpha',
        flat: frame % 5 === 0,
      }),
    );
    for (const sprite of sprites) sprite.region = frameAt(atlas, 'run', time);
    Object.assign(camera, { angle: time, roll: Math.sin(time) / 2 });
    floor.planes = [{ map: clouds, z: 90, x: time, opacity: 0.5 }];
    hills.fillRect(frame % 32, (frame >> 5) % 32, 1, 1, (frame << 16) & 0xff0000);
    map.set(frame % 256, 128, 1 + (frame % 8));
    map.time = time;
  }

  function walk(time) {
    const { camera } = maze;
    camera.angle = time;
    camera.height = maze.move(camera, Math.cos(time) / 30, Math.sin(time) / 30).floor + 0.5;
    cycleThrough(lights, 8, maze.lights.add({ x: camera.x, y: camera.y, radius: 3 }));
    maze.setHeights(7, 2, { floor: Math.abs(Math.sin(time)) });
    maze.setDoor(8, 3, Math.abs(Math.cos(time)));
    const hit = maze.pick(40, 25);
    if (hit?.kind === 'wall') maze.decals.add({ image: clouds, at: hit });
    maze.explore();
    maze.drawAutomap(automap);
    if (frame % 500 === 0) maze.restoreState(maze.saveState());
  }

  function step() {
    const time = frame++ / 60;
    water.time = time;
    fly(time);
    walk(time);
    for (const renderer of [water, floor, maze]) renderer.render();
    stage.draw(floor);
    stage.draw(maze, 80, 0, { mask: automap });
    stage.draw(automap, 0, 0, { rotation: time, tint: 0xff8080 });
    stage.text(SYLLABLES.slice(frame % 1000, (frame % 1000) + 12), 2, 2, 0xffffff, { font, wrap: 60 });
    stage.render();
    display.present(stage);
  }

  return (count) => {
    for (let left = count; left > 0; left--) step();
    return stage.pixels.buffer.byteLength;
  };
}
