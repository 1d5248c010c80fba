// Builds the package, installs the examples' engines and serves examples/. Arguments go to Vite.
import { join } from 'node:path';
import { root, run } from './run.mjs';
import { installPackages } from './setup.mjs';

const examples = join(root, 'examples');
run(process.execPath, ['scripts/build.mjs', 'renderers', 'formats', 'paint', 'package']);
await installPackages(examples);
run(process.execPath, ['node_modules/vite/bin/vite.js', ...process.argv.slice(2)], { cwd: examples });
