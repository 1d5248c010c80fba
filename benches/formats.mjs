// node benches/formats.mjs: whether the readers' time and memory grow in step with the file, and what writers cost.
import { flow, quantize } from 'retroraster/paint';
import { median } from './rounds.mjs';
import { printHead, printRow } from './table.mjs';

const ROUNDS = 9;

const encoder = new TextEncoder();
const lines = (count, line) => Array.from({ length: count }, (_, y) => line(y)).join('\n');

/** One winding corridor, and a leak that it does not reach, so that the reader has to walk all of it. */
function cub(side) {
  const inner = (y) => (y % 2 ? '0'.repeat(side - 2) : y % 4 ? `${'1'.repeat(side - 3)}0` : `0${'1'.repeat(side - 3)}`);
  const grid = lines(side, (y) => `1${y === 0 || y === side - 1 ? '1'.repeat(side - 2) : inner(y)}1`);
  return encoder.encode(`NO n\nSO s\nWE w\nEA e\nF 0,0,0\nC 0,0,0\n0${grid.slice(1).replace('0', 'E')}`);
}

/** Noise in 4,096 colours, two characters a pixel. */
function xpm(side) {
  const key = (index) => String.fromCharCode(48 + (index >> 6), 48 + (index & 63)).replaceAll('\\', '~');
  const keys = Array.from({ length: 4096 }, (_, index) => key(index));
  const colors = lines(4096, (index) => `"${keys[index]} c #${index.toString(16).padStart(3, '0')}",`);
  const row = (y) => Array.from({ length: side }, (_, x) => keys[Math.imul(x + y * side, 2654435761) >>> 20]).join('');
  return encoder.encode(
    `/* XPM */\nchar *a[] = {\n"${side} ${side} 4096 2",\n${colors}\n${lines(side, (y) => `"${row(y)}",`)}};`,
  );
}

let instances = 0;

/** The formats on a module of their own, and how much its memory has grown since it started. */
async function freshFormats() {
  const formats = await import(`${import.meta.resolve('retroraster/formats')}?${instances++}`);
  const { instantiate } = WebAssembly;
  let memory;
  WebAssembly.instantiate = async (...parts) => {
    const made = await instantiate(...parts);
    // Node instantiates a module of its own too, and that gives no `instance`.
    memory = made.instance?.exports.memory ?? memory;
    return made;
  };
  await formats.detectFormat(new Uint8Array(0));
  WebAssembly.instantiate = instantiate;
  const start = memory.buffer.byteLength;
  return { formats, grown: () => memory.buffer.byteLength - start };
}

async function medianTime(work) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return median(times);
}

async function scaling(name, make, reader, sides) {
  const results = [];
  for (const side of sides) {
    const [{ formats, grown }, file] = [await freshFormats(), make(side)];
    await formats[reader](file);
    const megabytes = grown() / 1e6;
    results.push({ side, megabytes, time: await medianTime(() => formats[reader](file)) });
  }
  const [large, small] = results;
  const cost = ({ side, time, megabytes }) => `${side}²: ${time.toFixed(1)} ms, ${megabytes.toFixed(1)} MB`;
  const ratio = (field) => `${(large[field] / small[field]).toFixed(1)}×`;
  printRow(name, cost(small), cost(large), ratio('time'), ratio('megabytes'));
}

/** What a job that reports its progress gives, and how long it takes in all and without a break. */
async function inTurns(job) {
  let [result, longest] = [undefined, 0];
  const time = await medianTime(async () => {
    let last = performance.now();
    result = await job(() => {
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
    });
  });
  return { result, cost: `${time.toFixed(0)} ms, and at most ${longest.toFixed(0)} ms at a stretch` };
}

/** 640×480 with a third of the pixels in two ranges, at twice the size. */
async function gif() {
  const { formats } = await freshFormats();
  const indices = Uint8Array.from({ length: 640 * 480 }, (_, place) => (((place % 640) >> 3) + (place >> 9)) % 96);
  const palette = Uint8Array.from({ length: 96 * 4 }, (_, place) => (place % 4 === 3 ? 255 : place * 37));
  const ranges = [12, 6].map((rate, index) => ({ low: index * 16, high: index * 16 + 15, rate }));
  const picture = { width: 640, height: 480, indices, palette, ranges };
  const { result, cost } = await inTurns((onProgress) => formats.encodeGif(picture, { scale: 2, onProgress }));
  console.log(`\nA 1280×960 GIF of ${(result.length / 1e6).toFixed(1)} MB takes ${cost}.`);
}

/** A soft painting of many colours, and a curved flow over all of it. */
async function paint() {
  const [width, height] = [1920, 1080];
  const channel = (x, y, at) =>
    at === 3 ? 255 : 128 + 120 * Math.sin(x / (150 + 70 * at)) * Math.cos(y / (300 - 60 * at));
  const data = new Uint8Array(width * height * 4).map((_, at) => channel((at >> 2) % width, (at >> 2) / width, at & 3));
  const reduced = await inTurns((onProgress) => quantize({ width, height, data }, { colors: 96, onProgress }));
  const path = [0, 400, 1080].map((y, at) => ({ x: [0, 900, 1000][at], y }));
  const options = { mask: new Uint8Array(width * height).fill(1), direction: { path } };
  const flowed = await inTurns((onProgress) => flow(reduced.result, { ...options, onProgress }));
  console.log(`\nReducing 1920×1080 to 96 colours takes ${reduced.cost}.\nA flow over all of it takes ${flowed.cost}.`);
}

printHead('File', 'Smaller', 'Larger', 'Time', 'Memory');
await scaling('`.cub`', cub, 'parseCub', [1000, 316]);
await scaling('XPM', xpm, 'decodeBitmap', [2048, 648]);
await gif();
await paint();
