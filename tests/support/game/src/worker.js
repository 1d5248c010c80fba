import { Display, loop } from 'retroraster';
import { drawScene } from './scene.js';

self.onmessage = async ({ data: canvas }) => {
  const display = new Display(Object.assign(canvas, { width: 64, height: 48 }));
  const scene = await drawScene();
  const stop = loop(() => {
    stop();
    display.present(scene);
    self.postMessage(display.context.getImageData(0, 0, 64, 48).data.join());
  });
};
