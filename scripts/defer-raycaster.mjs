// The page's first screen has a limit on its weight, and no raycaster, which is a third of the package's wasm.
// So the site gets the package with only the first part of its module, and www/src/shell/wasm-parts.ts adds the rest.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './run.mjs';
import { shortNamesOf } from './short-names.mjs';
import { splitOffRaycaster } from './split-wasm.mjs';
import { readModule, writeModule } from './wasm-text.mjs';

const [ENTRY, WHOLE, NAMED, LOADER, FOLDER] = [
  'dist/index.js',
  'dist/retroraster.wasm',
  'build/renderers/raw_bg.wasm',
  'www/src/shell/wasm-parts.ts',
  'build/wasm-parts',
].map((path) => join(root, path));
const [FIRST, REST] = ['first.wasm', 'raycaster.wasm'].map((name) => join(FOLDER, name));
const SCRIPTS = ['defer-raycaster', 'split-wasm', 'wasm-text'].map((name) => join(root, `scripts/${name}.mjs`));

/** Writes both parts unless they are up to date, and gives the first as the package embeds a module. */
async function buildParts() {
  const hash = [WHOLE, ...SCRIPTS].reduce((sum, file) => sum.update(readFileSync(file)), createHash('sha256'));
  const gzipped = join(FOLDER, `${hash.digest('hex')}.gz`);
  if (!existsSync(gzipped)) {
    rmSync(FOLDER, { recursive: true, force: true });
    mkdirSync(FOLDER, { recursive: true });
    const [module, named] = await Promise.all([readModule(WHOLE, FIRST), readModule(NAMED, REST)]);
    const fullNames = new Map(Object.entries(shortNamesOf(NAMED)).map(([full, short]) => [short, full]));
    const { first, rest } = splitOffRaycaster(module, named, (name) => fullNames.get(name) ?? name);
    await Promise.all([writeModule(FIRST, first), writeModule(REST, rest)]);
    writeFileSync(gzipped, execFileSync(process.execPath, [join(root, 'scripts/zopfli.mjs'), FIRST]));
  }
  return readFileSync(gzipped, 'base64');
}

function replaceIn(code, pattern, replacement) {
  if (!code.match(pattern)) throw new Error(`${ENTRY} no longer has ${pattern}`);
  return code.replace(pattern, replacement);
}

export const deferRaycaster = {
  name: 'defer-raycaster',
  setup(site) {
    site.onLoad({ filter: /index\.js$/ }, async ({ path }) => {
      if (path !== ENTRY) return undefined;
      const lighter = replaceIn(readFileSync(ENTRY, 'utf8'), /H4sI[\w+/=]{1000,}/, await buildParts());
      const contents = `import { instantiateFirstPart } from ${JSON.stringify(LOADER)};
        import addressOfRest from ${JSON.stringify(REST)};
        ${replaceIn(lighter, /WebAssembly\.instantiate\(/g, 'instantiateFirstPart(addressOfRest, ')}`;
      return { contents };
    });
    site.onLoad({ filter: /raycaster\.wasm$/ }, ({ path }) => ({ contents: readFileSync(path), loader: 'file' }));
  },
};
