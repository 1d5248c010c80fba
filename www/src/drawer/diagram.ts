import { Display, type Source } from 'retroraster';
import type { Point } from '../math';
import { type Attributes, element } from '../shell/dom';

/** The colours that diagrams share with the page. */
export const TONES = {
  well: '#0d0a15',
  edge: '#4d3d70',
  text: '#f6eddc',
  gold: '#ffc861',
  coral: '#ff7a66',
  aqua: '#62e0d0',
};

/** A canvas in a drawer. It is drawn on in units of its own, whatever its size on the screen. */
export class Diagram {
  readonly element: HTMLCanvasElement;
  readonly width: number;
  readonly height: number;
  readonly #display: Display;

  constructor(parent: HTMLElement, width: number, height: number, attributes: Attributes) {
    [this.width, this.height] = [width, height];
    this.element = parent.appendChild(element('canvas', { class: 'diagram', role: 'img', ...attributes }));
    this.element.style.setProperty('--shape', String(width / height));
    this.#display = new Display(this.element);
  }

  get context(): CanvasRenderingContext2D {
    return this.#display.context as CanvasRenderingContext2D;
  }

  /** Starts anew, over a picture of the diagram's own shape or over nothing. */
  begin(backdrop?: Source): CanvasRenderingContext2D {
    const { context, element } = this;
    context.resetTransform();
    if (backdrop) this.#display.present(backdrop);
    else context.clearRect(0, 0, element.width, element.height);
    context.scale(element.width / this.width, element.height / this.height);
    Object.assign(context, { lineCap: 'round', lineJoin: 'round', textAlign: 'center', textBaseline: 'middle' });
    return context;
  }

  placeOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return { x: ((clientX - left) * this.width) / width, y: ((clientY - top) * this.height) / height };
  }

  /** A line with a dark edge, which reads on any picture. */
  line(points: readonly Point[], color: string, width = 2): void {
    const { context } = this;
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    for (const [strokeStyle, lineWidth] of [
      [TONES.well, width + 1.5],
      [color, width],
    ])
      Object.assign(context, { strokeStyle, lineWidth }).stroke();
  }

  dot({ x, y }: Point, color: string, radius = 4): void {
    const context = Object.assign(this.context, { fillStyle: color, strokeStyle: TONES.well, lineWidth: 1.5 });
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }

  /** A triangle that points along `angle`. */
  arrow({ x, y }: Point, angle: number, color: string, size = 7): void {
    const context = Object.assign(this.context, { fillStyle: color, strokeStyle: TONES.well, lineWidth: 1.5 });
    context.beginPath();
    for (const turn of [0, 2.5, -2.5])
      context.lineTo(x + Math.cos(angle + turn) * size, y + Math.sin(angle + turn) * size);
    context.closePath();
    context.fill();
    context.stroke();
  }

  text(text: string, { x, y }: Point, color: string, size = 12): void {
    const font = `700 ${size}px system-ui, sans-serif`;
    const context = Object.assign(this.context, {
      font,
      fillStyle: color,
      strokeStyle: TONES.well,
      lineWidth: size / 4,
    });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
}
