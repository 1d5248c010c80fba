import assert from 'node:assert/strict';
import { test } from 'node:test';
import { paletteAt } from 'retroraster';
import { importPageSource } from '../../scripts/page-source.mjs';

const { parsePalette, drawSunset } = await importPageSource('cycle/work/read-palette.ts', 'art/sunset/picture.ts');

test('a palette reads the same from GIMP, JASC, Paint.NET and hex text, however its lines end', () => {
  for (const text of [
    'GIMP Palette\nName: 밤\nColumns: 4\n#\n  1   2 255\tInk 2\n 16  32  48\n',
    'JASC-PAL\n0100\n2\n1 2 255\n16 32 48',
    '; paint.net\nFF0102FF\nFF102030\n',
    '0102ff\n\n#102030 \n',
  ]) {
    for (const end of ['\n', '\r\n', '\r']) {
      assert.deepEqual(parsePalette(text.replaceAll('\n', end)).flat(), [1, 2, 255, 16, 32, 48]);
    }
  }
  assert.throws(() => parsePalette('GIMP Palette\n1 2 300'), /Line 2 is not a colour/);
  assert.throws(() => parsePalette('GIMP Palette\n'), /no colours/);
});

test("the sunset's sun is high at noon, and its birds are gone at midnight", () => {
  const sunset = drawSunset();
  const greenAt = (hour, x, y) => paletteAt(sunset, hour)[sunset.indices[y * 192 + x] * 4 + 1];
  assert.deepEqual(
    [12, 18].map((hour) => [8, 56].map((y) => greenAt(hour, 124, y) > 248)),
    [
      [true, false],
      [false, true],
    ],
  );
  const contrast = (hour) => Math.abs(greenAt(hour, 114, 30) - greenAt(hour, 114, 28));
  assert.deepEqual([contrast(12) > 80, contrast(24) < 10], [true, true]);
});
