import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { RESULTS_VERSION, runIdsOf, type RunPlan, type RunSpec } from '@birte/config';
import { differingKeys } from '@birte/core';
import type { DatasetRef } from '@birte/datasets';
import { WEIGHTS_FILE } from '@birte/extraction/model-folder';
import { sha256OfFiles } from '@birte/platform';
import { checkpointRevision, gloveRevision } from '@birte/pretrained';
import { resolveSpec, type RunRequest } from './resolve.ts';

/** Identifies the weights that a run starts from. */
export async function encoderRevision({ encoder: { name, glove }, train }: RunSpec): Promise<string | null> {
  if (train.from !== null) return sha256OfFiles([join(train.from, WEIGHTS_FILE)]);
  if (name !== null) return checkpointRevision(name);
  return glove === null ? null : gloveRevision(glove);
}

export function identify(
  spec: RunSpec,
  checksum: string,
  revision: string | null,
): Pick<RunPlan, 'runId' | 'configId'> {
  return runIdsOf(spec, differingKeys(spec), checksum, revision);
}

export async function planRun(request: RunRequest, dataset: DatasetRef): Promise<RunPlan> {
  const { spec, ...changes } = resolveSpec(request, dataset.name);
  // A worker may have another working directory.
  const locate = (name: string | null): string | null =>
    name !== null && existsSync(name) ? resolve(name) : name;
  spec.encoder = { ...spec.encoder, name: locate(spec.encoder.name), glove: locate(spec.encoder.glove) };
  const revision = await encoderRevision(spec);
  const { name, label, origin, path, checksum, match } = dataset;
  return {
    ...identify(spec, checksum, revision),
    spec,
    ...changes,
    dataset: { name, label, origin, path, checksum, match },
    encoderRevision: revision,
    resultsVersion: RESULTS_VERSION,
  };
}
