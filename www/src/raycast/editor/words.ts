import { LONGEST_SIDE, LONGEST_TEXT } from './draft';

/** What the level editor says. */
export const WORDS = {
  board: {
    en: 'The level from above. Arrows move, Space paints, and Shift with an arrow paints along.',
    ko: '위에서 본 레벨입니다. 방향키로 움직이고 Space로 칠합니다. Shift를 누른 채 움직이면 이어서 칠합니다.',
  },
  paint: { en: 'Paint', ko: '칠하기' },
  type: { en: 'Type', ko: '직접 입력' },
  brushes: { en: 'Brush', ko: '붓' },
  tapAgain: {
    en: 'Tap a light, a sprite or the start again for the next kind.',
    ko: '조명, 소품, 시작 위치는 다시 누를 때마다 종류가 바뀝니다.',
  },
  text: { en: 'The .cub’s text', ko: '.cub 파일의 내용' },
  zoom: { en: 'Zoom', ko: '확대' },
  cursor: (line: number, column: number, character: string) => ({
    en: `Line ${line}, column ${column}: ${character.trim() || 'blank'}`,
    ko: `${line}행 ${column}열: ${character.trim() || '빈칸'}`,
  }),
  sound: { en: 'No faults. Walk it.', ko: '오류가 없습니다. 바로 걸어 보세요.' },
  mended: (count: number) => ({
    en: `${count} to mend. You can walk it meanwhile.`,
    ko: `고칠 곳이 ${count}군데 있습니다. 그동안에도 걸어 볼 수 있습니다.`,
  }),
  stuck: {
    en: 'This cannot be walked yet, so the picture is not of it.',
    ko: '아직 걸어 볼 수 없는 상태라 화면에는 반영되지 않았습니다.',
  },
  fresh: { en: 'New level…', ko: '새 레벨…' },
  saveTiled: { en: 'Save for Tiled', ko: 'Tiled로 저장' },
  saveCub: { en: 'Save .cub', ko: '.cub 저장' },
  saved: (name: string) => ({ en: `Saved ${name}`, ko: `${name} 파일을 저장했습니다` }),
  reopen: { en: 'Drop it on this page to go on with it.', ko: '이 페이지에 끌어다 놓으면 이어서 만들 수 있습니다.' },
  savedFaulty: { en: 'It still has the faults that are listed.', ko: '목록에 있는 오류는 그대로 남아 있습니다.' },
  unsaved: { en: 'Could not save the level', ko: '레벨을 저장하지 못했습니다' },
  mendFirst: { en: 'Mend the faults in red first.', ko: '빨간색으로 표시된 오류부터 고쳐 주세요.' },
  doesNotFit: { en: 'This level does not fit a .cub', ko: '이 레벨은 .cub에 다 담기지 않습니다' },
  cubLacks: {
    en: 'A .cub has no heights, no lights and only one kind of wall. A Tiled map keeps them all.',
    ko: '.cub에는 높낮이와 조명이 없고 벽도 한 종류뿐입니다. Tiled 맵에는 모두 담깁니다.',
  },
  saveAnyway: { en: 'Save it without them', ko: '빼고 저장하기' },
  replace: {
    en: 'The level in the editor has not been saved to a file. Replace it? Undo brings it back until the page reloads.',
    ko: '편집 중인 레벨을 아직 파일로 저장하지 않았습니다. 바꿀까요? 페이지를 새로 고치기 전까지는 실행 취소로 되돌릴 수 있습니다.',
  },
  notKept: {
    en: 'This browser cannot keep the level. Save it to a file.',
    ko: '이 브라우저에는 레벨을 보관할 수 없습니다. 파일로 저장해 주세요.',
  },
  notRead: { en: 'Could not edit that map', ko: '그 맵은 편집할 수 없습니다' },
  notShown: { en: 'Could not show the level', ko: '레벨을 보여 주지 못했습니다' },
  notOurs: {
    en: 'It was saved by a newer editor, or its property “editor” has been changed.',
    ko: '더 새로운 편집기에서 저장했거나 ‘editor’ 속성이 바뀐 맵입니다.',
  },
  tooLarge: {
    en: `The editor takes ${LONGEST_SIDE} cells a side and ${LONGEST_TEXT} characters.`,
    ko: `편집기는 한 변 ${LONGEST_SIDE}칸, ${LONGEST_TEXT}자까지 다룹니다.`,
  },
  notATexture: (name: string) => ({
    en: `No picture was taken: ${name} cannot be a texture`,
    ko: `${name} 파일은 텍스처로 쓸 수 없어 아무 그림도 넣지 않았습니다`,
  }),
  tookTextures: (count: number) => ({
    en: `The editor has taken ${count} ${count > 1 ? 'pictures' : 'picture'}`,
    ko: `그림 ${count}개를 편집기에 넣었습니다`,
  }),
  dropIt: { en: 'drop it on the page', ko: '파일을 페이지에 끌어다 놓으세요' },
  nameThem: { en: 'A header line that names one now uses it.', ko: '헤더에 그 파일 이름을 적으면 바로 쓰입니다.' },
};
