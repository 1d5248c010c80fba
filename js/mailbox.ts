import { mailbox_address } from '../build/renderers/raw.js';

let place = 0;

/** Where in `heapDoubles()` a record goes into a call or comes out of it, so that the call allocates nothing. */
export function mailbox(): number {
  place ||= mailbox_address() >>> 3;
  return place;
}
