// Puts a module's functions next to those that they resemble. Gzip looks back only 32 KB, and so saves 3% more.
import { readModule, writeModule } from './wasm-text.mjs';

/** Functions are compared by their runs of this many instructions. */
const RUN = 3;
/** How much of a likeness still counts with each further function in between. */
const MEMORY = 0.95;

function runsOf(text) {
  const instructions = text.match(/\([^()\n]+/g);
  return new Set(instructions.map((_, at) => instructions.slice(at, at + RUN).join('')));
}

/** Each next one is the most like the last few. A run counts for more the fewer functions have it. */
function byLikeness(texts) {
  const left = new Set(texts.map((text) => ({ text, runs: runsOf(text), likeness: 0 })));
  const holders = new Map();
  for (const each of left) for (const run of each.runs) holders.get(run)?.push(each) ?? holders.set(run, [each]);
  return texts.map(() => {
    const next = [...left].reduce((best, each) => (each.likeness > best.likeness ? each : best));
    left.delete(next);
    for (const each of left) each.likeness *= MEMORY;
    for (const sharers of Array.from(next.runs, (run) => holders.get(run))) {
      for (const each of sharers) each.likeness += 1 / (sharers.length * Math.sqrt(each.runs.size));
    }
    return next.text;
  });
}

/** Rewrites the file. */
export async function orderFunctions(file) {
  const { items, all } = await readModule(file, `${file}.wat`);
  await writeModule(file, [...items.filter((text) => !text.startsWith('(func ')), ...byLikeness(all('func'))]);
}
