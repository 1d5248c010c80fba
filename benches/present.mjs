// What it costs to show a frame, on the page's thread and in all of the browser's processes.
import { setTimeout as sleep } from 'node:timers/promises';

const [WARM_UP_MILLISECONDS, MILLISECONDS] = [700, 2500];

/** Milliseconds of processor time a frame. `page` has in-browser/present.mjs as `bench`. */
export async function timePresent(browser, page, backing) {
  const [ofBrowser, ofPage] = [await browser.newBrowserCDPSession(), await page.context().newCDPSession(page)];
  await ofPage.send('Performance.enable');
  const read = async () => ({
    all: (await ofBrowser.send('SystemInfo.getProcessInfo')).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
    main: (await ofPage.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value,
    frames: await page.evaluate(() => bench.shown.frames),
  });
  await page.evaluate((which) => bench.start(which), backing);
  await sleep(WARM_UP_MILLISECONDS);
  const before = await read();
  await sleep(MILLISECONDS);
  const after = await read();
  const each = (name) => (1000 * (after[name] - before[name])) / (after.frames - before.frames);
  return { main: each('main'), all: each('all') };
}
