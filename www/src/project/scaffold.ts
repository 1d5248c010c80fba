// The files round a project's program. A page that is opened from disk may import no file and fetch none, so the
// program stands in the page itself, and one plain script brings it the rest.
import { base64Of } from '../shell/base64';
import type { Folder } from '../shell/zip';

const LOADER = '<script src="no-bundler.js"></script>';

const pageOf = (code: string) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>My game</title>
<link rel="icon" href="data:,">
<body style="background: #0d0a15">
${LOADER}
<script type="module">
${code.replace(/^(\/\/.*\n)+/, '// Change anything here, and reload the page. README.md tells the rest.\n')}
</script>
</body>
</html>
`;

const loaderOf = (imports: object, copies: object) => `// Stands in for a bundler. You need not read or change it.
{
  const imports = ${JSON.stringify(imports)};
  const copies = ${JSON.stringify(copies)};
  const map = Object.assign(document.createElement('script'), { type: 'importmap' });
  map.textContent = JSON.stringify({ imports });
  document.currentScript.after(map);

  // A page that was opened from disk may not read the files beside it, so there it gets their copies.
  const realFetch = fetch;
  const isOwn = (path) => typeof path === 'string' && !/^(\\w+:|\\/)/.test(path);
  const find = (path) => (location.protocol === 'file:' && copies[path]) || \`public/\${path}\`;
  window.fetch = (path, options) => realFetch(isOwn(path) ? find(path) : path, options);
}
`;

const MANIFEST = {
  name: 'my-game',
  private: true,
  type: 'module',
  scripts: { start: 'vite', build: 'vite build' },
  dependencies: { retroraster: 'file:retroraster' },
  devDependencies: { vite: '^8.0.0' },
};

const VITE_CONFIG = `// Vite finds the library and the files by itself, so the page's own loader is taken out.
const handler = (html) => html.replace('${LOADER}', '');

export default {
  base: './',
  plugins: [{ name: 'without-loader', transformIndexHtml: { order: 'pre', handler } }],
};
`;

const README = `# My game

Open \`index.html\`. The arrow keys, or a finger on the screen, move you. The program is in that file: change it, and reload.

A page that is opened from disk may not read the files beside it, so it uses the copies in \`no-bundler.js\`. To change or
add the pictures in \`public\`, serve the folder. With Node 20.19 or later:

\`\`\`sh
npm install
npm start        # serves the game, and reloads it at each change
npm run build    # leaves a site in dist
\`\`\`

The folder \`retroraster\` is the library, with its types. It is under MIT or Apache-2.0, and so is the demo's art.

## 한국어

\`index.html\`을 여세요. 방향키나 화면 터치로 움직입니다. 프로그램도 그 파일 안에 있으니, 고친 뒤 새로 고치면 됩니다.

디스크에서 바로 연 페이지는 옆에 있는 파일을 읽을 수 없어서 \`no-bundler.js\`에 든 사본을 씁니다. \`public\` 폴더의 그림을
바꾸거나 더하려면 Node 20.19 이상에서 위의 명령을 실행하세요. \`retroraster\` 폴더는 라이브러리입니다.
`;

const ENTRIES = { retroraster: 'index', 'retroraster/formats': 'formats', 'retroraster/paint': 'paint' };

/** `files` are what the program reads, and `library` is the package in its folder. */
export function scaffold(code: string, files: Record<string, Uint8Array>, library: Record<string, Uint8Array>): Folder {
  const address = (type: string, bytes: Uint8Array) => `data:${type};base64,${base64Of(bytes)}`;
  const imports = Object.entries(ENTRIES).map(([entry, file]) => [
    entry,
    // Without a name of its own, each line of an error's stack would hold the whole address.
    address(
      'text/javascript',
      new Uint8Array([
        ...library[`retroraster/dist/${file}.js`],
        ...new TextEncoder().encode(`//# sourceURL=${entry}.js`),
      ]),
    ),
  ]);
  const copies = Object.entries(files).map(([path, bytes]) => [
    path,
    address(path.endsWith('.png') ? 'image/png' : 'application/json', bytes),
  ]);
  return {
    'index.html': pageOf(code),
    'README.md': README,
    'package.json': `${JSON.stringify(MANIFEST, null, 2)}\n`,
    'vite.config.js': VITE_CONFIG,
    'no-bundler.js': loaderOf(Object.fromEntries(imports), Object.fromEntries(copies)),
  };
}
