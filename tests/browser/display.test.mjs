import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { startLibraryPages } from '../support/library-page.mjs';

const TIMEOUT = { timeout: 120_000 };
const open = await startLibraryPages();
// Emulating a ratio and having one reach the page by different ways.
const openOnPhone = await startLibraryPages(['--force-device-scale-factor=2.625', '--window-size=600,500']);

/** Shows a frame of 10×5 whose red is 20x and whose green is 20y. */
function show(page, options) {
  return page.evaluate((options) => {
    const data = Uint8Array.from(
      { length: 200 },
      (_, at) => [20 * ((at >> 2) % 10), 20 * Math.floor(at / 40), 0, 255][at % 4],
    );
    window.frame = new Texture({ width: 10, height: 5, data });
    window.display = new Display(document.querySelector('canvas'), options);
    display.present(frame);
    return repaint();
  }, options);
}

const sizes = (page) =>
  page.evaluate(() => {
    const { canvas } = display;
    const { width, height } = canvas.getBoundingClientRect();
    return { css: [width, height].map(Math.round), store: [canvas.width, canvas.height] };
  });

const storeBecomes = (page, size) =>
  page.waitForFunction((size) => `${[display.canvas.width, display.canvas.height]}` === `${size}`, size);

/** The lengths of the runs of one colour along a row of RGBA bytes. */
function runsOf(bytes) {
  const pixels = new Uint32Array(Uint8Array.from(bytes).buffer);
  const runs = [];
  for (const [at, pixel] of pixels.entries()) runs.push(pixel === pixels[at - 1] ? runs.pop() + 1 : 1);
  return runs;
}

const middleRow = (page) =>
  page.evaluate(() => [...display.context.getImageData(0, display.canvas.height >> 1, display.canvas.width, 1).data]);

for (const [name, ratio, opener] of [
  ...[1, 2.625, 3].map((ratio) => [
    `an emulated ratio of ${ratio}`,
    ratio,
    (t, body) => open(t, body, { deviceScaleFactor: ratio }),
  ]),
  ['a real ratio of 2.625', 2.625, (t, body) => openOnPhone(t, body, { viewport: null })],
]) {
  test(`at ${name}, both scalings are crisp on whole device pixels`, TIMEOUT, async (t) => {
    const page = await opener(t, '<canvas style="display: block; width: 104px; height: 80px"></canvas>');
    const [width, height] = [104 * ratio, 80 * ratio];
    await show(page);
    assert.deepEqual(await sizes(page), { css: [104, 80], store: [width, height] });
    const fitted = runsOf(await middleRow(page));
    assert.deepEqual(
      [fitted.length, Math.min(...fitted), Math.max(...fitted)],
      [10, Math.floor(width / 10), Math.ceil(width / 10)],
    );

    const viewport = await page.evaluate(() => {
      display.scaling = 'integer';
      display.present(frame);
      return display.viewport;
    });
    const scale = Math.floor(width / 10);
    const [x, y] = [(width - 10 * scale) >> 1, (height - 5 * scale) >> 1];
    assert.deepEqual(viewport, { x, y, width: 10 * scale, height: 5 * scale });
    const expected = [x, ...Array(10).fill(scale), width - x - 10 * scale];
    assert.deepEqual(runsOf(await middleRow(page)), expected);
    const screen = PNG.sync.read(await page.screenshot());
    const start = (height >> 1) * screen.width * 4;
    assert.deepEqual(runsOf(screen.data.subarray(start, start + width * 4)), expected);
  });

  test(`at ${name}, a pointer maps to the frame's pixel, past border, padding and scroll`, TIMEOUT, async (t) => {
    const style =
      'position: absolute; left: 32px; top: 1016px; width: 200px; height: 160px; border: 8px solid; padding: 16px';
    const page = await opener(t, `<canvas style="${style}"></canvas><div style="height: 3000px"></div>`);
    await show(page);
    await page.evaluate(() => {
      scrollTo(0, 1000);
      window.seen = [];
      display.canvas.onpointerdown = (event) => seen.push(display.toFrame(event));
    });
    // The content box starts at (56, 40), and the frame 30 lower. A frame pixel is 20 CSS pixels.
    for (const [x, y] of [
      [58, 72],
      [138, 128],
      [254, 168],
      [54, 100],
      [100, 68],
      [100, 172],
    ])
      await page.mouse.click(x, y);
    const expected = [{ x: 0, y: 0 }, { x: 4, y: 2 }, { x: 9, y: 4 }, null, null, null];
    assert.deepEqual(await page.evaluate(() => seen), expected);
  });
}

for (const [name, ratio, opener] of [
  ['an emulated', 2, (t, body) => open(t, body, { deviceScaleFactor: 2 })],
  ['a real', 2.625, (t, body) => openOnPhone(t, body, { viewport: null })],
]) {
  test(`under CSS zoom at ${name} ratio, the store and the pointer follow the zoom`, TIMEOUT, async (t) => {
    const style = 'display: block; zoom: 4; width: 80px; height: 40px; border: 4px solid; padding: 12px';
    const page = await opener(t, `<div style="zoom: 0.5"><canvas style="${style}"></canvas></div>`);
    await show(page);
    assert.deepEqual(await sizes(page), { css: [224, 144], store: [160 * ratio, 80 * ratio] });
    // The content box starts at (32, 32), and a frame pixel is 16 across.
    const seen = await page.evaluate(() =>
      [
        [30, 40],
        [34, 34],
        [190, 110],
        [194, 110],
      ].map(([clientX, clientY]) => display.toFrame({ clientX, clientY })),
    );
    assert.deepEqual(seen, [null, { x: 0, y: 0 }, { x: 9, y: 4 }, null]);
    await page.evaluate(() => Object.assign(display.canvas.parentElement.style, { zoom: 0.25 }));
    await storeBecomes(page, [80 * ratio, 40 * ratio]);
  });
}

test('a new ratio or a new layout resizes the store, and the last frame is shown again', TIMEOUT, async (t) => {
  const page = await open(t, '<canvas style="display: block; width: 25vw; height: 40px"></canvas>', { viewport: null });
  const session = await page.context().newCDPSession(page);
  const emulate = (width, deviceScaleFactor) =>
    session.send('Emulation.setDeviceMetricsOverride', { width, height: 300, deviceScaleFactor, mobile: false });
  await emulate(320, 1);
  await show(page);
  for (const [width, ratio, isPresenting] of [
    [320, 2.625, true],
    [320, 3, true],
    [160, 3, false],
    [320, 1, false],
  ]) {
    await emulate(width, ratio);
    await page.waitForFunction((ratio) => devicePixelRatio === ratio, ratio);
    // An emulated ratio raises no event unless the size changes with it.
    if (isPresenting) await page.evaluate(() => display.present(frame));
    await storeBecomes(page, [(width / 4) * ratio, 40 * ratio]);
    assert.deepEqual((await sizes(page)).css, [width / 4, 40]);
    assert.equal(runsOf(await middleRow(page)).length, 10);
  }
});

test('however the canvas is laid out, the display leaves its size on the page alone', TIMEOUT, async (t) => {
  const page = await open(t, '', { deviceScaleFactor: 3, viewport: { width: 800, height: 600 } });
  const inBox = (box, canvas) =>
    `<div style="width: 50vw; ${box}"><canvas width="160" height="100" style="${canvas}"></canvas></div>`;
  for (const html of [
    '<canvas></canvas>',
    inBox('', ''),
    inBox('', 'width: 100%'),
    inBox('', 'height: 20vw'),
    inBox('', 'max-width: 30%'),
    inBox('', 'max-width: 100%; border: 5px solid; box-sizing: border-box'),
    inBox('', 'width: 100%; padding: 10px; box-sizing: border-box'),
    inBox('', 'width: 100%; aspect-ratio: 2'),
    inBox('', 'width: 100%; height: 100%'),
    inBox('height: 200px', 'width: 100%; height: 100%'),
    inBox('height: 200px; display: flex', 'flex: 1; min-width: 0'),
    inBox('height: 40vw; display: flex; flex-direction: column', 'flex: 1'),
    inBox('height: 200px; display: grid; place-items: center', ''),
    inBox('display: grid; grid-template-columns: 1fr 1fr', 'width: 100%'),
    inBox('transform: scale(0.5)', 'width: 100%'),
  ]) {
    // The second copy has no display, and shows what the layout should be.
    await page.evaluate((html) => Object.assign(document.body, { innerHTML: `<p>${html}<p>${html}` }), html);
    await show(page);
    for (const width of [800, 480, 1000, 800]) {
      await page.setViewportSize({ width, height: 600 });
      const [shown, plain, store, content] = await page.evaluate(async () => {
        await repaint();
        const [canvas, twin] = document.querySelectorAll('canvas');
        const content = await new Promise((done) =>
          new ResizeObserver(([{ contentRect }]) => done(contentRect)).observe(canvas),
        );
        const outer = ({ offsetWidth, offsetHeight }) => [offsetWidth, offsetHeight];
        return [outer(canvas), outer(twin), [canvas.width, canvas.height], [content.width, content.height]];
      });
      assert.deepEqual(shown, plain, `${html} at ${width}`);
      assert.deepEqual(
        store,
        content.map((side) => Math.round(side * 3)),
        html,
      );
    }
  }
});

test('a canvas may be hidden or outside the page at first', TIMEOUT, async (t) => {
  const page = await open(t, '', { deviceScaleFactor: 2 });
  await page.evaluate(async () => {
    const canvas = document.createElement('canvas');
    canvas.style = 'width: 50px; height: 20px; display: none';
    window.display = new Display(canvas);
    display.present({ width: 1, height: 1, data: Uint8Array.of(9, 9, 9, 255) });
    await repaint();
    document.body.append(canvas);
    await repaint();
    canvas.style.display = '';
  });
  await storeBecomes(page, [100, 40]);
  assert.deepEqual(runsOf(await middleRow(page)), [30, 40, 30]);
});

test("a frame goes to one putImageData as the module's own bytes, also after the memory grows", TIMEOUT, async (t) => {
  const page = await open(t, '<canvas style="width: 4px; height: 2px"></canvas>');
  const frames = await page.evaluate(() => {
    const [display, stage] = [new Display(document.querySelector('canvas')), new Stage({ width: 2, height: 1 })];
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const [put, images] = [prototype.putImageData, []];
    prototype.putImageData = function (image, ...place) {
      images.push(image);
      put.call(this, image, ...place);
    };
    const changes = [() => {}, () => {}, () => new Stage({ width: 2048, height: 2048 }), () => stage.resize(4, 2)];
    return changes.map((change, frame) => {
      change();
      stage.pixel(frame % 2, 0, [10 + frame, 0, 0]);
      stage.render();
      display.present(stage);
      const { buffer, byteOffset } = images[frame].data;
      const reds = new Uint32Array(display.context.getImageData(0, 0, 4, 1).data.buffer).map((pixel) => pixel & 255);
      return [
        images.length,
        buffer === stage.pixels.buffer && byteOffset === stage.pixels.byteOffset,
        images[frame] === images[frame - 1],
        `${reds}`,
      ];
    });
  });
  assert.deepEqual(frames, [
    [1, true, false, '10,10,0,0'],
    [2, true, true, '0,0,11,11'],
    [3, true, false, '12,12,0,0'],
    [4, true, false, '0,13,0,0'],
  ]);
});

test('an OffscreenCanvas keeps its size, in a worker too, and a larger frame is fitted', TIMEOUT, async (t) => {
  const page = await open(t, '', { deviceScaleFactor: 3 });
  async function work(address) {
    const { Display, init, loop, Stage } = await import(address);
    await init();
    const [display, stage] = [
      new Display(new OffscreenCanvas(9, 9), { scaling: 'integer' }),
      new Stage({ width: 2, height: 1, background: '#f00' }),
    ];
    const stop = loop(() => {
      stop();
      const results = [2, 18].map((width) => {
        stage.resize(width, width / 2);
        stage.render();
        display.present(stage);
        return [
          display.viewport,
          display.toFrame({ clientX: 4.5, clientY: 2.5 }),
          [...display.context.getImageData(4, 4, 1, 1).data],
        ];
      });
      postMessage(results);
    });
  }
  const results = await page.evaluate((source) => {
    const script = new Blob([`(${source})('${location}dist/index.js')`], { type: 'text/javascript' });
    return new Promise((done) =>
      new Worker(URL.createObjectURL(script)).addEventListener('message', ({ data }) => done(data)),
    );
  }, String(work));
  assert.deepEqual(results, [
    [{ x: 0, y: 2, width: 8, height: 4 }, { x: 1, y: 0 }, [255, 0, 0, 255]],
    [{ x: 0, y: 2, width: 9, height: 5 }, { x: 9, y: 0 }, [255, 0, 0, 255]],
  ]);
});

test('wrong arguments are refused, and free() stops the watching', TIMEOUT, async (t) => {
  const page = await open(t, '<canvas style="width: 40px; height: 20px"></canvas>');
  await show(page);
  const messages = await page.evaluate(async () => {
    const { canvas } = display;
    const taken = new OffscreenCanvas(1, 1);
    taken.getContext('bitmaprenderer');
    const messages = await Promise.all(
      [
        () => new Display(null),
        () => new Display(taken),
        () => new Display(canvas, { scale: 2 }),
        () => Object.assign(display, { scaling: 'fill' }),
        () => display.present(frame.pixels),
        () => display.toFrame({ x: 1, y: 1 }),
        () => display.present(frame),
        () => display.free() ?? display[Symbol.dispose]() ?? display.present(frame),
      ].map(refusal),
    );
    canvas.style.width = '80px';
    await repaint();
    return messages.map(String);
  });
  const expected = [
    /^TypeError: canvas must/,
    /^TypeError: canvas already/,
    /no option "scale"/,
    /^RangeError: scaling/,
    /^TypeError: source/,
    /^TypeError: pointer.clientX/,
    /^undefined$/,
    /after free/,
  ];
  for (const [at, pattern] of expected.entries()) assert.match(messages[at], pattern);
  assert.deepEqual(await sizes(page), { css: [80, 20], store: [40, 20] });
});

/** The screen's own pixels along the middle of the canvas, as runs, without the white page at either end. */
async function runsOnScreen(page) {
  const { width, height, data } = PNG.sync.read(await page.locator('canvas').screenshot());
  const row = new Uint32Array(
    Uint8Array.from(data.subarray((height >> 1) * width * 4, ((height >> 1) + 1) * width * 4)).buffer,
  );
  return runsOf(new Uint8Array(row.filter((pixel) => pixel !== 0xffffffff).buffer));
}

for (const ratio of [1, 2.625, 3]) {
  test(
    `with the frame's own backing store at a ratio of ${ratio}, CSS scales it as crisply, through a resize`,
    TIMEOUT,
    async (t) => {
      const body = '<canvas style="display: block; margin: 3px; width: 107px; height: 80px"></canvas>';
      const page = await (ratio !== 2.625
        ? open(t, body, { deviceScaleFactor: ratio })
        : openOnPhone(t, body, { viewport: null }));
      await show(page, { backing: 'frame', scaling: 'integer' });
      assert.deepEqual((await sizes(page)).store, [10, 5]);
      assert.deepEqual(await runsOnScreen(page), Array(10).fill(Math.floor(10.7 * ratio)));
      const places = await page.evaluate(() =>
        [
          [58, 43],
          [58, 5],
        ].map(([clientX, clientY]) => display.toFrame({ clientX, clientY })),
      );
      assert.deepEqual(places, [{ x: 5, y: 2 }, null]);
      await page.evaluate(() => Object.assign(display.canvas.style, { width: '200px', height: '24px' }) && repaint());
      assert.deepEqual(await runsOnScreen(page), Array(10).fill(Math.floor((24 * ratio) / 5)));
      assert.deepEqual(await page.evaluate(() => [display.canvas.offsetWidth, display.canvas.offsetHeight]), [200, 24]);
    },
  );
}

test("the frame's own backing store leaves the layout alone, however CSS sizes the canvas", TIMEOUT, async (t) => {
  for (const [attributes, css] of [
    ['', [300, 150]],
    ['width="64" height="90"', [64, 90]],
    ['width="40" height="30" style="width: 207px"', [207, 155]],
    ['width="40" height="30" style="height: 90px"', [120, 90]],
    ['style="width: 207px; height: 90px; border: 3px solid; box-sizing: border-box"', [207, 90]],
  ]) {
    const page = await open(t, `<canvas ${attributes}></canvas>`);
    await show(page, { backing: 'frame', scaling: 'integer' });
    assert.deepEqual(await sizes(page), { css, store: [10, 5] }, attributes);
    const runs = await runsOnScreen(page);
    assert.equal(new Set(attributes.includes('border') ? runs.slice(1, -1) : runs).size, 1, attributes);
  }
});
