import type { PaletteCycle } from 'retroraster';
import { SUNSET } from './work/daylight';

/** A program that plays the saved PNG as `cycle` does. */
export function cycleCode(cycle: PaletteCycle, file: string, hour: number): string {
  const lines = [
    `import { Display, init, loop, PaletteCycle${hour === SUNSET ? '' : ', paletteAt'} } from 'retroraster';`,
    "import { decodeIndexed } from 'retroraster/formats';\n",
    'await init();',
    '// "Save PNG" writes this file, with its ranges and its hours.',
    `const file = await fetch('${encodeURIComponent(file).replaceAll("'", '%27')}');`,
    'const picture = await decodeIndexed(await file.arrayBuffer());',
    'const cycle = new PaletteCycle(picture);',
    `cycle.speed = ${cycle.speed};`,
    `cycle.playing = ${cycle.playing};`,
    `cycle.blend = ${cycle.blend};`,
    hour !== SUNSET && `cycle.palette = paletteAt(picture, ${hour});`,
    "const display = new Display(document.querySelector('canvas'));\n",
    'loop((seconds) => {',
    '  cycle.advance(seconds);',
    '  cycle.render();',
    '  display.present(cycle);',
    '});',
  ];
  return lines.filter(Boolean).join('\n');
}
