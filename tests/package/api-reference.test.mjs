// docs/api.md against what the package declares.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as library from 'retroraster';
import { root } from '../../scripts/run.mjs';

const read = (path) => readFileSync(join(root, path), 'utf8');
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);
const wordsInCode = (text) => new Set(found(text, /`([^`\n]+)`/g).flatMap((code) => code.match(/\w+/g) ?? []));

const reference = read('docs/api.md');
const sections = Object.fromEntries(reference.split(/^## /m).map((section) => [section.match(/.*/)[0], section]));
const firstCells = (section) => found(sections[section], /^\| (`.*?) \|/gm).join();

/** Each export's name, with the text of its declaration. */
const declarations = [
  ...read('dist/types/index.d.ts').matchAll(/^export (?:type )?(\*|\{.*\}) from '\.\/(.*)\.js'/gm),
].flatMap(([, names, file]) => {
  const text = read(`dist/types/${file}.d.ts`).replace(/\/\*\*[\s\S]*?\*\//g, '');
  const all = text.split(/^export /m).map((part) => [part.match(/(?:class|function|interface|type) (\w+)/)?.[1], part]);
  return all.slice(1).filter(([name]) => names === '*' || names.match(/\w+/g).includes(name));
});

test('the reference lists every export, and nothing else', () => {
  const classes = found(reference, /^`new (\w+)\(/gm);
  const listed = [...classes, ...found(firstCells('Functions'), /`(\w+)\(/g)];
  assert.deepEqual(listed.sort(), Object.keys(library));
  assert.deepEqual([...listed, ...wordsInCode(firstCells('Types'))].sort(), declarations.map(([name]) => name).sort());
});

test('it names every field of every type', () => {
  const fields = declarations.flatMap(([, text]) => found(text, /^ +(?:readonly )?(\w+)\??[:(]/gm));
  const named = wordsInCode(reference).add('constructor');
  assert.ok(fields.includes('parallax'));
  assert.deepEqual(
    fields.filter((field) => !named.has(field)),
    [],
  );
});

test("every member that a class has at run time is private by its name, or in that class's sections", () => {
  for (const [name, value] of Object.entries(library).filter(([name]) => name in sections)) {
    const bases = { Mode7: ['View'], Raycaster: ['View'] }[name] ?? [];
    const named = wordsInCode([name, 'Renderer', ...bases].map(firstCells).join()).add('constructor');
    for (let level = value.prototype; level !== Object.prototype; level = Object.getPrototypeOf(level)) {
      const missing = Object.getOwnPropertyNames(level).filter((member) => member[0] !== '_' && !named.has(member));
      assert.deepEqual(missing, [], name);
    }
  }
});
