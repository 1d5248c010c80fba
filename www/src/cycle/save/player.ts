// The program inside a saved web page.
import { type CycleRange, Display, init, loop, PaletteCycle } from 'retroraster';

/** What the page's one data script holds. Bytes are in base64. */
export interface Saved {
  width: number;
  height: number;
  indices: string;
  palette: string;
  ranges: CycleRange[];
  blend: boolean;
}

const bytesOf = (base64: string) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

const { blend, indices, palette, ...rest }: Saved = JSON.parse(document.scripts[0].text);
const canvas = document.getElementsByTagName('canvas')[0];
await init();
const cycle = new PaletteCycle({ ...rest, indices: bytesOf(indices), palette: bytesOf(palette) });
const display = new Display(canvas);
cycle.blend = blend;
// Someone who has asked for less motion starts it with a click.
cycle.playing = !matchMedia('(prefers-reduced-motion: reduce)').matches;
canvas.addEventListener('click', () => Object.assign(cycle, { playing: !cycle.playing }));
loop((seconds) => {
  cycle.advance(seconds);
  cycle.render();
  if (cycle.changed) display.present(cycle);
});
