import { type Program, ProgramWriter } from '../shell/program';
import type { Easel } from './view/easel';

/** A program that plays the picture as the easel does. */
export function cycleProgram({ cycle, hour, picture }: Easel): Program {
  const writer = new ProgramWriter();
  const setUp = [
    '// The PNG holds the ranges that cycle, and a palette for each time of day.',
    `const file = await fetch(${writer.path('painting', () => picture)});`,
    'const picture = await decodeIndexed(await file.arrayBuffer());',
    'const cycle = new PaletteCycle(picture);',
    `cycle.speed = ${cycle.speed};`,
    `cycle.playing = ${cycle.playing};`,
    `cycle.blend = ${cycle.blend};`,
    `let hour = ${hour};`,
  ];
  return writer.finish(setUp, [
    '  // Left and right turn the clock. Up and down change the speed.',
    '  hour = (hour + right * 4 * seconds + 24) % 24;',
    '  cycle.palette = paletteAt(picture, hour);',
    '  cycle.speed += up * 2 * seconds;',
    '  cycle.advance(seconds);',
    '  cycle.render();',
    '  display.present(cycle);',
  ]);
}
