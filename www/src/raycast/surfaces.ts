import type { Bitmap, Faces, Level, Surface, Tile } from 'retroraster';

/** A picture's average colour, from a sample of at most about a thousand of its pixels. */
function plain(surface: Surface): Surface {
  if (typeof surface !== 'object' || !('data' in surface)) return surface;
  const { data } = surface;
  // Odd, so that the sample does not fall in one column.
  const stride = (Math.floor(data.length / 4096) | 1) * 4;
  const average = (channel: number) => {
    let sum = 0;
    for (let at = channel; at < data.length; at += stride) sum += data[at];
    return Math.round(sum / Math.ceil(data.length / stride));
  };
  return [average(0), average(1), average(2)];
}

/** The same level with each wall, door, side, floor and ceiling changed. Sprites and thin walls go to `changeSheet`. */
export function withSurfaces(level: Level, change: (surface: Surface) => Surface, changeSheet = change): Level {
  const changeFaces = (faces: Surface | Faces) => {
    if (typeof faces !== 'object' || !('north' in faces)) return change(faces);
    return {
      north: change(faces.north),
      south: change(faces.south),
      east: change(faces.east),
      west: change(faces.west),
    };
  };
  const changeTile = (tile: Tile) => {
    const copy = { ...tile };
    for (const part of ['wall', 'side'] as const) if (tile[part]) copy[part] = changeFaces(tile[part]);
    for (const part of ['door', 'jamb', 'floor', 'ceiling'] as const) if (tile[part]) copy[part] = change(tile[part]);
    if (tile.thin) copy.thin = changeSheet(tile.thin);
    if (tile.sprite) copy.sprite = changeSheet(tile.sprite) as Bitmap;
    return copy;
  };
  const tiles = Object.entries(level.legend).map(([character, tile]) => [character, changeTile(tile)]);
  const { floor, ceiling } = level;
  return { ...level, legend: Object.fromEntries(tiles), floor: change(floor), ceiling: ceiling && change(ceiling) };
}

/** The same level with one flat colour for each surface that cannot be seen through. */
export const untextured = (level: Level): Level => withSurfaces(level, plain, (sheet) => sheet);
