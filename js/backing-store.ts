// Keeps a canvas element's backing store at exactly the device pixels that it covers.

/** The canvas's content box in the viewport, in CSS pixels. */
export function contentBox(canvas: HTMLCanvasElement): { left: number; top: number; width: number; height: number } {
  const style = getComputedStyle(canvas);
  const inset = (edge: string): number =>
    Number.parseFloat(style.getPropertyValue(`padding-${edge}`)) +
      Number.parseFloat(style.getPropertyValue(`border-${edge}-width`)) || 0;
  const [left, top, box] = [inset('left'), inset('top'), canvas.getBoundingClientRect()];
  const [width, height] = [box.width - left - inset('right'), box.height - top - inset('bottom')];
  return { left: box.left + left, top: box.top + top, width, height };
}

function setSize(canvas: HTMLCanvasElement, width: number, height: number): void {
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
    // The browser's own count is exact, except under device emulation, where it ignores the emulated ratio.
    const pixels = (css: number, counted = Number.NaN): number =>
      Math.abs(counted - css * devicePixelRatio) <= 1 ? counted : Math.round(css * devicePixelRatio);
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
    fit(width, height);
    observer.observe(canvas, { box });
    query = matchMedia(`(resolution: ${ratio}dppx)`);
    query.addEventListener('change', poll);
  };
  poll();
  return { poll, stop };
}
