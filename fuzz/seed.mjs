// Writes the tests' own files into fuzz/corpus, for the fuzzers to start from.
import { mkdirSync, writeFileSync } from 'node:fs';
import { NAMED_FILES, SEEDS } from '../tests/support/formats/seeds.mjs';

for (const [target, files] of Object.entries({ ...SEEDS, named: NAMED_FILES })) {
  const folder = new URL(`corpus/${target}/`, import.meta.url);
  mkdirSync(folder, { recursive: true });
  for (const [name, contents] of Object.entries(files)) writeFileSync(new URL(name, folder), contents);
}
