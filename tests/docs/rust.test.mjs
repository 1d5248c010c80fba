// Each page's ```rust blocks run as doctests.
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { samplesIn } from '../../scripts/manual/pages.mjs';
import { root } from '../../scripts/run.mjs';
import { output, scratchFolder } from '../support/programs.mjs';
import { writeStandIns } from './stand-ins.mjs';

// The features are those of the Rust tests, whose build this shares.
const messages = await output(
  root,
  'cargo',
  'build',
  '--example',
  'floor',
  '--features',
  'cli',
  '--message-format',
  'json',
);
const library = messages
  .trim()
  .split('\n')
  .flatMap((line) => JSON.parse(line).filenames ?? [])
  .find((file) => /libretroraster[^/\\]*\.rlib$/.test(file));
const dependencies = dirname(library).endsWith('deps') ? dirname(library) : join(dirname(library), 'deps');

const samples = samplesIn('rust');
for (const page of new Set(samples.map((sample) => sample.page))) {
  test(`the Rust samples of ${page} run`, async () => {
    const folder = scratchFolder();
    for (const { code } of samples) writeStandIns(folder, code);
    const flags = ['--edition', '2024', '--extern', `retroraster=${library}`, '-L', dependencies];
    await output(folder, 'rustdoc', '--test', join(root, page), ...flags);
  });
}
