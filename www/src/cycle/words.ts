import type { CycleMode } from 'retroraster';
import type { Phrase } from '../shell/language';
import type { Tab } from '../shell/tab';

/** A range's rate. */
export function perSecond(rate: number): Phrase {
  const steps = Number(rate.toFixed(1));
  return { en: `${steps}/s`, ko: `초당 ${steps}칸` };
}

/** The choices of the "Mode" control. */
export const MODES: [CycleMode, Phrase][] = [
  ['forward', { en: 'Forward', ko: '정방향' }],
  ['reverse', { en: 'Reverse', ko: '역방향' }],
  ['pingpong', { en: 'Ping-pong', ko: '왕복' }],
  ['sine', { en: 'Sine', ko: '사인파' }],
  ['half-sine', { en: 'Half sine', ko: '절반 사인파' }],
];

/** The names of the sunset's ranges, in their order. */
export const RANGE_NAMES = [
  { en: 'Waterfall', ko: '폭포' },
  { en: 'Lake', ko: '호수' },
  { en: 'Glitter', ko: '윤슬' },
];

/** The labels and notices of the cycling tab. */
export const WORDS = {
  playback: { en: 'Playback', ko: '재생 설정' },
  cycling: { en: 'Cycling', ko: '색 순환' },
  blend: { en: 'Blend', ko: '부드럽게 섞기' },
  hour: { en: 'Time of day', ko: '시간대' },
  strip: { en: 'Palette strip', ko: '팔레트 띠' },
  editor: { en: 'Palette', ko: '팔레트' },
  entries: { en: 'Palette entries', ko: '팔레트의 색' },
  rate: { en: 'Steps a second', ko: '초당 칸 수' },
  mode: { en: 'Mode', ko: '방식' },
  make: { en: 'Make a range', ko: '구간 만들기' },
  remove: { en: 'Delete the range', ko: '구간 삭제' },
  clear: { en: 'Select none', ko: '선택 해제' },
  noRanges: {
    en: 'Nothing cycles yet. Select some entries below and make them a range.',
    ko: '아직 순환하는 색이 없습니다. 아래에서 색을 골라 구간을 만들어 보세요.',
  },
  howToSelect: {
    en: 'Tap entries or drag along them. Tap the picture to find a pixel’s entry.',
    ko: '색을 하나씩 누르거나 죽 끌어서 고르세요. 그림을 누르면 그 픽셀의 색을 찾아 줍니다.',
  },
  oneSelected: (entry: number) => ({
    en: `Selected: entry ${entry}. A range needs two or more.`,
    ko: `${entry}번 색을 골랐습니다. 구간을 만들려면 둘 이상 골라 주세요.`,
  }),
  selected: (entries: string, count: number) => ({
    en: `Selected: ${entries} (${count} entries)`,
    ko: `고른 색: ${entries} (${count}개)`,
  }),
  saving: { en: 'Save', ko: '저장' },
  scale: { en: 'GIF size', ko: 'GIF 크기' },
  saveGif: { en: 'Save GIF', ko: 'GIF 저장' },
  savePng: { en: 'Save PNG', ko: 'PNG 저장' },
  cancel: { en: 'Cancel', ko: '취소' },
  progress: { en: 'Saving', ko: '저장하는 중' },
  saved: (file: string) => ({ en: `Saved ${file}`, ko: `${file} 파일을 저장했습니다` }),
  unsaved: (file: string) => ({ en: `Could not save ${file}`, ko: `${file} 파일을 저장하지 못했습니다` }),
  shapeLost: {
    en: 'This picture’s pixels are not square. The PNG keeps every pixel, but not their shape.',
    ko: '이 그림의 픽셀은 정사각형이 아닙니다. PNG에는 픽셀이 그대로 담기지만 가로세로 비율은 담기지 않습니다.',
  },
  back: { en: 'Back to the sunset', ko: '노을 그림으로' },
};

/** What the page says about the cycling picture. */
export const ABOUT = {
  description: {
    en: 'A pixel-art sunset: a waterfall pours from a wooded cliff into a glittering lake.',
    ko: '노을 진 픽셀 아트 풍경입니다. 숲이 우거진 절벽에서 반짝이는 호수로 폭포가 쏟아집니다.',
  },
  files: {
    hint: {
      en: 'Drop an indexed picture: Aseprite, PNG, GIF, BMP, IFF or a CanvasCycle scene.',
      ko: '인덱스 컬러 그림을 끌어다 놓으세요. Aseprite, PNG, GIF, BMP, IFF, CanvasCycle 장면을 읽습니다.',
    },
    folder: false,
  },
  how: [
    {
      en: 'This is one still picture. Its pixels hold no colours, only numbers of palette entries, and those numbers never change. What moves is the palette: a few runs of entries hand their colours along, round and round.',
      ko: '이 그림은 한 장짜리 정지 화면입니다. 픽셀에는 색 대신 팔레트 번호가 들어 있고, 그 번호는 끝까지 바뀌지 않습니다. 움직이는 것은 팔레트입니다. 몇몇 구간의 색이 옆 칸으로 한 칸씩 돌아가지요.',
    },
    {
      en: 'The art is in the numbering. Down the waterfall the numbers count upward, so each colour moves to the pixel below, and the water falls instead of blinking. Only pixels that can change are redrawn.',
      ko: '비결은 번호를 매기는 순서에 있습니다. 폭포는 아래로 갈수록 번호가 커지기 때문에 색이 바로 아래 픽셀로 옮겨 가고, 그래서 물이 깜빡이지 않고 흘러내립니다. 다시 그리는 것은 바뀔 수 있는 픽셀뿐입니다.',
    },
  ],
  lookFor: [
    {
      en: 'Turn Cycling off. It is the very same picture, and all the motion is gone.',
      ko: '‘색 순환’을 꺼 보세요. 그림은 그대로인데 움직임만 사라집니다.',
    },
    {
      en: 'Slow it right down and turn Blend on: each step melts into the next.',
      ko: '속도를 아주 낮추고 ‘부드럽게 섞기’를 켜면, 뚝뚝 끊기던 움직임이 매끄럽게 이어집니다.',
    },
    {
      en: 'Slide on to midnight. The stars were there all along, painted the colour of the sky.',
      ko: '시간대를 자정까지 밀어 보세요. 별은 처음부터 하늘과 같은 색으로 숨어 있었습니다.',
    },
  ],
} satisfies Partial<Tab>;
