// node scripts/shrink-wasm.mjs IN OUT: takes the messages of Rust's panics out of a module, so that a panic only traps.
// No input may cause one, and they are a twelfth of the download. Stable Rust has no switch for this.
import { readFileSync, writeFileSync } from 'node:fs';
import binaryen from 'binaryen';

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
const bytes = Buffer.from(module.emitBinary());
const { offset, data } = module.getDataSegmentInfo(module.getDataSegmentByIndex(0));
const start = bytes.indexOf(Buffer.from(data));
blankLocations(bytes.subarray(start, start + data.byteLength), offset);
writeFileSync(output, bytes);
