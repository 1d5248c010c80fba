// Fonts and text on their way into the module.
import { RawTypeface } from '../build/renderers/raw.js';
import * as check from './check.js';
import { checkCrop } from './crop.js';
import type { Font } from './font.js';
import { FONT_METRIC, STAGE_CALLS } from './generated/constants.js';
import { GLYPH_LENGTH, MEASURE_CALL_LENGTH, readTextSize, writeGlyph, writeMeasureCall } from './generated/records.js';
import { mailbox } from './mailbox.js';
import { sendParcel } from './parcel.js';
import { checkBitmap, copyOf } from './source.js';
import type { Size, TextOptions } from './stage.js';
import { freeAfter, heap, heapDoubles } from './wasm.js';

const MOST_PAIRS = 2 ** 22;
const MARK = /\p{M}/u;

/** Each font is handed over once for all stages, and leaves the module when it is collected. */
const typefaces = new WeakMap<Font, RawTypeface>();
let builtIn: RawTypeface | undefined;

export function typefaceOf(font: Font): RawTypeface {
  return typefaces.get(font) ?? handOver(font);
}

/** The text to draw. Fonts have é, and not e and an accent, which is how macOS spells it. The module joins Hangul. */
export function spelt(text: string, font: Font | null | undefined): string {
  if (typeof text !== 'string') check.wrongType('text', 'a string', text);
  return font && MARK.test(text) ? text.normalize() : text;
}

export function countCodePoints(text: string): number {
  let count = text.length;
  for (let unit = 0; unit < text.length; unit++) if ((text.codePointAt(unit) as number) > 0xffff) count--;
  return count;
}

export function writeCodePoints(numbers: Float64Array, start: number, text: string): void {
  for (let unit = 0, at = start; unit < text.length; unit++) {
    numbers[at] = text.codePointAt(unit) as number;
    if (numbers[at++] > 0xffff) unit++;
  }
}

export function measure(given: string, options: TextOptions): Size {
  heap();
  const { font } = options;
  const text = spelt(given, font);
  const length = check.integer(countCodePoints(text), 'text.length', 0, STAGE_CALLS);
  const numbers = new Float64Array(MEASURE_CALL_LENGTH + length);
  writeMeasureCall(numbers, 0, options);
  writeCodePoints(numbers, MEASURE_CALL_LENGTH, text);
  const own = font === undefined || font === null ? null : typefaceOf(font);
  builtIn ??= RawTypeface.built_in();
  sendParcel(numbers);
  (own ?? builtIn).measure();
  const at = mailbox();
  return readTextSize(heapDoubles(), at);
}

function handOver(font: Font): RawTypeface {
  const { image, lineHeight, glyphs, kerning = {} } = check.object(font, 'font');
  const { width, height } = checkBitmap(image, 'font.image');
  check.integer(lineHeight, 'font.lineHeight', 1, FONT_METRIC);
  const characters = Object.keys(check.object(glyphs, 'font.glyphs'));
  const pairs = Object.keys(check.object(kerning, 'font.kerning'));
  if (pairs.length > MOST_PAIRS) check.outOfRange('font.kerning', `at most ${MOST_PAIRS} pairs`, pairs.length);

  const numbers = new Float64Array(characters.length * (1 + GLYPH_LENGTH) + pairs.length * 3);
  let at = 0;
  for (const character of characters) {
    if (countCodePoints(character) !== 1) check.outOfRange('each key of font.glyphs', 'one character', character);
    const field = `font.glyphs[${JSON.stringify(character)}]`;
    const glyph = check.object(glyphs[character], field);
    const crop = check.object(glyph.crop, `${field}.crop`);
    check.object(glyph.offset, `${field}.offset`);
    if (crop.width !== 0 && crop.height !== 0) checkCrop(crop, `${field}.crop`, width, height);
    writeCodePoints(numbers, at, character);
    writeGlyph(numbers, at + 1, glyph, field);
    at += 1 + GLYPH_LENGTH;
  }
  for (const pair of pairs) {
    if (countCodePoints(pair) !== 2) check.outOfRange('each key of font.kerning', 'two characters', pair);
    writeCodePoints(numbers, at, pair);
    numbers[at + 2] = check.integer(kerning[pair], `font.kerning[${JSON.stringify(pair)}]`, -FONT_METRIC, FONT_METRIC);
    at += 3;
  }
  const typeface = freeAfter(copyOf(image, 'font.image'), (texture) => {
    sendParcel(numbers);
    return new RawTypeface(texture, lineHeight, characters.length);
  });
  typefaces.set(font, typeface);
  return typeface;
}
