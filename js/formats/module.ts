import { embedded } from '../../build/formats/embedded.js';
import instantiate from '../../build/formats/raw.js';
import * as check from '../check.js';
import { starter } from '../embedded.js';
import { type ErrorCode, FormatError, type FormatWarning, type WarningOptions } from './errors.js';

/** Starts the module on first use. */
export const load = /* @__PURE__ */ starter(embedded, instantiate);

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
  check.callback(onWarning, 'onWarning');
  return <T>({ value, warnings }: { value: T; warnings: FormatWarning[] }): T => {
    for (const warning of warnings) onWarning(warning);
    return value;
  };
}

function warnInConsole({ message }: FormatWarning): void {
  console.warn(`retroraster: ${message}`);
}
