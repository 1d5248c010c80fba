// A frame of 320×200 that changes in every repaint, on a canvas that fills the window.
import { Display, loop } from 'retroraster';
import { track } from '../scenes.mjs';
import { open } from './race.mjs';

export const shown = { frames: 0 };

export function start(backing) {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'position: fixed; inset: 0; width: 100%; height: 100%';
  const [display, { renderer }] = [new Display(canvas, { backing }), open(track(1, 320, 200))];
  loop(() => {
    renderer.camera.angle = shown.frames++ / 100;
    renderer.render();
    display.present(renderer);
  });
}
