import type { HourPalette, IndexedBitmap } from 'retroraster';

/** The ends of the "Time of day" slider, and the hour at which a painting has its own colours. */
export const [NOON, SUNSET, MIDNIGHT] = [12, 18, 24];

/** A painting's own hours. One that has none gets a paler noon, and a midnight that is dark and blue. */
export function hoursOf({ palette, hours }: IndexedBitmap): HourPalette[] {
  const graded = (gains: number[], lifts: number[]) =>
    Uint8ClampedArray.from(palette, (value, at) => (at % 4 === 3 ? value : value * gains[at % 4] + lifts[at % 4]));
  return (
    hours ?? [
      { hour: NOON, palette: graded([1.05, 1.08, 1.05], [22, 26, 28]) },
      { hour: SUNSET, palette },
      { hour: MIDNIGHT, palette: graded([0.28, 0.36, 0.55], [2, 4, 20]) },
    ]
  );
}

export const isSameHour = (one: number, other: number): boolean => one % MIDNIGHT === other % MIDNIGHT;

/** An hour as a clock shows it. */
export const clockTime = (hour: number): string =>
  `${Math.floor(hour)}:${String(Math.round((hour % 1) * 60)).padStart(2, '0')}`;
