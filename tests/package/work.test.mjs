// How the work of many edits grows with their number. It is counted, in turns of loops and calls, and not timed.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import binaryen from 'binaryen';
import { letters, levelOf } from '../support/frames.mjs';
import { fresh } from '../support/fresh.mjs';

const COUNTED_COPY = `
  (import "counter" "copied" (func $copied (param i32)))
  (func $counted_copy (param i32 i32 i32)
    (call $copied (local.get 2))
    (memory.copy (local.get 0) (local.get 1) (local.get 2)))`;

/** The module, made to tell of every call, every turn of a loop and every copy. */
function instrumented() {
  const { SIMD128, BulkMemory, BulkMemoryOpt, ReferenceTypes, Multivalue, NontrappingFPToInt, SignExt } =
    binaryen.Features;
  const features = SIMD128 | BulkMemory | BulkMemoryOpt | ReferenceTypes | Multivalue | NontrappingFPToInt | SignExt;
  const bytes = readFileSync(new URL(import.meta.resolve('retroraster/retroraster.wasm')));
  const text = binaryen.readBinary(bytes).emitText();
  const counting = text
    .replaceAll('(memory.copy', '(call $counted_copy')
    .replace(/(?<=\n \(import .*)\n(?! \(import)/, () => `${COUNTED_COPY}\n`);
  const module = binaryen.parseText(counting);
  module.setFeatures(features);
  binaryen.setPassArgument('log-execution', 'counter');
  module.runPasses(['log-execution']);
  return module.emitBinary();
}

const WASM = instrumented();
const LEGEND = { 2: { sprite: letters('s') }, D: { door: 0 } };

/** For each edit: what the level is made of at first, and the edit of one cell. */
const EDITS = {
  "setCell of legend's sprites": ['0', (maze, x, y) => maze.setCell(x, y, '2')],
  "setCell that takes legend's sprites away": ['2', (maze, x, y) => maze.setCell(x, y, '0')],
  setDoor: ['D', (maze, x, y) => maze.setDoor(x, y, 0.5)],
};

for (const [name, [character, edit]] of Object.entries(EDITS)) {
  test(`${name} takes as much work a cell for 15,876 cells as for 1,024`, async (t) => {
    let steps = 0;
    const { instantiate } = WebAssembly;
    const count = (more) => {
      steps += more;
    };
    const counter = { log_execution: () => count(1), copied: (bytes) => count(bytes / 16) };
    t.mock.method(WebAssembly, 'instantiate', (module, imports) => instantiate(module, { ...imports, counter }));
    const { Raycaster } = await fresh(t, WASM);
    const [few, many] = [32, 126].map((side) => {
      const level = levelOf(Array(side).fill(character.repeat(side)), LEGEND);
      const maze = new Raycaster({ width: 1, height: 1, level });
      steps = 0;
      // From the last cell to the first, which is the worst order for a sorted list.
      for (let cell = side * side - 1; cell >= 0; cell--) edit(maze, cell % side, Math.floor(cell / side));
      return steps / (side * side);
    });
    t.diagnostic(`${few.toFixed(0)} and ${many.toFixed(0)} steps a cell`);
    assert.ok(few > 0 && many < 1.5 * few);
  });
}
