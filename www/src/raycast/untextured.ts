import type { Level, Surface, Tile } from 'retroraster';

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

function plainWall(wall: NonNullable<Tile['wall']>): Tile['wall'] {
  if (typeof wall !== 'object' || !('north' in wall)) return plain(wall);
  return { north: plain(wall.north), south: plain(wall.south), east: plain(wall.east), west: plain(wall.west) };
}

function plainTile(tile: Tile): Tile {
  const copy = { ...tile };
  if (tile.wall) copy.wall = plainWall(tile.wall);
  for (const part of ['door', 'floor', 'ceiling'] as const) if (tile[part]) copy[part] = plain(tile[part]);
  return copy;
}

/** The same level with one flat colour for each wall, door, floor and ceiling. */
export function untextured({ rows, legend, floor, ceiling }: Level): Level {
  const tiles = Object.entries(legend).map(([character, tile]) => [character, plainTile(tile)]);
  return { rows, legend: Object.fromEntries(tiles), floor: plain(floor), ceiling: ceiling && plain(ceiling) };
}
