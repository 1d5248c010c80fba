import { type Raycaster, Stage } from 'retroraster';

/** The maze as it looks when a wall's height comes from the ray's length, and not from the depth straight ahead. */
export class Fisheye {
  readonly #maze: Raycaster;
  /** Each column is a taller one of this, shrunk by the cosine that was left out. */
  readonly #tall: Raycaster;
  readonly #stage = new Stage({ width: 1, height: 1 });
  readonly #options = { crop: { x: 0, y: 0, width: 1, height: 1 }, width: 1, height: 1 };

  constructor(maze: Raycaster) {
    this.#maze = maze;
    this.#tall = maze.split({ width: 1, height: 1 });
  }

  render(): Stage {
    const [{ camera, width, height }, tall, stage, options] = [this.#maze, this.#tall, this.#stage, this.#options];
    const focal = width / 2 / Math.tan(camera.fov / 2);
    tall.resize(width, Math.ceil((height + 4) / Math.cos(camera.fov / 2)));
    Object.assign(tall.camera, camera);
    tall.render();
    stage.resize(width, height);
    options.crop.height = tall.height;
    for (let column = 0; column < width; column++) {
      const cosine = Math.cos(Math.atan((column + 0.5 - width / 2) / focal));
      options.crop.x = column;
      options.height = 2 * Math.round((tall.height * cosine) / 2);
      stage.draw(tall, column, camera.horizon * (height - options.height), options);
    }
    stage.render();
    return stage;
  }
}
