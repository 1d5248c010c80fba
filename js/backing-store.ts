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
  const [before, { clientWidth, clientHeight }] = [getComputedStyle(canvas), canvas];
  const { width: cssWidth, height: cssHeight } = before;
  // Where CSS leaves a side open, the layout follows these attributes, and the canvas would grow without end.
  if (before.aspectRatio.startsWith('auto')) canvas.style.aspectRatio = `${canvas.width} / ${canvas.height}`;
  canvas.width = width;
  canvas.height = height;
  if (canvas.clientWidth !== clientWidth) canvas.style.width = cssWidth;
  if (canvas.clientHeight !== clientHeight) canvas.style.height = cssHeight;
}

/** Sizes the backing store now and at every change of layout, zoom or monitor. Returns a function that stops it. */
export function followDevicePixels(canvas: HTMLCanvasElement, onResize: () => void): () => void {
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
  let ratio: MediaQueryList;
  const watch = (): void => {
    const { width, height } = contentBox(canvas);
    fit(width, height);
    observer.disconnect();
    observer.observe(canvas, { box });
    ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    ratio.addEventListener('change', watch, { once: true });
  };
  watch();
  return () => {
    observer.disconnect();
    ratio.removeEventListener('change', watch);
  };
}
