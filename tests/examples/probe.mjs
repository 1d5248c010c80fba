/** Runs in a page before its scripts. It takes over the clock and finds the wasm memory, so examples need no hooks. */
export function installProbe() {
  const callbacks = new Map();
  const observers = new Set();
  let [now, lastId] = [0, 0];
  globalThis.requestAnimationFrame = (callback) => {
    callbacks.set(++lastId, callback);
    return lastId;
  };
  globalThis.cancelAnimationFrame = (id) => callbacks.delete(id);
  performance.now = () => now;
  Date.now = () => now;

  // The collector must not hide a missing free().
  FinalizationRegistry.prototype.register = () => {};
  globalThis.ResizeObserver = class extends ResizeObserver {
    observe(...args) {
      observers.add(this);
      super.observe(...args);
    }
    disconnect() {
      observers.delete(this);
      super.disconnect();
    }
  };

  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const result = await instantiate(...args);
    probe.memory = (result.instance ?? result).exports.memory;
    return result;
  };

  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const probe = {
    usage: () => ({ bytes: probe.memory.buffer.byteLength, callbacks: callbacks.size, observers: observers.size }),
    async started() {
      for (let tries = 0; !(probe.memory && callbacks.size > 0 && document.querySelector('canvas')); tries++) {
        if (tries > 1000) throw new Error('The example did not start');
        await pause(20);
      }
    },
    async step(frames) {
      for (let frame = 0; frame < frames; frame++) {
        await pause(0);
        now += 20;
        for (const [id, callback] of [...callbacks]) if (callbacks.delete(id)) callback(now);
      }
    },
  };
  globalThis.probe = probe;
}
