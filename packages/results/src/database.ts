import {
  accessSync,
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempDisposableSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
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
  using lock = tryLock(`${database.name}.lock`, BUSY_MS);
  if (!lock) throw new Error('another process is still upgrading it');
  database.pragma('journal_mode = WAL');
  database
    .transaction(() => {
      for (const { sql } of migrations.slice(version())) database.exec(sql.join('\n'));
      database.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}

const databaseFile = (home: string): string => join(home, 'results.db');

export function isReadOnly(home: string): boolean {
  return [home, databaseFile(home)].filter(existsSync).some((path) => {
    try {
      accessSync(path, constants.W_OK);
      return false;
    } catch {
      return true;
    }
  });
}

export function requireWritable(home: string): void {
  if (isReadOnly(home))
    throw new UserError(`${home} is read-only. Set BIRTE_HOME to a copy of it that you can write to.`);
}

/**
 * SQLite reads a database in WAL mode only with its log and the log's index beside it. They are there
 * while its owner has it open. At other times we read a copy, which is gone once it is closed.
 */
function openReadOnly(file: string): Sqlite.Database {
  if (existsSync(`${file}-shm`)) return new Sqlite(file, { readonly: true, timeout: BUSY_MS });
  using folder = mkdtempDisposableSync(join(tmpdir(), 'birte-'));
  const copy = join(folder.path, basename(file));
  for (const suffix of ['', '-wal'].filter((suffix) => existsSync(file + suffix))) {
    copyFileSync(file + suffix, copy + suffix, constants.COPYFILE_FICLONE);
    chmodSync(copy + suffix, 0o600);
  }
  const database = new Sqlite(copy);
  migrate(database);
  database.pragma('query_only = ON');
  return database;
}

export function openDatabase(home: string): Sqlite.Database {
  const file = databaseFile(home);
  let database: Sqlite.Database | undefined;
  try {
    mkdirSync(home, { recursive: true });
    // A home that may not even be read must not pass for an empty one.
    accessSync(home, constants.X_OK);
    database = isReadOnly(home) ? openReadOnly(file) : new Sqlite(file, { timeout: BUSY_MS });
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
