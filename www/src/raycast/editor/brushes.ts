// What each brush does to a cell.
import { clamp, type Point } from '../../math';
import type { Phrase } from '../../shell/language';
import { type Draft, keyOf, LONGEST_SIDE, type Mark } from './draft';
import { Layout } from './layout';
import { pathOf, type TextureName } from './textures';

/** A cell under a brush, which changes it in place. */
interface Cell {
  character: string;
  mark: Mark;
  layout: Layout;
}

export interface Brush {
  name: Phrase;
  /** A picture of the editor's, or a character. */
  icon: TextureName | { sign: string; color: string };
  /** Whether it works only where a stroke begins. */
  isForTaps?: boolean;
  paint(cell: Cell): void;
}

export const STARTS = 'NESW';
/** The digits that the editor's own sprites have. */
export const THINGS: Record<string, TextureName | undefined> = { 2: 'barrel', 3: 'crates', 4: 'armour', 5: 'brazier' };
const LIGHTS = ['#ffb050', '#60a0ff', '#70ff90', '#ff5070'];
const [HEIGHT_STEP, LOWEST, HIGHEST] = [0.25, -1, 2];

export const isWall = (character: string): boolean => character === '1';

function open(cell: Cell): void {
  if (cell.character === ' ' || isWall(cell.character)) cell.character = '0';
  cell.mark.look = undefined;
}

const wall = (name: Phrase, look?: Mark['look']): Brush => ({
  name,
  icon: look ?? 'stone',
  paint: (cell) => Object.assign(cell, { character: '1', mark: { look } }),
});

const lift = (name: Phrase, sign: string, by: number): Brush => ({
  name,
  icon: { sign, color: '#62e0d0' },
  paint(cell) {
    open(cell);
    cell.mark.height = clamp((cell.mark.height ?? 0) + by, LOWEST, HIGHEST) || undefined;
  },
});

/** The item after `now`, or the first, or after the last none. */
const after = <Item>(items: readonly Item[], now: Item | undefined): Item | undefined =>
  items[items.indexOf(now as Item) + 1];

export const BRUSHES: Brush[] = [
  wall({ en: 'Wall', ko: '벽' }),
  wall({ en: 'Brick', ko: '벽돌' }, 'brick'),
  wall({ en: 'Ivy', ko: '담쟁이' }, 'ivy'),
  {
    name: { en: 'Floor', ko: '바닥' },
    icon: 'floor',
    paint(cell) {
      // Rooms are painted in broad strokes, which must not wipe the start away.
      Object.assign(cell, { character: STARTS.includes(cell.character) ? cell.character : '0', mark: {} });
    },
  },
  {
    name: { en: 'Door', ko: '문' },
    icon: 'door',
    paint(cell) {
      open(cell);
      cell.character = 'D';
      cell.layout.declare(['D', 'DO'], pathOf('door'));
    },
  },
  {
    name: { en: 'Erase', ko: '지우기' },
    icon: { sign: '×', color: '#b9abd1' },
    paint: (cell) => Object.assign(cell, { character: ' ', mark: {} }),
  },
  lift({ en: 'Raise', ko: '높이기' }, '▲', HEIGHT_STEP),
  lift({ en: 'Lower', ko: '낮추기' }, '▼', -HEIGHT_STEP),
  {
    name: { en: 'Light', ko: '조명' },
    icon: { sign: '●', color: LIGHTS[0] },
    isForTaps: true,
    paint(cell) {
      open(cell);
      cell.mark.light = after(LIGHTS, cell.mark.light);
    },
  },
  {
    name: { en: 'Sprite', ko: '소품' },
    icon: 'barrel',
    isForTaps: true,
    paint(cell) {
      open(cell);
      cell.character = after(Object.keys(THINGS), cell.character) ?? '0';
      const thing = THINGS[cell.character];
      if (thing) cell.layout.declare(cell.character === '2' ? ['2', 'S'] : [cell.character], pathOf(thing));
    },
  },
  {
    name: { en: 'Start', ko: '시작' },
    icon: { sign: 'N', color: '#ffc861' },
    isForTaps: true,
    paint(cell) {
      open(cell);
      for (const row of cell.layout.rows)
        for (const [x, each] of row.entries()) if (STARTS.includes(each)) row[x] = '0';
      cell.character = after([...STARTS], cell.character) ?? STARTS[0];
    },
  },
];

/** The draft with some cells painted, or the same one if that changes nothing. */
export function painted(draft: Draft, brush: Brush, cells: readonly Point[]): Draft {
  const [layout, marks] = [new Layout(draft.text), { ...draft.marks }];
  for (const { x, y } of cells.filter(({ x, y }) => Math.min(x, y) >= 0 && Math.max(x, y) < LONGEST_SIDE)) {
    const cell = { character: layout.at(x, y), mark: { ...marks[keyOf(x, y)] }, layout };
    brush.paint(cell);
    layout.set(x, y, cell.character);
    if (Object.values(cell.mark).some(Boolean)) marks[keyOf(x, y)] = cell.mark;
    else delete marks[keyOf(x, y)];
  }
  // A .cub cannot begin with an empty row, so the grid moves up, and its marks with it.
  const blanks = Math.max(
    0,
    layout.rows.findIndex((row) => row.join('').trim()),
  );
  const moved = Object.entries(marks).map(([key, mark]) => [
    key.replace(/\d+$/, (y) => String(Number(y) - blanks)),
    mark,
  ]);
  layout.rows.splice(0, blanks);
  const next = { ...draft, text: String(layout), marks: Object.fromEntries(moved) };
  return next.text === draft.text && JSON.stringify(next.marks) === JSON.stringify(draft.marks) ? draft : next;
}
