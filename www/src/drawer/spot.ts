import type { Viewport } from 'retroraster';
import { element } from '../shell/dom';
import type { Host } from '../shell/tab';

/** Lets the visitor point at the picture, and frames the part that is being explained. */
export class Spot {
  readonly #host: Host;
  readonly #marker = element('div', { class: 'marker' });
  readonly #point: (event: PointerEvent) => void;

  constructor(host: Host, point: (event: PointerEvent) => void) {
    this.#host = host;
    this.#point = point;
  }

  turn(isOn: boolean): void {
    const { canvas } = this.#host;
    canvas.classList.toggle('pointed-at', isOn);
    if (isOn) canvas.after(this.#marker);
    else this.#marker.remove();
    for (const type of ['pointerdown', 'pointermove'] as const) {
      if (isOn) canvas.addEventListener(type, this.#point);
      else canvas.removeEventListener(type, this.#point);
    }
  }

  /** Frames a rectangle of a frame that is `width` wide and `height` high. */
  mark(part: Viewport, { width, height }: { width: number; height: number }): void {
    const { canvas, display } = this.#host;
    const [{ viewport }, { style }] = [display, this.#marker];
    const [across, down] = [viewport.width / width, viewport.height / height];
    this.#marker.hidden = part.x < 0 || part.y < 0 || part.x >= width || part.y >= height;
    style.left = `${(100 * (viewport.x + part.x * across)) / canvas.width}%`;
    style.top = `${(100 * (viewport.y + part.y * down)) / canvas.height}%`;
    style.width = `${(100 * part.width * across) / canvas.width}%`;
    style.height = `${(100 * part.height * down) / canvas.height}%`;
  }
}
