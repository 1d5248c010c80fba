// Cuts the renderers' module in two: all that can run without a Raycaster, and the rest. The rest imports the first
// part's memory, globals and functions, and fills the slots that were left empty in its table.
import { reachedFrom } from './wasm-text.mjs';

/** The exports that make or take a raycaster or its level, by their full names. The page never makes a terminal's encoder. */
const RAYCASTER_EXPORT = /^(__wbg_)?raw(raycaster|level|encoder)_/;
/** The compiler folds identical functions into one, under either's name. None of this many lines has a twin. */
const LARGE = 100;

/**
 * The table's slots that only a raycaster calls, from the module that still has its names. The renderers do not import
 * each other, so these are the functions of `raycast::`. One that leads to nothing large there may stand for a twin.
 */
function raycasterSlots(named) {
  const isOwn = (name) => /\braycast::/.test(name);
  const isShimOfOwn = (name) => name.includes('vtable.shim') && named.functions.get(name).calls.some(isOwn);
  const isLarge = (name) => isOwn(name) && named.functions.get(name).text.split('\n').length > LARGE;
  const isTheirs = ({ name }) => (isOwn(name) || isShimOfOwn(name)) && [...reachedFrom(named, [name])].some(isLarge);
  return new Set(named.table.filter(isTheirs).map(({ slot }) => slot));
}

/** One segment for each run of neighbouring slots. */
function segmentsOf(entries) {
  const runs = [];
  for (const [at, { slot, name }] of entries.entries()) {
    if (entries[at - 1]?.slot !== slot - 1) runs.push([`(table 0) (i32.const ${slot}) func`]);
    runs.at(-1).push(name);
  }
  return runs.map((run) => `(elem ${run.join(' ')})`);
}

/** How another module declares an item that it imports: as it is defined, without a body or a first value. */
function declarationOf(item) {
  const [line] = item.split('\n');
  if (line.startsWith('(import ')) return line.replace(/^\(import ".*?" ".*?" (.*)\)$/, '$1');
  return line.startsWith('(func ') ? `${line})` : line.replace(/ \(\w+\.const .*?\)/, '');
}

/**
 * The items of each part. `module` is the finished one, and `named` the same before it was shrunk, with the same slots.
 * `fullNameOf` undoes the shortening of an export's name.
 */
export function splitOffRaycaster(module, named, fullNameOf) {
  const slots = raycasterSlots(named);
  const isLate = ({ slot, as }) => (as ? RAYCASTER_EXPORT.test(fullNameOf(as)) : slots.has(slot));
  const namesOf = (entries) => entries.map(({ name }) => name);
  const ways = [...module.exports.filter(({ text }) => text.includes('(func ')), ...module.table];
  const early = reachedFrom(module, namesOf(ways.filter((way) => !isLate(way))));
  const late = new Set(
    [...reachedFrom(module, namesOf(ways))].filter((name) => module.functions.has(name) && !early.has(name)),
  );
  const isInRest = (way) => isLate(way) && late.has(way.name);
  const functions = (isWanted) => [...module.functions].filter(([name]) => isWanted(name)).map(([, { text }]) => text);

  const called = new Set([...late].flatMap((name) => module.functions.get(name).calls));
  const state = ['memory', 'table', 'global'].flatMap(module.all);
  const borrowed = functions((name) => called.has(name) && !late.has(name));
  const shared = [...state, ...module.all('import'), ...borrowed].map(declarationOf);
  const first = [
    ...['type', 'import', 'data', 'start'].flatMap(module.all),
    ...state,
    ...segmentsOf(module.table.filter((entry) => !isInRest(entry))),
    ...module.exports.filter((way) => !isInRest(way)).map(({ text }) => text),
    ...shared.map((declaration, at) => `(export "${at}" ${declaration.match(/^\(\w+ \$(".*?"|[^\s()]+)/)[0]}))`),
    ...functions((name) => early.has(name)),
  ];
  const rest = [
    ...module.all('type'),
    ...shared.map((declaration, at) => `(import "first" "${at}" ${declaration})`),
    ...segmentsOf(module.table.filter(isInRest)),
    ...module.exports.filter(isInRest).map(({ text }) => text),
    ...functions((name) => late.has(name)),
  ];
  return { first, rest };
}
