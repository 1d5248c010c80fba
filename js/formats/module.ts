import { embedded } from '../../build/formats/embedded.js';
import instantiate from '../../build/formats/raw.js';
import { requireSimd, unpack } from '../embedded.js';
import { callback } from './arguments.js';
import { type ErrorCode, FormatError, type FormatWarning, type WarningOptions } from './errors.js';

let loading: Promise<unknown> | undefined;

/** Starts the module on first use. Calls share one start, and a failed one is tried again. */
export async function load(): Promise<void> {
  if (!loading) {
    requireSimd();
    loading = unpack(embedded).then((bytes) => instantiate({ module_or_path: bytes }));
    loading.catch(() => {
      loading = undefined;
    });
  }
  await loading;
}

/** Runs a reader of the module, which throws its refusals as plain objects. */
export function attempt<T>(read: () => T): T {
  try {
    return read();
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    const { message, ...details } = thrown as { message: string; code: ErrorCode };
    throw new FormatError(message, details);
  }
}

/** Checks `onWarning`. The result passes a value's warnings to it, and returns the value. */
export function reporter({ onWarning = warnInConsole }: WarningOptions) {
  callback(onWarning, 'onWarning');
  return <T>({ value, warnings }: { value: T; warnings: FormatWarning[] }): T => {
    for (const warning of warnings) onWarning(warning);
    return value;
  };
}

function warnInConsole({ message }: FormatWarning): void {
  console.warn(`retroraster: ${message}`);
}
