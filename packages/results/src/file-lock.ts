import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';

const held = new Set<Sqlite.Database>();

/**
 * Takes a lock that the kernel frees however its holder ends, so that none is ever stale. Node has
 * no flock(), but SQLite locks an empty file for us. Gives null if the lock is held.
 */
export function tryLock(file: string, waitMs = 0): Disposable | null {
  mkdirSync(dirname(file), { recursive: true });
  const lock = new Sqlite(file, { timeout: waitMs });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
  } catch (error) {
    lock.close();
    if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY') return null;
    throw error;
  }
  // A connection that is garbage collected would give up its lock.
  held.add(lock);
  return {
    [Symbol.dispose]() {
      held.delete(lock);
      lock.close();
    },
  };
}

export async function withLock<Value>(file: string, work: () => Promise<Value>): Promise<Value> {
  for (;;) {
    using lock = tryLock(file);
    if (lock) return await work();
    await setTimeout(25);
  }
}
