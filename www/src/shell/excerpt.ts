import type { FormatWarning } from 'retroraster/formats';
import { element } from './dom';
import { bytesOf, type VisitorFile } from './files';

/** Characters shown on each side of the fault. */
const REACH = 18;

/** The lines round a fault in a text file, with its character marked. A fault in a file that this one names has none. */
export async function excerptOf(file: VisitorFile, fault: unknown): Promise<HTMLElement | undefined> {
  const { line, column, path, code }: Partial<FormatWarning> = Object(fault);
  if (!line || !column || path || code === 'too-large') return undefined;
  const lines = new TextDecoder().decode(await bytesOf(file)).split(/\r?\n/, line + 1);
  if (!lines[line - 1]?.trim()) return undefined;
  const part = (number: number, from: number, to: number) =>
    [...(lines[number - 1] ?? '').slice(0, 2 * to)].slice(Math.max(0, from), to).join('');
  const [from, to] = [column - 1 - REACH, column + REACH];
  const mark = element('mark', {}, part(line, column - 1, column) || ' ');
  const before = `${part(line - 1, from, to)}\n${part(line, from, column - 1)}`;
  return element('pre', {}, before, mark, `${part(line, column, to)}\n${part(line + 1, from, to)}`);
}
