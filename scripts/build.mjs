// node scripts/build.mjs [renderers] [formats] [paint] [package] [site]: builds the named parts, or all of them.
import { buildWasm, compileAhead, MODULES } from './build-wasm.mjs';
import { fail, say } from './run.mjs';
import { setUp } from './setup.mjs';

// The bundler is imported late, because setting up may be what installs it.
const BUNDLES = {
  package: async () => (await import('./build-package.mjs')).buildPackage(),
  site: async () => (await import('./build-site.mjs')).buildSite(),
};
const PARTS = [...MODULES, ...Object.keys(BUNDLES)];

const asked = process.argv.slice(2);
const unknown = asked.find((part) => !PARTS.includes(part));
if (unknown) fail(`There is no part "${unknown}". The parts are: ${PARTS.join(', ')}.`);
const isAsked = (part) => asked.length === 0 || asked.includes(part);
const modules = MODULES.filter(isAsked);

await setUp(() => compileAhead(modules));
if (modules.length > 0) say(`Building with wasm-pack: ${modules.join(', ')}`);
await Promise.all(modules.map(buildWasm));
for (const part of Object.keys(BUNDLES).filter(isAsked)) {
  say(`Bundling the ${part}`);
  await BUNDLES[part]();
}
