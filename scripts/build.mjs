// node scripts/build.mjs [renderers] [formats] [package] [site]: builds the named parts, or all of them.
import { buildWasm, MODULES } from './build-wasm.mjs';
import { fail } from './run.mjs';
import { setUp } from './setup.mjs';

// The bundler is imported late, because setting up may be what installs it.
const PARTS = {
  ...Object.fromEntries(MODULES.map((module) => [module, () => buildWasm(module)])),
  package: async () => (await import('./build-package.mjs')).buildPackage(),
  site: async () => (await import('./build-site.mjs')).buildSite(),
};

const asked = process.argv.slice(2);
const unknown = asked.find((part) => !(part in PARTS));
if (unknown) fail(`There is no part "${unknown}". The parts are: ${Object.keys(PARTS).join(', ')}.`);

setUp();
for (const [part, build] of Object.entries(PARTS)) {
  if (asked.length > 0 && !asked.includes(part)) continue;
  console.log(`Building: ${part}`);
  await build();
}
