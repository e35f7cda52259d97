// What `train` trains. A user's own data, with no profile named, gets the best recipe on a pretrained encoder.
import type { RunPlan } from '@birte/config';
import { findDataset, loadDataset } from '@birte/datasets';
import { describeBytes, notice } from '@birte/platform';
import { describeDuration } from './describe.ts';
import type { Configuration } from './grid.ts';
import { modelSizes } from './model-sizes.ts';
import { planAll } from './planning.ts';
import { type Gpu, makeSlots } from './slots.ts';
import { tryRuns } from './trial-estimate.ts';

const MULTILINGUAL = 'google-bert/bert-base-multilingual-cased';

export interface SingleRun {
  plan: RunPlan;
  /** Where birte made the choice: says what it will cost, before anything is downloaded. */
  announce?(gpus: Gpu[]): Promise<void>;
}

async function announce(plan: RunPlan, gpus: Gpu[]): Promise<void> {
  const { name } = plan.spec.encoder;
  if (name === null) return;
  notice(
    `Your own data gets the profile best, on ${name}. --profile=quick trains a far weaker model in minutes, with no download.`,
  );
  const sizes = await modelSizes([plan]);
  const [slot] = makeSlots(gpus, 1);
  const [{ seconds }] = await tryRuns([plan], sizes, slot);
  const time = seconds ? ` Training will take about ${describeDuration(seconds)} on ${slot.device}.` : '';
  notice(
    `Unless the encoder is here already, that is a download of about ${describeBytes(sizes[0])}.${time}`,
  );
}

export async function planSingleRun(configuration: Configuration): Promise<SingleRun> {
  const { dataset, request } = configuration;
  const isOpen =
    dataset !== null && request.profile === undefined && request.overrides?.['train.from'] == null;
  const ref = isOpen ? await findDataset(dataset) : null;
  if (ref?.origin !== 'user') return { plan: (await planAll([configuration]))[0] };

  const { languageOf } = await import('@birte/training/data-facts');
  const encoder =
    request.encoder ?? (languageOf((await loadDataset(ref)).splits.train) === 'en' ? 'bert' : MULTILINGUAL);
  const [plan] = await planAll([{ ...configuration, request: { ...request, profile: 'best', encoder } }]);
  return { plan, announce: (gpus) => announce(plan, gpus) };
}
