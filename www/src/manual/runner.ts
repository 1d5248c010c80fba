// Runs before each of the manual's samples, in its frame.
import { Display, Mode7, PaletteCycle, Raycaster, type Renderer, Stage } from 'retroraster';

const canvas = document.getElementsByTagName('canvas')[0];

// Many samples stop at `render()`, so the last frame that was rendered is shown for them.
if (!document.querySelector('script[type=module]')?.textContent?.includes('Display(')) {
  const display = new Display(canvas);
  let last: Renderer | undefined;
  for (const { prototype } of [Mode7, PaletteCycle, Raycaster, Stage]) {
    const { render } = prototype;
    prototype.render = function (this: Renderer) {
      if (!last) queueMicrotask(show);
      last = this;
      return render.call(this);
    };
  }
  function show(): void {
    if (last) display.present(last);
    last = undefined;
  }
}

// A sample moves only while it is in sight. For someone who has asked for less motion, it waits for a click too.
const repaint = requestAnimationFrame;
const waiting: FrameRequestCallback[] = [];
let [isInSight, isWanted] = [true, !matchMedia('(prefers-reduced-motion: reduce)').matches];
let framesOwed = 8;
window.requestAnimationFrame = (callback) =>
  framesOwed-- > 0 || (isInSight && isWanted) ? repaint(callback) : waiting.push(callback);
const wake = () => waiting.splice(0).map((callback) => requestAnimationFrame(callback));
new IntersectionObserver((changes) => {
  isInSight = changes[changes.length - 1].isIntersecting;
  wake();
}).observe(canvas);
addEventListener('pointerdown', () => {
  isWanted = true;
  window.focus();
  wake();
});

// The arrow keys are the sample's, and must not scroll the manual.
addEventListener('keydown', (event) => event.code.startsWith('Arrow') && event.preventDefault());
