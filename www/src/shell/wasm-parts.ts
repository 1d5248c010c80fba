// The site's build cuts the raycaster out of the package's module, to keep it off the first screen. This joins them.
import { init } from 'retroraster';

let first: { exports: WebAssembly.Exports; addressOfRest: string } | undefined;
let joining: Promise<void> | undefined;

/** scripts/defer-raycaster.mjs has the package call this for `WebAssembly.instantiate`. Its exports can be added to. */
export async function instantiateFirstPart(
  addressOfRest: string,
  module: WebAssembly.Module,
  imports: WebAssembly.Imports,
) {
  const { exports } = await WebAssembly.instantiate(module, imports);
  first = { exports: { ...exports }, addressOfRest };
  return { instance: first, module };
}

async function join(): Promise<void> {
  await init();
  // Outside the site's build, the package is whole.
  if (!first) return;
  const response = await fetch(first.addressOfRest);
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), { first: first.exports });
  Object.assign(first.exports, instance.exports);
}

/** Await it before making a `Raycaster`. Calls share one download, and a failed one is tried again. */
export function loadRaycaster(): Promise<void> {
  joining ??= join().catch((fault: unknown) => {
    joining = undefined;
    throw fault;
  });
  return joining;
}
