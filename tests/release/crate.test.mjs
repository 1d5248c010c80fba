import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/run.mjs';
import { output } from '../support/programs.mjs';

const cargo = (line) => output(root, 'cargo', ...line.split(' '));

test('the packaged crate builds, and holds nothing of the npm package or the page', async () => {
  await cargo('package --allow-dirty --features cli');
  const files = (await cargo('package --allow-dirty --list')).replaceAll('\\', '/').trim().split(/\r?\n/);
  assert.ok(files.includes('examples/floor.rs'));
  assert.deepEqual(
    files.filter((file) => !/^(src\/|examples\/\w+\.rs$|Cargo\.|LICENSE-|README|\.cargo_vcs)/.test(file)),
    [],
  );
});

test('the crate and the package have one version', async () => {
  const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  assert.equal((await cargo('pkgid')).trim().split(/[#@]/).at(-1), version);
});
