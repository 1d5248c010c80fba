// Keeps works in the browser's own database. Each record carries its version.
import { createStore, del, get, set, type UseStore, update } from 'idb-keyval';
import { Refusal } from '../../shell/refusal';
import { WORDS } from '../words';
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

const VERSION = 1;
const INDEX = 'index';

let opened: UseStore | undefined;
const store = () => (opened ??= createStore('retroraster-cycle', 'works'));

function unwrap<Value>(record?: { version: number; value: Value }): Value | undefined {
  if (record && record.version !== VERSION) throw new Refusal(WORDS.newerWork);
  return record?.value;
}

const wrap = <Value>(value: Value) => ({ version: VERSION, value });

export const readIndex = async (): Promise<Index> => unwrap<Index>(await get(INDEX, store())) ?? { works: [] };

export const changeIndex = async (change: (index: Index) => Index): Promise<void> =>
  update(INDEX, (old) => wrap(change(unwrap<Index>(old) ?? { works: [] })), store());

export const readWork = async (id: string): Promise<Work | undefined> => unwrap<Work>(await get(id, store()));

export const writeWork = async (id: string, work: Work): Promise<void> => set(id, wrap(work), store());

export async function deleteWork(id: string): Promise<void> {
  await changeIndex((index) => ({ ...index, works: index.works.filter((each) => each.id !== id) }));
  await del(id, store());
}
