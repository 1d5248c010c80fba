// What is being built. Its text is a .cub as it was typed, sound or not, and its marks are what a .cub cannot say.
import { roughName } from '../../shell/paths';
import { ownFile } from './textures';

/** What a cell has beyond its character. */
export interface Mark {
  /** Of its floor. */
  height?: number;
  /** The colour of a light at its middle, as `#rrggbb`. */
  light?: string;
  /** A wall's picture, if not the header's four. */
  look?: 'brick' | 'ivy';
}

export interface Draft {
  text: string;
  /** By `keyOf` their cells. */
  marks: Record<string, Mark | undefined>;
  /** The visitor's own pictures, by their paths in the header or by their `roughName`. */
  files: Record<string, Uint8Array | undefined>;
}

/** The most cells a side, and the most characters of text. */
export const [LONGEST_SIDE, LONGEST_TEXT] = [128, 40_000];

export const keyOf = (x: number, y: number): string => `${x},${y}`;

/** The file that a path in the header means. */
export const fileAt = ({ files }: Draft, path: string): Uint8Array | undefined =>
  [path, roughName(path)].map((name) => (Object.hasOwn(files, name) ? files[name] : undefined)).find(Boolean) ??
  ownFile(path);

export const hasMarks = ({ marks }: Draft): boolean => Object.keys(marks).length > 0;
