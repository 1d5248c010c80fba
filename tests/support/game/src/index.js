// Draws the scene in the page and in a worker, and leaves both canvases' bytes in `globalThis.drawn`.
import { Display, init } from 'retroraster';
import { drawScene } from './scene.js';

await init();
const display = new Display(document.querySelector('canvas'));
display.present(await drawScene());

const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
const offscreen = document.createElement('canvas').transferControlToOffscreen();
worker.onerror = (event) => reportError(new Error(`In the worker: ${event.message}`));
worker.onmessage = ({ data }) => {
  globalThis.drawn = { page: display.context.getImageData(0, 0, 64, 48).data.join(), worker: data };
};
worker.postMessage(offscreen, [offscreen]);
