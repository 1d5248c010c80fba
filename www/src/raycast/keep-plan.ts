// Where everything is in the built-in level. `keep.ts` says what the characters stand for.
import type { Hit } from 'retroraster';
import type { Point } from '../math';

export const ROWS = [
  '         RRwwwRR',
  '      TTRRRwwwRRRTT',
  '     RTTRRrwwwrRRTTR',
  '    iTTTrrrwwwrrrTTi1111',
  '    iGGF~~~~~~~~~EEi,,,1',
  '    iGGFg~~~~~~~gEEL,,,1',
  '    iGGFg~ggpgg~gEEi,,,1',
  '    iGGGg~ggpgg~gUEi1111',
  '    iGGFg~~~=~~~ggEi',
  '    iGGTpppppppppgTi',
  '    iiAiiiiPPPiiiiii',
  '     HkkkkehChhH1111111',
  '     HHHHHdhChhH1000001',
  ' 1111111 HchChhH1011101',
  ' 1<ooo>1 HbhChhH1011101',
  ' 1ooooo11HahChhD0000001',
  ' 1ooWooo-BhhChhH1111101',
  ' 1ooooo11HssSssH    101',
  ' 1[ooo]1 HttMttH 111101',
  ' 1111111 HttMttH 1000X1',
  '         HHHHHHH 100001',
  '                 111111',
];

/** The hall's cells that a beam crosses. */
export const BEAMS = { rows: [12, 14, 16], from: 10, to: 14 };
/** The height of the gallery, the ledge and the treasury. */
export const UPSTAIRS = 1.25;

const places = (...pairs: [number, number][]): Point[] => pairs.map(([x, y]) => ({ x, y }));

export const START = { x: 12.5, y: 18.6, angle: -Math.PI / 2, horizon: 0.52 };
export const [KEY, CHEST, GEM] = places([6, 4.6], [22, 5.5], [18.5, 20]);
export const [LIFT, SECRET_WALL] = places([17, 7], [21, 19]);
export const PORTCULLIS = places([11, 10], [12, 10], [13, 10]);

/** The guard's round: over the bridge, along the bank, and into the hall. */
export const ROUND = places([12.5, 9.5], [12.5, 12.5], [12.5, 9.5], [9.5, 9.5], [15.5, 9.5], [12.5, 9.5], [12.5, 6.5]);

export const BRAZIERS = places([11.3, 14.2], [13.7, 14.2], [18.5, 8.5], [5.4, 7.5], [22.5, 4.4], [4.5, 14.5]);
export const TREES = places([10.5, 6.9], [14.5, 6.9]);
export const BARRELS = places([14.6, 11.4], [17.4, 12.4], [21.6, 15.7], [2.4, 16.2], [2.5, 16.8], [8.5, 5.4]);
export const CRATES = places([14.55, 16.5], [21.55, 12.4], [17.5, 15.7], [4.5, 18.6], [20.5, 6.6]);
export const ARMOUR = places([14.65, 12.9], [10.4, 19.5], [14.6, 19.5], [19.5, 12.25], [22.6, 6.6]);
export const BONES = places([19.4, 15.75], [21.3, 18.3], [19.5, 20.6], [5.7, 17.6], [4.5, 16.5]);
/** Lamps hang where the corridors turn, and before the doors. */
export const LAMPS = places(
  [17.5, 15.5],
  [17.5, 12.5],
  [21.5, 12.5],
  [21.5, 15.5],
  [21.5, 18.2],
  [19.5, 19.6],
  [8, 16.5],
  [3.5, 17.5],
  [6.5, 11.5],
  [9.5, 11.5],
  [12.5, 11.6],
  [12.5, 18.5],
  [20.6, 5.5],
);

type Wall = Pick<Hit, 'cell' | 'face'>;
const facing = (face: Hit['face'], ...cells: [number, number][]): Wall[] =>
  places(...cells).map((cell) => ({ cell, face }));

export const BANNERS = [
  ...facing('north', [10, 10], [14, 10]),
  ...facing('east', [15, 13], [15, 17]),
  ...facing('west', [9, 17]),
  ...facing('south', [11, 20], [13, 20]),
];
export const WINDOWS = [
  ...facing('east', [15, 11], [15, 15]),
  ...facing('west', [9, 13], [9, 15]),
  ...facing('south', [12, 20], [9, 10], [15, 10]),
];
