import { gunzipSync, gzipSync } from 'node:zlib';
import type { RunPlan } from '@birte/config';
import { encoderLabel } from '@birte/core';
import type { Prediction } from '@birte/metrics';
import { homeFolder, UserError } from '@birte/platform';
import { and, type Column, count, eq, getTableColumns, ne, type SQL, sql } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/better-sqlite3';
import { isReadOnly, openDatabase, requireWritable } from './database.ts';
import { details, outputs, runs } from './schema.ts';
import { planOf, type RunOutcome, type RunStatus, type RunSummary, type StoredRun } from './stored-run.ts';

const { inQueue, ...summaryColumns } = getTableColumns(runs);
const inOrderOfArrival = sql`${runs}.rowid`;

/** One parameter, as SQLite limits how many a statement may have. */
function among(runIds: string[], column: Column = runs.runId): SQL {
  return sql`${column} in (select value from json_each(${JSON.stringify(runIds)}))`;
}

/** The record of a project's runs. A run that is done stays done, whatever is written later. */
export class ResultStore {
  readonly #db;
  readonly home: string;
  readonly isReadOnly: boolean;

  constructor(home: string) {
    this.home = home;
    this.isReadOnly = isReadOnly(home);
    this.#db = drizzle(openDatabase(home));
  }

  close(): void {
    this.#db.$client.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  /** All runs, or those with the given ids, oldest first. */
  summaries(runIds?: string[]): RunSummary[] {
    return this.#summaries(runIds && among(runIds));
  }

  summariesWith(...statuses: RunStatus[]): RunSummary[] {
    return this.#summaries(sql`${runs.status} in ${statuses}`);
  }

  runningOutsideQueue(): RunSummary[] {
    return this.#summaries(and(eq(runs.status, 'running'), eq(inQueue, false)));
  }

  /** The dev F1 of the chosen epoch, for those of the runs that are done. */
  devScores(runIds: string[]): Map<string, number> {
    const epoch = sql`(${details.result} ->> 'bestEpoch')`;
    const rows = this.#db
      .select({
        runId: details.runId,
        f1: sql<number>`${details.result} ->> ('$.epochs[' || (${epoch} - 1) || '].dev.f1')`,
      })
      .from(details)
      .where(and(among(runIds, details.runId), sql`${epoch} > 0`))
      .all();
    return new Map(rows.map(({ runId, f1 }) => [runId, f1]));
  }

  countByStatus(): Partial<Record<RunStatus, number>> {
    const rows = this.#db.select({ status: runs.status, n: count() }).from(runs).groupBy(runs.status).all();
    return Object.fromEntries(rows.map(({ status, n }) => [status, n]));
  }

  finishedRuns(): StoredRun[] {
    return this.#runs(eq(runs.status, 'done'));
  }

  runsById(runIds: string[]): StoredRun[] {
    return this.#runs(among(runIds));
  }

  /** Throws a UserError unless exactly one run's id starts so. */
  findRun(idOrPrefix: string): StoredRun {
    const prefix = idOrPrefix.trim().toLowerCase();
    const [run, other] = prefix ? this.#runs(sql`instr(${runs.runId}, ${prefix}) = 1`) : [];
    if (!run)
      throw new UserError(`There is no run "${idOrPrefix}" in ${this.home}. \`birte runs\` lists them.`);
    if (other)
      throw new UserError(`"${idOrPrefix}" could be ${run.runId} or ${other.runId}. Give more of the id.`);
    return run;
  }

  /** Null for a run that is unfinished or was imported. */
  predictionsOf(runId: string): Prediction[] | null {
    const packed = this.#db.select().from(outputs).where(eq(outputs.runId, runId)).get()?.predictions;
    return packed ? (JSON.parse(gunzipSync(packed).toString()) as Prediction[]) : null;
  }

  logOf(runId: string): string | null {
    return (
      this.#db.select({ log: outputs.log }).from(outputs).where(eq(outputs.runId, runId)).get()?.log ?? null
    );
  }

  /** The runs of which Redis may hold a job or an outcome. */
  runsInQueue(): Pick<RunSummary, 'runId' | 'status'>[] {
    return this.#db
      .select({ runId: runs.runId, status: runs.status })
      .from(runs)
      .where(eq(inQueue, true))
      .all();
  }

  setInQueue(runIds: string[], value: boolean): void {
    if (runIds.length > 0) this.#db.update(runs).set({ inQueue: value }).where(among(runIds)).run();
  }

  setStatus(runIds: string[], status: Exclude<RunStatus, 'done'>, error: string | null = null): void {
    if (runIds.length === 0) return;
    const unfinished = and(among(runIds), ne(runs.status, 'done'));
    this.#db.update(runs).set({ status, error }).where(unfinished).run();
  }

  /** Enters runs that are about to go to Redis. */
  queueRuns(plans: RunPlan[]): void {
    const runIds = plans.map(({ runId }) => runId);
    this.#write(() => {
      this.#insert(plans);
      this.setStatus(runIds, 'queued');
      this.setInQueue(runIds, true);
    });
  }

  /** Enters a run that has begun to train outside the queue. */
  startRun(plan: RunPlan): void {
    this.#write(() => {
      this.#insert([plan]);
      this.setStatus([plan.runId], 'running');
    });
  }

  /** Writing an outcome twice changes nothing. Only `replace` overwrites a result that was trained here. */
  record(outcome: RunOutcome, { replace = false } = {}): void {
    const { plan, log } = outcome;
    const { runId } = plan;
    this.#write(() => {
      this.#insert([plan]);
      let packed = null;
      if (outcome.status === 'done') {
        if (!replace && this.predictionsOf(runId)) return;
        const { predictions, ...result } = outcome.result;
        packed = gzipSync(JSON.stringify(predictions));
        this.#finish(plan, result);
      } else {
        if (this.summaries([runId])[0].status === 'done') return;
        this.setStatus([runId], outcome.status, outcome.error);
      }
      const set = { log, predictions: packed };
      this.#db
        .insert(outputs)
        .values({ runId, ...set })
        .onConflictDoUpdate({ target: outputs.runId, set })
        .run();
    });
  }

  /** Adds the finished runs that are not finished here, and gives their number. */
  importRuns(imported: StoredRun[]): number {
    return this.#write(() => {
      const before = this.countByStatus().done ?? 0;
      const done = new Set(this.summariesWith('done').map(({ runId }) => runId));
      const fresh = imported.filter(({ runId }) => !done.has(runId));
      this.#insert(fresh);
      for (const run of fresh) if (run.result) this.#finish(run, run.result);
      return (this.countByStatus().done ?? 0) - before;
    });
  }

  /** Notes that the weights of these runs are gone. */
  forgetWeights(runIds: string[]): void {
    this.#db.update(runs).set({ modelDir: null }).where(among(runIds)).run();
  }

  deleteRuns(runIds: string[]): void {
    this.#write(() => {
      for (const table of [outputs, details, runs])
        this.#db.delete(table).where(among(runIds, table.runId)).run();
    });
  }

  #write<Value>(change: () => Value): Value {
    if (this.isReadOnly) requireWritable(this.home);
    return this.#db.$client.transaction(change).immediate();
  }

  #summaries(where: SQL | undefined): RunSummary[] {
    return this.#db.select(summaryColumns).from(runs).where(where).orderBy(inOrderOfArrival).all();
  }

  #runs(where: SQL): StoredRun[] {
    const { status, error, modelDir } = summaryColumns;
    return this.#db
      .select({ status, error, modelDir, plan: details.plan, result: details.result })
      .from(runs)
      .innerJoin(details, eq(runs.runId, details.runId))
      .where(where)
      .orderBy(inOrderOfArrival)
      .all()
      .map(({ plan, result, modelDir, ...state }) => ({
        ...plan,
        ...state,
        result: result && { ...result, modelDir: modelDir ?? '' },
      }));
  }

  /** An unfinished run takes the newer plan, as its dataset may have moved. */
  #insert(plans: RunPlan[]): void {
    const names = [
      'runId',
      'configId',
      'model',
      'variant',
      'dataset',
      'profile',
      'encoder',
      'seed',
      'overrides',
    ] as const;
    const placeholders = Object.fromEntries(names.map((name) => [name, sql.placeholder(name)]));
    const insertRun = this.#db
      .insert(runs)
      .values({ ...(placeholders as Record<(typeof names)[number], never>), status: 'queued' })
      .onConflictDoNothing()
      .prepare();
    const insertPlan = this.#db
      .insert(details)
      .values({ runId: sql.placeholder('runId'), plan: sql.placeholder('plan') })
      .onConflictDoUpdate({
        target: details.runId,
        set: { plan: sql`excluded.plan` },
        setWhere: sql`${details.result} is null`,
      })
      .prepare();
    for (const plan of plans) {
      const { runId, configId, spec, overrides } = plan;
      insertRun.run({ ...spec, runId, configId, overrides, encoder: encoderLabel(spec) });
      insertPlan.run({ runId, plan: planOf(plan) });
    }
  }

  #finish({ runId }: RunPlan, result: NonNullable<StoredRun['result']>): void {
    const { test, seconds, modelDir, environment } = result;
    const place = { host: environment.host || null, modelDir: modelDir || null };
    this.#db
      .update(runs)
      .set({ status: 'done', error: null, test: test.byMatch[test.match]!, seconds, ...place })
      .where(eq(runs.runId, runId))
      .run();
    this.#db.update(details).set({ result }).where(eq(details.runId, runId)).run();
  }
}

export function openResults(home: string = homeFolder()): ResultStore {
  return new ResultStore(home);
}
