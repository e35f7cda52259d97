import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isFullDisk, messageOf, packageRoot, UserError } from '@birte/platform';
import Sqlite from 'better-sqlite3';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { tryLock } from './file-lock.ts';

const BUSY_MS = 60_000;
const migrationsFolder = join(packageRoot, 'packages', 'results', 'migrations');

/**
 * The database's version is its number of migrations. Drizzle's own migrator decides what to apply
 * before it takes the write lock, and so fails when two processes open a new database at once.
 */
function migrate(database: Sqlite.Database): void {
  const migrations = readMigrationFiles({ migrationsFolder });
  const version = (): number => database.pragma('user_version', { simple: true }) as number;
  if (version() > migrations.length)
    throw new Error(
      `it has version ${version()}, from a newer birte, and this one reads up to ${migrations.length}. Upgrade birte`,
    );
  if (version() === migrations.length) return;

  // The change to WAL does not wait for other connections, whatever the busy timeout.
  const release = tryLock(`${database.name}.lock`, BUSY_MS);
  if (!release) throw new Error('another process is still upgrading it');
  try {
    database.pragma('journal_mode = WAL');
    database
      .transaction(() => {
        for (const { sql } of migrations.slice(version())) database.exec(sql.join('\n'));
        database.pragma(`user_version = ${migrations.length}`);
      })
      .immediate();
  } finally {
    release();
  }
}

export function openDatabase(file: string): Sqlite.Database {
  let database: Sqlite.Database | undefined;
  try {
    mkdirSync(dirname(file), { recursive: true });
    database = new Sqlite(file, { timeout: BUSY_MS });
    migrate(database);
    // A result leaves Redis once it is written here, so the write must outlast a power cut.
    database.pragma('synchronous = FULL');
    return database;
  } catch (error) {
    database?.close();
    if (isFullDisk(error)) throw error;
    throw new UserError(`Cannot open the results database ${file}: ${messageOf(error)}.`);
  }
}
