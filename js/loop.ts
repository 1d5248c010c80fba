import * as check from './check.js';

/** After a pause, such as a hidden tab, a game should not leap. */
const LONGEST_STEP = 0.1;

/**
 * Calls `step` before each repaint with the seconds since the last call: 0 at first, 0.1 at most. Where nothing
 * repaints, as in Node, it runs 60 times a second. Returns a function that stops it; a `step` that throws stops it too.
 */
export function loop(step: (seconds: number) => void): () => void {
  if (typeof step !== 'function') check.wrongType('step', 'a function', step);
  const repaints = typeof requestAnimationFrame === 'function';
  let last: number | undefined;
  let isRunning = true;
  const tick = (now = performance.now()): void => {
    const seconds = Math.max(0, Math.min(LONGEST_STEP, (now - (last ?? now)) / 1000));
    last = now;
    step(seconds);
    if (isRunning) pending = schedule();
  };
  const schedule = (): number =>
    repaints ? requestAnimationFrame(tick) : setTimeout(tick, Math.max(0, (last ?? 0) + 1000 / 60 - performance.now()));
  let pending = schedule();
  return () => {
    isRunning = false;
    if (repaints) cancelAnimationFrame(pending);
    else clearTimeout(pending);
  };
}
