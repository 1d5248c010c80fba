/// <reference lib="dom" preserve="true" />
import * as check from './check.js';

/** How to follow and stop long work. */
export interface ProgressOptions {
  /** Called now and then with how much is done, and last with 1. */
  onProgress?: (fraction: number) => void;
  /** Stops the work, and rejects the call with the signal's reason. */
  signal?: AbortSignal;
}

/** Work in a wasm module. `step` says how much is done, and `finish` frees it. */
interface Job<Result> {
  step(): number;
  finish(): Result;
  free(): void;
}

const MILLISECONDS_A_TURN = 8;

/**
 * Checks the options. The result does a job in short turns, so that a page stays responsive.
 * @internal
 */
export function turnTaker({ onProgress = () => {}, signal }: ProgressOptions) {
  check.callback(onProgress, 'onProgress');
  if (signal !== undefined) check.callback(signal?.throwIfAborted, 'signal.throwIfAborted');
  return async <Result>(job: Job<Result>): Promise<Result> => {
    try {
      for (let done = 0; done < 1; ) {
        await nextTask();
        signal?.throwIfAborted();
        const deadline = performance.now() + MILLISECONDS_A_TURN;
        do done = job.step();
        while (done < 1 && performance.now() < deadline);
        onProgress(done);
      }
    } catch (error) {
      job.free();
      throw error;
    }
    return job.finish();
  };
}

/** Lets input and painting through. A timer would do so too, but a hidden tab runs only one a second. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
