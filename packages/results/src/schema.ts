// After a change here, run `npx drizzle-kit generate` in packages/results and commit the migration.
import type { Overrides, RunPlan } from '@birte/config';
import type { Counts } from '@birte/metrics';
import { blob, index, integer, real, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import { runStatuses, type StoredRun } from './stored-run.ts';

/** Only what lists show, so that listing never reads the large values. */
export const runs = sqliteTable(
  'runs',
  {
    runId: text('run_id').primaryKey(),
    configId: text('config_id').notNull(),
    model: text().notNull(),
    variant: text().notNull(),
    dataset: text().notNull(),
    profile: text().notNull(),
    encoder: text().notNull(),
    seed: integer().notNull(),
    overrides: text({ mode: 'json' }).$type<Overrides>().notNull(),
    status: text({ enum: runStatuses }).notNull(),
    error: text(),
    test: text({ mode: 'json' }).$type<Counts>(),
    seconds: real(),
    host: text(),
    modelDir: text('model_dir'),
    /** Redis may hold a job or an outcome of this run. */
    inQueue: integer('in_queue', { mode: 'boolean' }).notNull().default(false),
  },
  (table) => [index('runs_in_queue').on(table.inQueue)],
);

export const details = sqliteTable('details', {
  runId: text('run_id')
    .primaryKey()
    .references(() => runs.runId),
  plan: text({ mode: 'json' }).$type<RunPlan>().notNull(),
  result: text({ mode: 'json' }).$type<StoredRun['result']>(),
});

/** What an export leaves out. */
export const outputs = sqliteTable('outputs', {
  runId: text('run_id')
    .primaryKey()
    .references(() => runs.runId),
  log: text().notNull(),
  /** Gzipped JSON. */
  predictions: blob({ mode: 'buffer' }),
});
