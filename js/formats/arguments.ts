import * as check from '../check.js';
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
  const hint = typeof bytes === 'string' ? ' (fetch a file first; TextEncoder makes one of text)' : '';
  return check.wrongType(field, `a Uint8Array or an ArrayBuffer${hint}`, bytes);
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
