import { embedded } from '../build/renderers/embedded.js';
import instantiate from '../build/renderers/raw.js';
import { wrongType } from './check.js';
import { download } from './download.js';
import { requireSimd, unpack } from './embedded.js';
import { nodeModule } from './host.js';
import { setMemory } from './wasm.js';

/** The module's bytes, its address, or the module itself. The package exports it as `retroraster/retroraster.wasm`. */
export type WasmSource = BufferSource | URL | string | WebAssembly.Module;

let loading: Promise<void> | undefined;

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
  if (!WebAssembly.Module.exports(module).some(({ name }) => name === 'mailbox_address')) {
    throw new TypeError('wasm must be the module retroraster/retroraster.wasm');
  }
  // In one expression, webpack 5.114's minifier would inline both calls and then lose the inner one.
  const { memory } = await instantiate({ module_or_path: module });
  setMemory(memory);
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
