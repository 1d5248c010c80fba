import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export default {
  // The examples use this checkout's build. A game that has installed retroraster needs no such line.
  resolve: { alias: { retroraster: here('../dist/index.js') } },
  server: { fs: { allow: [here('.'), here('../dist')] } },
  build: {
    rolldownOptions: { input: ['road', 'phaser', 'pixi', 'three', 'react'].map((name) => here(`${name}/index.html`)) },
  },
};
