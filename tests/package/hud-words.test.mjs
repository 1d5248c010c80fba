// The font that the build cuts for the page's HUDs.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { init, Stage } from 'retroraster';
import { loadFont } from 'retroraster/formats';
import { SITE_OPTIONS } from '../../scripts/build-site.mjs';
import { cutFont, koreanOf } from '../../scripts/cut-font.mjs';
import { importPageSource } from '../../scripts/page-source.mjs';
import { root } from '../../scripts/run.mjs';

const source = join(root, 'www/src');
const { KOREAN_FONT } = await importPageSource('hud-words');
const whole = await loadFont(readFileSync(join(root, 'node_modules/galmuri/dist/Galmuri9.bdf')));
await init();

/** Every phrase that the page makes, caught as its modules run, so that this does not lean on the build's search. */
async function everyPhrase() {
  const names = readdirSync(source, { recursive: true }).filter((name) => name.endsWith('.ts'));
  const speakers = names.filter((name) => readFileSync(join(source, name), 'utf8').includes('hudPhrase('));
  const phrases = [];
  globalThis.heard = phrases;
  const spy = {
    name: 'spy',
    setup: (bundler) =>
      bundler.onLoad({ filter: /hud-words\.ts$/ }, ({ path }) => ({
        contents: readFileSync(path, 'utf8').replace('({ en, ko })', '(heard[heard.length] = { en, ko })'),
        loader: 'ts',
      })),
  };
  const outfile = join(root, 'build/page-source/every-phrase.mjs');
  await build({
    stdin: {
      contents: speakers.map((name) => `import ${JSON.stringify(`./${name}`)};`).join('\n'),
      resolveDir: source,
    },
    loader: SITE_OPTIONS.loader,
    plugins: [spy, ...SITE_OPTIONS.plugins],
    external: ['retroraster'],
    ignoreAnnotations: true,
    bundle: true,
    format: 'esm',
    outfile,
  });
  await import(pathToFileURL(outfile));
  return phrases;
}

function written(text, font, y = 4) {
  const stage = new Stage({ width: 300, height: 40 });
  stage.text(text, 2, y, '#fff', { font });
  return [...stage.render()].join();
}

test('every character that a HUD can say has its glyph, and the font holds no others', async () => {
  const phrases = await everyPhrase();
  assert.ok(phrases.length >= 16);
  for (const { en, ko } of phrases) {
    assert.match(en, /^[\n -~♥★←↑→↓×°]+$/);
    assert.ok(written(ko, KOREAN_FONT) === written(ko, whole, 1), ko);
  }
  const said = new Set(`0123456789${phrases.map(({ ko }) => ko.replaceAll('\n', '')).join('')}`);
  assert.deepEqual(Object.keys(KOREAN_FONT.glyphs).sort(), [...said].sort());
});

test('phrases are found in any quotes and over several lines, and other Korean is left', () => {
  const code = `hudPhrase("IT'S", '가'); { ko: '라' }; hudPhrase(\n  'A\\'B',\n  "나\\n",\n); hudPhrase(\`\${n}\`, \`\${n}다\`)`;
  assert.equal(koreanOf(code).join(''), '0123456789가나다');
});

test('a character that the font lacks is named', () => {
  assert.throws(() => cutFont(whole, ['가', '🦆']), /A HUD says 🦆, which/);
});
