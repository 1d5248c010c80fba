import type { CycleRange, PaletteCycle } from 'retroraster';

function rangeCode(range: CycleRange): string {
  const entries =
    'entries' in range ? `entries: [${range.entries.join(', ')}]` : `low: ${range.low}, high: ${range.high}`;
  const mode = range.mode && range.mode !== 'forward' ? `, mode: '${range.mode}'` : '';
  return `  { ${entries}, rate: ${Number(range.rate.toFixed(2))}${mode} },`;
}

/** A program that plays a picture as `cycle` does. */
export function cycleCode(cycle: PaletteCycle): string {
  const lines = [
    "import { Display, init, loop, PaletteCycle } from 'retroraster';",
    "import { decodeIndexed } from 'retroraster/formats';\n",
    'await init();',
    'const read = async (path) => decodeIndexed(await (await fetch(path)).arrayBuffer());',
    "const cycle = new PaletteCycle(await read('picture.png'));",
    'cycle.ranges = [',
    ...cycle.ranges.map(rangeCode),
    '];',
    `cycle.speed = ${cycle.speed};`,
    `cycle.playing = ${cycle.playing};`,
    `cycle.blend = ${cycle.blend};`,
    cycle.fade &&
      `cycle.fade = { palette: (await read('other.png')).palette, amount: ${Number(cycle.fade.amount.toFixed(2))} };`,
    "const display = new Display(document.querySelector('canvas'));\n",
    'loop((seconds) => {',
    '  cycle.advance(seconds);',
    '  cycle.render();',
    '  display.present(cycle);',
    '});',
  ];
  return lines.filter(Boolean).join('\n');
}
