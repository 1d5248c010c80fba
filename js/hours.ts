import * as check from './check.js';
import type { HourPalette, IndexedBitmap } from './data.js';

const DAY = 24;

/**
 * A picture's hours, checked against the length of its palette.
 * @internal
 */
export function checkHours(hours: readonly HourPalette[], length: number): HourPalette[] {
  return check.list(hours, 'hours', 96).map((key, place) => {
    const field = `hours[${place}]`;
    const hour = check.within(check.object(key, field).hour, `${field}.hour`, 0, DAY);
    const palette = check.bytes(key.palette, `${field}.palette`);
    if (palette.length !== length) check.outOfRange(`${field}.palette.length`, `${length}`, palette.length);
    return { hour, palette };
  });
}

/**
 * A picture's colours at any hour: the blend of the palettes of `hours` before and after it, round the clock.
 * With no `hours` it is a copy of the palette. Assign it to a `PaletteCycle`'s `palette`.
 */
export function paletteAt(picture: Pick<IndexedBitmap, 'palette' | 'hours'>, hour: number): Uint8Array {
  const base = check.bytes(check.object(picture, 'picture').palette, 'palette');
  const now = check.finite(hour, 'hour') % DAY;
  let [before, after, since, until] = [base, base, DAY, DAY];
  for (const key of checkHours(picture.hours ?? [], base.length)) {
    const [past, ahead] = [now - key.hour, key.hour - now].map((gap) => (gap + 2 * DAY) % DAY);
    if (past < since) [before, since] = [key.palette, past];
    if (ahead < until) [after, until] = [key.palette, ahead];
  }
  const amount = since && since / (since + until);
  return Uint8Array.from(before, (value, at) => value + (after[at] - value) * amount + 0.5);
}
