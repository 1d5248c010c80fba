// Seeded scenes. Each is `{ kind, options, states }`: a renderer, its constructor options,
// and the cameras or times to draw. Textures are noise, so that a wrong texel shows.

export const STATES = 16;
export const TURN = 2 * Math.PI;
export const count = (length, make) => Array.from({ length }, (_, i) => make(i));

export function generator(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

export function noise(random, width, height, isOpaque = () => true) {
  const data = new Uint8ClampedArray(width * height * 4);
  for (let i = 0; i < width * height; i++) {
    if (!isOpaque(((i % width) + 0.5) / width, (Math.floor(i / width) + 0.5) / height)) continue;
    data.set([random() * 255, random() * 255, random() * 255, 255], i * 4);
  }
  return { width, height, data };
}

/** A kart circling a map with chequered grass outside it and fog in the distance. */
export function track(seed, width, height, { mapSize = [256, 256], options = {}, camera = () => ({}) } = {}) {
  const random = generator(seed);
  const [mapWidth, mapHeight] = mapSize;
  const start = random();
  return {
    kind: 'mode7',
    options: {
      width,
      height,
      map: noise(random, mapWidth, mapHeight),
      outside: { checker: [0x5fb64e, 0x6ec85a], size: 16 },
      fog: { color: 0x96d2ff, near: 40, far: 260 },
      sky: 0x5aa8ff,
      ...options,
    },
    states: count(STATES, (i) => {
      const lap = ((i + start) / STATES) * TURN;
      return {
        x: mapWidth * (0.5 + 0.36 * Math.cos(lap)),
        y: mapHeight * (0.5 + 0.32 * Math.sin(lap)),
        angle: lap + TURN / 4,
        height: 16,
        fov: 2 * Math.atan(80 / 70),
        horizon: 0.36,
        ...camera(random),
      };
    }),
  };
}

/** A still sky over a waterfall and a lake; about 45% of the pixels cycle, and every state moves every range. */
export function lake(seed, width, height, { scattered = false } = {}) {
  const random = generator(seed);
  const indices = new Uint8Array(width * height).map((_, i) => {
    if (scattered) return random() * 256;
    const x = (i % width) / width,
      row = Math.floor(i / width),
      y = row / height;
    if (y > 0.7 && Math.abs(x - 0.08) < (y - 0.7) * 0.25) return 20 + random() * 4;
    if (y > 0.58 && Math.abs(x - 0.73) < 0.05 && random() < 0.4) return 64 + (row % 8);
    if (y > 0.58) return 48 + (Math.floor(row * 0.9 + 3 * Math.sin(x * 23) + 3 + random()) % 16);
    if (y > 0.18 && x > 0.33 && x < 0.48) return 32 + (Math.floor(row + random() * 7) % 16);
    return y * 24 + random();
  });
  const ranges = scattered
    ? [
        { low: 0, high: 2, rate: 7 },
        { low: 17, high: 199, rate: 31.5, mode: 'reverse' },
        { low: 190, high: 255, rate: 6.5 },
      ]
    : [
        { low: 32, high: 47, rate: 12 },
        { low: 48, high: 63, rate: 6 },
        { low: 64, high: 71, rate: 8.4 },
      ];
  return {
    kind: 'paletteCycle',
    options: { width, height, indices, palette: noise(random, 256, 1).data, ranges },
    states: count(STATES, (i) => ({ time: 0.013 + i * 0.171 })),
  };
}

/** A hall of pillars and sprites, seen from sixteen places. */
export function hall(
  seed,
  width,
  height,
  { textureSize = [64, 64], crowded = false, tiled = false, camera = () => ({}) } = {},
) {
  const random = generator(seed);
  const size = 24;
  const cellAt = (x, y) => {
    if (x % (size - 1) === 0 || y % (size - 1) === 0 || (x % 3 === 0 && y % 3 === 0 && random() < 0.8)) return '1';
    if (x === 1 && y === 1) return 'S';
    if (crowded) return (x % 3 === 1) !== (y % 3 === 1) && random() < 0.6 ? '2' : '0';
    return x % 3 === 2 && y % 3 === 2 && random() < 0.5 ? '2' : '0';
  };
  const face = () => noise(random, ...textureSize);
  const sprite = noise(random, ...textureSize, (u, v) => Math.hypot(u - 0.5, v - 0.6) < 0.35);
  const place = () => 3 * Math.floor(random() * 7) + 1.2 + random() * 0.4;
  return {
    kind: 'raycaster',
    options: {
      width,
      height,
      level: {
        rows: count(size, (y) => count(size, (x) => cellAt(x, y)).join('')),
        legend: { 1: { wall: { north: face(), south: face(), east: face(), west: face() } }, 2: { sprite } },
        floor: tiled ? face() : 0x504840,
        ceiling: tiled ? face() : 0x303848,
      },
    },
    states: count(STATES, (i) => ({
      x: place(),
      y: place(),
      angle: ((i + random()) / STATES) * TURN,
      height: 0.5,
      fov: 2 * Math.atan(0.66),
      horizon: 0.5,
      ...camera(random),
    })),
  };
}

/** The hall with a textured floor and ceiling. */
export const dungeon = (seed, width, height, options) => hall(seed, width, height, { ...options, tiled: true });

/** The worst case for cycling: every index at random, nearly all in long, overlapping ranges. */
export const confetti = (seed, width, height) => lake(seed, width, height, { scattered: true });

/** The dungeon, 2 high, with floors at eight heights, beams, and sky over one half. */
export function stairs(seed, width, height) {
  const scene = dungeon(seed, width, height);
  const { level } = scene.options;
  const side = level.legend[1].wall;
  const stepAt = (x, y) => Math.round(3.5 + 2 * Math.sin(x * 0.7) + 1.5 * Math.sin(y * 0.9));
  const shape = (character, x, y) => {
    if (character !== '0') return character;
    const roof = x >= 12 ? 2 : Number(y % 4 === 0);
    const shaped = String.fromCharCode(97 + stepAt(x, y) + 8 * roof);
    const ceiling = [{}, { ceilingHeight: 1.7 }, { ceiling: null }][roof];
    level.legend[shaped] = { floorHeight: stepAt(x, y) / 8, side, ...ceiling };
    return shaped;
  };
  level.rows = level.rows.map((row, y) => [...row].map((character, x) => shape(character, x, y)).join(''));
  level.ceilingHeight = 2;
  for (const state of scene.states) state.height += stepAt(Math.floor(state.x), Math.floor(state.y)) / 8;
  return scene;
}
