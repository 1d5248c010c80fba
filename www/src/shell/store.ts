// Keeps work in the browser's own database. Each record carries its version.
import { createStore, del, get, set, type UseStore, update } from 'idb-keyval';
import { Refusal } from './refusal';

const VERSION = 1;
const NEWER = {
  en: 'A newer version of this page kept that work. Reload the page.',
  ko: '더 새로운 버전의 페이지에서 보관한 작업입니다. 페이지를 새로 고쳐 주세요.',
};

function unwrap<Value>(record?: { version: number; value: Value }): Value | undefined {
  if (record && record.version !== VERSION) throw new Refusal(NEWER);
  return record?.value;
}

const wrap = <Value>(value: Value) => ({ version: VERSION, value });

/** One tab's records. The database opens at the first use. */
export class Store {
  readonly #name: string;
  #opened: UseStore | undefined;

  constructor(tab: string) {
    this.#name = `retroraster-${tab}`;
  }

  get #store(): UseStore {
    this.#opened ??= createStore(this.#name, 'works');
    return this.#opened;
  }

  async read<Value>(key: string): Promise<Value | undefined> {
    return unwrap<Value>(await get(key, this.#store));
  }

  async write<Value>(key: string, value: Value): Promise<void> {
    await set(key, wrap(value), this.#store);
  }

  /** Reads and writes in one step. It leaves a record of a later version alone. */
  async change<Value>(key: string, change: (old: Value | undefined) => Value): Promise<void> {
    await update(key, (old) => wrap(change(unwrap<Value>(old))), this.#store);
  }

  async delete(key: string): Promise<void> {
    await del(key, this.#store);
  }
}
