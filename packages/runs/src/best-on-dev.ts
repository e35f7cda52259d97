// Which values of the swept settings to keep. Test scores play no part.
import { type Overrides, type RunPlan, valueAt } from '@birte/config';
import { differingKeys, encoderLabel } from '@birte/core';
import { meanAndDeviation } from '@birte/metrics';

export interface BestOnDev {
  model: string;
  variant: string;
  dataset: string;
  /** From the best mean dev F1 down. */
  ranking: { settings: Overrides; devF1: number; n: number; configId: string }[];
}

/** For each model whose runs differ in their settings. */
export function bestOnDev(plans: RunPlan[], scored: { runId: string; devF1: number | null }[]): BestOnDev[] {
  const devScores = new Map(scored.map(({ runId, devF1 }) => [runId, devF1]));
  const groups = Map.groupBy(plans, ({ spec, dataset }) =>
    JSON.stringify([spec.model, spec.variant, spec.profile, encoderLabel(spec), dataset.checksum]),
  );
  return [...groups.values()].flatMap((group) => {
    const configurations = [...Map.groupBy(group, ({ configId }) => configId).values()];
    const [{ spec, dataset }] = group;
    const overridden = new Set(group.flatMap(({ overrides }) => Object.keys(overrides)));
    const keys = [...new Set(configurations.flatMap(([first]) => differingKeys(first.spec, spec)))].filter(
      (key) => overridden.has(key),
    );
    const ranking = configurations.flatMap((runs) => {
      const scores = runs.flatMap(({ runId }) => devScores.get(runId) ?? []);
      const settings = Object.fromEntries(keys.map((key) => [key, valueAt(runs[0].spec, key)]));
      return scores.length > 0
        ? { settings, devF1: meanAndDeviation(scores).mean, n: scores.length, configId: runs[0].configId }
        : [];
    });
    // More of the data is no choice to make.
    if (keys.every((key) => key === 'train.share') || ranking.length === 0) return [];
    return {
      model: spec.model,
      variant: spec.variant,
      dataset: dataset.label,
      ranking: ranking.sort((a, b) => b.devF1 - a.devF1),
    };
  });
}
