/** The kind of fault for which a file is refused. Codes are stable; messages are not. */
export type ErrorCode =
  | 'empty'
  | 'unknown-format'
  | 'unsupported'
  | 'truncated'
  | 'corrupt'
  | 'too-large'
  | 'missing-file'
  | 'bad-texture'
  | 'not-indexed'
  | 'too-many-colors'
  | 'unknown-identifier'
  | 'duplicate-identifier'
  | 'missing-identifier'
  | 'missing-value'
  | 'bad-color'
  | 'bad-resolution'
  | 'no-grid'
  | 'grid-not-last'
  | 'blank-line-in-grid'
  | 'unknown-cell'
  | 'no-start'
  | 'multiple-starts'
  | 'open-grid';

/** The kind of a warning: a fault that was let pass, or something that was left out or changed. */
export type WarningCode = ErrorCode | 'skipped' | 'range-not-stored' | 'rate-nudged';

/** A guess or a loss that did not stop the work. */
export interface FormatWarning {
  /** The kind of warning. */
  code: WarningCode;
  /** What happened, in English, without the line and column. */
  message: string;
  /** In a text file, the line, counted from 1. */
  line?: number;
  /** In a text file, the column, counted from 1 in characters. */
  column?: number;
  /** The other file that it is about, as it was asked of `readFile`. */
  path?: string;
  /** The index into `picture.ranges` of the range that it is about. */
  range?: number;
  /** The rate that was used for that range instead of its own. */
  rate?: number;
}

/** Where a call that returns a picture or a file sends its warnings. */
export interface WarningOptions {
  /** Called with each warning before the call resolves. Default: `console.warn`. */
  onWarning?: (warning: FormatWarning) => void;
}

/** Why a file was refused. The next call works as usual. */
export class FormatError extends Error {
  /** `'FormatError'`. */
  override readonly name = 'FormatError';
  /** The kind of fault. */
  declare readonly code: ErrorCode;
  /** In a text file, the line, counted from 1. For another file's fault, the line that names that file. */
  declare readonly line?: number;
  /** In a text file, the column, counted from 1 in characters. */
  declare readonly column?: number;
  /** The other file that the fault is about, as it was asked of `readFile`. */
  declare readonly path?: string;

  /** `message` says what is wrong, without the line and column. */
  constructor(message: string, details: { code: ErrorCode; line?: number; column?: number; path?: string }) {
    super(message);
    Object.assign(this, details);
  }
}
