// Lets CSS enlarge a canvas that has only a frame's pixels. Its padding makes the bars.
import { setSize, zoomOf } from './backing-store.js';

/** The size at which a frame shows in a room. */
export function fitted(
  frame: { width: number; height: number },
  across: number,
  down: number,
  isWhole: boolean,
): number[] {
  const most = Math.min(across / frame.width, down / frame.height);
  const scale = isWhole && most >= 1 ? Math.floor(most) : most;
  return [Math.round(frame.width * scale), Math.round(frame.height * scale)];
}

export class Letterbox {
  readonly #canvas: HTMLCanvasElement;
  readonly #observer = new ResizeObserver(() => this.#lay());
  #isWhole = false;
  #ratio = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    // Or the bars would change the shape of a canvas that CSS gives only a width.
    setSize(canvas, canvas.width, canvas.height);
    const aspectRatio = canvas.style.aspectRatio.replace('auto', '');
    const { width, height } = getComputedStyle(canvas);
    Object.assign(canvas.style, { aspectRatio, boxSizing: 'border-box', imageRendering: 'pixelated', padding: '1px' });
    // With no size from CSS at all, the bars would be added to its size.
    if (getComputedStyle(canvas).width === `${Number.parseFloat(width) + 2}px`)
      Object.assign(canvas.style, { width, height });
    canvas.style.padding = '0';
    this.#observer.observe(canvas, { box: 'border-box' });
  }

  /** Call it for each frame. It measures only when something has changed. */
  keep(isWhole: boolean, isResized: boolean): void {
    if (!isResized && isWhole === this.#isWhole && this.#ratio === devicePixelRatio) return;
    this.#isWhole = isWhole;
    this.#lay();
  }

  stop(): void {
    this.#observer.disconnect();
  }

  #lay(): void {
    const canvas = this.#canvas;
    this.#ratio = devicePixelRatio;
    // The old bars could keep the box from shrinking.
    canvas.style.padding = '0';
    const [style, density] = [getComputedStyle(canvas), this.#ratio * zoomOf(canvas)];
    const length = (property: string): number => density * Number.parseFloat(style.getPropertyValue(property)) || 0;
    const across = length('width') - length('border-left-width') - length('border-right-width');
    const down = length('height') - length('border-top-width') - length('border-bottom-width');
    const [width, height] = fitted(canvas, Math.round(across), Math.round(down), this.#isWhole);
    // Device emulation rounds a box to CSS pixels. So where those are whole, the box is too, and a scale does the rest.
    const boxed = (side: number): number =>
      Number.isInteger(density) ? Math.floor(side / density) * density || side : side;
    const bars = (room: number, side: number): string[] => {
      const spare = Math.max(0, room - boxed(side)) / density;
      return [`${Math.floor(spare / 2)}px`, `${spare - Math.floor(spare / 2)}px`];
    };
    const [[left, right], [top, bottom]] = [bars(across, width), bars(down, height)];
    canvas.style.padding = `${top} ${right} ${bottom} ${left}`;
    canvas.style.transformOrigin = `calc(${left} + ${style.borderLeftWidth}) calc(${top} + ${style.borderTopWidth})`;
    canvas.style.scale = `${width / boxed(width) || 1} ${height / boxed(height) || 1}`;
  }
}
