import { FormatError } from './errors.js';

/** A file's contents. */
export type Bytes = Uint8Array | ArrayBuffer;

/** @internal */
export const FILE_BYTES = 64 << 20;

/** @internal */
export function viewOf(bytes: unknown, field: string): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // By its tag, because a buffer from a frame or a test sandbox is no instance of this realm's class.
  if (Object.prototype.toString.call(bytes) === '[object ArrayBuffer]') return new Uint8Array(bytes as ArrayBuffer);
  const hint = typeof bytes === 'string' ? ': for text, use new TextEncoder().encode(text)' : '';
  throw new TypeError(`${field} must be a Uint8Array or an ArrayBuffer${hint}`);
}

/**
 * A copy, so that the caller may change or transfer the original as soon as the call returns.
 * @internal
 */
export function takeFile(bytes: unknown): Uint8Array {
  const view = viewOf(bytes, 'bytes');
  if (view.length > FILE_BYTES) throw new FormatError('the file is larger than 64 MiB', { code: 'too-large' });
  return view.slice();
}

/** @internal */
export function checkOptions<T extends object>(options: T, types: Record<keyof T, string>): void {
  if (typeof options !== 'object' || options === null) throw new TypeError('options must be an object');
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(types, name)) {
      throw new TypeError(`${name} is not an option here; the options are ${Object.keys(types).join(', ')}`);
    }
    const type = types[name as keyof T];
    if (value !== undefined && typeof value !== type) throw new TypeError(`${name} must be of type ${type}`);
  }
}

/** @internal */
export function integer(value: unknown, field: string, least: number, most: number): number {
  if (typeof value !== 'number') throw new TypeError(`${field} must be a number`);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new RangeError(`${field} must be a whole number from ${least} to ${most}`);
}
