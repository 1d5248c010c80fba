import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loop } from 'retroraster';

/** Stands in for the browser's repaints. Gives a function that repaints at a time in milliseconds. */
function fakeRepaints(t) {
  const waiting = new Map();
  let count = 0;
  globalThis.requestAnimationFrame = (callback) => waiting.set(++count, callback) && count;
  globalThis.cancelAnimationFrame = (number) => waiting.delete(number);
  t.after(() => Object.assign(globalThis, { requestAnimationFrame: undefined, cancelAnimationFrame: undefined }));
  return (now) => {
    for (const [number, callback] of [...waiting]) if (waiting.delete(number)) callback(now);
  };
}

test('the step gets 0 at first, then the seconds since the last, and 0.1 at most', (t) => {
  const [repaint, steps] = [fakeRepaints(t), []];
  const stop = loop((seconds) => steps.push(seconds));
  assert.deepEqual(steps, []);
  [5000, 5016, 9000, 9050, 9040].forEach(repaint);
  stop();
  stop();
  repaint(9100);
  assert.deepEqual(steps, [0, 0.016, 0.1, 0.05, 0]);
});

test('a step may stop its loop, and one that throws stops it too', (t) => {
  const repaint = fakeRepaints(t);
  const [stopping, failing] = [t.mock.fn(() => stop()), t.mock.fn(() => assert.fail('mine'))];
  const stop = loop(stopping);
  loop(failing);
  assert.throws(() => repaint(0), /mine/);
  repaint(16);
  assert.deepEqual([stopping.mock.callCount(), failing.mock.callCount()], [1, 1]);
});

test('where nothing repaints, it runs on a timer', { timeout: 120_000 }, async () => {
  const steps = [];
  await new Promise((done) => {
    const stop = loop((seconds) => steps.push(seconds) === 4 && done(stop()));
  });
  assert.equal(steps[0], 0);
  assert.ok(
    steps.slice(1).every((seconds) => seconds > 0 && seconds <= 0.1),
    `${steps}`,
  );
});
