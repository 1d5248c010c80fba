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

/** The panes of the panel, in the order of their buttons. */
export const PANE_NAMES = {
  play: { en: 'Show', ko: '보기' },
  flow: { en: 'Flow', ko: '흐름' },
  palette: { en: 'Palette', ko: '팔레트' },
  save: { en: 'Save', ko: '저장' },
};

const decimal = (value: number) => Number(value.toFixed(2));

/** The labels and notices of the cycling tab. */
export const WORDS = {
  playback: { en: 'Playback', ko: '재생 설정' },
  cycling: { en: 'Cycling', ko: '색 순환' },
  blend: { en: 'Blend', ko: '부드럽게 섞기' },
  hour: { en: 'Time of day', ko: '시간대' },
  strip: { en: 'Palette strip', ko: '팔레트 띠' },
  picture: { en: 'Picture', ko: '그림' },
  scene: { en: 'On show', ko: '보는 그림' },
  yourWork: { en: 'Your work', ko: '내 작업' },
  keptAs: (name: string) => ({
    en: `${name} is kept in this browser. Find it in the list “On show”.`,
    ko: `${name} 작업은 이 브라우저에 보관했습니다. ‘보는 그림’ 목록에 있습니다.`,
  }),
  discard: { en: 'Delete this work', ko: '이 작업 삭제' },
  reallyDiscard: (name: string) => ({
    en: `Delete ${name} from this browser? This cannot be undone.`,
    ko: `${name} 작업을 이 브라우저에서 삭제할까요? 되돌릴 수 없습니다.`,
  }),
  gone: { en: 'That work was deleted in another tab', ko: '다른 탭에서 삭제한 작업입니다' },
  notOpened: { en: 'Could not open the picture', ko: '그림을 열지 못했습니다' },
  notKept: { en: 'This browser is not keeping your work', ko: '이 브라우저에 작업을 보관하지 못하고 있습니다' },
  savePngInstead: { en: 'Save a PNG before you leave.', ko: '떠나기 전에 PNG로 저장해 두세요.' },
  leaveUnkept: {
    en: 'The browser could not keep your work on this picture. Leave it, and lose that work?',
    ko: '지금 그림의 작업을 브라우저에 보관하지 못했습니다. 작업을 버리고 넘어갈까요?',
  },
  stayed: { en: 'You chose to stay with your work.', ko: '하던 작업을 그대로 두기로 했습니다.' },
  colors: { en: 'Colours', ko: '색 수' },
  longestSide: { en: 'Longest side', ko: '긴 변의 최대 길이' },
  reducing: { en: 'Choosing colours', ko: '색을 고르는 중' },
  reduced: (colors: number, width: number, height: number) => ({
    en: `It now has ${colors} colours, at ${width}×${height}. You can change both under Picture.`,
    ko: `${colors}색, ${width}×${height} 크기로 열었습니다. 둘 다 ‘그림’에서 바꿀 수 있습니다.`,
  }),
  update: { en: 'Update the painting', ko: '바탕 그림 바꾸기' },
  updated: (file: string) => ({
    en: `${file} now lies under your regions`,
    ko: `영역은 그대로 두고 바탕을 ${file} 파일로 바꿨습니다`,
  }),
  rangesLeft: {
    en: 'Ranges whose colours have changed were left behind. Undo brings them back.',
    ko: '색이 달라진 구간은 옮기지 못했습니다. 실행 취소로 되돌릴 수 있습니다.',
  },
  hours: { en: 'Hours', ko: '하루' },
  recolor: { en: 'Colours at this hour', ko: '이 시간대의 색' },
  color: { en: 'Colour', ko: '고른 칸의 색' },
  spread: { en: 'Spread a ramp', ko: '사이 색 채우기' },
  keepBright: { en: 'Keep bright', ko: '원래 색 유지' },
  importPalette: { en: 'Import a palette', ko: '팔레트 가져오기' },
  resetHour: { en: 'Reset the hour', ko: '시간대 초기화' },
  imported: (file: string, time: string) => ({
    en: `${file} is now the palette of ${time}`,
    ko: `${file} 파일을 ${time} 팔레트로 가져왔습니다`,
  }),
  entriesSet: (count: number, all: number) => ({
    en: `It set ${count} of ${all} entries.`,
    ko: `${all}칸 가운데 ${count}칸을 채웠습니다.`,
  }),
  notImported: (file: string) => ({ en: `Could not use ${file}`, ko: `${file} 파일을 쓰지 못했습니다` }),
  notAColor: (line: number) => ({
    en: `Line ${line} is not a colour. A palette is a picture, or a .gpl, .pal or .hex file of UTF-8 text.`,
    ko: `${line}행은 색이 아닙니다. 그림 파일이나, UTF-8 텍스트로 된 .gpl, .pal, .hex 파일을 골라 주세요.`,
  }),
  noColors: { en: 'The file lists no colours.', ko: '파일에 색이 하나도 없습니다.' },
  noPalette: (width: number, height: number) => ({
    en: `The picture has no palette, and is not ${width}×${height} as the painting is.`,
    ko: `팔레트가 없는 그림이고, 크기도 지금 그림(${width}×${height})과 다릅니다.`,
  }),
  editor: { en: 'Entries and ranges', ko: '색과 구간' },
  entries: { en: 'Palette entries', ko: '팔레트의 색' },
  rate: { en: 'Steps a second', ko: '초당 칸 수' },
  mode: { en: 'Mode', ko: '방식' },
  make: { en: 'Make a range', ko: '구간 만들기' },
  remove: { en: 'Delete the range', ko: '구간 삭제' },
  clear: { en: 'Select none', ko: '선택 해제' },
  noRanges: {
    en: 'Nothing cycles yet. Under Flow, draw round a part to set it moving. Under Palette, make a range by hand.',
    ko: '아직 순환하는 색이 없습니다. ‘흐름’에서 움직일 부분을 둘러 그리거나, ‘팔레트’에서 직접 구간을 만들어 보세요.',
  },
  howToSelect: {
    en: 'Tap entries or drag along them. Tap the picture to find a pixel’s entry.',
    ko: '색을 누르거나 죽 끌어서 고르세요. 그림을 누르면 그 픽셀의 색을 찾아 줍니다.',
  },
  regionEntries: {
    en: 'A region owns some of these. You can recolour them, but not put them in a range.',
    ko: '영역이 쓰는 색이 들어 있습니다. 색은 바꿀 수 있지만 구간에는 넣을 수 없습니다.',
  },
  changing: (name: Phrase, entries: string) => ({
    en: `${name.en}: ${entries}. Tap an entry to add it or take it out.`,
    ko: `${name.ko}: ${entries}. 색을 누르면 구간에 넣거나 뺍니다.`,
  }),
  entryCount: (count: number) => ({ en: `${count} entries`, ko: `${count}칸` }),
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
  title: { en: 'Title', ko: '제목' },
  aboutPng: {
    en: 'A PNG holds all of your work. Open it here to go on.',
    ko: 'PNG에는 작업이 모두 담깁니다. 여기서 다시 열어 이어 갈 수 있습니다.',
  },
  aboutLoops: {
    en: 'These play what you see now, at its speed and its hour.',
    ko: '아래 파일은 지금 보이는 속도와 시간대 그대로 재생됩니다.',
  },
  videoSize: { en: 'Video size', ko: '동영상 크기' },
  upTo: (lines: number) => ({ en: `Up to ${lines}p`, ko: `최대 ${lines}p` }),
  saveVideo: { en: 'Save video', ko: '동영상 저장' },
  noEncoder: (width: number, height: number) => ({
    en: `This browser cannot encode a video of ${width}×${height}. Try a smaller size or another browser, or save a GIF.`,
    ko: `이 브라우저는 ${width}×${height} 동영상을 만들지 못합니다. 크기를 줄이거나 다른 브라우저를 쓰거나, GIF로 저장해 주세요.`,
  }),
  notMp4: {
    en: 'This browser cannot encode H.264, so it is a WebM, which some sites refuse.',
    ko: '이 브라우저는 H.264를 만들지 못해 WebM으로 저장했습니다. 받지 않는 사이트도 있습니다.',
  },
  savePage: { en: 'Save web page', ko: '웹 페이지 저장' },
  embed: { en: 'Embed', ko: '삽입 코드' },
  howToEmbed: {
    en: 'To show it in your own page, put it beside that page and copy the line from “Embed”.',
    ko: '내 웹 페이지에 넣으려면 이 파일을 같은 폴더에 두고 ‘삽입 코드’를 복사해 붙이세요.',
  },
  nudged: (name: Phrase, rate: number, own: number) => ({
    en: `${name.en} runs at ${decimal(rate)} steps a second, not ${decimal(own)}, so that it shows and the loop closes.`,
    ko: `움직임이 보이고 끊김 없이 반복되도록 ‘${name.ko}’의 빠르기를 초당 ${decimal(own)}칸에서 ${decimal(rate)}칸으로 바꿨습니다.`,
  }),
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
    en: 'A picture whose colours cycle. At first it is a sunset, where a waterfall pours into a glittering lake.',
    ko: '색이 순환하는 그림입니다. 처음에는 반짝이는 호수로 폭포가 쏟아지는 노을 풍경이 보입니다.',
  },
  files: {
    hint: {
      en: 'Drop any painting: Aseprite, PNG, JPEG, GIF, IFF and more.',
      ko: '어떤 그림이든 끌어다 놓으세요. Aseprite, PNG, JPEG, GIF, IFF 등을 읽습니다.',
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
      en: 'Choose “A still painting”, open Flow and draw round its waterfall. Then switch on Indices to see the numbering.',
      ko: '‘연습용 정지 그림’을 고르고 ‘흐름’에서 폭포를 둘러 그려 보세요. ‘색 번호’를 켜면 번호가 어떻게 매겨졌는지 보입니다.',
    },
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
