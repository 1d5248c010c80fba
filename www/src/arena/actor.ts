// Someone on the lawn. An actor is always on a tile or gliding to the next one.
import { columnOf, DIRECTIONS, type Direction, rowOf, STEPS, type Tile } from './grid';

export class Actor {
  /** The tile being left. It equals `to` when standing. */
  from: Tile;
  /** From 0 at `from` to 1 at `to`. */
  progress = 0;
  facing: Direction = 'down';
  state: 'free' | 'trapped' | 'out' = 'free';
  /** When `state` last changed. */
  since = 0;
  /** Water does not trap before this time, so that someone just freed can step out of it. */
  dryUntil = 0;
  /** How many tiles its bubbles' water reaches. */
  reach = 2;

  constructor(
    public to: Tile,
    public stepSeconds: number,
    /** How many of its bubbles can be out at once. */
    public capacity: number,
  ) {
    this.from = to;
  }

  get isGliding(): boolean {
    return this.from !== this.to;
  }

  /** The tile that it is most on. */
  get tile(): Tile {
    return this.progress < 0.5 ? this.from : this.to;
  }

  /** In tiles, with the fraction. */
  get x(): number {
    return columnOf(this.from) + (columnOf(this.to) - columnOf(this.from)) * this.progress;
  }

  get y(): number {
    return rowOf(this.from) + (rowOf(this.to) - rowOf(this.from)) * this.progress;
  }

  stepTo(neighbour: Tile): void {
    this.facing = DIRECTIONS.find((direction) => this.to + STEPS[direction] === neighbour) ?? this.facing;
    [this.from, this.to, this.progress] = [this.to, neighbour, 0];
  }

  turnBack(): void {
    const { progress } = this;
    this.stepTo(this.from);
    this.progress = 1 - progress;
  }

  /** Glides for `seconds`. Whenever it stands, `decide` may start a step, which gets the time left over. */
  glide(seconds: number, decide: () => void): void {
    for (let left = seconds; left > 0; ) {
      if (!this.isGliding) decide();
      if (!this.isGliding) return;
      this.progress += left / this.stepSeconds;
      left = (this.progress - 1) * this.stepSeconds;
      if (left >= 0) [this.from, this.progress] = [this.to, 0];
    }
  }
}
