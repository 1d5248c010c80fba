// Checks of what callers pass. Each returns the value, or throws an error that names the field.

import { IMAGE_SIDE } from './generated/constants.js';

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (value instanceof Promise) return 'a promise (is an await missing?)';
  if (typeof value === 'function') return 'a function';
  if (typeof Response === 'function' && value instanceof Response) return 'a response (is arrayBuffer() missing?)';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function wrongType(field: string, expected: string, value: unknown): never {
  throw new TypeError(`${field} must be ${expected}, not ${describe(value)}`);
}

export function outOfRange(field: string, expected: string, value: unknown): never {
  throw new RangeError(`${field} must be ${expected}, not ${describe(value)}`);
}

/** Any number, even NaN: for values whose range the module checks. */
export function number(value: unknown, field: string): number {
  return typeof value === 'number' ? value : wrongType(field, 'a number', value);
}

export function finite(value: unknown, field: string): number {
  return Number.isFinite(number(value, field)) ? (value as number) : outOfRange(field, 'a finite number', value);
}

export function within(value: unknown, field: string, least: number, most: number): number {
  const given = number(value, field);
  return given >= least && given <= most ? given : outOfRange(field, `from ${least} to ${most}`, value);
}

export function integer(value: unknown, field: string, least: number, most: number): number {
  const given = number(value, field);
  const fits = Number.isInteger(given) && given >= least && given <= most;
  return fits ? given : outOfRange(field, `a whole number from ${least} to ${most}`, value);
}

/** The width or height of a frame or an image. */
export function side(value: unknown, field: string): number {
  return integer(value, field, 1, IMAGE_SIDE);
}

export function boolean(value: unknown, field: string): boolean {
  return typeof value === 'boolean' ? value : wrongType(field, 'true or false', value);
}

/** The place of `value` among `choices`. */
export function choice(value: unknown, field: string, choices: readonly string[]): number {
  // The engine inlines a loop, and would call `indexOf`.
  for (let place = 0; place < choices.length; place++) if (choices[place] === value) return place;
  return (typeof value === 'string' ? outOfRange : wrongType)(field, `one of '${choices.join("', '")}'`, value);
}

export function list<T>(value: readonly T[], field: string, most: number): T[] {
  if (!Array.isArray(value)) wrongType(field, 'an array', value);
  // Spreading turns holes into undefined, which the items' own checks then refuse.
  return value.length <= most ? [...value] : outOfRange(field, `at most ${most} long`, value);
}

export function bytes(value: unknown, field: string): Uint8Array | Uint8ClampedArray {
  // By tag, because an array from another frame or a test runner's sandbox fails instanceof.
  const tag: string = ArrayBuffer.isView(value) ? (value as Uint8Array)[Symbol.toStringTag] : '';
  if (tag === 'Uint8Array' || tag === 'Uint8ClampedArray') return value as Uint8Array;
  return wrongType(field, 'a Uint8Array or Uint8ClampedArray', value);
}

export function callback<T>(value: T, field: string): T {
  return typeof value === 'function' ? value : wrongType(field, 'a function', value);
}

export function object<T>(value: T, field: string): T {
  const isPlain = typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Promise);
  return isPlain ? value : wrongType(field, 'an object', value);
}

/** An object with no field but the `known` ones, so that a misspelt option does not pass unseen. */
export function options<T>(value: T, field: string, known: readonly string[]): T {
  for (const name in object(value, field)) {
    if (!known.includes(name)) throw new TypeError(`${field} has no option "${name}". It takes: ${known.join(', ')}`);
  }
  return value;
}

/** Refuses an argument after the last that a call takes, which is most likely an option that would do nothing. */
export function nothingMore(extra: unknown, call: string): void {
  if (extra !== undefined) throw new TypeError(`${call} takes no further argument, and was given ${describe(extra)}`);
}

/** Sets on `target` those of `names` that `given` does not leave out. Their values are checked later. */
export function assignGiven<T extends object>(target: T, given: object, names: readonly string[]): T {
  for (const name of names) {
    const value: unknown = Reflect.get(given, name);
    if (value !== undefined) Reflect.set(target, name, value);
  }
  return target;
}
