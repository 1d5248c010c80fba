import type { FlowPreset } from 'retroraster/paint';
import type { Phrase } from '../shell/language';

/** The choices of the "Preset" control. */
export const PRESETS: [FlowPreset, Phrase][] = [
  ['waterfall', { en: 'Waterfall', ko: '폭포' }],
  ['ripples', { en: 'Ripples', ko: '물결' }],
  ['fire', { en: 'Fire', ko: '불꽃' }],
  ['rain', { en: 'Rain', ko: '비' }],
  ['snow', { en: 'Snow', ko: '눈' }],
  ['glitter', { en: 'Glitter', ko: '반짝임' }],
];

export function regionName({ id, preset }: { id: number; preset: FlowPreset }): Phrase {
  const [, { en, ko }] = PRESETS.find(([name]) => name === preset) ?? PRESETS[0];
  return { en: `${en} ${id}`, ko: `${ko} ${id}` };
}

/** The tools, in the order of their buttons. */
export const TOOLS = {
  lasso: {
    label: { en: 'Lasso', ko: '올가미' },
    hint: { en: 'Draw round what should move.', ko: '움직일 부분을 둘러 그리세요.' },
  },
  brush: {
    label: { en: 'Brush', ko: '붓' },
    hint: { en: 'Paint over what should move.', ko: '움직일 부분을 칠하세요.' },
  },
  wand: {
    label: { en: 'Wand', ko: '마술봉' },
    hint: { en: 'Tap a patch of like colours.', ko: '비슷한 색이 모인 곳을 누르세요.' },
  },
  arrow: {
    label: { en: 'Arrow', ko: '화살표' },
    hint: { en: 'Drag the way it flows, or tap its centre.', ko: '흐를 방향으로 끌거나 중심을 누르세요.' },
  },
  move: {
    label: { en: 'Pan', ko: '이동' },
    hint: { en: 'Zoom in, then drag. Two fingers do both.', ko: '확대한 뒤 끄세요. 두 손가락으로도 됩니다.' },
  },
};

/** The labels and notices of the Flow pane. */
export const FLOW_WORDS = {
  tools: { en: 'Select', ko: '선택' },
  brushSize: { en: 'Brush size', ko: '붓 크기' },
  tolerance: { en: 'Tolerance', ko: '허용 범위' },
  erase: { en: 'Erase', ko: '지우기' },
  outline: { en: 'Outline', ko: '윤곽선' },
  layer: { en: 'Layer', ko: '레이어' },
  wholePicture: { en: 'Whole picture', ko: '그림 전체' },
  useLayer: { en: 'Select', ko: '선택' },
  motion: { en: 'Motion', ko: '움직임' },
  region: { en: 'Region', ko: '영역' },
  nextRegion: { en: 'A new one', ko: '새 영역' },
  newRegion: { en: 'New', ko: '새로' },
  shuffle: { en: 'Shuffle', ko: '무늬 바꾸기' },
  removeRegion: { en: 'Remove', ko: '삭제' },
  preset: { en: 'Preset', ko: '종류' },
  heading: { en: 'Direction', ko: '방향' },
  speed: { en: 'Pace', ko: '빠르기' },
  streak: { en: 'Streaks', ko: '줄기 길이' },
  roughness: { en: 'Roughness', ko: '거칠기' },
  strength: { en: 'Strength', ko: '세기' },
  ramps: { en: 'Entries', ko: '쓰는 칸 수' },
  outward: { en: 'Outward', ko: '퍼지기' },
  glows: { en: 'Glows', ko: '밤에도 빛' },
  indices: { en: 'Indices', ko: '색 번호' },
  original: { en: 'Original', ko: '원본' },
  zoom: { en: 'Zoom', ko: '확대' },
  laying: { en: 'Making it flow', ko: '흐름을 입히는 중' },
  notLaid: { en: 'Could not make the regions flow', ko: '영역에 흐름을 입히지 못했습니다' },
  selectFirst: {
    en: 'Select a region first, and then draw its arrow',
    ko: '영역을 먼저 선택한 뒤 화살표를 그려 주세요',
  },
  nothingToErase: { en: 'Choose a region to erase from', ko: '지울 영역을 먼저 골라 주세요' },
  tooManyRegions: (most: number) => ({
    en: `A picture has at most ${most} regions`,
    ko: `영역은 ${most}개까지 만들 수 있습니다`,
  }),
  full: { en: 'The palette is full', ko: '팔레트가 가득 찼습니다' },
  needs: (name: Phrase, count: number) => ({
    en: `${name.en} stands still, for want of ${count} free entries.`,
    ko: `빈칸 ${count}개가 없어서 ‘${name.ko}’ 영역이 멈춰 있습니다.`,
  }),
  merge: { en: 'Merge the closest colours', ko: '가장 비슷한 색끼리 합치기' },
  noMoreRoom: {
    en: 'Merging more would spoil the painting. Give a region fewer entries, or remove a region or a range.',
    ko: '더 합치면 그림이 망가집니다. 영역이 쓰는 칸 수를 줄이거나, 영역이나 구간을 지워 주세요.',
  },
  regionsUnread: {
    en: 'Its regions are damaged, or come from a newer release or another program. It plays, but they cannot be edited.',
    ko: '영역 정보가 손상되었거나, 더 새로운 버전 또는 다른 프로그램에서 저장한 것입니다. 재생은 되지만 영역은 고칠 수 없습니다.',
  },
};
