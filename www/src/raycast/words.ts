import type { Tab } from '../shell/tab';

/** The labels and notices of the maze. */
export const WORDS = {
  quest: { en: 'Quest', ko: '임무' },
  story: {
    en: 'Fetch the key from the gallery, then ride the lift to the gold door. Once you have the key, keep out of the guard’s sight, or daze him with an ember. One wall hides a gem.',
    ko: '회랑에서 열쇠를 찾은 뒤, 승강기를 타고 황금 문으로 가세요. 열쇠를 얻은 뒤에는 경비병의 눈을 피하거나 불씨를 던져 따돌려야 합니다. 어느 벽 뒤에는 보석이 숨어 있습니다.',
  },
  fov: { en: 'Field of view', ko: '시야각' },
  heights: { en: 'Heights', ko: '높낮이' },
  automap: { en: 'Explored map', ko: '탐험한 맵' },
  throw: { en: 'Throw', ko: '던지기' },
  lights: { en: 'Lights', ko: '조명' },
  bands: { en: 'Banded light', ko: '계단식 명암' },
  textures: { en: 'Textures', ko: '텍스처' },
  save: { en: 'Save the frame', ko: '화면 저장' },
  unsaved: { en: 'Could not save the frame', ko: '화면을 저장하지 못했습니다' },
  crouch: { en: 'Crouch', ko: '앉기' },
  won: { en: 'The treasure is yours!', ko: '보물을 찾았습니다!' },
  playAgain: { en: 'Play again', ko: '한 판 더' },
  strict: { en: 'Strict check', ko: '과제 규칙대로 검사' },
  facing: { en: 'NO faces north', ko: 'NO는 북쪽을 향한 면' },
  back: { en: 'Back to the keep', ko: '기본 미로로 돌아가기' },
  build: { en: 'Build', ko: '만들기' },
  editor: { en: 'Level editor', ko: '레벨 편집기' },
  edit: { en: 'Edit this map', ko: '이 맵 편집하기' },
  notThatMap: (name: string) => ({
    en: `The editor has its own level, and not ${name}`,
    ko: `편집기에는 ${name} 대신 만들던 레벨이 열려 있습니다`,
  }),
  editThat: { en: 'Edit that map instead', ko: '그 맵을 편집하기' },
  showOnMap: { en: 'Show it on the map', ko: '맵에서 보기' },
  notAScene: {
    en: 'It is neither a .cub map, a Tiled map nor a texture.',
    ko: '.cub 맵도, Tiled 맵도, 텍스처도 아닌 파일입니다.',
  },
  wrongEnding: {
    en: 'A map needs a name that ends in .cub, in small letters.',
    ko: '맵 파일의 이름은 소문자 .cub로 끝나야 합니다.',
  },
  addTextures: {
    en: 'Placeholders stand in for missing textures. Drop those too, or the project’s whole folder.',
    ko: '찾지 못한 텍스처는 임시 무늬로 채웠습니다. 텍스처 파일이나 프로젝트 폴더를 통째로 끌어다 놓아 보세요.',
  },
};

/** What the page says about the maze. */
export const ABOUT = {
  description: {
    en: 'A first-person view of a tall castle hall with beams and a stair. Through its gate lie a moat, a guard and a waterfall.',
    ko: '들보와 계단이 있는 높은 성 안을 1인칭으로 본 모습입니다. 성문 너머로 해자와 경비병, 폭포가 보입니다.',
  },
  keyHints: [
    [['W', 'S'], { en: 'walk', ko: '앞뒤로' }],
    [['A', 'D'], { en: 'strafe', ko: '옆으로' }],
    [['←', '→'], { en: 'turn', ko: '돌기' }],
    [['C'], { en: 'crouch', ko: '앉기' }],
    [['Space'], { en: 'throw', ko: '던지기' }],
    [['M'], { en: 'map', ko: '맵' }],
    [[], { en: 'Drag or click the picture to look', ko: '화면을 끌거나 클릭해 둘러보기' }],
  ],
  touchHint: {
    en: 'Drag the picture to look. Walk with the stick.',
    ko: '화면을 끌어 둘러보고, 조이스틱으로 걸으세요.',
  },
  files: {
    hint: {
      en: 'Drop a cub3D or Tiled map with its textures, or the project’s whole folder.',
      ko: 'cub3D 맵이나 Tiled 맵을 텍스처와 함께, 또는 프로젝트 폴더째 끌어다 놓으세요.',
    },
    folder: true,
  },
  how: [
    {
      en: 'The maze is a grid of characters. For each column of the screen, one ray hops from grid line to grid line until it meets a wall. The nearer the wall, the taller the sliver of texture that is drawn.',
      ko: '미로는 문자로 된 격자일 뿐입니다. 화면의 세로줄마다 광선을 하나 쏘아, 벽에 닿을 때까지 격자선을 하나씩 건너갑니다. 벽이 가까울수록 텍스처 한 줄을 더 길게 그립니다.',
    },
    {
      en: 'Depth is measured straight ahead and not along the ray, which keeps walls from bulging. Each column remembers its depth, so sprites hide behind corners. The floor is the same calculation as Mode 7.',
      ko: '깊이는 광선의 길이가 아니라 정면 방향의 거리로 재기 때문에 벽이 어안 렌즈처럼 휘지 않습니다. 세로줄마다 깊이를 기억해 두어 스프라이트가 모퉁이 뒤로 가려지고, 바닥은 모드 7과 똑같은 계산으로 그립니다.',
    },
    {
      en: 'With heights, a ray does not stop at the first thing that it meets. Each step and each beam takes its share of the column, and the ray goes on through the rows that are left.',
      ko: '높낮이가 있으면 광선은 처음 만난 것에서 멈추지 않습니다. 계단과 들보가 세로줄에서 제 몫을 차지하고, 광선은 남은 틈으로 계속 나아갑니다.',
    },
  ],
  lookFor: [
    {
      en: 'Switch Heights off and on. It is the same grid: each cell only gains a floor and a ceiling of its own.',
      ko: '높낮이를 껐다 켜 보세요. 격자는 그대로이고, 칸마다 바닥과 천장의 높이만 더해집니다.',
    },
    {
      en: 'Throw an ember at a door, and then walk up to it. The soot moves with the door.',
      ko: '문에 불씨를 던진 다음 다가가 보세요. 그을음이 문과 함께 움직입니다.',
    },
    {
      en: 'The fan on the minimap is the rays. Watch it pour through a door as it slides open.',
      ko: '미니맵의 부채꼴이 바로 광선입니다. 문이 열릴 때 그 틈으로 뻗어 나가는 모습을 보세요.',
    },
    {
      en: 'Walk round the guard. He is eight flat pictures, one for each side.',
      ko: '경비병 주위를 한 바퀴 돌아 보세요. 방향마다 한 장씩, 평면 그림 여덟 장입니다.',
    },
    {
      en: 'Open a door and watch the light spill through. Walls and shut doors cast shadows, even from the guard’s lantern.',
      ko: '문을 열면 그 틈으로 빛이 새어 나옵니다. 벽과 닫힌 문은 경비병의 등불까지 가려 그림자를 드리웁니다.',
    },
    {
      en: 'The waterfall and the moat are palette cycles, used as live textures. With Lights off, so are the flames.',
      ko: '폭포와 해자는 팔레트 순환 화면을 그대로 텍스처로 쓴 것입니다. 조명을 끄면 불꽃도 같은 방식으로 그립니다.',
    },
  ],
} satisfies Partial<Tab>;
