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
    // The bars round the picture are the canvas's padding, or lie within it.
    const { paddingLeft, paddingRight, paddingTop } = getComputedStyle(canvas);
    const [left, right, top] = [paddingLeft, paddingRight, paddingTop].map(Number.parseFloat);
    const toCss = (canvas.getBoundingClientRect().width - left - right) / canvas.width;
    const [across, down] = [(viewport.width / width) * toCss, (viewport.height / height) * toCss];
    this.#marker.hidden = part.x < 0 || part.y < 0 || part.x >= width || part.y >= height;
    style.left = `${left + viewport.x * toCss + part.x * across}px`;
    style.top = `${top + viewport.y * toCss + part.y * down}px`;
    style.width = `${part.width * across}px`;
    style.height = `${part.height * down}px`;
  }
}
