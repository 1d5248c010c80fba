import { embedded } from '../../build/paint/embedded.js';
import instantiate from '../../build/paint/raw.js';
import { starter } from '../embedded.js';

/** Starts the module on first use. */
export const load = /* @__PURE__ */ starter(embedded, instantiate);
