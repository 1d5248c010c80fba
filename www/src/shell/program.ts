// What the tabs' programs have in common. Each is JavaScript that strict TypeScript takes as it is.
import type { Bitmap, Camera, Fog, IndexedBitmap, Sky, View } from 'retroraster';

/** A small game that shows a tab's view, and the files that it reads. */
export interface Program {
  code: string;
  /** By their paths. They are made only when the project is saved. */
  pictures: Map<string, () => Bitmap | IndexedBitmap>;
  /** What goes into `SCENE_FILE`. Each picture in it becomes a file, and the file's path takes its place. */
  scene?: () => object;
}

export const SCENE_FILE = 'scene.json';

/** Falsy lines are left out. */
type Line = string | false | 0 | null | undefined;

const SCREEN = `const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.style.cssText = 'position: fixed; inset: 0; width: 100%; height: 100%; touch-action: none';
const display = new Display(canvas, { scaling: 'integer' });

// The arrow keys steer. So does a finger, by how far it is from the middle of the screen.
const keys = new Set();
const finger = { x: 0, y: 0 };
addEventListener('keydown', ({ code }) => keys.add(code));
addEventListener('keyup', ({ code }) => keys.delete(code));
addEventListener('blur', () => keys.clear());
canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = ({ buttons, x, y }) => {
  finger.x = buttons && (2 * x) / innerWidth - 1;
  finger.y = buttons && (2 * y) / innerHeight - 1;
};

loop((seconds) => {
  const right = Number(keys.has('ArrowRight')) - Number(keys.has('ArrowLeft')) + finger.x;
  const up = Number(keys.has('ArrowUp')) - Number(keys.has('ArrowDown')) - finger.y;`;

const READ_SCENE = `// ${SCENE_FILE} holds what is too long to write here. Each .png in it is swapped for its picture.
const text = await (await fetch('${SCENE_FILE}')).text();
const pictures = new Map();
for (const name of new Set(text.match(/[^"]+[.]png/g))) pictures.set(name, await loadBitmap(name));
const scene = JSON.parse(text, (_, value) => pictures.get(value) ?? value);
`;

/** A colour as a program writes it. */
export const hex = (color: unknown): string =>
  typeof color === 'number' ? `'#${color.toString(16).padStart(6, '0')}'` : `'${color}'`;

/** A number as a person would write it. */
export const rounded = (value: number): number => Number(value.toFixed(3));

/** An object's numbers, as the inside of a literal. */
const fieldsOf = (numbers: object): string =>
  Object.entries(numbers)
    .map(([name, value]) => `${name}: ${rounded(value)}`)
    .join(', ');

export const cameraLine = ({ x, y, height, angle, fov, horizon }: Camera): string =>
  `  camera: { ${fieldsOf({ x, y, height, angle, fov, horizon })} },`;

export const fogLine = (fog: Fog | null): Line =>
  fog && `  fog: { color: ${hex(fog.color)}, near: ${fog.near}, far: ${fog.far} },`;

/** A view's sprites and lights as they now are, but for some. */
export function furnitureOf({ sprites, lights }: View, leftOut: readonly object[] = []) {
  const isKept = (thing: { visible?: boolean }) => thing.visible !== false && !leftOut.includes(thing);
  const [kept, lit] = [[...sprites].filter(isKept), [...lights].filter((light) => !leftOut.includes(light))];
  return {
    sprites: kept.map((sprite) => ({ ...sprite, image: sprite.image })),
    lights: lit.map((light) => ({ ...light })),
  };
}

/** The lines that put `furnitureOf` back. */
export const furnish = (view: string): string => `for (const sprite of scene.sprites) ${view}.sprites.add(sprite);
for (const light of scene.lights) ${view}.lights.add(light);`;

/** Writes a program, and keeps note of the files that it names. */
export class ProgramWriter {
  readonly #pictures: Program['pictures'] = new Map();

  /** The path of a new picture, in quotes. */
  path(name: string, make: () => Bitmap | IndexedBitmap): string {
    this.#pictures.set(`pictures/${name}.png`, make);
    return `'pictures/${name}.png'`;
  }

  /** The code that loads a new picture. */
  picture(name: string, make: () => Bitmap): string {
    return `await loadBitmap(${this.path(name, make)})`;
  }

  skyLines({ gradient, layers = [] }: Sky): string {
    const lines = layers.map(({ image, ...numbers }, at) => {
      const fields = [`image: ${this.picture(`sky-${at + 1}`, () => image)}`, fieldsOf(numbers)];
      return `      { ${fields.filter(Boolean).join(', ')} },\n`;
    });
    return `  sky: {\n    gradient: [${gradient.map(hex).join(', ')}],\n    layers: [\n${lines.join('')}    ],\n  },`;
  }

  /** `setUp` runs once. `step` runs in each frame, where `right` and `up` are what the player asks for, from −1 to 1. */
  finish(setUp: Line[], step: Line[], scene?: Program['scene']): Program {
    const lines = ['await init();', scene && READ_SCENE, ...setUp, `\n${SCREEN}`, ...step, '});'];
    const body = lines.filter(Boolean).join('\n');
    const importOf = (entry: string, names: string[]) => {
      const used = names.filter((name) => body.includes(`${name}(`));
      return used.length > 0 ? `import { ${used.join(', ')} } from '${entry}';\n` : '';
    };
    const renderers = ['Mode7', 'PaletteCycle', 'paletteAt', 'Raycaster', 'Stage', 'TileMap'];
    const head = [
      `// Needs the retroraster package and, beside the page, ${scene ? `${SCENE_FILE} and ` : ''}the folder pictures.\n`,
      '// "Download this as a project" has them all. The files are in its folder public.\n',
      importOf('retroraster', ['Display', 'drawMinimap', 'init', 'loadBitmap', 'loop', ...renderers]),
      importOf('retroraster/formats', ['decodeIndexed']),
    ];
    return { code: `${head.join('')}\n${body}`, pictures: this.#pictures, scene };
  }
}
