import type { Phrase } from './language';
import type { Finding } from './shelf';

/** What the page says about opening files. */
export const WORDS = {
  map: { en: 'Map', ko: '맵' },
  picture: { en: 'Picture', ko: '그림' },
  opened: (name: string) => ({ en: `Opened ${name}`, ko: `${name} 파일을 열었습니다` }),
  refused: (name: string) => ({ en: `Could not open ${name}`, ko: `${name} 파일을 열 수 없습니다` }),
  kept: (name: string, others: number) => ({
    en: `Kept ${name}${others > 0 ? ` and ${others} more` : ''} for later`,
    ko: `${name} ${others > 0 ? `외 ${others}개 ` : ''}파일을 보관해 두었습니다`,
  }),
  reopened: (path: string, others: number) => ({
    en: `It is the same map, now with ${path}${others > 0 ? ` and ${others} more` : ''}.`,
    ko: `열려 있던 맵에 ${path} ${others > 0 ? `외 ${others}개 ` : ''}파일을 적용했습니다.`,
  }),
  dropTheMap: {
    en: 'Nothing new has opened. Drop the map that this belongs to.',
    ko: '아직 새로 열린 것은 없습니다. 이 파일을 쓰는 맵을 끌어다 놓으세요.',
  },
  dropTheRest: {
    en: 'Drop the files that it names, in any order, or its whole folder.',
    ko: '맵에 쓰인 파일을 순서에 상관없이 끌어다 놓거나, 폴더째 놓아 주세요.',
  },
  dropTheFolder: {
    en: 'To have its paths checked, open the project’s whole folder.',
    ko: '경로까지 검사하려면 프로젝트 폴더를 통째로 열어 주세요.',
  },
  stillNeeds: (name: string, path: string) => ({
    en: `${name} still needs ${path}.`,
    ko: `${name} 맵을 열려면 아직 ${path} 파일이 필요합니다.`,
  }),
  severalMaps: (count: number) => ({
    en: `There are ${count} maps here. Choose another from the Map list.`,
    ko: `맵이 ${count}개 들어 있습니다. ‘맵’ 목록에서 다른 맵을 고를 수 있습니다.`,
  }),
  severalPictures: (count: number) => ({
    en: `There are ${count} files here. Choose another from the Picture list.`,
    ko: `파일이 ${count}개 들어 있습니다. ‘그림’ 목록에서 다른 파일을 고를 수 있습니다.`,
  }),
  alsoRefused: (name: string, reason: Phrase) => ({
    en: `${name} did not open. ${reason.en}`,
    ko: `${name} 파일은 열지 못했습니다. ${reason.ko}`,
  }),
  stoodIn: ({ path, file, match }: Finding) => ({
    en: `${file.path}${match === 'earlier' ? ', left from an earlier map,' : ''} stands in for ${path}.`,
    ko: `${path} 대신 ${match === 'earlier' ? '이전 맵과 함께 열었던 ' : ''}${file.path} 파일을 썼습니다.`,
  }),
  mayNotStandIn: ({ file, match }: Finding) =>
    match === 'earlier'
      ? {
          en: `${file.path} is left from an earlier map, so it does not count.`,
          ko: `${file.path} 파일은 이전 맵과 함께 열었던 것이라 인정하지 않습니다.`,
        }
      : {
          en: `There is ${file.path}, but the folders and the letter case must match too.`,
          ko: `${file.path} 파일이 있지만, 폴더와 대소문자까지 똑같아야 합니다.`,
        },
};
