import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/run.mjs';
import { findProgram } from '../support/browser.mjs';
import { needs, output } from '../support/programs.mjs';

const actionlint = findProgram('actionlint');

test('actionlint accepts the workflows', needs('actionlint', actionlint), async () => {
  const workflows = readdirSync(join(root, '.github/workflows')).map((name) => join('.github/workflows', name));
  assert.equal(await output(root, actionlint, ...workflows), '');
});

test('no lock file ties an install to one registry', () => {
  for (const folder of ['.', 'examples', 'tests/install', 'tests/smoke']) {
    assert.ok(!readFileSync(join(root, folder, 'package-lock.json'), 'utf8').includes('"resolved"'), folder);
  }
});
