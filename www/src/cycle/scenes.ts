// The page's own pictures.
import { drawCave } from '../art/cave';
import { drawGlade } from '../art/glade';
import { drawStreet } from '../art/street';
import { drawSunset } from '../art/sunset/picture';
import type { Phrase } from '../shell/language';
import { entriesOf } from './ranges';
import { type Painting, type Work, workOn } from './work/work';

export const SUNSET_WIDTH = 192;

interface Scene {
  name: Phrase;
  draw(width: number): Painting & { rangeNames: Phrase[] };
}

export const SCENES = {
  sunset: { name: { en: 'Sunset', ko: '노을' }, draw: (width) => drawSunset(width / SUNSET_WIDTH) },
  street: { name: { en: 'Rainy street', ko: '비 오는 거리' }, draw: drawStreet },
  cave: { name: { en: 'Fire in a cave', ko: '동굴 속 모닥불' }, draw: drawCave },
  glade: { name: { en: 'A still painting', ko: '연습용 정지 그림' }, draw: drawGlade },
} satisfies Record<string, Scene>;

export type SceneId = keyof typeof SCENES;

export const SCENE_IDS = Object.keys(SCENES) as SceneId[];

export function sceneWork(scene: SceneId, width = SUNSET_WIDTH): Work {
  const { rangeNames, ...base } = SCENES[scene].draw(width);
  const names = Object.fromEntries(base.ranges.map((range, index) => [entriesOf(range)[0], rangeNames[index]]));
  return { ...workOn(base, scene), scene, names };
}
