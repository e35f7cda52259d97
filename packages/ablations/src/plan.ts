import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type EncoderSpec, RESULTS_VERSION, type RunPlan, type RunSpec } from '@birte/config';
import type { DatasetRef } from '@birte/datasets';
import { checkpointRevision, gloveRevision } from '@birte/pretrained';
import { differingKeys, resolveSpec, type RunRequest, valueAt } from './resolve.ts';

export async function encoderRevision({ name, glove }: EncoderSpec): Promise<string | null> {
  if (name !== null) return checkpointRevision(name);
  return glove === null ? null : gloveRevision(glove);
}

function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);
}

/** Settings at their defaults are left out, so that adding a setting keeps the ids of all earlier runs. */
export function identify(
  spec: RunSpec,
  checksum: string,
  revision: string | null,
): Pick<RunPlan, 'runId' | 'configId'> {
  const { model, variant, profile, dataset } = spec;
  const settings = differingKeys(spec)
    .sort()
    .map((key) => [key, valueAt(spec, key)]);
  const configId = digest([model, variant, profile, dataset, settings, checksum, revision, RESULTS_VERSION]);
  return { runId: digest([configId, spec.seed]), configId };
}

export async function planRun(request: RunRequest, dataset: DatasetRef): Promise<RunPlan> {
  const { spec, overrides } = resolveSpec(request, dataset.name);
  // A worker may have another working directory.
  const locate = (name: string | null): string | null =>
    name !== null && existsSync(name) ? resolve(name) : name;
  spec.encoder = { ...spec.encoder, name: locate(spec.encoder.name), glove: locate(spec.encoder.glove) };
  const revision = await encoderRevision(spec.encoder);
  const { name, label, origin, path, checksum, match } = dataset;
  return {
    ...identify(spec, checksum, revision),
    spec,
    overrides,
    dataset: { name, label, origin, path, checksum, match },
    encoderRevision: revision,
    resultsVersion: RESULTS_VERSION,
  };
}
