import type { Race } from './race';

const SAMPLES_A_SECOND = 20;
/** A lap of more than five minutes leaves no ghost. */
const MOST_SAMPLES = 300 * SAMPLES_A_SECOND;

/** The player's best lap, from the line to the line. It sets off again whenever the player starts a lap. */
export class Ghost {
  x = 0;
  y = 0;
  angle = 0;
  isDriving = false;
  /** The best lap's time. */
  seconds = Number.POSITIVE_INFINITY;
  // Rows of x, y and angle. The two change places when a lap is the best.
  #best = new Float32Array(MOST_SAMPLES * 3);
  #current = new Float32Array(MOST_SAMPLES * 3);
  #samples = 0;
  #race: Race | undefined;
  /** The lap under way, which is −1 on the grid, and when it began. */
  #lap = -1;
  #lapStart = 0;
  /** The player at the call before, since samples fall between frames. */
  readonly #last = { x: 0, y: 0, angle: 0, time: 0 };

  /** Keeps up with a race that has just moved on. Another course forgets the best lap. */
  follow(race: Race): void {
    const { player, time, course } = race;
    if (race !== this.#race) {
      if (course !== this.#race?.course) this.seconds = Number.POSITIVE_INFINITY;
      this.#race = race;
      this.#lap = -1;
    }
    const lap = player.progress < 0 ? -1 : player.lapTimes.length;
    if (lap > this.#lap) {
      this.#finishLap(race);
      this.#lap = lap;
      this.#lapStart = time;
      this.#samples = 0;
    }
    const elapsed = time - this.#lapStart;
    if (this.#lap >= 0) this.#record(race, elapsed);
    this.#last.x = player.x;
    this.#last.y = player.y;
    this.#last.angle = player.angle;
    this.#last.time = time;

    this.isDriving = this.#lap >= 0 && !race.result && elapsed < this.seconds && Number.isFinite(this.seconds);
    if (!this.isDriving) return;
    this.x = this.#replay(elapsed, 0);
    this.y = this.#replay(elapsed, 1);
    this.angle = this.#replay(elapsed, 2);
  }

  #finishLap(race: Race): void {
    const seconds = race.time - this.#lapStart;
    if (this.#lap < 0 || seconds >= this.seconds || seconds * SAMPLES_A_SECOND > MOST_SAMPLES - 2) return;
    // One sample past the line, so that the lap's last moment lies between two.
    this.#record(race, seconds + 1 / SAMPLES_A_SECOND);
    [this.#best, this.#current] = [this.#current, this.#best];
    this.seconds = seconds;
  }

  #record({ player, time }: Race, until: number): void {
    const last = this.#last;
    for (; this.#samples <= until * SAMPLES_A_SECOND && this.#samples < MOST_SAMPLES; this.#samples++) {
      const back = (time - this.#lapStart - this.#samples / SAMPLES_A_SECOND) / (time - last.time || 1);
      this.#current[this.#samples * 3] = player.x + (last.x - player.x) * back;
      this.#current[this.#samples * 3 + 1] = player.y + (last.y - player.y) * back;
      this.#current[this.#samples * 3 + 2] = player.angle + (last.angle - player.angle) * back;
    }
  }

  #replay(elapsed: number, field: number): number {
    const sample = elapsed * SAMPLES_A_SECOND;
    const at = Math.floor(sample) * 3 + field;
    return this.#best[at] + (this.#best[at + 3] - this.#best[at]) * (sample % 1);
  }
}
