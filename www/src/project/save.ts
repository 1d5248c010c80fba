// "Download this as a project": a program with its pictures and the library, as a zip.
import { unzipSync } from 'fflate';
import type { Bitmap, IndexedBitmap } from 'retroraster';
import { downloaded, formats } from '../shell/lazy';
import type { Notices } from '../shell/notices';
import { type Program, SCENE_FILE } from '../shell/program';
import { type Folder, saveZip } from '../shell/zip';
import { scaffold } from './scaffold';
import { sceneText } from './scene-file';

const NAME = 'retroraster-game';
const SAVED = { en: `Saved ${NAME}.zip`, ko: `${NAME}.zip 파일을 저장했습니다` };
const NEXT = {
  en: 'Unzip it, and open index.html. The program is in that file.',
  ko: '압축을 풀고 index.html을 여세요. 프로그램도 그 파일 안에 있습니다.',
};

/** The package, which the site carries as a zip of the folder `retroraster`. */
async function fetchLibrary(): Promise<Record<string, Uint8Array>> {
  const response = await fetch('retroraster.zip');
  return unzipSync(new Uint8Array(await response.arrayBuffer()));
}

/** A copy of what may be a renderer or a texture, which goes on changing. */
const still = (picture: Bitmap | IndexedBitmap): Bitmap | IndexedBitmap =>
  'snapshot' in picture ? (picture as { snapshot(): Bitmap } & Bitmap).snapshot() : picture;

export async function saveProject({ code, pictures, scene }: Program, notices: Notices): Promise<void> {
  // All is read before the first wait, so that it is of one moment.
  const made = new Map([...pictures].map(([path, make]) => [path, still(make())]));
  const text = scene && sceneText(scene(), (path, picture) => made.set(path, still(picture)));
  const [{ encodePng }, library] = await Promise.all([formats(), downloaded(fetchLibrary())]);
  const files: Record<string, Uint8Array> = text ? { [SCENE_FILE]: new TextEncoder().encode(text) } : {};
  for (const [path, picture] of made) files[path] = await encodePng(picture, { onWarning() {} });
  const folder: Folder = { ...scaffold(code, files, library), ...library };
  for (const [path, bytes] of Object.entries(files)) folder[`public/${path}`] = bytes;
  saveZip(NAME, folder);
  notices.show('done', SAVED, [NEXT]);
}
