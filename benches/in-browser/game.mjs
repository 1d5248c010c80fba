// Parts for the games that the benchmark plays.
import { fontFromGrid, Raycaster, TileMap } from 'retroraster';

/** Opaque noise. */
export const noise = (width, height) => ({
  width,
  height,
  data: Uint8Array.from({ length: width * height * 4 }, (_, at) => (at % 4 === 3 ? 255 : (at * 2654435761) >>> 24)),
});

export const SYLLABLES = String.fromCodePoint(...Array.from({ length: 1024 }, (_, at) => 0xac00 + at));

export const hangulFont = () => fontFromGrid(noise(256, 256), { width: 8, height: 8, characters: SYLLABLES });

/** A square of tiles, in which every eighth is animated. */
export function tileMap(side) {
  const layers = [Uint8Array.from({ length: side * side }, (_, at) => 1 + ((at * 7 + (at >> 5)) % 8))];
  const animations = { 1: [1, 2].map((tile) => ({ tile, seconds: 0.2 })) };
  return new TileMap({
    tileset: noise(128, 64),
    tileWidth: 32,
    tileHeight: 32,
    columns: side,
    rows: side,
    layers,
    animations,
  });
}

/** A dim hall with a stair, a lift, a door and a pane of glass. */
export function keep(width, height) {
  const stone = noise(64, 64);
  const rows = [
    '111111111111',
    '100000000001',
    '10ab000L0001',
    '1E000000D001',
    '10000G000001',
    '100000000001',
    '111111111111',
  ];
  const legend = {
    1: { wall: stone },
    a: { floorHeight: 0.25 },
    b: { floorHeight: 0.5 },
    L: { floorHeight: 0.1 },
    D: { door: stone, axis: 'y' },
    G: { thin: stone, axis: 'y', look: { blend: 'alpha', opacity: 0.4 } },
  };
  return new Raycaster({
    width,
    height,
    ambient: '#445',
    level: { rows, legend, floor: stone, ceiling: stone, ceilingHeight: 2 },
  });
}
