import type { Tab } from '../shell/tab';

/** The labels of the flight's controls. */
export const WORDS = {
  flight: { en: 'Flight', ko: '비행' },
  start: { en: 'Take off', ko: '비행 시작' },
  clouds: { en: 'Clouds', ko: '구름' },
  roll: { en: 'Roll', ko: '기울이기' },
  sun: { en: 'Sun', ko: '해의 방향' },
  curve: { en: 'Curve of the world', ko: '지면 곡률' },
  boost: { en: 'Boost', ko: '가속' },
};

/** What the page says about the flight. */
export const ABOUT = {
  description: {
    en: 'A red seaplane flies through golden rings, over an island with snowy mountains in a glittering sea.',
    ko: '빨간 수상 비행기가 반짝이는 바다와 눈 덮인 섬 위에서 금빛 고리를 통과합니다.',
  },
  keyHints: [
    [['←', '→'], { en: 'take the stick and bank', ko: '직접 조종하기 · 선회' }],
    [['↑', '↓'], { en: 'climb and dive', ko: '상승 · 하강' }],
    [['Space'], { en: 'boost', ko: '가속' }],
  ],
  touchHint: {
    en: 'Move the stick to fly: sideways to turn, and up to climb.',
    ko: '조이스틱을 움직여 직접 조종하세요. 좌우로 밀면 돌고, 위로 밀면 올라갑니다.',
  },
  how: [
    {
      en: 'The island is two flat pictures: one of its colours, and a grey one of its heights. For each column of the screen, a ray walks away from you over the heights. Wherever the ground rises above all that came before, it has found some more pixels.',
      ko: '섬은 평평한 그림 두 장입니다. 한 장은 색이고, 회색 한 장은 높이입니다. 화면의 세로줄마다 광선 하나가 높이 그림 위를 멀어지며 걸어가는데, 땅이 그때까지 본 것보다 높이 솟을 때마다 그만큼의 픽셀이 정해집니다.',
    },
    {
      en: 'Each pixel then knows how far away its ground is. That one number picks its colour from the map, fogs it, and says whether a tree, a ring or a cloud is hidden there. To bank, the finished picture is cut out at a slant.',
      ko: '이제 픽셀마다 땅까지의 거리를 압니다. 이 숫자 하나로 맵에서 색을 고르고, 안개를 입히고, 나무와 고리와 구름이 가려지는지 가립니다. 기울일 때는 다 그린 그림을 비스듬히 잘라 냅니다.',
    },
  ],
  lookFor: [
    {
      en: 'Climb through the clouds. They are a third flat picture, and the mountains stand through it.',
      ko: '구름 위로 올라가 보세요. 구름도 평평한 그림 한 장이고, 산이 그것을 뚫고 솟아 있습니다.',
    },
    {
      en: 'Fly low over a ridge: your shadow bends over it.',
      ko: '능선 위를 낮게 날아 보세요. 그림자가 땅을 따라 휘어집니다.',
    },
    {
      en: 'Raise Curve of the world, and fly out to sea and back: the island sinks behind the horizon, shore first.',
      ko: '‘지면 곡률’을 올리고 먼바다로 나갔다 돌아와 보세요. 섬이 해안부터 수평선 너머로 가라앉아 있습니다.',
    },
    {
      en: 'The sea and the surf are a palette cycle, which the floor reads as its map.',
      ko: '바다와 파도는 팔레트 순환이고, 그 그림이 그대로 바닥의 맵이 됩니다.',
    },
  ],
} satisfies Partial<Tab>;
