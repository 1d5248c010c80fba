const ENTRY = /^\s*([A-Z]{2}(\s|$)|[FCR](\s+\S*[\d.,/]|\s*$)|[SD2-9]\s+\S*[./a-z]|[A-Za-z]{2,}\s+\S*[./,])/;
const TAB_STOP = 4;

/** A text's parts. The readers judge it: this only has to find where its grid lies while it is half typed. */
export class Layout {
  readonly head: string[];
  /** The grid's cells, with no tabs and no spaces between them. */
  readonly rows: string[][];
  readonly #lines: string[];
  readonly #tail: string[];

  constructor(text: string) {
    const lines = text.trimEnd().split('\n');
    const find = (from: number, test: (line: string) => boolean) => {
      const found = lines.findIndex((line, at) => at >= from && test(line));
      return found < 0 ? lines.length : found;
    };
    const first = find(0, (line) => /^\s*[01]/.test(line) || (/[01]{2}/.test(line) && !ENTRY.test(line)));
    const end = find(first + 1, (line) => ENTRY.test(line));
    [this.head, this.#lines, this.#tail] = [lines.slice(0, first), lines.slice(first, end), lines.slice(end)];
    const wide = this.#lines.map((line) =>
      [...line.trimEnd()].reduce<string[]>((row, each) => {
        row.push(...(each === '\t' ? ' '.repeat(TAB_STOP - (row.length % TAB_STOP)) : each.trim() ? [each] : ' '));
        return row;
      }, []),
    );
    const parities = new Set(wide.flatMap((row) => row.flatMap((each, x) => (each === ' ' ? [] : x % 2))));
    const isSpaced = parities.size === 1 && wide.some((row) => row.filter((each) => each !== ' ').length > 2);
    this.rows = isSpaced ? wide.map((row) => row.filter((_, x) => parities.has(x % 2))) : wide;
  }

  get width(): number {
    return Math.max(0, ...this.rows.map((row) => row.length));
  }

  at(x: number, y: number): string {
    return this.rows[y]?.[x] ?? ' ';
  }

  set(x: number, y: number, character: string): void {
    while (this.rows.length <= y) this.rows.push([]);
    while (this.rows[y].length < x) this.rows[y].push(' ');
    this.rows[y][x] = character;
  }

  /** The cell at a place in the text, counted from 1. */
  cellAt(line: number, column: number): { x: number; y: number } | undefined {
    const y = line - 1 - this.head.length;
    const typed = [...(this.#lines[y] ?? '')];
    if (!typed[column - 1]?.trim()) return undefined;
    const before = typed.slice(0, column - 1).filter((each) => each.trim()).length;
    return { x: this.rows[y].flatMap((each, x) => (each === ' ' ? [] : x))[before], y };
  }

  /** Adds a line to the header, unless one of these identifiers is there. */
  declare(identifiers: string[], value: string): void {
    if (this.head.some((line) => identifiers.includes(line.trim().split(/\s/)[0]))) return;
    this.head.splice(this.head.findLastIndex((line) => line.trim()) + 1, 0, `${identifiers[0]} ${value}`);
  }

  toString(): string {
    return `${[...this.head, ...this.rows.map((row) => row.join('').trimEnd()), ...this.#tail].join('\n').trimEnd()}\n`;
  }
}
