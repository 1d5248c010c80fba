// node scripts/shrink-wasm.mjs IN OUT: gives a module's bindings short names, and takes out the messages of Rust's
// panics, so that a panic only traps. No input may cause one, and stable Rust has no switch for leaving them out.
import { readFileSync, writeFileSync } from 'node:fs';
import binaryen from 'binaryen';
import { shortNamesOf } from './short-names.mjs';

/** The functions that start a panic. */
const PANICS = /^(core|std)::panicking::|^core::(cell::panic_|slice::index::slice_index_fail|.*(_failed|_fail)$)/;

function trapInstead(module) {
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const each = module.getFunctionByIndex(index);
    const name = binaryen.getFunctionInfo(each).name.replace(/\[\w+\]/g, '');
    if (PANICS.test(name)) binaryen.Function.setBody(each, module.unreachable());
  }
}

/** Blanks each `core::panic::Location`, which nothing reads any more: a file name's address and length, a line and a column. */
function blankLocations(data, address) {
  const names = [];
  for (let at = -address & 3; at + 16 <= data.length; at += 4) {
    const [start, length] = [data.readUInt32LE(at) - address, data.readUInt32LE(at + 4)];
    if (start < 0 || length > 300 || !/^[!-~]+\.rs\0$/.test(data.toString('latin1', start, start + length + 1)))
      continue;
    names.push([start, start + length]);
    data.fill(0, at, at + 16);
  }
  for (const [start, end] of names) data.fill(0, start, end);
}

const [input, output] = process.argv.slice(2);
const module = binaryen.readBinary(readFileSync(input));
trapInstead(module);
for (const [name, short] of Object.entries(shortNamesOf(input))) {
  module.addFunctionExport(binaryen.getExportInfo(module.getExport(name)).value, short);
  module.removeExport(name);
}
const bytes = Buffer.from(module.emitBinary());
const { offset, data } = module.getDataSegmentInfo(module.getDataSegmentByIndex(0));
const start = bytes.indexOf(Buffer.from(data));
blankLocations(bytes.subarray(start, start + data.byteLength), offset);
writeFileSync(output, bytes);
