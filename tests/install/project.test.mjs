// The project that the page hands out, installed and bundled as its README says.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { serveFolder } from '../support/browser.mjs';
import { between, SCREENS, useSite } from '../support/page.mjs';
import { output } from '../support/programs.mjs';
import { unzipInto } from '../support/zip.mjs';

const visit = useSite();

test('npm install and npm run build make a site of a downloaded project', () =>
  visit('#raycast', SCREENS.desktop, async (page) => {
    const project = unzipInto(page.folder, (await page.download('Download this as a project')).bytes);
    await output(project, 'npm', 'install', '--no-audit', '--no-fund');
    // The built site must not lean on it.
    writeFileSync(join(project, 'no-bundler.js'), 'throw new Error("The loader ran");');
    await output(project, 'npm', 'run', 'build');
    const server = await serveFolder(project);
    try {
      await page.page.goto(`${server.address}dist/`);
      await page.page.locator('canvas').waitFor();
      between((await page.look(0.2, 'canvas')).detail(), 0.2);
      page.requests = [];
    } finally {
      server.close();
    }
  }));
