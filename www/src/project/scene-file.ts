import type { Bitmap } from 'retroraster';

const isPicture = (value: unknown): value is Bitmap =>
  typeof value === 'object' && value !== null && 'data' in value && 'width' in value;

/** What a sprite has unless it is told otherwise. */
const USUAL = {
  ...{ z: 0, angle: 0, directions: 1, frames: 1, frame: 0, visible: true, flipX: false, region: null, texelSize: null },
  ...{ opacity: 1, blend: 'cutout', tint: 0xffffff, flash: 'transparent', lit: true, flat: false, solid: true },
} as Record<string, unknown>;

const tersely = (sprite: object) =>
  Object.fromEntries(Object.entries(sprite).filter(([name, value]) => value !== USUAL[name]));

/** A scene as JSON, with one thing on each line. Each picture is handed to `keep` once, and its path stands for it. */
export function sceneText(scene: object, keep: (path: string, picture: Bitmap) => void): string {
  const paths = new Map<Bitmap, string>();
  const replace = (key: string, value: unknown) => {
    if (ArrayBuffer.isView(value)) return Array.from(value as Uint32Array);
    if (typeof value === 'number') return Number(value.toFixed(6));
    if (!isPicture(value)) return 'flipX' in Object(value) ? tersely(value as object) : value;
    if (!paths.has(value)) {
      const path = `pictures/${key === 'image' ? 'sprite' : key.replace(/\W/g, '')}-${paths.size + 1}.png`;
      paths.set(value, path);
      keep(path, value);
    }
    return paths.get(value);
  };
  const write = (value: unknown, key: string, depth: number): string => {
    const isList = Array.isArray(value);
    const isLeaf = typeof value !== 'object' || value === null || isPicture(value) || ArrayBuffer.isView(value);
    if (isLeaf || depth > 2 || (depth === 2 && !['rows', 'legend'].includes(key))) {
      return JSON.stringify(replace(key, value), replace);
    }
    const lines = Object.entries(value)
      .filter(([, each]) => each !== undefined)
      .map(([name, each]) => `${isList ? '' : `${JSON.stringify(name)}: `}${write(each, name, depth + 1)}`);
    const indent = `\n${'  '.repeat(depth)}`;
    return `${isList ? '[' : '{'}${lines.map((line) => `${indent}  ${line}`).join(',')}${indent}${isList ? ']' : '}'}`;
  };
  return `${write(scene, '', 0)}\n`;
}
