/** A small program that draws as the arena does, onto a frame of this size. */
export const sampleCode = ({ width, height }: { width: number; height: number }): string =>
  `import { init, Stage, Display, loadBitmap, loop } from 'retroraster';

await init();
const sheet = await loadBitmap('sprites.png');
const stage = new Stage({
  width: ${width}, height: ${height},
  virtual: { width: 272, height: 224 }, // all that the game knows
  background: '#6fbf58',
});
const display = new Display(document.querySelector('canvas'));
const duckling = { x: 0, y: 0, width: 16, height: 18 };
let x = 0;

loop((seconds) => {
  x = (x + 72 * seconds) % 272;
  stage.text('SCORE 0', 4, 4, '#fff', { outline: '#000', order: 9 });
  stage.draw(sheet, x, 96, { crop: duckling, order: 1 });
  stage.fillRect(x + 2, 111, 12, 4, '#00000040'); // a shadow, below
  stage.render();
  display.present(stage);
});`;
