import type { Scores } from '@birte/metrics';
import { UserError } from '@birte/platform';
import { findModel } from '@birte/runs/find-model';

/** As the flags of `birte train`. */
export interface TrainOptions {
  /** A catalog name, `sample`, a file or a folder. */
  dataset: string;
  /** `birte` (the default), `casrel`, `etl-span`, `tplinker` or `onerel`. */
  model?: string;
  variant?: string;
  /** The default is `best` for a file or folder of your own, and otherwise `quick`. */
  profile?: string;
  /** `bilstm`, `random`, `bert`, a Hugging Face name or a folder. */
  encoder?: string;
  seed?: number;
  epochs?: number;
  /** A trained model to go on from: its folder, or its run's id. */
  from?: string;
  /** Any settings, such as `{ 'train.batchSize': 6 }`. */
  set?: Record<string, string | number | boolean | string[] | null>;
  /** `all`, `cpu`, or a number as nvidia-smi shows it. The default is a GPU if there is one. */
  gpus?: string;
  /** Trains a finished or diverged run anew, and replaces its record and its model. */
  again?: boolean;
  /** Stops the training. The same call later resumes it. */
  signal?: AbortSignal;
}

export interface TrainedRun {
  runId: string;
  modelDir: string;
  seconds: number;
  /** Under the dataset's own match rule. */
  test: Scores;
  /** For a dataset of your own: what limits the model or its score, such as relations with too few labels. */
  warnings?: string[];
}

/** Trains one run and records it in BIRTE_HOME, as `birte train` does. A finished run is not repeated. */
export async function train(options: TrainOptions): Promise<TrainedRun> {
  const {
    dataset,
    epochs,
    from,
    set,
    gpus,
    again,
    signal = new AbortController().signal,
    ...request
  } = options;
  if (typeof dataset !== 'string')
    throw new UserError("train needs a dataset, such as { dataset: 'sample' }.");
  const { model, variant, profile, encoder, seed = 1, ...unknown } = request;
  for (const name of Object.keys(unknown))
    throw new UserError(
      `train has no option "${name}". Settings go in set, such as { 'train.batchSize': 6 }.`,
    );
  const runs = await import('@birte/runs');
  const overrides = {
    ...(epochs !== undefined && { 'train.epochs': epochs }),
    ...(from !== undefined && { 'train.from': from }),
    ...set,
  };
  const { plan, announce } = await runs.planSingleRun({
    dataset,
    request: { model, variant, profile, encoder, seed, overrides },
    seeds: [seed],
  });
  const plans = [plan];

  return runs.withResults(async (store) => {
    let ending = 'done';
    if (again || runs.missingRuns(store, plans).length > 0) {
      const devices = await runs.prepareTraining(store, plans, { gpus, keepWeights: true });
      await announce?.(devices);
      [ending] = await runs.trainHere(store, plans, {
        gpus: devices,
        again,
        keepWeights: true,
        hungAfterMs: 1000 * runs.HUNG_AFTER_SECONDS,
        signal,
      });
      runs.noteInterruptions(store);
      if (ending !== 'done') signal.throwIfAborted();
    }
    const { runId, seconds, test, error } = runs.withScores(store.summaries([plan.runId])[0]);
    if (ending === 'done' && test) {
      const advice = await runs.adviceFor(store, plan);
      return {
        runId,
        modelDir: await findModel(runId),
        seconds: seconds!,
        test,
        ...(advice && { warnings: advice.warnings }),
      };
    }
    // A run that was done before stays done, with no error, when training it again falls short.
    throw new (ending === 'invalid' ? UserError : Error)(
      `Run ${runId} did not finish. ${error ?? ''}`.trim(),
    );
  });
}
