// A tab of the demo page on an emulated screen, in real time.
import { setTimeout as sleep } from 'node:timers/promises';

export const SCREENS = {
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true },
  desktop: { viewport: { width: 1440, height: 900 }, deviceScaleFactor: 2 },
};
const [WARM_UP_MILLISECONDS, MILLISECONDS] = [2000, 4000];

function timeEachFrame() {
  const request = window.requestAnimationFrame;
  window.scriptTimes = new Map();
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      const start = performance.now();
      callback(now);
      window.scriptTimes.set(now, (window.scriptTimes.get(now) ?? 0) + performance.now() - start);
    });
}

/** Frames a second, and the median and the 95th percentile of a frame's script time in milliseconds. */
export async function timeTab(browser, address, screen, slowdown) {
  const page = await browser.newPage(screen);
  await page.addInitScript(timeEachFrame);
  await page.goto(address);
  await page.locator('.code-card code span').first().waitFor({ state: 'attached' });
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: slowdown });
  await sleep(WARM_UP_MILLISECONDS);
  await page.evaluate(() => window.scriptTimes.clear());
  await sleep(MILLISECONDS);
  const frames = await page.evaluate(() => [...window.scriptTimes]);
  await page.close();
  const times = frames.map(([, spent]) => spent).sort((a, b) => a - b);
  const percentile = (share) => times[Math.floor(share * times.length)];
  const rate = (1000 * (frames.length - 1)) / (frames.at(-1)[0] - frames[0][0]);
  return { rate, median: percentile(0.5), slowest: percentile(0.95) };
}
