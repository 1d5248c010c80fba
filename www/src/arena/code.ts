import { Stage } from 'retroraster';
import { duckling } from '../art/arena/animals';
import { TILE } from '../art/arena/garden';
import { type Program, ProgramWriter, rounded } from '../shell/program';
import type { Game } from './game';
import { COLUMNS, ROWS } from './grid';
import { ArenaView, VIRTUAL } from './view';

function gardenOf(game: Game) {
  const stage = new Stage(VIRTUAL);
  new ArenaView(stage).drawGarden(game);
  stage.render();
  return stage;
}

const rowsOf = ({ lawn }: Game) =>
  Array.from({ length: ROWS }, (_, row) =>
    lawn.ground
      .slice(row * COLUMNS, (row + 1) * COLUMNS)
      .map((ground) => (ground === 'grass' ? '.' : '#'))
      .join(''),
  );

/** A program in which the duckling walks about this garden, on a frame of this size. */
export function arenaProgram({ width, height }: Stage, game: Game): Program {
  const writer = new ProgramWriter();
  const setUp = [
    `const garden = ${writer.picture('garden', () => gardenOf(game))};`,
    `const duckling = ${writer.picture('duckling', () => duckling().front[0])};`,
    '// The game draws in virtual pixels, whatever the size of the frame.',
    `const stage = new Stage({ width: ${width}, height: ${height}, virtual: { width: ${VIRTUAL.width}, height: ${VIRTUAL.height} } });`,
    `const isGrass = (x = 0, y = 0) => scene.rows[Math.round(y / ${TILE})]?.[Math.round(x / ${TILE})] === '.';`,
    `let [x, y] = [${rounded(game.player.x * TILE)}, ${rounded(game.player.y * TILE)}];`,
  ];
  const step = [
    '  if (isGrass(x + right * 7, y)) x += right * 56 * seconds;',
    '  if (isGrass(x, y - up * 7)) y -= up * 56 * seconds;',
    '  stage.draw(garden);',
    '  stage.draw(duckling, x, y - 2, { order: 1 });',
    "  stage.fillRect(x + 2, y + 13, 12, 3, '#00000040'); // a shadow: called later, drawn below",
    '  stage.render();',
    '  display.present(stage);',
  ];
  return writer.finish(setUp, step, () => ({ rows: rowsOf(game) }));
}
