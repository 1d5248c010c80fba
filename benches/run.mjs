// npm run bench [-- part… --chart]: measures the last build in Chromium, and prints the tables of docs/performance.md.
import { existsSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { fail, root, run } from '../scripts/run.mjs';
import { chartOf } from './chart.mjs';
import { startNative, timeNative } from './native.mjs';
import { SCREENS, timeTab } from './page.mjs';
import { timePresent } from './present.mjs';
import { printHead, printRow } from './table.mjs';

if (!existsSync(join(root, 'www/dist'))) run(process.execPath, ['scripts/build.mjs']);
// Imported late, because the build may be what installs Playwright.
const { launchChromium, serveFolder } = await import('../tests/support/browser.mjs');

const SIZES = [
  [160, 100],
  [640, 360],
  [1920, 1080],
];
const FLAT_SCENES = {
  track: 'Mode 7 floor with fog',
  lake: 'Palette cycling',
  confetti: 'Palette cycling, worst case',
  hall: 'Raycaster with sprites',
  dungeon: 'Raycaster with textured floors',
};
const SCENES = { ...FLAT_SCENES, terraces: 'Raycaster with heights', hills: 'Mode 7 over hills' };
// An isolated page gets a clock of 5 µs instead of 100.
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

const figure = (value) => (value < 100 ? value.toFixed(1) : Math.round(value).toLocaleString('en'));
const geometricMean = (values) => values.reduce((product, value) => product * value) ** (1 / values.length);

/** A new page, in which `window.bench` is a module of in-browser/. */
async function pageWith(name, screen) {
  const page = await browser.newPage(screen);
  const body =
    '<!doctype html><body><script type="importmap">{ "imports": { "retroraster": "/dist/index.js" } }</script>';
  await page.route(server.address, (route) => route.fulfill({ contentType: 'text/html', headers: ISOLATED, body }));
  await page.goto(server.address);
  await page.evaluate(async (path) => {
    await (await import('retroraster')).init();
    window.bench = await import(path);
  }, `/benches/in-browser/${name}.mjs`);
  return page;
}

async function scenes() {
  const page = await pageWith('classics');
  const means = [];
  printHead('Scene', 'Size', 'µs', 'Plain JS, µs', 'Times faster', 'Times faster than tuned JS', 'Frame copies');
  for (const [name, label] of Object.entries(SCENES)) {
    const ratios = [];
    for (const size of SIZES) {
      const { library, plain, tuned, copy } = await page.evaluate((all) => bench.timeClassic(...all), [name, ...size]);
      ratios.push(plain / library);
      const gains = [figure(plain / library), tuned ? figure(tuned / library) : '', figure(library / copy)];
      printRow(name, size.join('×'), figure(library), figure(plain), ...gains);
    }
    means.push({ name, label, ratio: geometricMean(ratios) });
  }
  console.log(`\nGeometric means: ${means.map(({ name, ratio }) => `${name} ${figure(ratio)}×`).join(', ')}`);
  if (process.argv.includes('--chart')) writeFileSync(join(root, 'docs/pictures/speed.svg'), chartOf(means));
  await page.close();
}

async function features() {
  const page = await pageWith('features');
  printHead('µs, and times the bare scene', ...SIZES.map((size) => size.join('×')));
  const names = await page.evaluate(() => Object.keys(bench.FEATURES));
  for (const name of names.filter((each) => each.match(process.env.ONLY ?? ''))) {
    const cells = [];
    for (const size of SIZES) {
      const { changed, bare } = await page.evaluate((all) => bench.timeFeature(...all), [name, ...size]);
      cells.push(`${figure(changed)} (${figure(changed / bare)}×)`);
    }
    printRow(name, ...cells);
  }
  await page.close();
}

async function native() {
  const [program, page] = [startNative(), await pageWith('beside-native')];
  printHead('Native µs, and its speed beside wasm', ...SIZES.map((size) => size.join('×')), 'Geometric mean');
  try {
    for (const name of Object.keys(FLAT_SCENES)) {
      const times = [];
      for (const size of SIZES) times.push(await timeNative(program, page, name, size));
      const ratios = times.map(({ native, wasm }) => wasm / native);
      const cells = times.map(({ native }, place) => `${figure(native)} (${ratios[place].toFixed(2)}×)`);
      printRow(name, ...cells, `${geometricMean(ratios).toFixed(2)}×`);
    }
  } finally {
    program.stop();
  }
  await page.close();
}

/** `OTHER_SITE` names the folder of another build of the page, which then takes turns with this one. */
async function page() {
  const other = process.env.OTHER_SITE && (await serveFolder(process.env.OTHER_SITE, { headers: ISOLATED }));
  const sites = [[`${server.address}www/dist/`, ''], ...(other ? [[other.address, ', other build']] : [])];
  const runs = Object.entries(SCREENS).flatMap(([name, screen]) =>
    [1, 4].map((slowdown) => ({ name, screen, slowdown })),
  );
  printHead(
    'Frames a second (script ms: median, 95th percentile)',
    ...runs.map(({ name, slowdown }) => `${name}${slowdown > 1 ? `, ${slowdown}× slower` : ''}`),
  );
  for (const tab of ['mode7', 'cycle', 'raycast', 'arena', 'flight'].filter((each) =>
    each.match(process.env.ONLY ?? ''),
  )) {
    for (const [address, remark] of sites) {
      const cells = [];
      for (const { screen, slowdown } of runs) {
        const { rate, median, slowest } = await timeTab(browser, `${address}#${tab}`, screen, slowdown);
        cells.push(`${Math.round(rate)} (${figure(median)}, ${figure(slowest)})`);
      }
      printRow(`\`#${tab}\`${remark}`, ...cells);
    }
  }
  if (other) other.close();
}

async function present() {
  printHead('ms of processor time a frame', "The page's thread", 'The whole browser');
  for (const backing of ['device', 'frame']) {
    const page = await pageWith('present', SCREENS.desktop);
    const { main, all } = await timePresent(browser, page, backing);
    printRow(`\`backing: '${backing}'\``, figure(main), figure(all));
    await page.close();
  }
}

async function scale() {
  const page = await pageWith('scale');
  printHead('At 640×360', 'Usual count', 'µs', 'µs with ten times as many', 'Times the time');
  for (const name of await page.evaluate(() => Object.keys(bench.LOADS))) {
    const { count, usual, tenfold } = await page.evaluate((which) => bench.timeLoad(which), name);
    printRow(name, count.toLocaleString('en'), figure(usual), figure(tenfold), figure(tenfold / usual));
  }
  await page.close();
}

async function memory() {
  const page = await pageWith('endurance');
  const devtools = await page.context().newCDPSession(page);
  const play = await page.evaluateHandle(() => bench.startGame());
  printHead('After frames', 'Wasm memory, KB', 'JavaScript heap, KB');
  let played = 0;
  for (const frames of [10_000, 50_000, 100_000]) {
    let bytes;
    for (; played < frames; played += 500) bytes = await play.evaluate((playFrames) => playFrames(500));
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize } = await devtools.send('Runtime.getHeapUsage');
    printRow(figure(frames), figure(bytes / 1000), figure(usedSize / 1000));
  }
  await page.close();
}

const PARTS = {
  scenes,
  features,
  scale,
  native,
  present,
  page,
  memory,
  formats: () => run(process.execPath, ['benches/formats.mjs']),
};
const asked = process.argv.slice(2).filter((word) => word !== '--chart');
const unknown = asked.find((part) => !Object.hasOwn(PARTS, part));
if (unknown) fail(`There is no part "${unknown}". The parts are: ${Object.keys(PARTS).join(', ')}.`);

const [browser, server] = await Promise.all([launchChromium(), serveFolder(root, { headers: ISOLATED })]);
try {
  console.log(`Chromium ${browser.version()} on ${cpus().length} × ${cpus()[0]?.model}`);
  for (const part of asked.length > 0 ? asked : Object.keys(PARTS)) await PARTS[part]();
} finally {
  await browser.close();
  server.close();
}
