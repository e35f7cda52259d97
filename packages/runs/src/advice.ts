// Whether a user's labels were enough, and what to do next.
import { resolveSpec } from '@birte/ablations';
import type { RunPlan } from '@birte/config';
import { encoderLabel } from '@birte/core';
import { type Dataset, loadDataset } from '@birte/datasets';
import { scoresOf } from '@birte/metrics';
import { listOf, shellWord } from '@birte/platform';
import type { ResultStore, RunResult } from '@birte/results';
import { describeOverrides } from './describe.ts';

/** A relation with fewer training triples than this is seldom learnt. */
const FEW_TRIPLES = 20;
/** With fewer triples than this, a score's 95% margin is about seven points or more. */
const SMALL_SPLIT = 200;
/** Dev F1 was still rising if the last quarter of the epochs added this much. */
const RISE = 0.02;

export interface Advice {
  /** What limits the model or its score, in sentences. */
  warnings: string[];
  /** What to do next, each with its command. */
  next: { step: string; command: string }[];
}

function trainCommand({ spec, dataset, overrides }: RunPlan, changes: RunPlan['overrides']): string {
  const { model, variant, profile, seed } = spec;
  const usual = resolveSpec({ model, profile }, spec.dataset).spec;
  const flags = [
    `--dataset=${dataset.path}`,
    model !== resolveSpec({}, '').spec.model && `--model=${model}`,
    variant !== usual.variant && `--variant=${variant}`,
    `--profile=${profile}`,
    encoderLabel(spec) !== encoderLabel(usual) && `--encoder=${encoderLabel(spec)}`,
    seed !== usual.seed && `--seed=${seed}`,
    ...Object.entries({ ...overrides, ...changes }).map(
      ([key, value]) => `--set=${describeOverrides({ [key]: value })}`,
    ),
  ];
  return `birte train ${flags.flatMap((flag) => (flag ? shellWord(flag) : [])).join(' ')}`;
}

export function adviceOn(
  plan: RunPlan,
  { epochs, test }: Pick<RunResult, 'epochs' | 'test'>,
  { splits }: Pick<Dataset, 'splits'>,
): Advice {
  const counts = new Map<string, number>();
  for (const { relation } of splits.train.flatMap(({ triples }) => triples))
    counts.set(relation, (counts.get(relation) ?? 0) + 1);
  const rare = [...counts].filter(([, count]) => count < FEW_TRIPLES).sort((a, b) => a[1] - b[1]);
  const missed = Object.entries(test.byRelation).flatMap(([relation, { gold, correct }]) =>
    gold > 0 && correct === 0 ? relation : [],
  );
  const scores = { dev: epochs.at(-1)!.dev, test: scoresOf(test.byMatch[test.match]!) };
  const bestOf = (records: typeof epochs): number =>
    records.reduce((best, { dev }) => Math.max(best, dev.f1), 0);
  const isRising = bestOf(epochs) - bestOf(epochs.slice(0, Math.floor(0.75 * epochs.length))) >= RISE;
  const isSilent = scores.test.predicted === 0;

  const warnings = [
    isSilent && 'This model predicts no triple on test, so it is of no use yet.',
    rare.length > 0 &&
      `Relations with fewer than ${FEW_TRIPLES} training triples: ${listOf(rare.map(([relation, count]) => `${relation} (${count})`))}.`,
    !isSilent && missed.length > 0 && `Relations with F1 0 on test: ${listOf(missed)}.`,
    ...Object.entries(scores).map(
      ([split, { gold }]) =>
        gold < SMALL_SPLIT &&
        `The ${split} split has only ${gold} triples, so its F1 may be off by ${Math.min(100, Math.round(98 / Math.sqrt(gold)))} points either way.`,
    ),
    isRising && `Dev F1 was still rising in the last quarter of the ${epochs.length} epochs.`,
  ].filter((warning) => warning !== false);

  const dataset = shellWord(`--dataset=${plan.dataset.path}`);
  const next = [
    !plan.spec.encoder.pretrained && {
      step: 'A pretrained encoder needs far fewer labels',
      command: `birte train ${dataset} --profile=best`,
    },
    (isRising || isSilent) && {
      step: 'Train for longer',
      command: trainCommand(plan, { 'train.epochs': 2 * epochs.length }),
    },
    !isSilent && {
      step: 'Label more, starting from its predictions',
      command: `birte extract --model=${plan.runId} --format=doccano --uncertain-first DOCUMENTS > to-label.jsonl`,
    },
  ].filter((step) => step !== false);
  return { warnings, next };
}

/** Of a finished run. Null for a dataset that is not the user's own. */
export async function adviceFor(store: ResultStore, plan: RunPlan): Promise<Advice | null> {
  if (plan.dataset.origin !== 'user') return null;
  return adviceOn(plan, store.findRun(plan.runId).result!, await loadDataset(plan.dataset));
}
