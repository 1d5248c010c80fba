// The studio's records: each work, and the list of them.
import { Store } from '../../shell/store';
import type { Work } from './work';

/** A work in the list. `time` is when it was last kept. */
export interface Listing {
  id: string;
  name: string;
  time: number;
}

export interface Index {
  works: Listing[];
  /** The work that was last on show. */
  last?: string;
}

const INDEX = 'index';
const store = new Store('cycle');

export const readIndex = async (): Promise<Index> => (await store.read<Index>(INDEX)) ?? { works: [] };

export const changeIndex = (change: (index: Index) => Index): Promise<void> =>
  store.change<Index>(INDEX, (old) => change(old ?? { works: [] }));

export const readWork = (id: string): Promise<Work | undefined> => store.read<Work>(id);

export const writeWork = (id: string, work: Work): Promise<void> => store.write(id, work);

export async function deleteWork(id: string): Promise<void> {
  await changeIndex((index) => ({ ...index, works: index.works.filter((each) => each.id !== id) }));
  await store.delete(id);
}
