// The picture as the artist sees and handles it: zoom, pan, and the strokes of the tool in hand.
import type { Source } from 'retroraster';
import { clamp, distance, type Point } from '../../math';
import { followPointers, isPointedAt } from '../../shell/pointers';
import type { Host } from '../../shell/tab';
import type { Desk } from '../work/desk';
import type { Easel } from './easel';
import { drawArrow, drawStroke, Outline } from './overlay';
import { MOST_ZOOM, Viewfinder } from './viewfinder';

/** What a stroke on the picture does. With no tool, a drag pans and a tap picks. */
export interface Tool {
  looksLike: 'brush' | 'lasso' | 'arrow' | 'nothing';
  /** A brush's width in the picture's pixels. */
  width?: number;
  /** `isTap` if the pointer hardly moved on the screen. */
  finish(places: Point[], isTap: boolean): void;
}

/** What the screen tells the studio. */
interface Listener {
  picked(entry: number): void;
  zoomed(zoom: number): void;
}

/** In CSS pixels. */
const TAP_REACH = 6;
const PAN_KEYS: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const onScreen = ({ clientX, clientY }: PointerEvent) => ({ x: clientX, y: clientY });

export class Screen {
  readonly #host: Host;
  readonly #desk: Desk;
  readonly #easel: Easel;
  readonly #listener: Listener;
  readonly view: Viewfinder;
  readonly #outline = new Outline();
  readonly #pointers = new Map<number, PointerEvent>();
  #tool: Tool | undefined;
  #showsRegion = false;
  #stroke: Point[] | undefined;
  #travelled = 0;
  #isStale = true;
  #shown: { frame?: Source; viewport?: object } = {};

  constructor(host: Host, desk: Desk, easel: Easel, listener: Listener) {
    const { canvas, display } = host;
    [this.#host, this.#desk, this.#easel, this.#listener] = [host, desk, easel, listener];
    this.view = new Viewfinder(canvas, display, easel.picture);
    desk.listen(() => this.#restyle());
    canvas.classList.add('picks');
    followPointers(
      canvas,
      (event, last) => this.#move(event, last),
      () => this.#lift(),
    );
    canvas.addEventListener('pointercancel', () => this.#giveUp());
    canvas.addEventListener('click', (event) => this.#pick(event));
    canvas.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener('keydown', (event) => {
      const [across, down] = PAN_KEYS[event.key] ?? [];
      if (event.key === 'Escape') this.#giveUp();
      if (across === undefined || this.view.zoom === 1) return;
      event.preventDefault();
      this.view.pan((across * this.view.crop.width) / 8, (down * this.view.crop.height) / 8);
    });
  }

  set tool(tool: Tool | undefined) {
    this.#tool = tool;
    this.#restyle();
  }

  set showsRegion(isOn: boolean) {
    this.#showsRegion = isOn;
    this.#restyle();
  }

  set zoom(zoom: number) {
    this.view.zoom = zoom;
    this.#restyle();
  }

  /** Moves the picture on, and draws it if anything has changed. */
  play(seconds: number): void {
    const { display } = this.#host;
    const frame = this.#easel.play(seconds);
    const hasMoved = this.view.aim(this.#easel.picture) || display.viewport !== this.#shown.viewport;
    if (!hasMoved && !this.#isStale && !frame.changed && frame === this.#shown.frame) return;
    this.view.present(frame);
    this.#shown = { frame, viewport: display.viewport };
    this.#isStale = false;
    if (this.#showsRegion || this.#stroke) this.#drawOver();
  }

  #drawOver(): void {
    const [{ context }, { transform }, { region, work }] = [this.#host.display, this.view, this.#desk];
    const [stroke, look] = [this.#stroke, this.#tool?.looksLike];
    if (region && this.#showsRegion) {
      this.#outline.draw(context, region.mask, work.base, transform);
      if (!stroke || look !== 'arrow') drawArrow(context, region.direction, transform);
    }
    if (stroke && look === 'arrow') drawArrow(context, { path: stroke }, transform);
    else if (stroke && look !== 'nothing') drawStroke(context, stroke, transform, this.#tool?.width);
  }

  #restyle(): void {
    const { canvas } = this.#host;
    const isZoomed = this.view.zoom > 1;
    canvas.classList.toggle('handled', isZoomed || this.#tool !== undefined);
    if (isZoomed) canvas.tabIndex = 0;
    else canvas.removeAttribute('tabindex');
    this.#isStale = true;
  }

  #move(event: PointerEvent, last?: PointerEvent): void {
    const place = this.view.placeOf(event);
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((each) => each !== event);
    this.#isStale = true;
    if (!last) {
      // A second finger means a pinch, and any other button a pan.
      const isDrawing = this.#tool && !other && event.button === 0 && !isPointedAt(this.#host.canvas);
      this.#stroke = isDrawing ? [place] : undefined;
      this.#travelled = other ? Number.POSITIVE_INFINITY : 0;
      return;
    }
    this.#travelled += distance(onScreen(event), onScreen(last));
    if (this.#stroke) return void this.#stroke.push(place);
    const [from, share] = [this.view.placeOf(last), other ? 0.5 : 1];
    this.view.pan((from.x - place.x) * share, (from.y - place.y) * share);
    if (!other) return;
    const [now, before] = [event, last].map((each) => Math.max(1, distance(onScreen(each), onScreen(other))));
    const second = this.view.placeOf(other);
    this.#zoomBy(now / before, { x: (place.x + second.x) / 2, y: (place.y + second.y) / 2 });
  }

  #lift(): void {
    const stroke = this.#stroke;
    this.#pointers.clear();
    this.#giveUp();
    if (stroke) this.#tool?.finish(stroke, this.#travelled < TAP_REACH);
  }

  #giveUp(): void {
    this.#stroke = undefined;
    this.#isStale = true;
  }

  #pick(click: MouseEvent): void {
    const { width, height, indices } = this.#easel.picture;
    const { x, y } = this.view.placeOf(click);
    if (
      this.#tool ||
      isPointedAt(this.#host.canvas) ||
      this.#travelled >= TAP_REACH ||
      x < 0 ||
      y < 0 ||
      x >= width ||
      y >= height
    )
      return;
    this.#listener.picked(indices[Math.floor(y) * width + Math.floor(x)]);
  }

  /** Until the artist is at work, the wheel scrolls the page as usual. A trackpad's pinch comes with Control. */
  #wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !this.#host.canvas.classList.contains('handled')) return;
    event.preventDefault();
    this.#zoomBy(2 ** (-clamp(event.deltaY, -30, 30) / 90), this.view.placeOf(event));
  }

  #zoomBy(factor: number, place: Point): void {
    this.view.zoomAbout(place, clamp(this.view.zoom * factor, 1, MOST_ZOOM));
    this.#listener.zoomed(this.view.zoom);
    this.#restyle();
  }
}
