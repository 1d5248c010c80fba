// Reads what a visitor brings to race on: a Tiled map with its files, or any picture.
import type { Bitmap, TileGrid } from 'retroraster';
import type { ReadFile } from 'retroraster/formats';
import type { Point } from '../math';
import { element, fill } from '../shell/dom';
import { bytesOf, isPicture, type VisitorFile } from '../shell/files';
import type { Words } from '../shell/language';
import { formats } from '../shell/lazy';
import { reasonOf } from '../shell/notices';
import { Opener, type Role } from '../shell/opener';
import { baseName } from '../shell/paths';
import { readPhoto } from '../shell/photo';
import type { Host } from '../shell/tab';
import { tiledRoleOf } from '../shell/tiled-files';
import { courseThrough, LONGEST_LAP, lineAmong, ovalOver, SHORTEST_LAP } from './course';
import { layTrack } from './lay-track';
import { WORDS } from './words';
import type { Track, World } from './world';

/** The longest side, in pixels, of a Tiled map that is drawn into one picture. */
const LARGEST_BAKED = 4096;

const roleOf = async (file: VisitorFile): Promise<Role> =>
  (await tiledRoleOf(file)) ?? (isPicture(file) ? 'picture' : 'unknown');

async function readPicture(
  file: VisitorFile,
  readFile: ReadFile,
): Promise<{ picture: Bitmap | TileGrid; warnings: Words[]; line?: Point[] }> {
  const { decodeBitmap, detectFormat, loadTiled } = await formats();
  const bytes = await bytesOf(file);
  const format = await detectFormat(bytes);
  if (format === 'tiled' || /\.tm[xj]$/i.test(file.path)) {
    const { map, warnings, objects } = await loadTiled(bytes, readFile, { bakeUpTo: LARGEST_BAKED });
    return { picture: map, warnings: warnings.map(reasonOf), line: lineAmong(objects) };
  }
  const isForTheBrowser =
    format === 'jpeg' || format === 'webp' || (!format && /\.(avif|heic|ico|jxl|svg)$/i.test(file.path));
  if (!isForTheBrowser) return { picture: await decodeBitmap(bytes), warnings: [] };
  // From a kart, a photo's millions of texels would show only a patch of one colour.
  const { picture, wasShrunk } = await readPhoto(file, 256);
  return { picture, warnings: wasShrunk ? [WORDS.shrunk(picture.width, picture.height)] : [] };
}

interface Named extends Track {
  name: string;
  /** The course that it was last raced by. */
  raced?: Track['course'];
}

/** A map's size in texels. */
const sizeOf = (map: Bitmap | TileGrid) =>
  'tileset' in map ? { width: map.columns * map.tileWidth, height: map.rows * map.tileHeight } : map;

/** Makes a visitor's files the track of `world`. A picture that follows another track can become that one's heights. */
export function trackOpener(host: Host, world: World, raiseHills: () => void): Opener {
  const { files, notices } = host;
  let [shown, before]: (Named | undefined)[] = [];
  let heights: Bitmap | undefined;
  const label = element('span');
  const offer = files.button(label, () => {
    if (!before || !shown) return;
    before.heights = heights;
    world.useTrack(before, before.raced);
    raiseHills();
    notices.show('done', WORDS.raised(shown.name, before.name), [WORDS.redIsHeight]);
    show(before);
  });
  offer.hidden = true;

  /** `asHeights` is the picture itself, if it is one. */
  function show(track?: Named, asHeights?: Bitmap): void {
    if (track?.name !== shown?.name) before = shown;
    [shown, heights] = [track, asHeights];
    offer.hidden = !(before && heights);
    if (before) fill(label, WORDS.asHeights(before.name));
  }

  return new Opener(host, {
    back: WORDS.back,
    showOwnScene() {
      world.useTrack();
      show();
    },
    roleOf,
    async read(file, readFile) {
      const { picture, warnings, line } = await readPicture(file, readFile);
      const [name, flat] = [baseName(file.path), 'tileset' in picture ? undefined : picture];
      const { track, enlargement, isBlank } = flat
        ? layTrack(flat)
        : { track: picture, enlargement: 1, isBlank: false };
      const asHeights = (await tiledRoleOf(file)) ? undefined : flat;
      const first = name === shown?.name ? before : shown;
      const drawn = line && courseThrough(line.map(({ x, y }) => ({ x: x * enlargement, y: y * enlargement })));
      const named = { name, map: track, course: drawn ?? ovalOver(sizeOf(track)) };
      const doubts = [isBlank && WORDS.blank, line && !drawn && WORDS.unfitLine(SHORTEST_LAP, LONGEST_LAP)];
      return {
        show() {
          if (shown) shown.raced = world.race.course;
          world.useTrack(named);
          show(named, asHeights);
        },
        warnings: [...doubts.filter((doubt) => typeof doubt === 'object'), ...warnings],
        remarks: [
          drawn ? WORDS.followsLine : WORDS.followsOval,
          enlargement > 1 && WORDS.enlarged(enlargement),
          first && asHeights && WORDS.mayBeHeights(first.name),
        ].filter((remark) => typeof remark === 'object'),
      };
    },
  });
}
