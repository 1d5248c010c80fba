// A page with nothing in it but the built package.
import { after } from 'node:test';
import { root } from '../../scripts/run.mjs';
import { launchChromium, serveFolder } from './browser.mjs';

const headOf = (address) => `<!doctype html><link rel="icon" href="data:,"><style>body { margin: 0 }</style>
<script type="module">
  import * as library from '${address}dist/index.js';
  await library.init();
  const repaint = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  /** The error that a call throws or rejects with, as text. */
  const refusal = async (call) => { try { await call(); } catch (error) { return String(error); } };
  Object.assign(window, library, { repaint, refusal });
</script>`;

/** Starts Chromium with `flags`, and gives a function that opens `body` in a page whose globals are the exports. */
export async function startLibraryPages(flags = []) {
  const [server, browser] = await Promise.all([serveFolder(root), launchChromium(flags)]);
  after(() => browser.close().finally(server.close));
  return async (t, body = '', options = {}) => {
    const page = await browser.newPage(options);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    t.after(async () => {
      await page.close();
      if (errors.length > 0) throw errors[0];
    });
    await page.route(server.address, (route) =>
      route.fulfill({ contentType: 'text/html', body: headOf(server.address) + body }),
    );
    await page.goto(server.address);
    await page.waitForFunction(() => window.repaint);
    return page;
  };
}
