export const base64Of = (bytes: Uint8Array | Uint8ClampedArray): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
