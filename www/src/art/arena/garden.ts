// The lawn and what stands on it. A thing may be taller than its tile, and then hides the foot of the one behind.
import type { Bitmap } from 'retroraster';
import { COLUMNS, ROWS } from '../../arena/grid';
import type { Gift } from '../../arena/lawn';
import { seededRandom } from '../noise';
import { INK, outlined, paint } from './pixels';

export const TILE = 16;

/** Mown in squares, with tufts and daisies. */
export function grass(): Bitmap {
  const random = seededRandom(7);
  const details = Array.from({ length: COLUMNS * ROWS }, () => ({
    x: 3 + Math.floor(random() * 10),
    y: 4 + Math.floor(random() * 9),
    kind: random(),
  }));
  return paint(COLUMNS * TILE, ROWS * TILE, (x, y) => {
    const [column, row] = [Math.floor(x / TILE), Math.floor(y / TILE)];
    const detail = details[row * COLUMNS + column];
    const [dx, dy] = [(x % TILE) - detail.x, (y % TILE) - detail.y];
    if (detail.kind < 0.14 && Math.abs(dx) + Math.abs(dy) <= 1) return dx || dy ? '#f4ffe8' : '#ffd83d';
    const isTuft = (dy === 0 && Math.abs(dx) === 1) || (dy === -1 && Math.abs(dx) === 2) || (dx === 0 && dy === -2);
    if (detail.kind > 0.55 && isTuft) return '#4f9f4d';
    return (column + row) % 2 ? '#6fbf58' : '#64b453';
  });
}

const HEDGE = `
  ....LLLLll....
  ..LLLLllllll..
  .LLLllLLlllll.
  .LLlllllllmlm.
  LLllfllllllmmm
  LllfFfllLLlmmm
  llllflllllmmmm
  lLLllllmmlmfmm
  llllmllllmfFfm
  mlllmmlmmmmfmd
  mmlllmmmmmmmdd
  mmmmmmmdmmdmdd
  dmmdmmmmmddddd
  ddmmddmddddddd
  .dddddddddddd.`;

export function hedges(): Bitmap[] {
  const leaves = { L: '#63c06a', l: '#3c9e5a', m: '#2a7f52', d: '#1f6049' };
  const blooms = [
    { f: leaves.l, F: leaves.L },
    { f: '#ffb8d6', F: '#fff3a0' },
  ];
  return blooms.map((bloom) => outlined(HEDGE, { ...leaves, ...bloom }, '#173f3a'));
}

const STONE = `
  ..gGGgHHHHHH..
  .gGGgggHHHHHh.
  gGgggHHHHHhhhh
  ggHgHHHhhhhhhh
  HHHHhhhhhhhhhh
  HHhhhhhhhhshhh
  Hhhhhhhhhshhhh
  hhhhhhhhhhhhhh
  shhhhhhhhhhhhs
  ssssssssssssss
  sSSSSdSSSSSdSs
  ssssSdsssssdss
  dddddddddddddd
  sSdSSSSSdSSSSs
  ssdsssssdssggs
  .dddddddddggg.`;

export const stone = (): Bitmap =>
  outlined(STONE, { H: '#b9c4dc', h: '#98a5c6', S: '#7d89b0', s: '#69749e', d: '#4c547d', G: '#7fd06a', g: '#4fa85a' });

const CRATE = `
  LLLLLLLLLLLLLL
  LlllmlllmllllL
  LlllmlllmllllL
  LLLLLLLLLLLLLL
  dddddddddddddd
  lnllllllllllnl
  lldddddddddlll
  lldmmmmmmlllll
  lldmmmmlllldll
  lldmmlllldmmll
  lldlllldmmmmll
  llllldmmmmmmll
  lnllllllllllnl
  mmmmmmmmmmmmmm`;

const BASKET = `
  ...rRr..g.....
  ..rRWrrrRr.rr.
  .grrrrrRWrrRWr
  rRWrxxrrrrxrrr
  LLLLLLLLLLLLLL
  llllllllllllll
  dddddddddddddd
  lnllllllllllnl
  llllllllllllll
  mmmmmmmmmmmmmm
  dddddddddddddd
  lnllllllllllnl
  llllllllllllll
  mmmmmmmmmmmmmm`;

export function boxes(): Bitmap[] {
  const wood = { L: '#f7cf8a', l: '#e0a05a', m: '#bf7a42', d: '#8f5236', n: '#6e3c30' };
  const apples = { r: '#e8384f', R: '#ff7d86', W: '#ffd9d9', x: '#a82546', g: '#3c9e5a' };
  return [CRATE, BASKET].map((drawing) => outlined(drawing, { ...wood, ...apples }, '#4d2a2e'));
}

const GIFTS: Record<Gift | 'needle', string> = {
  bubble: `
    ...bbbb...
    .bbBBbbbb.
    .bwwBbbbb.
    bBwBbbbbbb
    bBBbbbbybb
    bbbbbbyyyd
    bbbbbbbybd
    .bbbbbbbd.
    .dbbbbddd.
    ...dddd...`,
  reach: `
    ...nnnn...
    ...wwww...
    ....ww....
    ...wBBw...
    ..wBBBBw..
    .wrrrrrrw.
    .rRwrrrrr.
    .rRrrrrrr.
    .rrrrrrrr.
    ..rrrrrr..`,
  speed: `
    .....yyyy.
    ....ywyy..
    ...ywyy...
    ..ywyy....
    .yyyyyyyy.
    ..oooyyy..
    ....yyy...
    ...yyo....
    ..yyo.....
    ..yo......`,
  needle: `
    .......rr.
    ......rRrr
    ......rrrr
    .....wBrr.
    ....wB....
    ...wB.....
    ..wB......
    .wB.......
    .w........
    ..........`,
};

export function icon(name: keyof typeof GIFTS): Bitmap {
  const blues = { b: '#3fa9f5', B: '#b5e6ff', d: '#2a6fd6', w: '#ffffff' };
  return outlined(GIFTS[name], { ...blues, r: '#e8384f', R: '#ff7d86', y: '#ffd83d', o: '#eda52b', n: '#bf7a42' });
}

/** What a gift lies on, so that it is not mistaken for a bubble about to burst. */
export const card = (): Bitmap =>
  paint(14, 14, (x, y) => {
    const [across, down] = [Math.abs(x - 6.5), Math.abs(y - 6.5)];
    if (across + down > 11) return undefined;
    return Math.max(across, down) > 6 || across + down > 10 ? '#eda52b' : '#fff6e0';
  });

export const shadow = (): Bitmap =>
  paint(12, 4, (x, y) => (Math.hypot((x - 5.5) / 6, (y - 1.5) / 2) < 1 ? `${INK}48` : undefined));
