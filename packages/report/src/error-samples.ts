import { compareTriples, type Prediction } from '@birte/metrics';
import { seededRandom } from '@birte/platform';
import type { Configuration, FinishedRun } from './configurations.ts';
import { sortBy } from './grouping.ts';

/** In sentences: how many a sample shows, and after how many no further configuration is read. */
interface Extent {
  shown: number;
  read: number;
}

/** Reading predictions is most of a report's work. */
export const SOME_ERRORS: Extent = { shown: 40, read: 100_000 };
export const ALL_ERRORS: Extent = { shown: Infinity, read: Infinity };

export type Mistake = Prediction & ReturnType<typeof compareTriples> & { number: number };

export interface ErrorSample {
  run: FinishedRun;
  sentences: number;
  /** The sentences with a mistake, of which `mistakes` may hold only some. */
  wrong: number;
  mistakes: Mistake[];
}

export interface ErrorSamples {
  samples: Map<Configuration, ErrorSample>;
  /** The configurations that were left out because enough had been read. */
  unread: Set<Configuration>;
}

/** Every model is searched in the same random order, so that their samples overlap and can be compared. */
function sampleOf(run: FinishedRun, predictions: Prediction[], most: number): ErrorSample {
  const mistakes: Mistake[] = [];
  for (const index of seededRandom('errors').shuffled([...predictions.keys()])) {
    const prediction = predictions[index];
    const compared = compareTriples(prediction.gold, prediction.triples, run.result.test.match);
    if (compared.missed.length + compared.spurious.length > 0)
      mistakes.push({ ...prediction, ...compared, number: index + 1 });
  }
  return {
    run,
    sentences: predictions.length,
    wrong: mistakes.length,
    mistakes: sortBy(mistakes.slice(0, most), ({ number }) => [number]),
  };
}

/** Takes each configuration's lowest seed that has predictions. Unchanged models and small test sets go first. */
export function sampleErrors(
  configurations: Configuration[],
  predictionsOf: (runId: string) => Prediction[] | null,
  extent: Extent,
): ErrorSamples {
  const found: ErrorSamples = { samples: new Map(), unread: new Set() };
  const ordered = sortBy(configurations, ({ variant, runs }) => [
    variant === 'full' ? 0 : 1,
    runs[0].result.test.byMatch.exact.gold,
  ]);
  let read = 0;
  for (const configuration of ordered) {
    if (read >= extent.read) {
      found.unread.add(configuration);
      continue;
    }
    for (const run of configuration.runs) {
      const predictions = predictionsOf(run.runId);
      if (!predictions) continue;
      found.samples.set(configuration, sampleOf(run, predictions, extent.shown));
      read += predictions.length;
      break;
    }
  }
  return found;
}
