// init(), and use before it and after free().
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { transformSync } from 'esbuild';
import { root } from '../../scripts/run.mjs';
import { serveFolder } from '../support/browser.mjs';
import { ink, letters, levelOf, read, rendered, stripOf } from '../support/frames.mjs';
import { unloaded as fresh } from '../support/fresh.mjs';

const WASM = new URL(import.meta.resolve('retroraster/retroraster.wasm'));
const SIZE = { width: 1, height: 1 };

const assertWorks = ({ Stage }) => assert.deepEqual(rendered(new Stage({ ...SIZE, background: ink('a') })), ['a']);

const makersOf = ({ HalfBlockEncoder, Mode7, PaletteCycle, Raycaster, Stage, Texture }) => ({
  floor: () => new Mode7({ ...SIZE, map: letters('a') }),
  maze: () => new Raycaster({ ...SIZE, level: levelOf(['ED'], { D: { door: 0 } }) }),
  cycle: () => new PaletteCycle(stripOf('a')),
  stage: () => new Stage(SIZE),
  texture: () => new Texture(letters('a')),
  encoder: () => new HalfBlockEncoder(),
});

test('until init() has finished, every constructor says so', async () => {
  const library = await fresh();
  const loading = library.init();
  for (const make of Object.values(makersOf(library))) assert.throws(make, /await init\(\)/);
  await loading;
  assertWorks(library);
});

test('init takes nothing, bytes, a module, a file or an address', async (t) => {
  const server = await serveFolder(dirname(fileURLToPath(WASM)));
  t.after(server.close);
  const [bytes, address] = [readFileSync(WASM), `${server.address}retroraster.wasm`];
  for (const wasm of [
    undefined,
    bytes,
    new Uint8Array(bytes).buffer,
    await WebAssembly.compile(bytes),
    WASM,
    WASM.href,
    address,
    new URL(address),
  ]) {
    const library = await fresh();
    await library.init(wasm);
    assertWorks(library);
  }
  await assert.rejects((await fresh()).init(`${server.address}lost.wasm`), /lost.wasm: HTTP 404/);
});

test('concurrent and later calls share one instance', async (t) => {
  const [library, instantiate] = [await fresh(), t.mock.method(WebAssembly, 'instantiate')];
  await Promise.all([library.init(), library.init(WASM), library.init()]);
  const texture = new library.Texture(letters('a'));
  await library.init();
  assert.deepEqual([instantiate.mock.callCount(), read(texture)], [1, ['a']]);
});

test('a failed init can be retried', async () => {
  const library = await fresh();
  for (const [wasm, error] of [
    [null, /^TypeError: wasm must be bytes, a URL or a WebAssembly.Module, not null/],
    [{ url: WASM }, /^TypeError: wasm must be bytes/],
    [Buffer.from('<!doctype html>'), /^CompileError/],
    [Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0), /^TypeError: wasm must be the module retroraster/],
    [new URL('lost.wasm', WASM), /ENOENT/],
  ]) {
    await assert.rejects(library.init(wasm), error);
    assert.throws(() => assertWorks(library), /await init\(\)/);
  }
  await library.init();
  assertWorks(library);
});

test('where SIMD is missing, init rejects and says so', async (t) => {
  t.mock.method(WebAssembly, 'validate', () => false);
  await assert.rejects((await fresh()).init(), /needs WebAssembly SIMD/);
});

test('after free(), which is safe to repeat, every use says so', async () => {
  const library = await fresh();
  await library.init();
  const image = letters('a');
  const get = (name) => (object) => object[name];
  const set = (name, value) => (object) => Object.assign(object, { [name]: value });
  const call =
    (name, ...values) =>
    (object) =>
      object[name](...values);
  const ofImage = [
    get('pixels'),
    get('data'),
    get('imageData'),
    call('snapshot'),
    (freed) => new library.Texture(freed),
  ];
  const ofRenderer = [...ofImage, call('render')];
  const ofView = [
    ...ofRenderer,
    get('sprites'),
    set('fog', null),
    set('sky', 0),
    call('resize', 1, 1),
    call('project', 0, 0),
    call('unproject', 0, 0),
    call('split', SIZE),
  ];
  const uses = {
    floor: [
      ...ofView,
      set('map', image),
      set('outside', 'wrap'),
      set('filter', 'smooth'),
      set('affine', null),
      set('scanline', null),
    ],
    maze: [
      ...ofView,
      set('level', levelOf(['E'])),
      set('shade', 1),
      call('cellAt', 0, 0),
      call('setCell', 0, 0, '0'),
      call('doorAt', 1, 0),
      call('setDoor', 1, 0, 1),
      call('lightAt', 0, 0),
      call('setLight', 0, 0, 1),
      call('move', { x: 0, y: 0 }, 0, 0),
      call('cast', { x: 0, y: 0, angle: 0 }),
    ],
    cycle: [
      ...ofRenderer,
      get('shownPalette'),
      set('palette', image.data),
      set('ranges', []),
      set('fade', null),
      call('advance', 1),
    ],
    stage: [
      ...ofRenderer,
      set('virtual', null),
      set('background', 0),
      call('resize', 1, 1),
      call('text', 'a', 0, 0, 0),
      call('draw', image),
    ],
    texture: [
      ...ofImage,
      call('get', 0, 0),
      call('draw', image),
      call('fillRect', 0, 0, 1, 1, 0),
      call('clearRect', 0, 0, 1, 1),
    ],
    encoder: [call('lines', image), call('changes', image), call('reset')],
  };
  for (const [name, make] of Object.entries(makersOf(library))) {
    const object = make();
    object[Symbol.dispose]();
    for (const use of uses[name])
      assert.throws(() => use(object), /^Error: .* used after free\(\)$/, `${name}: ${use}`);
    object.free();
  }

  const floor = makersOf(library).floor();
  const { sprites } = floor;
  const sprite = sprites.add({ image });
  floor.free();
  assert.throws(() => sprites.add({ image }), /after free/);
  sprite.remove();
  assert.equal(sprites.size, 0);
});

test('Stage.measure needs no init()', async () => {
  assert.deepEqual((await fresh()).Stage.measure('GAME\nOVER!', 2), { width: 58, height: 34 });
});

test('a compiled `using` frees, where the engine has no Symbol.dispose', () => {
  const { code } = transformSync(
    `const kept = [new Stage({ width: 1, height: 1 }), new HalfBlockEncoder()];
    { using stage = kept[0], encoder = kept[1]; }
    assert.throws(() => kept[0].render(), /after free/);
    assert.throws(() => kept[1].reset(), /after free/);`,
    { target: 'es2022' },
  );
  const program = `import assert from 'node:assert/strict';
    const Own = Symbol;
    globalThis.Symbol = (name) => Own(name);
    for (const name of Object.getOwnPropertyNames(Own)) if (!/dispose|length|name/i.test(name)) Symbol[name] = Own[name];
    assert.equal(Symbol.dispose, undefined);
    const { HalfBlockEncoder, init, Stage } = await import('retroraster');
    await init();
    // TypeScript's helper insists on the symbol itself.
    assert.equal(typeof Symbol.dispose, 'symbol');
    ${code}`;
  execFileSync(process.execPath, ['--input-type=module', '--eval', program], { cwd: root });
});

test('a subclass may take any name that the types leave free', async () => {
  const library = await fresh();
  await library.init();
  class Level extends library.Raycaster {
    world = 1;
    texture = 2;
    alive = 3;
    result = 4;
  }
  const maze = new Level({ ...SIZE, level: levelOf(['E1']) });
  assert.deepEqual([rendered(maze), maze.cast(maze.camera).distance], [['#'], 0.5]);
});
