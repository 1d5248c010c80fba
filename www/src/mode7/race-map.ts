import { DRIVERS } from '../art/kart/drivers';
import type { Hud } from '../hud';
import type { FloorMinimap } from '../minimap';
import { beside } from './circuit';
import type { World } from './world';

const ROAD = 0xb9b2d0;

/** The course, its start line and the karts. At this size the built-in map would only be noise under them. */
export function drawRaceMap(hud: Hud, minimap: FloorMinimap, { race, track }: World): void {
  const { line } = race.course;
  minimap.draw(hud, track !== undefined);
  const texelsAPixel = hud.scale / minimap.zoom;
  for (let at = 0; at < line.length; at += Math.ceil(texelsAPixel * 0.7))
    if (minimap.shows(line[at])) minimap.dot(hud, line[at], track ? 1 : 2, track ? 0xffffff : ROAD);
  for (let side = -2; side <= 2 && minimap.shows(line[0]); side++)
    minimap.dot(hud, beside(line[0], side * texelsAPixel), 1, side % 2 ? 0x1b1230 : 0xffffff);
  for (let index = 1; index < race.karts.length; index++)
    minimap.dot(hud, race.karts[index], 2, DRIVERS[index].paint[2]);
  minimap.player(hud, race.player);
}
