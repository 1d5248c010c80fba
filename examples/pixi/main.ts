// One small cycling picture is the whole pond: PixiJS tiles it, and draws its own fish and leaves over it.
import { Application, BufferImageSource, Texture, TilingSprite } from 'pixi.js';
import { init, PaletteCycle } from 'retroraster';
import { drawFish, drawLily, drawWater } from './art';

async function start(): Promise<void> {
  const app = new Application();
  await Promise.all([
    init(),
    app.init({ resizeTo: window, resolution: devicePixelRatio, autoDensity: true, antialias: true }),
  ]);
  document.body.append(app.canvas);

  const water = new PaletteCycle(drawWater());
  const { width, height, data } = water;
  const source = new BufferImageSource({ resource: data, width, height, format: 'rgba8unorm', scaleMode: 'nearest' });
  const pond = app.stage.addChild(new TilingSprite({ texture: new Texture({ source }), tileScale: { x: 4, y: 4 } }));
  const fish = [0xff7a3d, 0xffd166, 0xe8434f, 0xff7a3d].map((color) => app.stage.addChild(drawFish(color)));
  const lilies = [true, false, true, false, false].map((hasFlower) => app.stage.addChild(drawLily(hasFlower)));

  app.ticker.add(({ deltaMS }) => {
    water.advance(deltaMS / 1000);
    water.render();
    if (water.changed) {
      // Ask for `data` at every upload: an older one is emptied when wasm memory grows.
      source.resource = water.data;
      source.update();
    }

    const { width, height } = app.screen;
    pond.setSize(width, height);
    const around = (angle: number, reach: number) => ({
      x: width * (0.5 + reach * Math.cos(angle)),
      y: height * (0.5 + reach * Math.sin(angle)),
    });
    for (const [n, each] of fish.entries()) {
      const angle = water.time * (0.5 - n * 0.07) + n * 2;
      each.position = around(angle, 0.14 + n * 0.06);
      each.rotation =
        Math.atan2(height * Math.cos(angle), -width * Math.sin(angle)) + 0.1 * Math.sin(water.time * 6 + n);
    }
    for (const [n, each] of lilies.entries()) {
      each.position = around(n * 1.3 + 0.5, 0.38);
      each.rotation = n * 2 + 0.15 * Math.sin(water.time + n);
    }
  });
}

// Not a top-level await: in a bundle, that can leave PixiJS waiting for its own dynamic imports.
start();
