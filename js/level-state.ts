// A level's saved state, between plain JSON and the module's numbers.
import type { RawRaycaster } from '../build/renderers/raw.js';
import * as check from './check.js';
import { STATE_PARTS, STATE_RUN_LENGTH, STATE_RUNS, STATE_VERSION } from './generated/constants.js';
import { checkCharacter } from './level.js';
import { sendParcel } from './parcel.js';
import { heapDoubles } from './wasm.js';

/** Cells side by side in a row, from (x, y) on, that have the same values. */
type Run<Values extends unknown[]> = [x: number, y: number, length: number, ...values: Values];

/** What has changed in a level. It is plain JSON, to store and hand back as it is. */
export interface LevelState {
  /** 1. A state of a later version is refused. */
  version: number;
  /** A digest of the level as it was set. */
  level: number;
  /** A digest of all the rest, by which damage shows. */
  check: number;
  /** What `setCell` has changed. */
  cells: Run<[character: string]>[];
  /** The doors that are not shut. */
  doors: Run<[open: number]>[];
  /** The walls that have slid. */
  slides: Run<[dx: number, dy: number]>[];
  /** What `setHeights` has set. */
  heights: Run<[floor: number, ceiling: number]>[];
  /** What `setLight` has set. */
  lights: Run<[light: number]>[];
  /** The cells that have been seen. */
  seen: Run<[]>[];
}

/** @internal */
export function saveState(raw: RawRaycaster): LevelState {
  const start = raw.save_state() >>> 3;
  const numbers = heapDoubles();
  const [level, digest, count] = numbers.subarray(start, start + 3);
  const lists = STATE_PARTS.map((): (number | string)[][] => []);
  for (let at = start + 3, left = count; left > 0; at += STATE_RUN_LENGTH, left--) {
    const [name, length] = STATE_PARTS[numbers[at]];
    const run: (number | string)[] = [...numbers.subarray(at + 1, at + 1 + length)];
    if (name === 'cells') run[3] = String.fromCodePoint(numbers[at + 4]);
    lists[numbers[at]].push(run);
  }
  // Gives the module's copy back.
  sendParcel(new Float64Array(0));
  const parts = Object.fromEntries(STATE_PARTS.map(([name], part) => [name, lists[part]]));
  return { version: STATE_VERSION, level, check: digest, ...parts } as LevelState;
}

/** @internal */
export function restoreState(raw: RawRaycaster, state: LevelState): void {
  const version = check.integer(check.object(state, 'state').version, 'state.version', 1, 1e9);
  if (version > STATE_VERSION) check.outOfRange('state.version', `at most ${STATE_VERSION} for this release`, version);
  const [level, digest] = (['level', 'check'] as const).map((name) =>
    check.integer(state[name], `state.${name}`, 0, 2 ** 32 - 1),
  );
  const lists = STATE_PARTS.map(([name]) => check.list<unknown[]>(state[name], `state.${name}`, STATE_RUNS));
  const count = lists.reduce((sum, list) => sum + list.length, 0);
  const numbers = new Float64Array(
    check.integer(count, "the number of state's runs", 0, STATE_RUNS) * STATE_RUN_LENGTH,
  );
  let at = 0;
  for (const [part, [name, length]] of STATE_PARTS.entries()) {
    for (const [place, run] of lists[part].entries()) {
      const field = `state.${name}[${place}]`;
      if (!Array.isArray(run) || run.length !== length) check.wrongType(field, `an array of ${length}`, run);
      const numberOf = (item: unknown, index: number) =>
        name === 'cells' && index === 3 ? checkCharacter(item, field).codePointAt(0) : check.finite(item, field);
      numbers.set([part, ...(Array.from(run, numberOf) as number[])], at);
      at += STATE_RUN_LENGTH;
    }
  }
  sendParcel(numbers);
  raw.restore_state(level, digest);
}
