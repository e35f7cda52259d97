import { hash } from 'node:crypto';
import { valueAt } from './keys.ts';
import { RESULTS_VERSION, type RunPlan } from './run-plan.ts';
import type { RunSpec } from './spec.ts';

const digest = (value: unknown): string => hash('sha256', JSON.stringify(value)).slice(0, 12);

/** `keys` are the settings that are not at their defaults, so adding a setting keeps the ids of all earlier runs. */
export function runIdsOf(
  spec: RunSpec,
  keys: string[],
  checksum: string,
  revision: string | null,
): Pick<RunPlan, 'runId' | 'configId'> {
  const { model, variant, profile, dataset } = spec;
  const settings = keys.toSorted().map((key) => [key, valueAt(spec, key)]);
  const configId = digest([model, variant, profile, dataset, settings, checksum, revision, RESULTS_VERSION]);
  return { runId: digest([configId, spec.seed]), configId };
}
