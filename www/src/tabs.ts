import type { VisitorFile } from './shell/files';
import type { Phrase } from './shell/language';
import type { Tab } from './shell/tab';
import { isLevel } from './shell/tiled-files';
import { loadRaycaster } from './shell/wasm-parts';

/** What the page knows of a tab before it downloads. */
export interface TabEntry {
  /** Its name in the address. */
  id: string;
  title: Phrase;
  subtitle: Phrase;
  /** 14 by 12 characters of `ICON_COLORS`. */
  icon: string[];
  load(): Promise<{ tab: Tab }>;
}

/** The colours of the tabs' icons. */
export const ICON_COLORS = {
  k: '#241a3a',
  p: '#6b4a94',
  s: '#6a6788',
  w: '#fff6e0',
  y: '#ffd76e',
  o: '#ff9a57',
  r: '#e8515f',
  g: '#58b858',
  b: '#3f7fd9',
  c: '#8fdcf0',
};

/** The tabs, in order. The first is the default. */
export const TABS: TabEntry[] = [
  {
    id: 'mode7',
    title: { en: 'Mode 7', ko: '모드 7' },
    subtitle: { en: 'A kart race on a flat map', ko: '평면 맵 위의 카트 경주' },
    icon: [
      'bbbbbbbbbbbbbb',
      'bbwwbbbbbbbbbb',
      'cwwwwccccpcccc',
      'ccpcccccpppccc',
      'cpppccppppppcc',
      'gggggrssrggggg',
      'ggggwsssswgggg',
      'gggrssyyssrggg',
      'ggwsssssssswgg',
      'grssssyyssssrg',
      'wsssssyysssssw',
      'ssssssssssssss',
    ],
    load: () => import('./mode7/tab'),
  },
  {
    id: 'cycle',
    title: { en: 'Palette cycling', ko: '팔레트 순환' },
    subtitle: { en: 'A still picture flows', ko: '멈춘 그림 속에 흐르는 물' },
    icon: [
      'pppppppppppppp',
      'kkpppppppppppp',
      'kwckrrrrrrrrrr',
      'kcwkrrrryyrrrr',
      'kbckoooywwyooo',
      'kwbkkooywwyooo',
      'kcwkkooyyyyooo',
      'kbckkbbbbbbbbb',
      'wwwwbbbyyyybbb',
      'bccbbbbbbbbbbb',
      'bbbbbbbbyybbbb',
      'bbbbbbbbbbbbbb',
    ],
    load: () => import('./cycle/tab'),
  },
  {
    id: 'raycast',
    title: { en: 'Raycaster', ko: '레이캐스터' },
    subtitle: { en: 'One ray a column', ko: '광선으로 세운 미로' },
    icon: [
      'okkkkkkkkkkkkr',
      'ookkkkkkkkkkrr',
      'ooookkkkkkrrrr',
      'rooopppppprrpr',
      'oorrppyypprrrr',
      'ooooppyypprrrr',
      'orooppyypprrpr',
      'ooorppyypprrrr',
      'oooossssssrrrr',
      'rossssssssssrr',
      'ossssssssssssr',
      'ssssssssssssss',
    ],
    load: () => Promise.all([import('./raycast/tab'), loadRaycaster()]).then(([module]) => module),
  },
  {
    id: 'arena',
    title: { en: 'Bubble arena', ko: '물풍선 대전' },
    subtitle: { en: 'A 2D game on a Stage', ko: 'Stage로 그린 2D 게임' },
    icon: [
      'gggggggggggggg',
      'ggggkkkkkkgggg',
      'gggkccbbbbkggg',
      'ggkcwwcbbbbkgg',
      'ggkcwcbbbbbkgg',
      'cckbcbbbbbbkcc',
      'wwkbbbbbbbbkww',
      'cckbbbbbbcbkcc',
      'ggkbbbbbccbkgg',
      'gggkbbbbbbkggg',
      'ggggkkkkkkgggg',
      'gggggggggggggg',
    ],
    load: () => import('./arena/tab'),
  },
  {
    id: 'flight',
    title: { en: 'Island flight', ko: '섬 비행' },
    subtitle: { en: 'Mode 7 with mountains', ko: '산이 솟은 모드 7' },
    icon: [
      'bbbbbbbbbbbbbb',
      'bwwbbbbbbyyybb',
      'wwwwbbbbybbbyb',
      'ccccwcccycccyc',
      'cccwwwccycccyc',
      'ccswwssccyyycc',
      'cssssssscccccc',
      'sggsssggsccccc',
      'ggggggggggobbb',
      'oggggggggowbbb',
      'woooooooowbbcb',
      'bwwwwwwwwbbbbb',
    ],
    load: () => import('./flight/tab'),
  },
];

/** The tab that suits a drop: a level, a map or an IFF goes to its own tab, and another picture stays where it fell if it can. */
export async function tabForFiles(files: readonly VisitorFile[], current: TabEntry): Promise<TabEntry> {
  const [floor, cycle, maze] = TABS;
  const has = (ending: RegExp) => files.some(({ path }) => ending.test(path));
  if (has(/\.cub$/i)) return maze;
  const map = files.find(({ path }) => /\.tm[xj]$/i.test(path));
  // If the readers cannot be had, the tab says so when it needs them.
  if (map) return (await isLevel(map, current === maze).catch(() => false)) ? maze : floor;
  if (has(/\.(iff|i?lbm)$/i)) return cycle;
  if (current === floor || current === cycle || current === maze) return current;
  return has(/\.(jpe?g|webp|avif|heic)$/i) ? floor : cycle;
}
