// Short names for what a module exports for its classes, which the module and the bundle must agree on.
import { readFileSync } from 'node:fs';

export function shortNamesOf(wasmFile) {
  const all = WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(wasmFile)));
  const names = all.map(({ name }) => name).filter((name) => /^(__wbg_)?raw/.test(name));
  return Object.fromEntries(names.map((name, place) => [name, `$${place}`]));
}
