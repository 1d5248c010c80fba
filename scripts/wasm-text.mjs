// Reads a wasm module as the text that binaryen prints, in which each top-level item starts a line, and writes it back.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { runQuietly, runTool } from './run.mjs';

/** A function's name, which is quoted if it has spaces or brackets. */
const NAME = String.raw`\$(?:"[^"]*"|[^\s()]+)`;
/** What rustc uses. With any later feature, binaryen could write something that Safari cannot read. */
const FEATURES = ['simd', 'bulk-memory', 'reference-types', 'multivalue', 'nontrapping-float-to-int'];

const firstNameIn = (text) => text.match(NAME)[0];

/** `scratch` is a file that it may use. */
export async function readModule(file, scratch) {
  await runTool('binaryen/bin/wasm-dis', [file, '--all-features', '-o', scratch], runQuietly);
  const items = readFileSync(scratch, 'utf8')
    .replace(/\)\s*$/, '')
    .split(/^ (?=\()/m)
    .slice(1);
  rmSync(scratch);
  const all = (kind) => items.filter((text) => text.startsWith(`(${kind} `));
  const [segment, ...more] = all('elem');
  const [, first, entries] = segment.match(/\(i32\.const (\d+)\) func (.*)\)/);
  if (more.length > 0 || items.some((text) => text.includes('(ref.func '))) {
    throw new Error(`${file} takes the addresses of functions outside its one table`);
  }
  const callsIn = (text) => Array.from(text.matchAll(`call (${NAME})`), ([, name]) => name);
  return {
    items,
    /** The items of one kind, such as `global`. */
    all,
    functions: new Map(all('func').map((text) => [firstNameIn(text), { text, calls: callsIn(text) }])),
    exports: all('export').map((text) => ({
      text,
      as: text.split('"')[1],
      name: firstNameIn(text.replace(/".*?"/, '')),
    })),
    /** What function pointers and vtables point to. */
    table: entries.match(new RegExp(NAME, 'g')).map((name, place) => ({ slot: Number(first) + place, name })),
  };
}

/** The named functions, and all that they call by name. */
export function reachedFrom({ functions }, names) {
  const reached = new Set(names);
  for (const name of reached) for (const callee of functions.get(name)?.calls ?? []) reached.add(callee);
  return reached;
}

/** Makes a module of top-level items. */
export async function writeModule(file, items) {
  writeFileSync(file, `(module\n${items.join('\n')})`);
  const features = FEATURES.map((name) => `--enable-${name}`);
  // These only choose the shortest encoding. The code is already optimised.
  const encoding = ['--shrink-level=2', '--generate-stack-ir', '--optimize-stack-ir'];
  await runTool('binaryen/bin/wasm-opt', [file, ...features, ...encoding, '--quiet', '-o', file], runQuietly);
}
