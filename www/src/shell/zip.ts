// Zip files, in and out. It downloads when one is first needed.
import { strToU8, unzipSync, zipSync } from 'fflate';
import { download } from './dom';
import { bytesOf, MOST_BYTES, MOST_FILES, type VisitorFile } from './files';
import { Refusal } from './refusal';

/** Files by their paths. */
export type Folder = Record<string, Uint8Array | string>;

/** Hands the visitor `name`.zip, which holds one folder of that name. */
export function saveZip(name: string, folder: Folder): void {
  const entries = Object.entries(folder).map(([path, content]) => [
    `${name}/${path}`,
    typeof content === 'string' ? strToU8(content) : content,
  ]);
  download(`${name}.zip`, zipSync(Object.fromEntries(entries)), 'application/zip');
}

/** The files in a zip. */
export async function unzipped(zip: VisitorFile): Promise<VisitorFile[]> {
  const bytes = await bytesOf(zip);
  const total = { bytes: 0, files: 0 };
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    total.bytes += originalSize;
    if (total.bytes <= MOST_BYTES && ++total.files <= MOST_FILES) return !name.endsWith('/');
    throw new Refusal({
      en: `${zip.path} holds over 64 MiB or over 20,000 files.`,
      ko: `${zip.path} 안의 파일이 64 MiB 또는 20,000개를 넘습니다.`,
    });
  };
  try {
    return Object.entries(unzipSync(bytes, { filter })).map(([path, content]) => ({
      path,
      file: new Blob([content.slice()]),
    }));
  } catch (fault) {
    if (fault instanceof Refusal) throw fault;
    throw new Refusal({
      en: `${zip.path} is damaged, or is no zip.`,
      ko: `${zip.path} 파일이 손상되었거나 zip 파일이 아닙니다.`,
    });
  }
}
