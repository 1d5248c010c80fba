import { embedded } from '../build/renderers/embedded.js';
import instantiate from '../build/renderers/raw.js';
import { wrongType } from './check.js';
import { download } from './download.js';
import { requireSimd, unpack } from './embedded.js';
import { nodeModule } from './host.js';

/** The module's bytes, its address, or the module itself. The package exports it as `retroraster/retroraster.wasm`. */
export type WasmSource = BufferSource | URL | string | WebAssembly.Module;

let memory: WebAssembly.Memory | undefined;
let loading: Promise<void> | undefined;
let doubles = new Float64Array(0);

/**
 * Loads the renderers. Await it once before making any; repeating it is harmless, and a failed call can be retried.
 * With no argument it uses the copy inside the package, so it needs no server or bundler set-up.
 */
export function init(wasm?: WasmSource): Promise<void> {
  loading ??= load(wasm).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load(wasm: WasmSource | undefined): Promise<void> {
  requireSimd();
  const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(await bytesOf(wasm));
  // The bindings would keep a foreign module for good, and no retry could succeed.
  if (!WebAssembly.Module.exports(module).some(({ name }) => name.startsWith('rawtexture_'))) {
    throw new TypeError('wasm must be the module retroraster/retroraster.wasm');
  }
  ({ memory } = await instantiate({ module_or_path: module }));
}

async function bytesOf(wasm: BufferSource | URL | string | undefined): Promise<BufferSource> {
  if (wasm === undefined) return unpack(embedded);
  if (typeof wasm !== 'string' && !(wasm instanceof URL)) {
    return wasm?.byteLength >= 0 ? wasm : wrongType('wasm', 'bytes, a URL or a WebAssembly.Module', wasm);
  }
  // Node cannot fetch a file.
  const files = String(wasm).startsWith('file:') && nodeModule('fs');
  if (files) return files.readFileSync(new URL(wasm));
  return (await download(wasm)).arrayBuffer();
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
