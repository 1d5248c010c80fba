// Copies of the package that share nothing with the one that a test imports.
let copies = 0;

/** A copy that has not been initialised. */
export const unloaded = () => import(`${import.meta.resolve('retroraster')}?copy=${copies++}`);

/** A copy with a memory of its own. Its `spy` has that memory, and counts the calls into wasm. */
export async function fresh(t, wasm) {
  const spy = { calls: 0 };
  const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Instance.prototype, 'exports');
  const counted = (exported) =>
    typeof exported !== 'function' ? exported : (...values) => ++spy.calls && exported(...values);
  const getter = t.mock.getter(WebAssembly.Instance.prototype, 'exports', function () {
    spy.memory = get.call(this).memory;
    return Object.fromEntries(Object.entries(get.call(this)).map(([name, exported]) => [name, counted(exported)]));
  });
  const library = await unloaded();
  await library.init(wasm);
  getter.mock.restore();
  return { ...library, spy };
}
