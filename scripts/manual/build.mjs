// Renders the manual into www/dist/manual, with a page that runs each sample that draws.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, transformSync } from 'esbuild';
import { root } from '../run.mjs';
import { htmlOf, nameOf, runnerOf } from './html.mjs';
import { PAGES, samplesIn } from './pages.mjs';
import { filesFor } from './sample-files.mjs';

const FOLDER = join(root, 'www/dist/manual');

function write(path, content) {
  mkdirSync(dirname(join(FOLDER, path)), { recursive: true });
  writeFileSync(join(FOLDER, path), content);
}

const draws = ({ code }) => code.includes('.render(') && !/from 'node:|onmessage/.test(code);

export async function buildManual(target) {
  await build({
    absWorkingDir: join(root, 'www'),
    entryPoints: { runner: 'src/manual/runner.ts', style: 'style/manual.css' },
    external: ['retroraster'],
    outdir: FOLDER,
    bundle: true,
    format: 'esm',
    minify: true,
    target,
  });
  for (const entry of ['index', 'formats', 'paint'])
    write(`library/${entry}.js`, readFileSync(join(root, `dist/${entry}.js`)));

  const samples = samplesIn('ts');
  for (const page of PAGES) {
    const runs = [];
    for (const [at, sample] of samples.filter((each) => each.page === page).entries()) {
      runs.push(draws(sample) ? `run/${nameOf(page)}/${at + 1}.html` : undefined);
      if (!runs[at]) continue;
      write(runs[at], runnerOf(transformSync(sample.code, { loader: 'ts', target: 'es2022' }).code));
      for (const [name, bytes] of await filesFor(sample)) write(`run/${nameOf(page)}/${name}`, bytes);
    }
    const { html, linked } = htmlOf(page, runs);
    write(`${nameOf(page)}.html`, html);
    for (const [path, bytes] of linked) write(path, bytes);
  }
}
