/** Makes ordinary pictures cycle. No `init` is needed. */

export type { Bitmap, CycleRange, HourPalette, IndexedBitmap } from '../data.js';
export type { ProgressOptions } from '../turns.js';
export { type FlowDirection, type FlowOptions, type FlowPreset, flow, PaletteFullError } from './flow.js';
export { mergeColors, type QuantizeOptions, quantize } from './reduce.js';
