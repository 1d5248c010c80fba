// An address ends in `#tab?key=value&…`. People share these, so a key, its meaning and its default never change.

/** What the end of an address says. */
export interface Address {
  tab: string;
  settings: URLSearchParams;
}

/** Reads `location.hash`. */
export function parseAddress(hash: string): Address {
  const [tab, ...query] = hash.replace(/^#/, '').split('?');
  return { tab, settings: new URLSearchParams(query.join('&')) };
}

/** The inverse of `parseAddress`. */
export function formatAddress({ tab, settings }: Address): string {
  return `#${tab}${String(settings) && `?${settings}`}`;
}

/** A slider's value from an address: on a step and within its ends, or `undefined` if it is no number. */
export function parseNumber(text: string, { min, max, step }: { min: number; max: number; step: number }) {
  const number = text.trim() === '' ? Number.NaN : Number(text);
  if (!Number.isFinite(number)) return undefined;
  const stepped = min + Math.round((number - min) / step) * step;
  return Number(Math.min(max, Math.max(min, stepped)).toFixed(6));
}
