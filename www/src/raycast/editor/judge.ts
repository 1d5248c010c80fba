// Finds every fault of a draft. The reader stops at the first, so each is mended in turn and the text is read again.
import type { Level } from 'retroraster';
import type { CubOptions, FormatWarning } from 'retroraster/formats';
import type { Point } from '../../math';
import { say } from '../../shell/language';
import { formats } from '../../shell/lazy';
import { type Draft, fileAt } from './draft';
import { Layout } from './layout';
import { WORDS } from './words';

export interface Fault extends FormatWarning {
  /** Whether the file opens in spite of it. */
  isMild: boolean;
  cell?: Point;
}

export interface Verdict {
  faults: Fault[];
  /** The level with its faults mended, unless that cannot be done. */
  level?: Level;
}

const MOST_FAULTS = 100;
/** What a faulty cell becomes. */
const MENDS: Partial<Record<Fault['code'], string>> = { 'open-grid': '1', 'multiple-starts': '0', 'unknown-cell': '0' };
const encode = (lines: string[][]) => new TextEncoder().encode(lines.map((line) => line.join('')).join('\n'));

/** Tells whether it could. `gridLine` is the index of the grid's first line. */
function mend(lines: string[][], gridLine: number, { code, line = 0, column = 0 }: FormatWarning): boolean {
  const typed = lines[line - 1];
  if (code === 'no-start') {
    const row = lines.slice(gridLine).find((each) => each.includes('0'));
    row?.splice(row.indexOf('0'), 1, 'N');
    return row !== undefined;
  }
  if (MENDS[code] && typed?.[column - 1]?.trim()) typed[column - 1] = MENDS[code];
  else if (['bad-color', 'bad-resolution', 'missing-value'].includes(code) && typed?.length) typed.length = 0;
  else return false;
  return true;
}

/** It gives up, with the faults found so far, once `isWanted` says no. */
export async function judge(
  draft: Draft,
  { strict, walls }: Required<CubOptions>,
  isWanted = () => true,
): Promise<Verdict> {
  const { FormatError, loadCub, parseCub } = await formats();
  const [layout, lines] = [new Layout(draft.text), draft.text.split('\n').map((line) => [...line])];
  const readFile = (path: string) => fileAt(draft, path) ?? Promise.reject(new Error(say(WORDS.dropIt)));
  const faults: Fault[] = [];
  const has = (...codes: string[]) => faults.some(({ code }) => codes.includes(code));
  function note({ code, message, line, column }: FormatWarning, isMild: boolean): void {
    const cell =
      code === 'no-start' || code === 'missing-identifier' ? undefined : layout.cellAt(line ?? 0, column ?? 0);
    // Some follow only from the mending.
    const isOurs =
      (code === 'no-start' && /[NSEW]/.test(layout.rows.join())) ||
      (code === 'missing-identifier' && has('bad-color', 'missing-value'));
    const isKnown = faults.some(
      (each) => each.line === line && each.column === column && (cell ? each.cell : each.code === code),
    );
    if (!isOurs && !isKnown) faults.push({ code, message, line, column, cell, isMild: isMild && !strict });
  }
  const faultOf = (error: unknown) => {
    if (error instanceof FormatError) return error;
    throw error;
  };

  const refusal = strict
    ? await loadCub(encode(lines), readFile, { strict }).then(() => undefined, faultOf)
    : undefined;
  if (refusal) note(refusal, false);
  let level: Level | undefined;
  for (let round = 0; round < MOST_FAULTS && isWanted(); round++) {
    // A large map with many faults takes seconds, and the keys must go on working.
    if (round % 4 === 3) await new Promise((resume) => setTimeout(resume));
    const scene = await parseCub(encode(lines)).catch(faultOf);
    const found = scene instanceof FormatError ? [scene] : scene.warnings;
    for (const fault of found) note(fault, fault !== scene);
    if (found.filter((fault) => mend(lines, layout.head.length, fault)).length > 0) continue;
    if (scene instanceof FormatError) break;
    const loaded = await loadCub(encode(lines), readFile, { walls }).catch(faultOf);
    for (const fault of loaded instanceof FormatError ? [loaded] : loaded.warnings) note(fault, fault !== loaded);
    level = loaded instanceof FormatError ? undefined : loaded.level;
    break;
  }
  return { level, faults: faults.sort((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0)) };
}
