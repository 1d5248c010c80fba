// A visitor's .cub or Tiled map, as a place.
import { type Bitmap, type Level, type Light, type Raycaster, type Sprite, type Surface, Texture } from 'retroraster';
import type { TiledFrame, TiledLevel } from 'retroraster/formats';
import { Doors } from './doors';
import type { Place, Wanted } from './place';
import { untextured, withSurfaces } from './surfaces';

/** What a reader gives. A .cub has only the level. */
export type Loaded = Pick<TiledLevel, 'level'> & Partial<TiledLevel>;

/** A tile's picture that plays its frames. */
class Animation {
  readonly texture: Texture;
  readonly #frames: TiledFrame[];
  readonly #period: number;
  #shown: TiledFrame | undefined;

  constructor(image: Bitmap, frames: TiledFrame[]) {
    this.texture = new Texture(image);
    this.#frames = frames;
    this.#period = frames.reduce((sum, { seconds }) => sum + seconds, 0);
  }

  show(time: number): void {
    let left = time % this.#period;
    const frame = this.#frames.find(({ seconds }) => {
      left -= seconds;
      return left < 0;
    });
    if (!frame || frame === this.#shown) return;
    this.#shown = frame;
    const { width, height } = this.texture;
    this.texture.clearRect(0, 0, width, height);
    this.texture.draw(frame.image, 0, 0, { width, height });
  }
}

export class VisitorPlace implements Place {
  readonly level: Level;
  readonly #maze: Raycaster;
  readonly #loaded: Loaded;
  readonly #animations: Map<Surface, Animation>;
  readonly #added: (Sprite | Light)[] = [];
  #doors: Doors;
  #time = 0;

  constructor(maze: Raycaster, loaded: Loaded) {
    this.#maze = maze;
    this.#loaded = loaded;
    this.#doors = new Doors(maze);
    this.#animations = new Map(loaded.animations?.map(({ image, frames }) => [image, new Animation(image, frames)]));
    this.level = withSurfaces(loaded.level, (surface) => this.#live(surface));
  }

  dress({ textures }: Wanted): void {
    const [maze, { sprites = [], lights = [], ambient = 0xffffff }] = [this.#maze, this.#loaded];
    maze.level = textures ? this.level : untextured(this.level);
    this.leave();
    maze.ambient = ambient;
    for (const sprite of sprites) this.#added.push(maze.sprites.add({ ...sprite, image: this.#live(sprite.image) }));
    for (const light of lights) this.#added.push(maze.lights.add(light));
  }

  begin(): void {
    Object.assign(this.#maze.camera, { horizon: 0.5 }, this.#loaded.camera);
    this.#doors = new Doors(this.#maze);
  }

  leave(): void {
    for (const thing of this.#added.splice(0)) thing.remove();
  }

  advance(seconds: number): void {
    this.#time += seconds;
    this.#doors.knock(this.#maze.camera);
    this.#doors.slide(seconds);
    for (const animation of this.#animations.values()) animation.show(this.#time);
  }

  #live<Given extends Surface>(surface: Given): Given | Texture {
    return this.#animations.get(surface)?.texture ?? surface;
  }
}
