import type { Phrase } from '../shell/language';
import type { Tab } from '../shell/tab';

const AIM = { en: 'Trap each cat in a bubble, then pop it.', ko: '고양이를 물방울에 가둔 뒤 다가가서 터뜨리세요.' };

/** What the game says on the screen. */
export const CAPTIONS = {
  needle: {
    en: 'Trapped! Press Bubble or Space to use your needle.',
    ko: '갇혔어요! 물풍선 버튼이나 스페이스로 바늘을 쓰세요.',
  },
  trapped: { en: 'Trapped, with no needle left!', ko: '갇혔어요! 남은 바늘이 없어요.' },
  won: { en: 'You win! Press Space or tap to play again.', ko: '이겼어요! 스페이스나 화면을 눌러 한 판 더 하세요.' },
  lost: { en: 'You lose. Press Space or tap to play again.', ko: '졌어요. 스페이스나 화면을 눌러 다시 도전하세요.' },
} satisfies Record<string, Phrase>;

/** What the page says about the arena. */
export const ABOUT = {
  description: {
    en: 'A duckling and three cats drop water bubbles among the boxes of a walled garden',
    ko: '울타리 친 정원의 상자 사이에서 아기 오리와 고양이 세 마리가 물풍선을 놓습니다',
  },
  keyHints: [
    [['←', '↑', '↓', '→'], { en: 'walk', ko: '이동' }],
    [['Space', 'X'], { en: 'bubble or needle', ko: '물풍선 · 바늘' }],
    [['R'], { en: 'restart', ko: '다시 시작' }],
    [[], AIM],
  ],
  touchHint: AIM,
  how: [
    {
      en: 'The game draws on a Stage of 272×224 virtual pixels and never learns the size of the screen. Stage sorts the calls by their order, blends them, and scales the result to the frame. When it shrinks, each pixel is the average of the area that it covers.',
      ko: '게임은 272×224 가상 픽셀의 Stage에 그릴 뿐, 실제 화면 크기는 모릅니다. Stage가 그리기 호출을 순서값대로 정렬해 합성한 뒤 프레임 크기에 맞춥니다. 줄일 때는 각 픽셀이 덮는 영역의 평균색을 씁니다.',
    },
    {
      en: 'Each cat runs the same behaviour tree whenever it reaches a tile. A selector tries its children from the top until one works. A sequence stops at the first child that fails. A cooldown fails for a while after its child succeeds.',
      ko: '고양이는 칸에 도착할 때마다 같은 행동 트리를 실행합니다. 셀렉터는 되는 자식이 나올 때까지 위에서부터 시도하고, 시퀀스는 자식이 하나라도 실패하면 멈춥니다. 쿨다운은 자식이 성공한 뒤 한동안 실패를 돌려줍니다.',
    },
  ],
  lookFor: [
    {
      en: 'At 51×42 a tile is three pixels wide, yet a step still glides: colour drains from one pixel into the next.',
      ko: '51×42에서는 한 칸이 3픽셀뿐인데도 움직임이 부드럽습니다. 색이 옆 픽셀로 조금씩 옮겨 가기 때문입니다.',
    },
    {
      en: 'Whoever stands lower on the screen is drawn in front, although the boxes are all queued first.',
      ko: '상자를 모두 먼저 그리도록 호출해도, 화면 아래쪽에 선 것이 앞에 그려집니다.',
    },
    {
      en: 'Drop a bubble near the cat under the arrow, and Flee takes over. Cats always find a way out if there is one, so block it with your second bubble.',
      ko: '화살표가 붙은 고양이 곁에 물풍선을 놓으면 곧바로 ‘도망’이 켜집니다. 피할 길이 있으면 꼭 찾아내니, 두 번째 물풍선으로 길을 막으세요.',
    },
  ],
} satisfies Partial<Tab>;
