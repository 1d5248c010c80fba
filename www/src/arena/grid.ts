// The arena's tiles: their numbering, the garden's layout, and breadth-first search over them.

export const COLUMNS = 17;
export const ROWS = 14;

/** A tile's number: row × COLUMNS + column. */
export type Tile = number;
export type Ground = 'grass' | 'wall' | 'box';
export type Direction = 'up' | 'down' | 'left' | 'right';

/** What to add to a tile's number to reach each neighbour. The border is all wall, so no step leaves the grid. */
export const STEPS: Record<Direction, number> = { up: -COLUMNS, down: COLUMNS, left: -1, right: 1 };
export const DIRECTIONS = Object.keys(STEPS) as Direction[];

export const tileAt = (column: number, row: number): Tile => row * COLUMNS + column;
export const columnOf = (tile: Tile): number => tile % COLUMNS;
export const rowOf = (tile: Tile): number => Math.floor(tile / COLUMNS);
export const stepsBetween = (a: Tile, b: Tile): number =>
  Math.abs(columnOf(a) - columnOf(b)) + Math.abs(rowOf(a) - rowOf(b));

/** The four corners of the lawn. The top row of the grid holds the score, and the next one the hedge. */
export const STARTS: readonly Tile[] = [tileAt(1, 2), tileAt(15, 2), tileAt(1, 12), tileAt(15, 12)];

export function isBorder(tile: Tile): boolean {
  return columnOf(tile) === 0 || columnOf(tile) === COLUMNS - 1 || rowOf(tile) <= 1 || rowOf(tile) === ROWS - 1;
}

/** A hedge, a lattice of walls, and boxes at random. Each corner is boxed in, with room to hide from a bubble. */
export function layOutGarden(random: () => number, boxShare: number): Ground[] {
  return Array.from({ length: COLUMNS * ROWS }, (_, tile) => {
    if (isBorder(tile) || (columnOf(tile) % 2 === 0 && rowOf(tile) % 2 === 1)) return 'wall';
    const fromCorner = Math.min(...STARTS.map((start) => stepsBetween(start, tile)));
    return fromCorner === 3 || (fromCorner > 3 && random() < boxShare) ? 'box' : 'grass';
  });
}

// Every search shares these, since the cats search many times a second.
const [queue, stepsTo, cameFrom] = [0, 1, 2].map(() => new Int16Array(COLUMNS * ROWS));

function pathTo(goal: Tile): Tile[] {
  const path: Tile[] = [];
  for (let tile = goal; stepsTo[tile] > 0; tile = cameFrom[tile]) path.push(tile);
  return path.reverse();
}

/**
 * The tiles of a shortest way from `start` to a goal, without `start` itself, or null if there is none.
 * `canEnter` is also told how many steps it takes to get there.
 */
export function findPath(
  start: Tile,
  isGoal: (tile: Tile) => boolean,
  canEnter: (tile: Tile, steps: number) => boolean,
): Tile[] | null {
  stepsTo.fill(-1);
  stepsTo[start] = 0;
  queue[0] = start;
  for (let head = 0, length = 1; head < length; head++) {
    const tile = queue[head];
    if (isGoal(tile)) return pathTo(tile);
    for (let side = 0; side < DIRECTIONS.length; side++) {
      const next = tile + STEPS[DIRECTIONS[side]];
      if (stepsTo[next] >= 0 || !canEnter(next, stepsTo[tile] + 1)) continue;
      stepsTo[next] = stepsTo[tile] + 1;
      cameFrom[next] = tile;
      queue[length++] = next;
    }
  }
  return null;
}
