// What the tarball holds: its files, its types and their comments.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { publint } from 'publint';
import ts from 'typescript';
import { root } from '../../scripts/run.mjs';
import { output } from '../support/programs.mjs';
import { makeProject, pack } from '../support/project.mjs';

const tarball = await pack();
const project = await makeProject(tarball);
const installed = join(project, 'node_modules/retroraster');
const OLDEST_TSC = join(root, 'tests/install/node_modules/typescript/bin/tsc');
const NEWEST_TSC = join(root, 'node_modules/typescript/bin/tsc');

test('it brings no other package, and holds only the build, the README and the licences', () => {
  const visible = (folder) => readdirSync(folder).filter((name) => !name.startsWith('.') && name !== 'README.ko.md');
  assert.deepEqual(visible(join(project, 'node_modules')), ['retroraster']);
  assert.deepEqual(visible(installed).sort(), ['LICENSE-APACHE', 'LICENSE-MIT', 'README.md', 'dist', 'package.json']);
  assert.deepEqual(visible(join(installed, 'dist')).sort(), [
    'formats.js',
    'index.js',
    'paint.js',
    'retroraster.wasm',
    'types',
  ]);
});

test('it has no script that npm would ask the user to approve', async () => {
  const { scripts } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  assert.deepEqual(
    ['preinstall', 'install', 'postinstall', 'prepare'].filter((name) => name in scripts),
    [],
  );
  await makeProject('--strict-allow-scripts', tarball);
});

test('publint has nothing to say', async () => {
  assert.deepEqual((await publint({ pkgDir: installed, pack: false, strict: true })).messages, []);
});

test('@arethetypeswrong/cli finds no problem', async () => {
  const attw = join(root, 'tests/install/node_modules/@arethetypeswrong/cli/dist/index.js');
  assert.match(await output(root, process.execPath, attw, tarball), /No problems found/);
});

writeFileSync(
  join(project, 'game.ts'),
  `import { type Bitmap, Display, init, Mode7 } from 'retroraster';
  import { decodeBitmap } from 'retroraster/formats';

  export async function start(canvas: HTMLCanvasElement, file: Uint8Array): Promise<Bitmap> {
    await init();
    const floor = new Mode7({ width: 160, height: 100, map: await decodeBitmap(file) });
    new Display(canvas).present(floor);
    // @ts-expect-error: were the types lost, this would pass.
    floor.camera.pitch = true;
    return floor.snapshot();
  }`,
);

writeFileSync(join(project, 'tool.ts'), "export * from 'retroraster/formats';");

for (const [name, tsc, compilerOptions] of [
  [`TypeScript ${ts.version} with no settings`, OLDEST_TSC, {}],
  ['the newest TypeScript with no settings', NEWEST_TSC, {}],
  [
    "the newest TypeScript with Node's resolution",
    NEWEST_TSC,
    { module: 'nodenext', exactOptionalPropertyTypes: true },
  ],
  ['the newest TypeScript with no DOM among its libraries', NEWEST_TSC, { lib: ['es2020'] }],
]) {
  test(`the types check in ${name}`, async () => {
    for (const file of ['game.ts', 'tool.ts']) {
      writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: [file] }));
      assert.equal(await output(project, process.execPath, tsc, '--noEmit'), '');
    }
  });
}

test('every export, and every member of one, has a doc comment', () => {
  const { exports } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  const entries = Object.values(exports).flatMap(({ types }) => (types ? [join(installed, types)] : []));
  const program = ts.createProgram(entries, { module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const isOurs = ({ declarations }) =>
    declarations?.some((node) => node.getSourceFile().fileName.includes('retroraster/dist'));
  const named = new Map();
  for (const entry of entries) {
    for (const alias of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))) {
      const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
      named.set(alias.name, symbol);
      if (!(symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface))) continue;
      const members = [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)].flatMap((type) =>
        type.getProperties(),
      );
      for (const member of members.filter((each) => isOurs(each) && !each.name.startsWith('#'))) {
        named.set(`${alias.name}.${member.name}`, member);
      }
    }
  }
  assert.ok(named.has('Mode7.render') && named.has('decodeBitmap'));
  const bare = [...named].filter(([, symbol]) => symbol.getDocumentationComment(checker).length === 0);
  assert.deepEqual(
    bare.map(([name]) => name),
    [],
  );
});
