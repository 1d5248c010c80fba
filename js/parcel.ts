import { new_parcel } from '../build/renderers/raw.js';
import { heapDoubles } from './wasm.js';

/** Leaves `numbers` in the module, for the call that comes next. */
export function sendParcel(numbers: Float64Array): void {
  const at = new_parcel(numbers.length) >>> 3;
  heapDoubles().set(numbers, at);
}
