// The colours that a file gives a painting's entries.
import type { Bitmap } from 'retroraster';
import { bytesOf, isPicture, type VisitorFile } from '../../shell/files';
import { formats } from '../../shell/lazy';
import { Refusal } from '../../shell/refusal';
import { WORDS } from '../words';
import { readColors } from './read-painting';
import { type Colors, colorOf } from './recolor';
import type { Painting } from './work';

const DECIMAL = /^(\d{1,3})\s+(\d{1,3})\s+(\d{1,3})(?:\s|$)/;
/** Paint.NET puts the alpha first. */
const HEXADECIMAL = /^#?(?:[\da-f]{2})?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i;
const HEADING = /^(?:$|[#;]|GIMP Palette|JASC-PAL|(?:Name|Columns|Channels):|\d{1,4}$)/;

/** The red, green and blue of each line of a GIMP, JASC or Paint.NET palette, or of a list of hex colours. */
export function parsePalette(text: string): number[][] {
  const colors = text.split(/\r\n?|\n/).flatMap((untrimmed, index) => {
    const line = untrimmed.trim();
    const [decimal, hexadecimal] = [DECIMAL, HEXADECIMAL].map((pattern) => pattern.exec(line)?.slice(1));
    const color = decimal?.map(Number) ?? hexadecimal?.map((digits) => Number.parseInt(digits, 16));
    if (color?.every((value) => value < 256)) return [color];
    if (HEADING.test(line)) return [];
    throw new Refusal(WORDS.notAColor(index + 1));
  });
  if (colors.length === 0) throw new Refusal(WORDS.noColors);
  return colors;
}

/** For each entry, the mean colour that its pixels have in another version of the painting. */
function colorsUnder({ indices }: Painting, { data }: Bitmap): Colors {
  const sums = Array.from({ length: 256 }, () => [0, 0, 0, 0, 0]);
  for (let at = 0; at < indices.length; at++) {
    const sum = sums[indices[at]];
    for (let channel = 0; channel < 4; channel++) sum[channel] += data[at * 4 + channel];
    sum[4]++;
  }
  const meanOf = (sum: number[]) => sum.slice(0, 4).map((total) => Math.round(total / sum[4]));
  return new Map(sums.flatMap((sum, entry) => (sum[4] > 0 ? [[entry, meanOf(sum)] as const] : [])));
}

/** A picture of the painting's size is matched pixel by pixel. Any other file gives its palette, entry by entry. */
export async function readPalette(file: VisitorFile, painting: Painting, longestSide: number): Promise<Colors> {
  const bytes = await bytesOf(file);
  let colors: number[][];
  if (isPicture(file)) {
    const bitmap = await readColors(file, longestSide);
    if (bitmap.width === painting.width && bitmap.height === painting.height) return colorsUnder(painting, bitmap);
    const { palette } = await (await formats())
      .decodeIndexed(bytes, { onWarning() {} })
      .catch(() => Promise.reject(new Refusal(WORDS.noPalette(painting.width, painting.height))));
    colors = Array.from({ length: palette.length / 4 }, (_, entry) => colorOf(palette, entry).slice(0, 3));
  } else colors = parsePalette(new TextDecoder().decode(bytes));
  const fitting = colors.slice(0, painting.palette.length / 4);
  return new Map(fitting.map((color, entry) => [entry, [...color, painting.palette[entry * 4 + 3]]]));
}
