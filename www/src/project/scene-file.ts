import type { Bitmap } from 'retroraster';

const isPicture = (value: unknown): value is Bitmap =>
  typeof value === 'object' && value !== null && 'data' in value && 'width' in value;

/** A scene as JSON, with one thing on each line. Each picture is handed to `keep` once, and its path stands for it. */
export function sceneText(scene: object, keep: (path: string, picture: Bitmap) => void): string {
  const paths = new Map<Bitmap, string>();
  const replace = (key: string, value: unknown) => {
    if (ArrayBuffer.isView(value)) return Array.from(value as Uint32Array);
    if (!isPicture(value)) return value;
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
