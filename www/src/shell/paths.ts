// Which of the opened files a path in a map means.

interface Placed {
  /** With forward slashes. */
  path: string;
}

/** The last part of a path. */
export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** Whether a file came by itself, so that nothing is known of its folder. */
export const isLoose = ({ path }: Placed): boolean => !path.includes('/');

function roughParts(path: string): string[] {
  const parts: string[] = [];
  // macOS hands over Korean names decomposed, and projects made there are careless of letter case.
  for (const part of path.normalize().toLowerCase().split(/[\\/]/)) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts;
}

/** What all the spellings of a file's name share. */
export const roughName = (path: string): string => roughParts(path).at(-1) ?? '';

/** Where `path` leads from a folder, as a file system walks it: `..` leaves only a folder that exists. */
function walk(from: string[], path: string, isFolder: (path: string) => boolean): string | undefined {
  const place = [...from];
  for (const part of path.split('/')) {
    if (part === '..') {
      if (place.length === 0 || !isFolder(place.join('/'))) return undefined;
      place.pop();
    } else if (part !== '.' && part !== '') place.push(part);
  }
  return place.join('/');
}

/** The file that `retroraster check` would find: by `path` as it is written, from the owner's folder or a parent. */
export function findExactly<File extends Placed>(
  files: readonly File[],
  owner: string,
  path: string,
  isFolder: (path: string) => boolean,
): File | undefined {
  // A page cannot know where its files lie on the disk, and a file's path cannot end as a folder's does.
  if (/^\/|\/\.?$/.test(path)) return undefined;
  const folders = owner.normalize().split('/').slice(0, -1);
  for (let depth = folders.length; depth >= 0; depth--) {
    const place = walk(folders.slice(0, depth), path.normalize(), isFolder);
    const found = files.find((file) => file.path.normalize() === place);
    if (found) return found;
  }
  return undefined;
}

/** As `findExactly`, but in any letter case and with either slash. Failing that, the file whose path ends most alike. */
export function findLikeliest<File extends Placed>(
  files: readonly File[],
  owner: string,
  path: string,
): File | undefined {
  const wanted = roughParts(path);
  const named = files
    .map((file) => ({ file, parts: roughParts(file.path) }))
    .filter((each) => each.parts.at(-1) === wanted.at(-1));
  const folders = roughParts(owner).slice(0, -1);
  for (let depth = folders.length; depth >= 0; depth--) {
    const place = roughParts([...folders.slice(0, depth), path].join('/')).join('/');
    const there = named.find(({ parts }) => parts.join('/') === place);
    if (there) return there.file;
  }
  const likeness = (parts: string[]) => {
    let count = 0;
    while (count < wanted.length && parts.at(-1 - count) === wanted.at(-1 - count)) count++;
    return count;
  };
  return named.sort((a, b) => likeness(b.parts) - likeness(a.parts))[0]?.file;
}

/** Each file's path, without the folders that all of them lie in. */
export function shortPaths(files: readonly Placed[]): string[] {
  const paths = files.map(({ path }) => path.split('/'));
  const isShared = (depth: number) =>
    paths.every((parts) => depth < parts.length - 1 && parts[depth] === paths[0][depth]);
  let depth = 0;
  while (paths.length > 0 && isShared(depth)) depth++;
  return paths.map((parts) => parts.slice(depth).join('/'));
}
