// An export is JSON Lines, a finished run a line. Each line carries the version, so files can be
// joined with `cat` and merged by git.
import { open } from 'node:fs/promises';
import { basename, isAbsolute } from 'node:path';
import type { RunPlan } from '@birte/config';
import { messageOf, UserError } from '@birte/platform';
import { z } from 'zod';
import type { RunResult } from './run-result.ts';
import { planOf, type StoredRun } from './stored-run.ts';

const EXPORT_VERSION = 1;

const count = z.int().min(0);
const counts = z.object({ correct: count, predicted: count, gold: count });
const id = z.string().regex(/^[0-9a-f]{12}$/);
/** Other versions may have more kinds than these. */
const countsBy = (...kinds: string[]): z.ZodType =>
  z.object(Object.fromEntries(kinds.map((kind) => [kind, counts]))).catchall(counts);
const settings = z.record(z.string(), z.unknown());

/** Checks what readers rely on. Settings are not checked, as later versions add to them. */
const lineSchema = z.object({
  runId: id,
  configId: id,
  spec: z.looseObject({
    model: z.string(),
    variant: z.string(),
    profile: z.string(),
    dataset: z.string(),
    seed: count,
    encoder: z.looseObject({ kind: z.string(), name: z.string().nullable() }),
    network: settings,
    train: settings,
  }),
  overrides: settings,
  variantSettings: settings.optional(),
  dataset: z.looseObject({ name: z.string(), label: z.string(), checksum: z.string(), match: z.string() }),
  encoderRevision: z.string().nullable(),
  resultsVersion: count,
  result: z.looseObject({
    epochs: z.array(
      z.looseObject({
        epoch: count,
        loss: z.number(),
        losses: z.record(z.string(), z.number()),
        seconds: z.number(),
        dev: z.looseObject({ f1: z.number() }),
      }),
    ),
    bestEpoch: count,
    seconds: z.number(),
    environment: z.looseObject({}),
    test: z.looseObject({
      match: z.string(),
      byMatch: countsBy('exact', 'partial', 'last-word'),
      byOverlap: countsBy('normal', 'seo', 'epo'),
      byTripleCount: countsBy('1', '2', '3', '4', '5+'),
      // Most of a line, and so written as [relation, correct, predicted, gold].
      byRelation: z.array(z.tuple([z.string(), count, count, count])),
      entities: counts.optional(),
      unseen: counts,
      ground: z.record(z.string(), counts),
      groundFailures: z.object({ missed: count, ungrounded: count }),
    }),
  }),
});

/** The digits of losses and times beyond these mean nothing. */
const rounded = (value: number): number => Number(value.toPrecision(6));

function withoutFolders<Settings>(settings: Settings): Settings {
  return JSON.parse(JSON.stringify(settings), (key, value: unknown) =>
    /(^|\.)(name|glove|from)$/.test(key) && typeof value === 'string' && isAbsolute(value)
      ? basename(value)
      : value,
  );
}

/** Leaves out the host and the folders. Whatever this version does not know stays as it is. */
function lineOf(run: StoredRun, result: NonNullable<StoredRun['result']>): object {
  const { epochs, test, seconds, environment } = result;
  return {
    birteRun: EXPORT_VERSION,
    ...planOf(run),
    spec: withoutFolders(run.spec),
    overrides: withoutFolders(run.overrides),
    variantSettings: run.variantSettings && withoutFolders(run.variantSettings),
    dataset: { ...run.dataset, path: null },
    result: {
      ...result,
      epochs: epochs.map((epoch) => ({
        ...epoch,
        loss: rounded(epoch.loss),
        losses: Object.fromEntries(Object.entries(epoch.losses).map(([task, loss]) => [task, rounded(loss)])),
        seconds: rounded(epoch.seconds),
      })),
      test: {
        ...test,
        byRelation: Object.entries(test.byRelation).map(([relation, { correct, predicted, gold }]) => [
          relation,
          correct,
          predicted,
          gold,
        ]),
      },
      seconds: rounded(seconds),
      modelDir: undefined,
      environment: { ...environment, host: undefined },
    },
  };
}

/** The text of an export. Runs are in a fixed order, so that a committed file changes little. */
export function formatExport(runs: StoredRun[]): string {
  const order = ({ spec, configId }: StoredRun): string =>
    [spec.dataset, spec.profile, spec.model, spec.variant, configId, String(spec.seed).padStart(16)].join(
      ' ',
    );
  return runs
    .toSorted((a, b) => (order(a) < order(b) ? -1 : 1))
    .map((run) => (run.result ? `${JSON.stringify(lineOf(run, run.result))}\n` : ''))
    .join('');
}

function readLine(line: string): StoredRun {
  const value = JSON.parse(line) as { birteRun?: unknown } | null;
  if (typeof value?.birteRun !== 'number') throw new Error('this is not a line from `birte runs export`');
  if (value.birteRun > EXPORT_VERSION)
    throw new Error(
      `it has version ${value.birteRun}, from a newer birte, and this one reads up to ${EXPORT_VERSION}. Upgrade birte`,
    );
  const { data, error } = lineSchema.safeParse(value);
  if (error) throw new Error(`${error.issues[0].path.join('.')}: ${error.issues[0].message}`);
  const byRelation = Object.fromEntries(
    data.result.test.byRelation.map(([relation, correct, predicted, gold]) => [
      relation,
      { correct, predicted, gold },
    ]),
  );
  // Taken from the line as it is, since zod reorders keys and a second export should equal the first.
  const { result, ...plan } = value as RunPlan & { result: RunResult };
  if (!Object.hasOwn(result.test.byMatch, result.test.match))
    throw new Error(`result.test.byMatch lacks the run's own rule, ${result.test.match}`);
  const environment = { ...result.environment, host: '' };
  const test = { ...result.test, byRelation };
  return {
    ...planOf(plan),
    status: 'done',
    error: null,
    result: { ...result, test, environment, modelDir: '' },
  };
}

export async function readExport(file: string): Promise<StoredRun[]> {
  const runs: StoredRun[] = [];
  let lineNumber = 0;
  try {
    await using handle = await open(file);
    for await (const line of handle.readLines()) {
      lineNumber++;
      if (line.trim()) runs.push(readLine(line.trim()));
    }
    return runs;
  } catch (error) {
    throw new UserError(
      `Cannot read ${file}${lineNumber ? `, line ${lineNumber}` : ''}: ${messageOf(error)}.`,
    );
  }
}
