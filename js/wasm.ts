// The module's memory.

let memory: WebAssembly.Memory | undefined;
let doubles = new Float64Array(0);

/** @internal */
export function setMemory(loaded: WebAssembly.Memory): void {
  memory = loaded;
}

/** @internal The module's memory as it now is. Throws before `init()`. */
export function heap(): ArrayBuffer {
  if (!memory) throw new Error('retroraster is not ready: `await init()` first');
  return memory.buffer;
}

/** @internal Growing the memory empties every view of it, and then they are made anew. */
export function heapDoubles(): Float64Array {
  if (doubles.length === 0) doubles = new Float64Array(heap());
  return doubles;
}

/** @internal Bytes that stay readable while the module allocates. */
export function outsideHeap(bytes: Uint8Array | Uint8ClampedArray): Uint8Array {
  const view = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  return bytes.buffer === heap() ? view.slice() : view;
}

/** @internal Calls `use` with a wasm object, and frees the object afterwards. */
export function freeAfter<Raw extends { free(): void }, T>(raw: Raw, use: (raw: Raw) => T): T {
  try {
    return use(raw);
  } finally {
    raw.free();
  }
}
