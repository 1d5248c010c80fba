// Test runners put jsdom's window in place of Node's globals, and it lacks these. Node's own modules still have them.
// The build injects this file, so its exports stand for the globals throughout the package, generated bindings too.

interface NodeModules {
  fs: { readFileSync(file: URL): BufferSource };
  util: Pick<typeof globalThis, 'TextDecoder' | 'TextEncoder'>;
  worker_threads: Pick<typeof globalThis, 'MessageChannel'>;
  zlib: { gunzipSync(bytes: Uint8Array): BufferSource };
}

type NodeGlobals = { process?: { getBuiltinModule?<Name extends keyof NodeModules>(name: Name): NodeModules[Name] } };

/** One of Node's modules, or undefined in a browser. An import of it would stop bundlers. */
export function nodeModule<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  return (globalThis as NodeGlobals).process?.getBuiltinModule?.(name);
}

export const TextDecoder = globalThis.TextDecoder ?? nodeModule('util')?.TextDecoder;
export const TextEncoder = globalThis.TextEncoder ?? nodeModule('util')?.TextEncoder;
export const MessageChannel = globalThis.MessageChannel ?? nodeModule('worker_threads')?.MessageChannel;
