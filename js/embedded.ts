import { nodeModule } from './host.js';

// The smallest module that uses a SIMD type: one function type that returns a v128.
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

/** Throws where the engine cannot run the package's modules. */
export function requireSimd(): void {
  if (typeof WebAssembly === 'object' && WebAssembly.validate(new Uint8Array(SIMD_PROBE))) return;
  throw new Error('retroraster needs WebAssembly SIMD, which this browser lacks (Safari has it from 16.4)');
}

/** The bytes of an embedded module. It is gzipped before base64, because base64 alone compresses badly. */
export async function unpack(base64: string): Promise<BufferSource> {
  const gzipped = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  // Under a test runner, Node may have no streams among its globals.
  const zlib = nodeModule('zlib');
  if (zlib) return zlib.gunzipSync(gzipped);
  return new Response(new Response(gzipped).body?.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}

/** A function that starts a module on first use. Calls share one start, and a failed one is tried again. */
export function starter(
  embedded: string,
  instantiate: (from: { module_or_path: BufferSource }) => Promise<unknown>,
): () => Promise<void> {
  let loading: Promise<unknown> | undefined;
  return async () => {
    if (!loading) {
      requireSimd();
      loading = unpack(embedded).then((bytes) => instantiate({ module_or_path: bytes }));
      loading.catch(() => {
        loading = undefined;
      });
    }
    await loading;
  };
}
