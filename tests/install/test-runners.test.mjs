// A game's own unit tests, under Jest and Vitest with jsdom, with no polyfill.
import assert from 'node:assert/strict';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/run.mjs';
import { output } from '../support/programs.mjs';
import { makeProject, pack } from '../support/project.mjs';

const modules = join(root, 'tests/install/node_modules');
const project = await makeProject(await pack());
cpSync(join(root, 'tests/install/unit-tests'), join(project, 'tests'), { recursive: true });
symlinkSync(join(modules, 'jsdom'), join(project, 'node_modules/jsdom'), 'junction');

const jest = (config) => [
  join(modules, 'jest/bin/jest.js'),
  '--json',
  `--cacheDirectory=${join(project, 'node_modules/.cache')}`,
  `--config=${JSON.stringify({ testEnvironment: 'jsdom', testTimeout: 60_000, ...config })}`,
];
const vitest = (pool) => [
  join(modules, 'vitest/vitest.mjs'),
  ...`run --globals --reporter=json --testTimeout=60000 --environment=jsdom --pool=${pool}`.split(' '),
];
const THROUGH_BABEL = {
  transform: { '\\.js$': ['babel-jest', { plugins: [join(modules, '@babel/plugin-transform-modules-commonjs')] }] },
  transformIgnorePatterns: ['/node_modules/(?!retroraster/)'],
};

for (const [name, args] of [
  ['Jest, as ES modules', ['--experimental-vm-modules', ...jest({ transform: {} })]],
  ['Jest, through Babel', jest(THROUGH_BABEL)],
  ["Vitest's vmThreads", vitest('vmThreads')],
  ["Vitest's forks", vitest('forks')],
]) {
  test(`${name}, with jsdom`, async () => {
    const report = JSON.parse(await output(project, process.execPath, ...args));
    assert.deepEqual([report.numPassedTests, report.numTotalTests], [6, 6]);
  });
}
