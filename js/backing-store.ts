// Keeps a canvas element's backing store at exactly the device pixels that it covers.

/** How much CSS `zoom`, its own and its ancestors', enlarges an element's CSS pixels. */
export function zoomOf(element: Element | null | undefined): number {
  if (!element) return 1;
  if (element.currentCSSZoom) return element.currentCSSZoom;
  const parent = element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  return (Number(getComputedStyle(element).zoom) || 1) * zoomOf(parent);
}

/** The canvas's content box in the viewport, in the units of a pointer event. */
export function contentBox(canvas: HTMLCanvasElement): { left: number; top: number; width: number; height: number } {
  const [style, zoom, box] = [getComputedStyle(canvas), zoomOf(canvas), canvas.getBoundingClientRect()];
  // A browser from before zoom was a standard, which has no currentCSSZoom, leaves it out of the box.
  const scale = canvas.currentCSSZoom ? 1 : zoom;
  const length = (property: string): number => zoom * Number.parseFloat(style.getPropertyValue(property));
  const inset = (edge: string): number => length(`padding-${edge}`) + length(`border-${edge}-width`) || 0;
  const [left, top] = [inset('left'), inset('top')];
  const [width, height] = [scale * box.width - left - inset('right'), scale * box.height - top - inset('bottom')];
  return { left: scale * box.left + left, top: scale * box.top + top, width, height };
}

/** Sizes the backing store, and leaves the layout as it is. */
export function setSize(canvas: HTMLCanvasElement, width: number, height: number): void {
  const { style, clientWidth, clientHeight } = canvas;
  const { contain, aspectRatio, width: cssWidth, height: cssHeight } = getComputedStyle(canvas);
  // Where CSS leaves a side open, the layout follows these attributes, and the canvas would grow without end.
  // So the size that they first gave is handed over to CSS.
  if (contain !== 'size') {
    style.contain = 'size';
    style.containIntrinsicSize = `${canvas.width}px ${canvas.height}px`;
    if (aspectRatio.startsWith('auto')) style.aspectRatio = `auto ${canvas.width} / ${canvas.height}`;
  }
  canvas.width = width;
  canvas.height = height;
  // Safari before 17 has no contain-intrinsic-size.
  if (canvas.clientWidth !== clientWidth) style.width = cssWidth;
  if (canvas.clientHeight !== clientHeight) style.height = cssHeight;
}

export interface Follower {
  /** Looks for a new ratio now. Device emulation changes it with no event. */
  poll(): void;
  stop(): void;
}

/** Sizes the backing store now and at every change of layout, zoom or monitor. */
export function followDevicePixels(canvas: HTMLCanvasElement, onResize: () => void): Follower {
  const fit = (cssWidth: number, cssHeight: number, exact?: ResizeObserverSize): void => {
    const density = devicePixelRatio * zoomOf(canvas);
    // The browser's own count is exact, except under device emulation, where it ignores the emulated ratio.
    const pixels = (css: number, counted = Number.NaN): number =>
      Math.abs(counted - css * density) <= 1 ? counted : Math.round(css * density);
    const [width, height] = [pixels(cssWidth, exact?.inlineSize), pixels(cssHeight, exact?.blockSize)];
    if (width < 1 || height < 1 || (width === canvas.width && height === canvas.height)) return;
    setSize(canvas, width, height);
    onResize();
  };
  const observer = new ResizeObserver(([{ contentRect, devicePixelContentBoxSize }]) =>
    fit(contentRect.width, contentRect.height, devicePixelContentBoxSize?.[0]),
  );
  // Safari has no such box, and there the media query alone tells of a new ratio.
  const box = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype ? 'device-pixel-content-box' : 'content-box';
  let ratio = 0;
  let query: MediaQueryList | undefined;
  const stop = (): void => {
    observer.disconnect();
    query?.removeEventListener('change', poll);
  };
  const poll = (): void => {
    if (ratio === devicePixelRatio) return;
    stop();
    ratio = devicePixelRatio;
    const { width, height } = contentBox(canvas);
    fit(width / zoomOf(canvas), height / zoomOf(canvas));
    observer.observe(canvas, { box });
    query = matchMedia(`(resolution: ${ratio}dppx)`);
    query.addEventListener('change', poll);
  };
  poll();
  return { poll, stop };
}
