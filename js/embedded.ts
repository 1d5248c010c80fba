// The smallest module that uses a SIMD type: one function type that returns a v128.
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

/** Throws where the engine cannot run the package's modules. */
export function requireSimd(): void {
  if (typeof WebAssembly === 'object' && WebAssembly.validate(new Uint8Array(SIMD_PROBE))) return;
  throw new Error('retroraster needs WebAssembly SIMD, which this browser lacks (Safari has it from 16.4)');
}

/** The bytes of an embedded module. It is gzipped before base64, because base64 alone compresses badly. */
export function unpack(base64: string): Promise<ArrayBuffer> {
  const gzipped = new Response(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
  return new Response(gzipped.body?.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}
