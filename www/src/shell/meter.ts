import { element } from './dom';

const MILLISECONDS_A_READING = 500;

/** The line under the screen: the frame's size, the time that a frame takes, and frames a second. */
export class Meter {
  readonly #size = new Text();
  readonly #time = new Text('–');
  readonly #rate = new Text('–');
  readonly element = element(
    'p',
    { class: 'meter' },
    element('span', { class: 'frame-size' }, this.#size),
    element('span', {}, { en: 'frame ', ko: '프레임 ' }, element('b', { class: 'frame-time' }, this.#time), ' ms'),
    element('span', { class: 'frame-rate' }, element('b', {}, this.#rate), ' fps'),
  );
  #width = 0;
  #height = 0;
  #since = 0;
  #last = Number.NEGATIVE_INFINITY;
  #spent = 0;
  #frames = 0;

  /** Counts one frame. It writes to the page twice a second, since each write costs a layout. */
  add(start: number, end: number, { width, height }: { width: number; height: number }): void {
    if (width !== this.#width || height !== this.#height) {
      [this.#width, this.#height] = [width, height];
      this.#size.data = `${width}×${height}`;
    }
    const wasAway = start - this.#last > MILLISECONDS_A_READING;
    this.#last = end;
    this.#spent += end - start;
    this.#frames++;
    if (!wasAway) {
      if (end - this.#since < MILLISECONDS_A_READING) return;
      this.#time.data = (this.#spent / this.#frames).toFixed(2);
      this.#rate.data = ((1000 * this.#frames) / (end - this.#since)).toFixed(0);
    }
    this.#since = end;
    this.#spent = 0;
    this.#frames = 0;
  }
}
