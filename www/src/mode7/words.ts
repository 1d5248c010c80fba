import type { Tab } from '../shell/tab';

/** The labels of the kart's controls. */
export const WORDS = {
  race: { en: 'Race', ko: '경주' },
  autopilot: { en: 'Autopilot', ko: '자동 운전' },
  height: { en: 'Camera height', ko: '카메라 높이' },
  hills: { en: 'Hills', ko: '언덕' },
  lean: { en: 'Lean', ko: '기울이기' },
  night: { en: 'Night', ko: '야간' },
  perspective: { en: 'Perspective', ko: '원근' },
  smooth: { en: 'Smooth distance', ko: '먼 곳 부드럽게' },
  effect: { en: 'Scanline effect', ko: '주사선 효과' },
  none: { en: 'None', ko: '없음' },
  heat: { en: 'Heat wave', ko: '아지랑이' },
  barrel: { en: 'Barrel', ko: '원통' },
  outside: { en: 'Outside the map', ko: '맵 바깥' },
  grass: { en: 'Grass', ko: '잔디' },
  wrap: { en: 'Repeat', ko: '반복' },
  clamp: { en: 'Stretch', ko: '가장자리 늘이기' },
  back: { en: 'Back to the circuit', ko: '기본 서킷으로' },
  shrunk: (width: number, height: number) => ({
    en: `Shrunk to ${width}×${height}, so that you can make it out from the kart.`,
    ko: `카트에서도 알아볼 수 있도록 ${width}×${height} 크기로 줄였습니다.`,
  }),
  enlarged: (times: number) => ({
    en: `Enlarged ${times} times, so that a lap fits on it.`,
    ko: `그림 위에서 한 바퀴를 돌 수 있도록 ${times}배로 키웠습니다.`,
  }),
  asHeights: (track: string) => ({ en: `Use as the heights of ${track}`, ko: `${track}의 높이로 쓰기` }),
  mayBeHeights: (track: string) => ({
    en: `It can be the heights of ${track} instead: the button is under “Your own files”.`,
    ko: `이 그림을 ${track}의 높이로 쓸 수도 있습니다. 버튼은 ‘내 파일로 해 보기’에 있습니다.`,
  }),
  raised: (heights: string, track: string) => ({
    en: `${heights} is now the heights of ${track}`,
    ko: `${heights} 그림을 ${track}의 높이로 썼습니다`,
  }),
  redIsHeight: {
    en: 'The more red a pixel has, the higher the ground, so white is highest. The Hills slider sets how high.',
    ko: '픽셀의 빨강 값이 클수록 땅이 높아지므로 흰색이 가장 높습니다. 얼마나 높일지는 ‘언덕’으로 정합니다.',
  },
  blank: {
    en: 'The whole picture is transparent, so only grass shows.',
    ko: '그림 전체가 투명해서 잔디만 보입니다.',
  },
  course: { en: 'Course', ko: '코스' },
  drawCourse: { en: 'Draw the course', ko: '코스 그리기' },
  followsOval: {
    en: 'The karts follow an oval. Under “Course” you can draw their way.',
    ko: '카트는 일단 타원을 따라 달립니다. ‘코스’에서 길을 그릴 수 있습니다.',
  },
  followsLine: { en: 'The karts follow the map’s polyline.', ko: '카트는 맵에 그려진 폴리라인을 따라 달립니다.' },
  unfitLine: (least: number, most: number) => ({
    en: `Its polyline is no course: that needs three points, and a lap of ${least} to ${most} pixels.`,
    ko: `폴리라인을 코스로 쓸 수 없습니다. 점이 셋 이상이고 한 바퀴가 ${least}~${most}픽셀이어야 합니다.`,
  }),
  missedPart: {
    en: 'You missed a part of the track. Go back for it.',
    ko: '코스 일부를 건너뛰었습니다. 되돌아가세요.',
  },
  gas: { en: 'Gas', ko: '가속' },
  brake: { en: 'Brake', ko: '브레이크' },
};

/** What the page says about the kart. */
export const ABOUT = {
  description: {
    en: 'A fox, a rabbit, a frog and a panda race karts round a circuit that stretches away to hills and snowy mountains.',
    ko: '언덕과 눈 덮인 산을 배경으로 여우, 토끼, 개구리, 판다가 카트를 타고 서킷을 달립니다.',
  },
  keyHints: [
    [['↑', 'W'], { en: 'take the wheel and go', ko: '직접 운전하기 · 가속' }],
    [['←', '→'], { en: 'steer', ko: '조향' }],
    [['↓', 'S'], { en: 'brake', ko: '브레이크' }],
  ],
  touchHint: {
    en: 'Hold Gas to take the wheel. Steer with the stick.',
    ko: '‘가속’을 눌러 직접 운전하고, 조이스틱으로 방향을 잡으세요.',
  },
  files: {
    hint: {
      en: 'Drop an image or a Tiled map to race on. A second image can be its heights.',
      ko: '그림이나 Tiled 맵을 놓으면 그 위를 달립니다. 두 번째 그림은 높이로도 씁니다.',
    },
    folder: true,
  },
  how: [
    {
      en: 'There is no 3D here, only one flat 256×256 picture. Each row of the screen below the horizon shows one straight line across that picture. The nearer the row is to the horizon, the farther and longer its line.',
      ko: '3D 모델은 없습니다. 256×256짜리 평평한 그림 한 장뿐이지요. 지평선 아래의 가로줄 하나하나가 그 그림 위의 직선 하나를 보여 주는데, 지평선에 가까운 줄일수록 더 멀리 있는 더 긴 직선을 읽습니다.',
    },
    {
      en: 'So a row needs one division, for its depth, and then just a start and a step. The rest is additions, several pixels at a time with SIMD. Karts and trees are flat pictures too, scaled by their depth.',
      ko: '그래서 줄마다 나눗셈 한 번으로 깊이를 구한 뒤 시작점과 간격만 정하면, 나머지는 덧셈뿐입니다. 그마저도 SIMD로 여러 픽셀을 한꺼번에 처리합니다. 카트와 나무도 깊이에 맞춰 크기만 바꾼 평면 그림입니다.',
    },
  ],
  lookFor: [
    {
      en: 'Turn Perspective off: every row gets the same step, and the flat map is back.',
      ko: '‘원근’을 꺼 보세요. 모든 줄의 간격이 같아지면서 평평한 맵이 드러납니다.',
    },
    {
      en: 'Turn Fog off: the horizon sparkles, because one pixel there skips many texels. A texel is one dot of the map, as a pixel is one of the screen.',
      ko: '‘안개’를 끄면 지평선이 자글거립니다. 그곳에서는 픽셀 하나가 텍셀 여러 개를 건너뛰기 때문입니다. 화면의 점 하나가 픽셀이라면, 텍셀은 맵 그림의 점 하나입니다.',
    },
    {
      en: 'Raise Hills: a row is no longer one straight line, so Smooth distance and Heat wave switch off. Lean rolls the camera in bends.',
      ko: '‘언덕’을 올려 보세요. 가로줄이 더는 직선 하나가 아니어서 ‘먼 곳 부드럽게’와 ‘아지랑이’는 꺼집니다. ‘기울이기’를 켜면 커브에서 카메라가 기웁니다.',
    },
    {
      en: 'The pond is a palette cycle, and skid marks are painted into the map as you drive. Each of your first ten coins makes you a little faster.',
      ko: '연못의 물결은 팔레트 순환이고, 타이어 자국은 달리는 동안 맵에 직접 그려집니다. 코인은 열 개까지, 먹을 때마다 조금씩 빨라집니다.',
    },
    {
      en: 'Turn Night on: each headlight is three round lights in a row. From the second lap, the pale kart is your best lap.',
      ko: '‘야간’을 켜 보세요. 전조등은 둥근 조명 세 개를 한 줄로 놓은 것입니다. 두 바퀴째부터 나타나는 반투명 카트는 내 최고 기록을 그대로 달리는 고스트입니다.',
    },
  ],
} satisfies Partial<Tab>;
