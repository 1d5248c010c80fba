import type { PaletteCycle } from 'retroraster';
import { rgbaOf } from '../art/painter';
import { PALETTES } from '../art/sunset/palette';

/** The palettes that the time of day fades toward. */
export interface Daylight {
  day: Uint8ClampedArray;
  night: Uint8ClampedArray;
}

/** The hours at which the day palette, the picture's own and the night palette show unmixed. */
export const [NOON, SUNSET, MIDNIGHT] = [12, 18, 24];

/** The sunset's own day and night. */
export const SUNSET_DAYLIGHT: Daylight = { day: rgbaOf(PALETTES.day), night: rgbaOf(PALETTES.night) };

/** A day and a night for any palette: one paler, the other dark and blue. */
export function daylightFor(palette: ArrayLike<number>): Daylight {
  const graded = (gains: number[], lifts: number[]) =>
    Uint8ClampedArray.from(palette, (value, at) => (at % 4 === 3 ? value : value * gains[at % 4] + lifts[at % 4]));
  return { day: graded([1.05, 1.08, 1.05], [22, 26, 28]), night: graded([0.28, 0.36, 0.55], [2, 4, 20]) };
}

/** The `fade` that shows an hour from noon to midnight. */
export function fadeAt(hour: number, { day, night }: Daylight): PaletteCycle['fade'] {
  if (hour === SUNSET) return null;
  return { palette: hour < SUNSET ? day : night, amount: Math.abs(hour - SUNSET) / (SUNSET - NOON) };
}

/** An hour as a clock shows it. */
export const clockTime = (hour: number): string => `${Math.floor(hour)}:${String((hour % 1) * 60).padStart(2, '0')}`;
