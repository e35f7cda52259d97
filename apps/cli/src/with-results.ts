import { openResults, type ResultStore } from '@birte/results';

/** Opens the project's database for one command. */
export async function withResults<Value>(
  work: (store: ResultStore) => Value | Promise<Value>,
): Promise<Value> {
  const store = openResults();
  try {
    return await work(store);
  } finally {
    store.close();
  }
}
