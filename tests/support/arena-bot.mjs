// A plain player of the arena: it keeps dry, digs toward the cats, and drops bubbles near them.
import { importPageSource } from '../../scripts/page-source.mjs';

const { DIRECTIONS, findPath, Game, STEPS, stepsBetween } = await importPageSource('arena/game.ts', 'arena/grid.ts');

/** A direction, 'act', or undefined to do nothing. */
function chooseMove({ lawn, player, enemies }) {
  if (player.state === 'trapped') return 'act';
  if (player.isGliding) return undefined;
  const here = player.tile;
  const along = (path) => DIRECTIONS.find((direction) => here + STEPS[direction] === path?.[0]);
  const reaches = (water, tile, before = Number.POSITIVE_INFINITY) =>
    water.some((splash) => splash.tile === tile && splash.at < before);
  const wayOut = (water) =>
    findPath(
      here,
      (tile) => !reaches(water, tile),
      (tile, steps) => lawn.isOpen(tile) && !reaches(water, tile, lawn.time + steps * 0.25 + 0.3),
    );
  const water = lawn.forecast();
  if (reaches(water, here)) return along(wayOut(water));

  const isSafe = (tile) => lawn.isOpen(tile) && !reaches(water, tile);
  const isNearCat = (tile) => enemies.some((cat) => cat.state === 'free' && stepsBetween(cat.tile, tile) <= 2);
  const isByBox = (tile) =>
    Object.values(STEPS).some((step) => lawn.ground[tile + step] === 'box' && !reaches(water, tile + step));
  const path = findPath(here, isNearCat, isSafe) ?? findPath(here, isByBox, isSafe);
  if (path?.length !== 0) return along(path);
  const bubble = lawn.nextBubble(player);
  return bubble && wayOut(lawn.forecast([...lawn.bubbles, bubble])) ? 'act' : undefined;
}

/** Plays a round for up to two minutes, and gives its outcome and the move of each frame. */
export function playRound(seed, frameSeconds) {
  const game = Game.fromSeed(seed);
  const moves = [];
  while (!game.outcome && game.lawn.time < 120) {
    const move = chooseMove(game);
    moves.push(move);
    game.advance(frameSeconds, { directions: move && move !== 'act' ? [move] : [], act: move === 'act' });
  }
  return { outcome: game.outcome, moves };
}
