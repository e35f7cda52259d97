import type { MatchRule } from '@birte/datasets';
import { countMatches, type Prediction } from '@birte/metrics';

const EXAMPLES = 4;
const MOST_CHARACTERS = 200;

/** A few short texts that the model gets wholly right, each with a first relation of its own. */
export function workingExamples(predictions: Prediction[], match: MatchRule): string[] {
  const right = predictions.filter((prediction) => {
    const { correct, predicted, gold } = countMatches([prediction], match);
    return prediction.text.length <= MOST_CHARACTERS && gold > 0 && correct === gold && correct === predicted;
  });
  return [...Map.groupBy(right, ({ gold }) => gold[0].relation).values()]
    .slice(0, EXAMPLES)
    .map(([{ text }]) => text);
}
